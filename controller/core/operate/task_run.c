#include "controller/core/operate/task_run.h"

#include "controller/core/model/claims.h"
#include "controller/core/operate/prelude.h"
#include "controller/core/operate/task_params.h"
#include "controller/core/realm/images.h"
#include "controller/core/realm/task.h"

static struct wait stop_by_hand(struct work *work, struct operation *op, const struct task *task)
{
    struct wait wait = op->draft->stopping ? NO_WAIT : op->ahead;

    if (wait.reason || (wait = prelude_drain(work, op)).reason)
        return wait;
    return stop_server(work, op, "Stopping", FORMAT(work->view, "for its Job %s", task->entry));
}

static struct wait stuck_wait(const struct context *cx, const struct task *task, const char *what,
                              const char *cause)
{
    return WAITF(cx, WAIT_JOB_FAILED,
                 "Job %s %s: %s. Remove the cause, or correct its template. To go on without it, "
                 "run: kubectl gss skip %s %d -n %s",
                 task->job, what, cause, cx->index->name, task->id, cx->index->namespace);
}

/* A Job's controller says why it made no pod only in Events, so the pod is tried in a dry run. */
static struct wait explain_lack_of_pod(struct work *work, const struct operation *op,
                                       const struct task *task, const struct job_ref *ref)
{
    const struct context *cx = work->view->cx;
    const struct job *idle = job_without_pod(ref, &task->run);

    if (!idle)
        return NO_WAIT;

    struct job_check check =
        job_check_of(cx, DO_CHECK_TASKS, ref->digest, op->server->gs,
                     MAX(cx->now_ms - RECHECK_MS, idle->meta.created_ms + SECOND_MS));

    wake_at(cx, cx->now_ms + RECHECK_MS);
    if (check.wanted) {
        struct tasks_params *params = task_params_of(work->view, op, task, ref->digest);

        params->at->exists = true;
        work_add(work, (struct step){STEP_CHECK_TASKS, op, .digest = ref->digest, .tasks = params});
    }
    return check.is_final ? stuck_wait(cx, task, "has no pod", check.refusal) : NO_WAIT;
}

/* A Job that mounts a new claim decides where its volume is, so the server's home comes first. */
static struct wait home_wait(struct work *work, const struct operation *op)
{
    const struct context *cx = work->view->cx;
    const struct template *template = op->draft->template;
    struct wait wait =
        wait_or(claims_conflict_wait(cx, op->server, template), op->position->unplaceable);

    if (wait.reason)
        return wait;
    if (claims_lack_any(cx, op->server, template)) {
        work_add(work, (struct step){STEP_CREATE_CLAIMS, op, .template = template});
        wait = WAIT(WAIT_JOBS, "its claims are being made for its Job");
    }
    if (!server_recorded(op->server) ||
        !seat_equal(&op->server->gs->record.seat, &op->draft->record->seat))
        wait = WAIT(WAIT_JOBS, "its home is being stored for its Job");
    return wait_or(claims_wait(cx, op->server, template), wait);
}

static struct wait create_job(struct work *work, const struct operation *op,
                              const struct task *task, const struct job_ref *ref)
{
    const struct context *cx = work->view->cx;
    const struct refusal *refusal = write_refusal(cx, KIND_JOB, task->job, DO_CREATE_TASK);
    const struct tasks_params *params = task_params_of(work->view, op, task, ref->digest);
    struct wait wait = params->at->at_home ? home_wait(work, op) : NO_WAIT;

    if (wait.reason)
        return wait;
    work_add(work, (struct step){STEP_RUN_TASK, op, .tasks = params});
    return refusal && refusal_is_of_content(refusal)
               ? stuck_wait(cx, task, "cannot be created", excerpt(cx, refusal->message))
               : NO_WAIT;
}

static struct wait progress_wait(const struct job_ref *ref, const struct task *task)
{
    const struct context *cx = ref->cx;

    EACH (each, *ref->pods) {
        const struct pod *pod = *each;
        const char *trouble = pod->task && !pod->gated ? pod->task->trouble : NULL;

        if (trouble && text_equal(pod->job, task->job) &&
            !text_equal(trouble, "ContainerCreating") && !text_equal(trouble, "SchedulingGated"))
            return WAITF(
                cx, WAIT_JOBS,
                "pod %s of its Job does not run: %s. To give this attempt up, run: kubectl "
                "delete job %s -n %s --cascade=foreground",
                pod->meta.name, excerpt(cx, trouble), task->job, cx->index->namespace);
    }
    return WAITF(cx, WAIT_JOBS, "%s: %s", task->entry, job_progress(ref, &task->run));
}

static struct wait run_job(struct work *work, const struct operation *op, const struct task *task,
                           bool barred)
{
    const struct view *view = work->view;
    struct job_ref ref = task_job(view->cx, &view->observed->pods, task);
    struct wait wait = NO_WAIT;

    if (task->run.uid || !ref.digest || !op->server->gs || !op->draft->template ||
        (task->to && !view_template(view, task->to)))
        return progress_wait(&ref, task);
    if (job_lingers(&ref))
        wait = explain_lack_of_pod(work, op, task, &ref);
    else if (barred && op->draft->record->together)
        wait = WAIT(WAIT_DOWNTIME, "its Jobs begin once the others have stopped");
    else if (observed_is_down(view->observed, task->id))
        wait = create_job(work, op, task, &ref);
    return wait_or(wait, progress_wait(&ref, task));
}

