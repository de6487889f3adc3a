#include "controller/core/job/job.h"

#include <inttypes.h>

#include "controller/core/model/set_draft.h"

/* A Job's name is also a label's value. */
#define MAX_JOB_NAME 63
#define FIRST_POD_MS (5 * SECOND_MS)

const char *job_name(const struct context *cx, const char *purpose, const char *detail)
{
    const char *name = FORMAT(cx, "%s-%s-%s", cx->index->name, purpose, detail);

    if (strlen(name) <= MAX_JOB_NAME)
        return name;
    return FORMAT(cx, "%.*s0-%s-%08x", MAX_JOB_NAME - 12 - (int)strlen(purpose), cx->index->name,
                  purpose, (uint32_t)hash_text(HASH_START, name));
}

/* False once the Job's set is gone or going, even if another has taken its name. */
static bool belongs_to_live_set(const struct context *cx, const struct job *job)
{
    return cx->set && !cx->set->meta.deleted_ms && set_owns(cx, &job->meta);
}

const struct job *job_own(const struct job_ref *ref, const struct job_run *run)
{
    const struct job *job = object_get(ref->cx, KIND_JOB, ref->name);

    if (!job || run->uid)
        return job && text_equal(job->meta.uid, run->uid) ? job : NULL;
    /* The first release stored no uid, and had no gate. */
    return !run->failure && belongs_to_live_set(ref->cx, job) && (job->meta.owner || !job->gated)
               ? job
               : NULL;
}

bool job_pod_is_released(const struct context *cx, const struct pod *pod)
{
    return !pod->gated || write_is_pending(cx, KIND_POD, pod->meta.name);
}

static int32_t count_pods(const struct job_ref *ref, bool released)
{
    int32_t count = 0;

    EACH (pod, *ref->pods)
        count +=
            text_equal((*pod)->job, ref->name) && job_pod_is_released(ref->cx, *pod) == released;
    return count;
}

bool job_is_at_work(const struct job_ref *ref)
{
    return count_pods(ref, true);
}

const char *job_at_work_for(const struct context *cx, const struct pods *pods, int32_t id,
                            const char *except)
{
    EACH (pod, *pods)
        if ((*pod)->task && (*pod)->task->id == id && !text_equal((*pod)->job, except) &&
            job_pod_is_released(cx, *pod))
            return (*pod)->job;
    return NULL;
}

bool job_lingers(const struct job_ref *ref)
{
    return object_get(ref->cx, KIND_JOB, ref->name) || job_is_at_work(ref);
}

/* Until a Job has a pod, a correction of its template or giving up can still take it back. */
static bool is_ready_to_run(const struct job_ref *ref, const struct job *job)
{
    bool has_pod = job->active || job->outcome != JOB_ACTIVE;

    EACH (pod, *ref->pods)
        has_pod |= text_equal((*pod)->meta.owner, job->meta.uid);
    return has_pod && text_equal(job->digest, ref->digest) && !job->meta.deleted_ms &&
           !deletion_is_pending(ref->cx, &job->meta);
}

bool job_take_uid(const struct job_ref *ref, struct job_run *run)
{
    const struct job *job = run->uid ? NULL : job_own(ref, run);

    if (!job || (job->gated && !is_ready_to_run(ref, job)))
        return false;
    run->uid = job->meta.uid;
    return true;
}

void job_doubt(const struct context *cx, struct job_run *run, enum job_failure failure,
               const char *cause)
{
    int64_t in_history = cx->history ? cx->history->past.record.serial : 0;

    run->failure = failure;
    run->cause = cause;
    run->asked = MAX(cx->set ? cx->set->record.serial : 0, in_history) + 1;
    run->confirmed = cx->set && set_is_confirmed(cx) ? cx->set->generation : 0;
}

/* Deleting a Job can be what fails it, and must not then be taken as a wish to retry. */
static void note_failure(const struct context *cx, const struct job *job, struct job_run *run)
{
    bool stays = job && belongs_to_live_set(cx, job) && !job->expires;

    if (!job || job->outcome != JOB_FAILED || (stays && job->meta.deleted_ms))
        return job_doubt(cx, run, FAILURE_INTERRUPTED, NULL);
    run->failure = FAILURE_JOB;
    run->cause = FORMAT(cx, "Job %s failed: %s", job->meta.name,
                        text_printable(cx->arena, text_or(job->message, "no cause given"), 200));
    if (!stays)
        job_doubt(cx, run, FAILURE_JOB_LOST, run->cause);
}

enum job_news job_observe(const struct job_ref *ref, struct job_run *run)
{
    const struct job *job = job_own(ref, run), *namesake = object_get(ref->cx, KIND_JOB, ref->name);

