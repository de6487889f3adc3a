/* What is stored of one attempt at a Job, be it a merge's or one of spec.jobs. */
#pragma once

#include "pkg/base/text.h"

enum job_failure {
    FAILURE_NONE,
    FAILURE_JOB,      /* the Job failed, and deleting it tries again */
    FAILURE_JOB_LOST, /* it failed, and goes without anybody's asking: by a TTL, or with its set */
    FAILURE_RESTORED, /* the set was restored in the middle of it */
    FAILURE_INTERRUPTED, /* the Job was deleted before it had finished */
    FAILURE_UNKNOWN,     /* it may have run to its end, in part, or not at all */
};

/* One attempt at a Job. */
struct job_run {
    enum job_failure failure;
    const char *cause; /* why the Job failed, or why its outcome is unknown */
    /* Of the only Job that is believed. No pod is let run until this is stored, so without it
     * nothing has run. */
    const char *uid;
    int64_t asked;     /* tells this failure's question from earlier ones */
    int64_t confirmed; /* a generation whose confirmation was for something else, and is spent */
};

bool job_run_equal(const struct job_run *a, const struct job_run *b);

/* The failure as users read it, or NULL. */
const char *job_failure_text(const struct job_run *run);

/* Whether only the user's word goes on from the failure, and the Job's absence says nothing. */
bool job_needs_answer(const struct job_run *run);

/* Whether ANNOTATION_CONFIRM with that generation is such a word, to try again. */
bool job_takes_confirmation(const struct job_run *run, int64_t generation);
