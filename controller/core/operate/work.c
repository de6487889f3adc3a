#include "controller/core/operate/work.h"

#include "controller/core/server/hook.h"

void work_add(struct work *work, struct step step)
{
    *PUSH(work->view->arena, work->result->steps) = step;
}

struct wait work_add_pod_write(struct work *work, struct step step)
{
    const struct context *cx = work->view->cx;
    const char *name = step.op->server->name;
    const struct refusal *refusal = write_refusal(cx, KIND_POD, name, step.verb);
    uint32_t index = (uint32_t)(step.op - work->result->at);

    assert(step.op->server->live);
    work_add(work, step);
    if (!bitset_has(work->pods_written, index) && write_may_go(cx, KIND_POD, name, step.verb) &&
        budget_take(&work->budget, step.stops ? URGENT : BULK)) {
        bitset_set(work->pods_written, index);
        if (step.stops)
            draft_note_stop(work_draft(work, step.op));
    }
    return refusal ? stop_refused_wait(cx, refusal) : NO_WAIT;
}

struct wait stop_ask_hook(const struct view *view, struct operation *op, enum lifecycle preparing)
{
    struct wait wait = hook_wait(view, op->draft, preparing, op->verdict->repair);

    if (wait.reason)
        op->preparing = preparing;
    return wait;
}

const struct refund *stop_refund(const struct view *view, const struct server *server)
{
    struct refund *refund = NEW(view->arena, struct refund);

    quotas_add_held(view->arena, &refund->freed, server->pod);
    return refund;
}

struct wait stop_server(struct work *work, struct operation *op, const char *reason,
                        const char *what)
{
    if (!op->server->live)
        return NO_WAIT;
    if (server_is_restoring(op->server) && !server_is_leaving(op->server))
        return POD_IS_RESTORING;

    struct wait hook = stop_ask_hook(work->view, op, LIFECYCLE_PREPARING_DELETE);
    const char *why = FORMAT(work->view, "stopping %s %s", op->server->name, what);
    struct step step = {STEP_STOP, op, why, reason, DO_DELETE, .stops = true};

    if (op->server->by_hand && draft_is_in_service(op->draft)) {
        step.tasks = op->jobs;
        step.refund = stop_refund(work->view, op->server);
    }
    return hook.reason ? hook : wait_or(work_add_pod_write(work, step), POD_IS_ENDING);
}

static const char *describe(const struct view *view, const struct draft *draft)
{
    const struct intent *intent = &draft->record->intent;
    const char *update = intent->revision ? FORMAT(view, " on revision %s", intent->revision) : "";

    if (intent->move)
        return FORMAT(
            view, "moving %s from %s to %s%s", draft->server->name,
            text_or(seat_name(view, &draft->record->seat), text_or(draft->server->pod->node, "-")),
            seat_name(view, &intent->to), update);
    return FORMAT(view, "restarting %s%s%s", draft->server->name, update,
                  intent->method == RESTART_RECREATE_REBALANCE
                      ? " for a rebalance with strategy Recreate"
                      : "");
}

struct wait stop_for_intent(struct work *work, const struct operation *op,
                            const struct refund *refund)
{
    const struct view *view = work->view;
    const struct intent *intent = &op->draft->record->intent;
    const char *reason = intent->move ? "Moving" : intent->revision ? "Updating" : "Restarting";
    struct position *next = arena_copy(view->arena, op->position, sizeof *next);
    struct step step = {STEP_STOP,
                        op,
                        describe(view, op->draft),
                        reason,
                        stop_verb(intent),
                        .stops = true,
                        .moves = intent->move && intent->method != RESTART_RECREATE_UPDATE,
                        .refund = refund,
                        .tasks = op->jobs,
                        .next = next};

    assert(view_acts(view) && intent_exists(intent) && draft_intent_is_stored(op->draft));
    next->draft = draft_next(view, op->draft);
    return wait_or(work_add_pod_write(work, step), POD_IS_ENDING);
}
