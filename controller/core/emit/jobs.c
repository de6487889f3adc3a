#include "controller/core/emit/jobs.h"

#include "controller/core/merge/merge_answer.h"
#include "controller/core/realm/task.h"

/* The merge or the task that believes a Job. */
struct claimant {
    struct job_ref ref;
    const struct job_run *run; /* NULL if there is none */
};

static struct claimant claimant_of(const struct view *view, const struct job *job)
{
    const struct watched_pods *pods = &view->observed->pods;

    EACH (merge, view->draft.record.merges) {
        struct job_ref ref = merge_job(view->cx, pods, &merge->from, merge->into);

        if (merge->has_job && job_own(&ref, &merge->run) == job)
            return (struct claimant){ref, &merge->run};
    }
    EACH (task, view->draft.record.realms.tasks) {
        if (!text_equal(task->job, job->meta.name))
            continue;

        struct job_ref ref = task_job(view->cx, pods, task);

        if (job_own(&ref, &task->run) == job)
            return (struct claimant){ref, &task->run};
    }
    return (struct claimant){0};
}

const struct job_run *jobs_run_of(const struct set_record *record, const struct job *job)
{
    EACH (merge, record->merges)
        if (text_equal(merge->run.uid, job->meta.uid))
            return &merge->run;
    EACH (task, record->realms.tasks)
        if (text_equal(task->run.uid, job->meta.uid))
            return &task->run;
    return NULL;
}

static bool awaits_outcome(const struct set_record *record, const struct job *job)
{
    const struct job_run *run = jobs_run_of(record, job);

    return run && !run->failure;
}

static bool outcome_is_needed(const struct writer *writer, const struct job *job)
{
    const struct context *cx = writer->cx;
    const struct view *view = writer->view;
    const struct refusal *refusal =
        write_refusal(cx, KIND_HISTORY, cx->index->name, DO_WRITE_HISTORY);

    /* Without a set, the finalizer must not outlast a history that takes no more writes. */
    if (cx->history && awaits_outcome(&cx->history->past.record, job))
        return view || !refusal || refusal->status != 403;
    if (!view)
        return false;
    if (!view->committed || !view->draft.record.generation)
        return set_owns(cx, &job->meta) || awaits_outcome(&cx->set->record, job);

    const struct job_run *run = claimant_of(view, job).run;

    return run && !run->failure && (run->uid || !job->meta.deleted_ms);
}

static void patch_job(struct writer *writer, const struct job *job)
{
    const struct view *view = writer->view;
    struct arena *arena = writer->cx->arena;
    struct action action = action_on(DO_PATCH, &job->meta, NO_ID, URGENT, "it is over");

    action.release = job->held && !outcome_is_needed(writer, job);
    /* The first release's Jobs have no gate, so a restored copy would run. */
    if (view && job->from.count && job->backed_up && !job->gated)
        pairs_set(arena, &action.labels, LABEL_NO_BACKUP, "true");
    if (view && view->committed && job->from.count && !job->meta.leftover &&
        is_surely_retired(&view->draft.record, job->from.at->first))
        pairs_set(
            arena, &action.labels, LABEL_MERGED_INTO,
            FORMAT(view, "%d", retirements_into(&view->draft.record.retired, job->from.at->first)));
    if (!action.release)
        action.why = "it lacks a label";
    if (action.release || (action.labels.count && !job->meta.deleted_ms))
        writer_add_unordered(writer, action);
}

static void remove_object(struct writer *writer, const struct object *object, const char *why)
{
    struct action action = action_on(DO_DELETE, object, NO_ID, URGENT, why);

    add_event(writer->cx, &action.events, EVENT_NORMAL, "JobRemoved", NO_ID, "deleting %s %s: %s",
              kind_name((enum kind)object->kind), object->name, why);
    if (!object->deleted_ms)
        writer_add_unordered(writer, action);
}

static bool was_let_run(const struct view *view, const struct job *job)
{
    EACH (pod, view->observed->pods.of_jobs)
        if (text_equal((*pod)->job, job->meta.name) && !(*pod)->copied &&
            job_pod_is_released(view->cx, *pod))
            return true;
    return false;
}

static bool is_beside_a_server(const struct view *view, const struct job *job)
{
    EACH (server, view->servers)
        if (server->live && (server->id == job->into || ranges_contain(&job->from, server->id)))
            return true;
    return false;
}

