/* What a set remembers of its servers' data, as part of its record: the revision that the data
 * suits, the Jobs that are at work on it, and who waits for `kubectl gss reopen`.
 *
 * An update's Jobs are due where a server's revision is not its data's. That takes no entry of its
 * own, so the record stays small when 20,000 servers stop at once. */
#pragma once

#include "crd/types/id_groups.h"
#include "crd/types/job_run.h"
#include "crd/types/spec.h"

enum {
    MAX_TASKS = 200,       /* past this many, no further server's Jobs begin */
    MAX_IDS_BY_HAND = 50,  /* the tasks by hand, which have room beside those */
    MAX_TASK_ENV = 512,    /* bytes */
    MAX_IMAGES_KEPT = 256, /* the oldest are forgotten */
};

/* The revision of data that a set without a past has found in the middle of an update. */
#define REVISION_UNKNOWN "unknown"

/* The Jobs of one occasion for one server, from when the first has its turn until the last is done.
 */
struct task {
    int32_t id;
    enum occasion occasion;
    const char *from, *to; /* revisions. By hand, `to` is NULL unless the user has named one */
    struct strings done;   /* entries of spec.jobs that have run, or were skipped */
    const char *entry;     /* the one that has its turn, has failed, or was asked for by hand */
    const char *job;       /* the name of that entry's Job, from its turn on */
    struct job_run run;    /* its failure is FAILURE_JOB or FAILURE_UNKNOWN */
    const char *env;       /* by hand: lines of NAME=value */
    int64_t asked_ms; /* by hand: when, since it lapses if its server is still running long after */
    bool touched;     /* a Job has begun that may have made the data suit `to` */
};

/* By id. An id has at most two: one by hand, which comes first, and one other. */
struct tasks {
    LIST(struct task);
};

/* The task that goes first for an id, or NULL. */
const struct task *tasks_find(const struct tasks *tasks, int32_t id);
void tasks_sort(struct tasks *tasks);

/* Its lists may be shared with a cached object, so they are replaced and never changed. */
struct realms {
    struct id_groups data; /* by the revision that the data suits */
    /* By an image's digest: who has run it, and who may not again since a oneWay Job began. */
    struct id_groups ran, barred;
    struct ranges one_way; /* a oneWay Job has begun on their data at some time */
    struct ranges unborn;  /* their FirstStart Jobs are due */
    struct ranges testing; /* they wait for `reopen` */
    /* The record is from a backup, so whichever Jobs fall due for `unsure` may have run. For
     * `suspect` some were due at the restore, so what their data suits is not known either. */
    struct ranges unsure, suspect;
    struct tasks tasks;
    bool launched;       /* the user has said whether the set is new or restored */
    int64_t requests;    /* the number of the last request that was taken: see request.h */
    const char *refusal; /* why that one was refused, if it was */
};

bool realms_equal(const struct realms *a, const struct realms *b);
/* Replaces it with a deep copy. */
void realms_own(struct arena *arena, struct realms *realms);

/* The key of an image in `ran` and `barred`. */
NONNULL_RESULT const char *image_digest(struct arena *arena, const char *image);