    job_take_uid(ref, run);
    if (run->failure == FAILURE_JOB && namesake && namesake->expires)
        job_doubt(ref->cx, run, FAILURE_JOB_LOST, run->cause);
    if (!run->uid)
        return JOB_HAS_NO_NEWS;

    bool idle = !job_is_at_work(ref) && (!job || job->active <= count_pods(ref, false));
    bool over = !job || job->outcome == JOB_FAILED || job->meta.deleted_ms;
    /* Its pod ends with its set, and is not waited for: the Job's finalizer would keep it alive. */
    bool abandoned = job && job->meta.deleted_ms && job->outcome == JOB_ACTIVE &&
                     !belongs_to_live_set(ref->cx, job);

    if (job && idle && job->outcome == JOB_COMPLETE)
        return JOB_HAS_SUCCEEDED;
    if (run->failure || !((idle && over) || abandoned))
        return JOB_HAS_NO_NEWS;
    note_failure(ref->cx, job, run);
    return JOB_HAS_JUST_FAILED;
}

struct measure job_measure(const struct job_ref *ref, const struct job_run *run, const char *name,
                           enum job_news news)
{
    const struct job *job = job_own(ref, run);

    return (struct measure){news == JOB_HAS_SUCCEEDED ? MEASURED_JOB_SUCCESS : MEASURED_JOB_FAILURE,
                            name, job ? MAX(ref->cx->now_ms - job->meta.created_ms, 0) : 0};
}

void job_inherit(const struct job_ref *ref, struct job_run *run)
{
    const struct job *job = job_own(ref, run);

    run->confirmed = 0;
    if (run->failure == FAILURE_JOB &&
        (!job || !set_owns(ref->cx, &job->meta) || job->meta.deleted_ms))
        job_doubt(ref->cx, run, FAILURE_JOB_LOST, run->cause);
}

bool job_retry_is_confirmed(const struct context *cx, const struct job_run *run)
{
    /* Until the edit is accepted, the confirmation may be meant for that. */
    return job_takes_confirmation(run, cx->set->generation) && set_is_confirmed(cx) &&
           cx->set->record.generation == cx->set->generation;
}

const struct job *job_without_pod(const struct job_ref *ref, const struct job_run *run)
{
    const struct job *job = run->uid ? NULL : job_own(ref, run);

    return job && !job->meta.deleted_ms && due_or_wake(ref->cx, job->meta.created_ms + FIRST_POD_MS)
               ? job
               : NULL;
}

const char *job_progress(const struct job_ref *ref, const struct job_run *run)
{
    const struct job *job = object_get(ref->cx, KIND_JOB, ref->name);

    if (job && job != job_own(ref, run))
        return FORMAT(ref->cx, "an earlier Job %s still exists", ref->name);
    if (!run->uid)
        return FORMAT(ref->cx, "its Job %s has no pod yet", ref->name);
    if (!job || job->meta.deleted_ms)
        return FORMAT(ref->cx, "its Job %s was deleted, but its pod has not ended", ref->name);
    EACH (pod, *ref->pods)
        if (text_equal((*pod)->job, ref->name) && !(*pod)->node)
            return FORMAT(ref->cx, "the pod of its Job %s is waiting for a node", ref->name);
    return "its Job is running";
}

static const char *annotation_for(enum verb check)
{
    return check == DO_CHECK_JOB ? ANNOTATION_JOB_CHECKED : ANNOTATION_JOBS_CHECKED;
}

struct pair job_check_stamp(const struct context *cx, enum verb verb, const char *digest)
{
    return (struct pair){annotation_for(verb), FORMAT(cx, "%s@%" PRId64, digest, cx->now_ms)};
}

struct job_check job_check_of(const struct context *cx, enum verb verb, const char *digest,
                              const struct game_server *keeper, int64_t since_ms)
{
    const struct refusal *refusal = write_refusal(cx, KIND_SERVER, keeper->meta.name, verb);
    const char *stamp = text_or(pairs_get(&keeper->annotations, annotation_for(verb)), "");
    const char *prefix = FORMAT(cx, "%s@", digest);
    int64_t passed_ms;

    if (text_starts(stamp, prefix) &&
        text_to_int(stamp + strlen(prefix), since_ms, INT64_MAX, &passed_ms) == 0 &&
        believed_time(cx, passed_ms) == passed_ms && !refusal)
        return (struct job_check){0};
    if (!refusal)
        return (struct job_check){.wanted = true};
    return (struct job_check){true, excerpt(cx, refusal->message), refusal_is_of_content(refusal)};
}