/* Why a Job that has not finished must go, or NULL. */
static const char *reason_to_remove(const struct view *view, const struct job *job)
{
    struct claimant claimant = claimant_of(view, job);

    if (claimant.run)
        return !claimant.run->uid && !text_equal(job->digest, claimant.ref.digest)
                   ? "it has not run, and its template has changed"
                   : NULL;
    if (job->gated)
        return was_let_run(view, job) ? NULL
               : job->entry           ? "no server waits for it"
                                      : "no merge waits for it";
    return is_beside_a_server(view, job) ? "it is no merge's, and one of its servers is running"
                                         : NULL;
}

static void lift_gates(struct writer *writer, struct job_ref ref, const struct job_run *run)
{
    const struct view *view = writer->view;
    const struct job *job = run->uid && !run->failure ? job_own(&ref, run) : NULL;

    if (!job || job->meta.deleted_ms)
        return;
    EACH (each, *ref.pods) {
        const struct pod *pod = *each;
        struct action action =
            action_on(DO_UNGATE_POD, &pod->meta, NO_ID, URGENT, "its Job is the one that we made");

        pairs_set(view->arena, &action.annotations, ANNOTATION_RELEASED, pod->meta.uid);
        if (pod->gated && !pod->meta.deleted_ms && text_equal(pod->meta.owner, job->meta.uid))
            writer_add_unordered(writer, action);
    }
}

static bool merge_job_is_at_work_for(const struct view *view, int32_t id)
{
    EACH (each, view->observed->pods.of_jobs) {
        const struct job *job = object_get(view->cx, KIND_JOB, (*each)->job);

        if (!(*each)->task && job_pod_is_released(view->cx, *each) &&
            (!job || job->into == id || ranges_contain(&job->from, id)))
            return true;
    }
    return false;
}

static bool task_has_the_data(const struct view *view, const struct task *task)
{
    return observed_is_down(view->observed, task->id) &&
           !job_at_work_for(view->cx, &view->observed->pods.of_jobs, task->id, task->job) &&
           !merge_job_is_at_work_for(view, task->id);
}

/* A finished Job's pod would keep a claim from being deleted until the Job's TTL. */
static bool has_outlived_its_server(const struct view *view, const struct job *job)
{
    return job->entry && job->outcome == JOB_COMPLETE && !job->held &&
           ranges_contain(&view->draft.record.closed, job->meta.id);
}

static void tend_jobs(struct writer *writer)
{
    const struct view *view = writer->view;
    const struct job *stale;
    const char *why;

    EACH (merge, view->draft.record.merges) {
        if (merge->run.uid && merge_has_the_data(view->observed, &view->draft.record, merge))
            lift_gates(writer,
                       merge_job(view->cx, &view->observed->pods, &merge->from, merge->into),
                       &merge->run);
        if ((stale = merge_job_in_way_of_retry(view->observed, merge)))
            remove_object(writer, &stale->meta, "its merge is to be tried again");
    }
    EACH (task, view->draft.record.realms.tasks)
        if (task->run.uid && task_has_the_data(view, task))
            lift_gates(writer, task_job(view->cx, &view->observed->pods, task), &task->run);
    if (!view->observed->checked || !view->draft.record.generation)
        return;
    EACH_MEMBER (struct job, job, view->cx->index, KIND_JOB)
        if (job_is_ours(job) && job->outcome == JOB_ACTIVE && (why = reason_to_remove(view, job)))
            remove_object(writer, &job->meta, why);
        else if (has_outlived_its_server(view, job))
            remove_object(writer, &job->meta, "its server has closed");
}

/* Our finalizer keeps a deleted Job until its pods have ended, and the garbage collector keeps the
 * pods until the Job has gone. One that cannot start would never end. */
static bool is_left_pending(const struct context *cx, const struct pod *pod)
{
    const struct job *job = object_get(cx, KIND_JOB, pod->job);

    return job && job->held && job->meta.deleted_ms && pod->phase == PHASE_PENDING &&
           text_equal(pod->meta.owner, job->meta.uid);
}

void jobs_sync(struct writer *writer, const struct watched_pods *pods)
{
    EACH_MEMBER (struct job, job, writer->cx->index, KIND_JOB)
        patch_job(writer, job);
    EACH (pod, pods->of_jobs)
        if ((*pod)->copied || ((*pod)->gated && !(*pod)->meta.owner))
            remove_object(writer, &(*pod)->meta, "it is a restored copy of a Job's pod");
        else if (is_left_pending(writer->cx, *pod))
            remove_object(writer, &(*pod)->meta, "its Job has been deleted");
    if (writer->view && writer->view->committed)
        tend_jobs(writer);
}