void tasks_run(struct work *work, bool barred)
{
    const struct view *view = work->view;
    const struct tasks *tasks = &view->draft.record.realms.tasks;

    EACH (task, *tasks) {
        const struct server *server = servers_find(&view->servers, task->id);

        if (!server || server_is_planned(server) || tasks_find(tasks, task->id) != task ||
            (server_is_leaving(server) && !task->job))
            continue;

        struct operation *op = &work->result->at[server - view->servers.at];
        bool may_run = view->committed && view->observed->checked && !task->run.failure;

        if (may_run && work->prepared && server->by_hand && server->live &&
            draft_is_in_service(op->draft))
            operation_note(op, stop_by_hand(work, op, task));
        else if (may_run && task->job)
            operation_note(op, run_job(work, op, task, barred));
        else if (task->run.failure || !server->pod)
            operation_note(op,
                           realm_hold(view->observed, &view->draft.record.realms, server, NULL));
    }
}

/* A server starts only once the record and the history both show that its data is ready. */
static bool is_unready_as_stored(const struct view *view, int32_t id, const char *revision)
{
    const struct set *set = view->cx->set;

    return ((!view->draft.frozen || text_equal(set->record.uid, set->meta.uid)) &&
            realm_is_unready(&set->record.realms, id, revision)) ||
           (view->draft.past && realm_is_unready(&view->draft.past->record.realms, id, revision));
}

/* A confirmation can be taken back until it is stored. */
static bool is_barred_as_stored(const struct view *view, const struct draft *draft)
{
    const struct set *set = view->cx->set;

    return text_equal(set->record.uid, set->meta.uid) &&
           images_wait(view->cx, &set->record.realms, draft->server, draft->template).reason;
}

/* Were its first pod made before its revision is stored, a new set could skip the next Jobs. */
static bool is_yet_to_be_noted(const struct view *view, const struct draft *draft)
{
    const struct past *past = view->draft.past;

    return !draft->record->node && !view->halt.reason && spec_has_jobs(view->spec, BEFORE_UPDATE) &&
           !(past && realm_data(&past->record.realms, draft->server->id));
}

struct wait task_start_wait(const struct view *view, const struct operation *op)
{
    const struct realms *realms = &view->draft.record.realms;
    const char *revision = op->draft->record->revision;
    int32_t id = op->server->id;
    const char *job = job_at_work_for(view->cx, &view->observed->pods.of_jobs, id, NULL);
    struct wait hold = realm_hold(view->observed, realms, op->server, op->draft->template);

    /* tasks_run has said more. */
    if (tasks_find(&realms->tasks, id))
        return wait_or(op->wait, hold);
    if (hold.reason)
        return hold;
    if (job)
        return WAITF(view, WAIT_JOBS, "Job %s may be using its data", job);
    if (!realm_is_unready(realms, id, revision) &&
        !realm_is_unaccounted(view->observed, &view->draft.record, op->server))
        return is_unready_as_stored(view, id, revision) || is_barred_as_stored(view, op->draft) ||
                       is_yet_to_be_noted(view, op->draft)
                   ? POD_IS_STARTING
                   : NO_WAIT;
    if (!view->observed->checked)
        return WAIT(WAIT_HALTED, "its Jobs wait until the set's spec is accepted");
    if (!spec_lets_update(view->spec, id) && !ranges_contain(&realms->unborn, id))
        return WAITF(
            view, WAIT_HELD_ID,
            "its data suits revision %s, which is gone, and heldIds or onlyIds keep it from "
            "the template's. Apply that revision's template again, or let it be updated",
            excerpt(view->cx, realm_data(realms, id)));
    return WAITF(view, WAIT_JOBS, "its Jobs wait for their turn, within maxParallel%s",
                 realms->tasks.count >= MAX_TASKS
                     ? FORMAT(view, " and the limit of %d servers with unfinished Jobs", MAX_TASKS)
                     : "");
}

void task_describe(const struct view *view, struct operation *op)
{
    const struct realms *realms = &view->draft.record.realms;
    const struct task *task = tasks_find(&realms->tasks, op->server->id);
    bool unborn = ranges_contain(&realms->unborn, op->server->id);

    if (task && task->occasion == BY_HAND)
        op->entry = task->entry;
    if (op->server->live || server_is_leaving(op->server) ||
        !(task || (unborn && !op->draft->record->stopped) ||
          realm_needs_jobs(view->observed, realms, op->server->id, op->draft->template)))
        return;
    op->type = unborn || (task && task->occasion == BY_HAND) ? OPERATION_JOB
               : server_is_merging(op->server)               ? OPERATION_MERGE
               : op->draft->record->operation.type           ? op->draft->record->operation.type
                                                             : OPERATION_UPDATE;
    op->step = op->server->pod && !pod_has_ended(op->server->pod) ? AT_STOP : AT_JOBS;
    op->entry = task ? task->entry : NULL;
}
