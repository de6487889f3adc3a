#include "crd/types/job_run.h"

bool job_run_equal(const struct job_run *a, const struct job_run *b)
{
    return a->failure == b->failure && text_equal(a->cause, b->cause) &&
           text_equal(a->uid, b->uid) && a->asked == b->asked && a->confirmed == b->confirmed;
}

const char *job_failure_text(const struct job_run *run)
{
    if (run->failure == FAILURE_RESTORED)
        return "the set was restored in the middle of this merge";
    if (run->failure == FAILURE_INTERRUPTED)
        return "its Job was deleted before it had finished";
    return run->cause;
}

bool job_needs_answer(const struct job_run *run)
{
    return run->failure != FAILURE_NONE && run->failure != FAILURE_JOB;
}

bool job_takes_confirmation(const struct job_run *run, int64_t generation)
{
    return job_needs_answer(run) && run->failure != FAILURE_UNKNOWN && run->confirmed != generation;
}
