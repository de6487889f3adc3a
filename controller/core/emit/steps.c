#include "controller/core/emit/steps.h"

#include "controller/core/emit/housekeeping.h"
#include "controller/core/emit/pod_params.h"
#include "controller/core/emit/server_store.h"
#include "controller/core/model/claims.h"

static struct action pod_action(const struct view *view, const struct step *step)
{
    const struct server *server = step->op->server;
    struct action action = action_on(step->verb, &server->pod->meta, server->id, URGENT, step->why);

    action.stops = step->stops;
    action.moves = step->moves;
    /* A repair and a Pending pod skip the hook and the window, and a pod that has never been Ready
     * skips the notice and the drain. So the pod must still be as seen. */
    action.exact = step->kind == STEP_DELETE_PENDING_POD ||
                   (step->kind == STEP_STOP &&
                    (step->op->verdict->repair || server->pod->phase == PHASE_PENDING ||
                     ((view->spec->night.notice_ms || view->spec->night.drain_counter) &&
                      !server_may_have_players(server))));
    if (step->reason)
        add_event(view->cx, &action.events, server->live ? EVENT_NORMAL : EVENT_WARNING,
                  step->reason, server->id, "%s", step->why);
    return action;
}

static void remove_pod(struct writer *writer, const struct step *step)
{
    struct action *action = writer_add(writer, pod_action(writer->view, step));

    writer_sent(writer, step->op)->stopping |= action && step->stops;
    if (!action || !step->refund)
        return;
    if (step->next)
        action->pod = pod_params_of(writer->view, step->next);
    if (step->tasks)
        action->tasks = *step->tasks;
    action->freed = step->refund->freed;
    action->companions = step->refund->companions;
}

static void change_images(const struct view *view, const struct step *step, struct action *action)
{
    struct position next = *step->op->position;

    if (!step->change->images.count)
        return;
    if (step->kind == STEP_UPDATE_IN_PLACE)
        next.draft = draft_next(view, next.draft);
    action->images = step->change->images;
    action->images_as_in = pod_params_of(view, &next);
    action->unsure = step->change->unsure;
}

static void change_pod(struct writer *writer, const struct step *step)
{
    const struct view *view = writer->view;
    struct action action = pod_action(view, step);

    action.urgency = step->stops ? URGENT : BULK;
    if (step->kind == STEP_RESIZE)
        action.containers = step->change->resizes;
    else if (step->kind == STEP_NOTE_SIZES)
        pairs_set(view->arena, &action.annotations, ANNOTATION_RESIZING,
                  pairs_format(view->arena, &step->change->old_sizes));
    else
        change_images(view, step, &action);
    if (step->kind == STEP_UPDATE_IN_PLACE)
        pod_params_update(view, step->op->draft, step->change, &action);
    if (step->kind == STEP_HOTFIX)
        pairs_set(view->arena, &action.annotations, ANNOTATION_HOTFIXES,
                  pairs_format(view->arena, &step->change->hotfixes));
    writer_sent(writer, step->op)->stopping |= writer_add(writer, action) && step->stops;
}

static void create_claims(struct writer *writer, const struct server *server,
                          const struct template *template, enum urgency urgency)
{
    const struct context *cx = writer->cx;

    EACH (name, template->claim_templates)
        if (!claim_find(cx, *name, server))
            writer_add(writer,
                       (struct action){
                           DO_CREATE_CLAIM, urgency, KIND_CLAIM,
                           name_of_claim(cx->arena, *name, server->name), server->id,
                           .why = "its server needs it", .template = template, .claim = *name,
                           .owner = cx->spec->delete_claims_with_set ? OWNER_SET : OWNER_KEEP});
}

static void start(struct writer *writer, const struct operation *op)
{
    const struct server *server = op->server;
    enum urgency urgency = op->draft->record->node ? URGENT : BULK;
    struct sent *sent = writer_sent(writer, op);

    assert(!server->pod && !sent->creating && draft_should_run(op->draft));
    if (!writer_has_room(writer, urgency))
        return;
    create_claims(writer, server, op->draft->template, urgency);
    sent->claims = claims_wait(writer->cx, server, op->draft->template);
    if (sent->claims.reason)
        return;
    /* Its claims may have used up the budget, but ids must open in order. */
    writer->budget.bulk += server->presence == PRESENCE_OPENING && !writer->budget.bulk;

    struct action *action =
        writer_add(writer, (struct action){DO_CREATE_POD, urgency, KIND_POD, server->name,
                                           server->id, .why = "its server should run"});

    sent->creating = action;
    if (action)
        action->pod = pod_params_of(writer->view, op->position);
}

