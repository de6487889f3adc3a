#include "controller/core/operate/operate.h"

#include "controller/core/operate/close.h"
#include "controller/core/operate/merge_run.h"
#include "controller/core/operate/prelude.h"
#include "controller/core/operate/recreate.h"
#include "controller/core/operate/restart.h"
#include "controller/core/operate/start.h"
#include "controller/core/operate/task_run.h"
#include "controller/core/operate/trials.h"
#include "controller/core/server/hook.h"
#include "controller/core/server/passing.h"

static struct recreate restart_servers(struct work *work)
{
    struct turns turns = {.work = work};

    EACH (op, *work->result)
        if (!server_is_planned(op->server))
            operation_note(op, restart_without_turn(&turns, op));
    if (!view_acts(work->view))
        return (struct recreate){0};

    struct recreate recreate = recreate_prepare(work);

    EACH (verdict, recreate.members) {
        struct operation *op = work_operation(work, *verdict);

        operation_note(op, recreate_stop(work, &recreate, op));
    }
    if (!recreate.members.count)
        restart_in_turns(&turns);
    return recreate;
}

static void run_merge(struct work *work, struct merge_state *merge)
{
    const struct view *view = work->view;
    struct participants participants = merge_participants(view->arena, merge, &view->servers);
    struct wait merging = merge_run_wait(view, merge);

    EACH (server, participants) {
        struct operation *op = &work->result->at[*server - view->servers.at];

        if (!server_is_planned(op->server))
            operation_note(op, wait_or(merge_run_stop(work, merge, op), merging));
    }
    merge_run_job(work, merge, &participants);
}

/* A pod that was told to get ready for a stop that is now off gets its hook's label back. That is
 * done once for each try at telling the pod, or it would race a game that keeps letting go. */
static bool stop_is_off(const struct context *cx, const struct draft *draft)
{
    const struct server *server = draft->server;

    return server->live && hook_is_preparing(server) && server->gs && !draft->stopping &&
           !intent_exists(&draft->record->intent) && draft_should_run(draft) &&
           !write_is_pending(cx, KIND_POD, server->name);
}

static void start_servers(struct work *work, bool barred)
{
    EACH (op, *work->result) {
        if (server_is_planned(op->server))
            continue;
        operation_note(op, start_server(work, op, barred));
        op->wait = wait_or(op->wait, start_blocker(work->view->cx, op));
        task_describe(work->view, op);
        if (op->server->presence == PRESENCE_OPENING)
            work_add(work, (struct step){STEP_STORE_OPENING, .op = op});
        if (stop_is_off(work->view->cx, op->draft))
            draft_rearm_hooks(work->view, work_draft(work, op));
    }
}

static bool trigger_is_needed(const struct view *view, const struct operation *op)
{
    const struct server *server = op->server;
    const struct server_record *record = op->draft->record;

    if (server_is_planned(server) || intent_rebalances(&record->intent) ||
        (op->verdict->move.need && !wait_is_final(op->verdict->move.wait.reason)))
        return true;
    /* A move that is only drafted would be lost with the trigger. */
    return !server->stored || (!seat_equal(&server->stored->seat, &record->seat) &&
                               !draft_is_implied(view, op->draft));
}

static const struct set_draft *spend_trigger(const struct view *view,
                                             const struct operations *operations)
{
    const char *trigger = view->draft.record.trigger;
    uint32_t left = 0;

    if (!view->draft.record.trigger_ms || !view_acts(view) || view->cx->window.blackout)
        return NULL;
    /* Its trial may yet change the pool. */
    if (!trials_have_followed(view, view->draft.record.trigger_ms))
        return NULL;
    EACH (op, *operations) {
        if (trigger_is_needed(view, op))
            return NULL;
        left += op->verdict->move.need != NEED_NONE;
    }

    struct set_draft *draft = arena_copy(view->arena, &view->draft, sizeof *draft);

    draft->record.trigger_ms = 0;
    draft->events = BORROW(draft->events);
    add_event(view->cx, &draft->events, left ? EVENT_WARNING : EVENT_NORMAL, "TriggerDone", NO_ID,
              "the trigger %s is spent%s", trigger,
              left ? FORMAT(view, ", with %u servers still misplaced", left) : "");
    return draft;
}

const struct operations *operate(const struct view *view, const struct positions *positions,
                                 const struct verdicts *verdicts, struct drafts *drafts)
{
    struct operations *result = NEW(view->arena, struct operations);
    struct work work = {view,
                        drafts,
                        verdicts_copy(verdicts),
                        result,
                        view->cx->budget,
                        .pods_written = bitset_new(view->arena, drafts->count),
                        .newcomers = {.positions = positions}};

    assert(!view->cx->assumptions && verdicts->count == drafts->count);
    *result = (struct operations){view, positions, .merges = BORROW(view->merges),
                                  .epoch_ms = verdicts->epoch_ms};
    OWN(view->arena, result->merges);
    RESERVE(view->arena, *result, drafts->count);
    EACH (verdict, *work.verdicts)
        result->at[result->count++] = (struct operation){verdict->server, verdict->draft,
                                                         verdict->position, .verdict = verdict};

    /* Restarts come first: an update of a server that is down may call for other host ports, and
     * whether a server may start depends on the intents. */
    prelude_prepare(&work);

    struct recreate recreate = restart_servers(&work);

    start_give_ports(&work);
    EACH (merge, result->merges)
        merge_run_check(&work, merge);
    EACH (merge, result->merges)
        if (merge->begun)
            run_merge(&work, merge);
        else if (merge->phase == MERGE_PENDING && view->halt.reason)
            merge->message = "the set is halted";
    EACH (op, *result)
        if (!server_is_planned(op->server) && !server_is_merging(op->server) &&
            !draft_is_in_service(op->draft))
            operation_note(op, close_server(&work, op));

    bool barred = recreate_bars_starts(result, &recreate);

    tasks_run(&work, barred);
    start_servers(&work, barred);
    prelude_finish(&work);
    trials_renew(&work);
    result->trigger_spent = spend_trigger(view, result);
    return result;
}
