#include "controller/core/merge/merge_job.h"

/* A Job's name is also a label's value. */
#define MAX_JOB_NAME 63

const char *merge_job_name(const struct context *cx, const struct ranges *from, int32_t into)
{
    const char *name = FORMAT(cx, "%s-merge-%d-%d", cx->index->name, into, from->at[0].first);

    if (strlen(name) <= MAX_JOB_NAME)
        return name;
    return FORMAT(cx, "%.46s0-merge-%08x", cx->index->name, (uint32_t)hash_text(HASH_START, name));
}

const struct job *merge_job_find(const struct context *cx, const struct ranges *from, int32_t into)
{
    const struct job *job =
        from->count ? object_get(cx, KIND_JOB, merge_job_name(cx, from, into)) : NULL;

    return job && set_owns(cx, &job->meta) && ranges_equal(&job->from, from) ? job : NULL;
}

bool merge_job_has_pods(const struct observed *observed, const char *name)
{
    return strings_contain(&observed->jobs_with_pods, name);
}

bool merge_job_lingers(const struct observed *observed, const char *name)
{
    return object_get(observed->cx, KIND_JOB, name) || merge_job_has_pods(observed, name);
}

const char *merge_job_progress(const struct context *cx, const char *name)
{
    const struct job *job = object_get(cx, KIND_JOB, name);

    if (job && job->meta.deleted_ms)
        return FORMAT(cx, "its Job %s was deleted, but its pod has not ended", name);
    EACH_MEMBER (struct pod, pod, cx->index, KIND_POD)
        if (text_equal(pod->job, name) && !pod->node && !pod_has_ended(pod))
            return FORMAT(cx, "the pod of its Job %s is waiting for a node", name);
    return "its Job is running";
}