static void run_job(struct writer *writer, const struct step *step)
{
    struct action action = {DO_CREATE_JOB,  URGENT, KIND_JOB,
                            step->job_name, NO_ID,  .job = step->job};

    action.why = FORMAT(writer->cx, "running Job %s, with every participant stopped", action.name);
    add_event(writer->cx, &action.events, EVENT_NORMAL, "MergeJobStarted", NO_ID, "%s", action.why);
    writer_add(writer, action);
}

static void check_jobs(struct writer *writer, const struct step *step, enum verb verb)
{
    const struct context *cx = writer->cx;
    struct action action =
        action_on(verb, &step->op->server->gs->meta, step->op->server->id, URGENT,
                  verb == DO_CHECK_JOB ? "its merge has a Job" : "it has Jobs");

    action.job = step->job;
    if (step->tasks)
        action.tasks = *step->tasks;
    if (step->refund)
        action.freed = step->refund->freed;
    *PUSH(cx->arena, action.annotations) = job_check_stamp(cx, verb, step->digest);
    writer_add(writer, action);
}

static void run_task(struct writer *writer, const struct step *step)
{
    const struct task_params *task = step->tasks->at;
    struct action action = {DO_CREATE_TASK, URGENT,   KIND_JOB,
                            task->name,     task->id, .tasks = *step->tasks};

    action.why =
        FORMAT(writer->cx, "running Job %s, with %s down", task->name, step->op->server->name);
    add_event(writer->cx, &action.events, EVENT_NORMAL, "JobStarted", task->id, "%s", action.why);
    writer_add(writer, action);
}

static void try_pod(struct writer *writer, const struct revision *revision)
{
    struct action action =
        action_on(DO_TRY_POD, &revision->meta, NO_ID, URGENT, "admission may have changed");

    action.template = &revision->template;
    writer_add(writer, action);
}

static void emit_step(struct writer *writer, const struct step *step)
{
    const struct operation *op = step->op;

    switch (step->kind) {
    case STEP_STOP:
    case STEP_DELETE_PENDING_POD:
    case STEP_DELETE_ENDED_POD:
        return remove_pod(writer, step);
    case STEP_NOTE_SIZES:
    case STEP_RESIZE:
    case STEP_UPDATE_IN_PLACE:
    case STEP_HOTFIX:
        return change_pod(writer, step);
    case STEP_START:
        return start(writer, op);
    case STEP_CREATE_CLAIMS:
        return create_claims(writer, op->server, step->template, URGENT);
    case STEP_STORE_OPENING:
        if (!writer_sent(writer, op)->creating)
            server_store_as(writer, op, BULK);
        return;
    case STEP_MARK_CLAIM:
        return housekeeping_mark_claim(writer, step->claim, op->server->id);
    case STEP_DELETE_CLAIM:
        writer_add(writer,
                   action_on(DO_DELETE, &step->claim->meta, op->server->id, BULK, step->why));
        return;
    case STEP_DELETE_SERVER:
        writer_add(writer, action_on(DO_DELETE, &op->server->gs->meta, op->server->id,
                                     op->server->presence == PRESENCE_REOPENING ? URGENT : BULK,
                                     step->why));
        return;
    case STEP_RUN_JOB:
        return run_job(writer, step);
    case STEP_TRY_POD:
        return try_pod(writer, step->revision);
    case STEP_CHECK_JOB:
        return check_jobs(writer, step, DO_CHECK_JOB);
    case STEP_CHECK_TASKS:
        return check_jobs(writer, step, DO_CHECK_TASKS);
    case STEP_RUN_TASK:
        return run_task(writer, step);
    case STEP_PULL:
        writer_add(writer, (struct action){DO_CREATE_PULL, BULK, KIND_POD, step->job_name, NO_ID,
                                           .why = "its node lacks images", .pull = step->pull});
        return;
    }
}

void steps_emit(struct writer *writer)
{
    EACH (step, writer->operations->steps)
        emit_step(writer, step);
}
