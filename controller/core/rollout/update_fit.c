#include "controller/core/rollout/update_fit.h"

#include "controller/core/place/ports.h"
#include "controller/core/place/seat.h"
#include "controller/core/place/slots.h"
#include "controller/core/rollout/hold.h"
#include "controller/core/rollout/in_place.h"

struct fitting {
    struct verdicts *verdicts;
    struct rooms *rooms; /* surveyed on first use */
    struct port_ledger ports;
    bool recreates; /* servers stop together for the update, and take their moves along */
};

static bool stops_in_recreate(const struct view *view, const struct verdict *verdict)
{
    return view->spec->update.type == UPDATE_RECREATE && updates_now(verdict) &&
           verdict->method == UPDATE_BY_REPLACING && verdict->server->live;
}

/* A running server that is up to date moves only after the Recreate, so it frees no room for it. */
static struct rooms *rooms_for_recreate(struct verdicts *verdicts)
{
    struct verdict_list later = {0};

    EACH (verdict, *verdicts) {
        if (!moves_now(verdict) || !verdict->server->live || updates_now(verdict) ||
            draft_is_busy(verdict->draft))
            continue;
        verdict->move.need = NEED_LATER;
        *PUSH(verdicts->view->arena, later) = verdict;
    }

    struct rooms *rooms = hold_rooms_after_moves(verdicts, true);

    EACH (verdict, later)
        (*verdict)->move.need = NEED_NOW;
    return rooms;
}

static struct rooms *rooms_of(struct fitting *fitting)
{
    const struct view *view = fitting->verdicts->view;

    if (fitting->rooms)
        return fitting->rooms;
    fitting->rooms =
        fitting->recreates && !view->spec->rebalance.recreate
            ? rooms_for_recreate(fitting->verdicts)
            : hold_rooms_after_moves(fitting->verdicts, view->spec->rebalance.recreate);
    /* Those that move have been counted out already. */
    EACH (verdict, *fitting->verdicts)
        if (stops_in_recreate(view, verdict) && !draft_is_busy(verdict->draft) &&
            !moves_now(verdict))
            rooms_release_rules(fitting->rooms, verdict->position);
    return fitting->rooms;
}

static enum replacing replacing_of(const struct view *view, const struct verdict *verdict)
{
    if (verdict->server->live && verdict->method != UPDATE_BY_REPLACING)
        return REPLACE_IN_PLACE;
    return view->spec->update.type == UPDATE_RECREATE ? REPLACE_TOGETHER : REPLACE_ALONE;
}

/* Another slot has come to its node, so its new pod must go to one that has none but its own. */
static struct wait fit_beside_own_slot(const struct view *view, struct rooms *rooms,
                                       const struct verdict *verdict)
{
    const struct position *position = verdict->position;
    struct next_pod pod = next_pod_of(view, position, view->current, position->pool);
    struct wait why = NO_WAIT;
    const struct node *node =
        slots_find_apart(rooms, &pod, verdict->draft->record->seat.slot, &why);

    if (node)
        fit_count(rooms->fit, node, &pod.occupant, 1);
    return node ? NO_WAIT : why;
}

/* An update never changes a running server's node, so the new pod must fit there. */
static struct wait fit_on_node(const struct view *view, struct fitting *fitting,
                               const struct verdict *verdict)
{
    const struct node *node = verdict->server->node;
    const struct network_ports *have = &verdict->draft->record->ports;
    const char *trouble = pool_trouble(seat_pool(view, verdict->draft), node, view->current);
    struct rooms *rooms = rooms_of(fitting);

    if (verdict->method == UPDATE_BY_REPLACING &&
        !seat_keeps_node(view, verdict->position, view->current))
        return WAITF(view, WAIT_NODE_UNFIT,
                     "node %s would not take its new pod, as it is %s; the update goes with its "
                     "next move",
                     node->meta.name, text_or(trouble, "no longer in the pool"));
    if (verdict->method != UPDATE_BY_REPLACING && trouble)
        return NO_WAIT;
    if (replacing_of(view, verdict) == REPLACE_ALONE && slots_shut_out(rooms, verdict->position))
        return fit_beside_own_slot(view, rooms, verdict);
    if (!ports_are_current(view->spec, have) &&
        !ports_choose(&fitting->ports, rooms, node, have, &(struct network_ports){0}))
        return ports_exhausted(view->cx);
    return rooms_replace(rooms, verdict->position, view->current, replacing_of(view, verdict));
}

/* A server that is down, and whose data is on one node, has nowhere else to take its update to. */
static struct wait fit_with_data(const struct view *view, struct fitting *fitting,
                                 const struct verdict *verdict)
{
    const struct node *node = node_get(view->cx, data_node(&verdict->position->data));

    if (!node || node_trouble(node, view->current))
        return NO_WAIT;
    if (!pool_admits(seat_pool(view, verdict->draft), node, view->current))
        return WAITF(view, WAIT_NODE_UNFIT,
                     "its data is on node %s, which would not take its new pod", node->meta.name);
    return rooms_replace(rooms_of(fitting), verdict->position, view->current,
                         replacing_of(view, verdict));
}

static struct wait fit(const struct view *view, struct fitting *fitting,
                       const struct verdict *verdict)
{
    const struct server *server = verdict->server;
    struct wait move = verdict->move.wait;

    if (!server->live)
        return fit_with_data(view, fitting, verdict);
    if (server_is_unreachable(server))
        return unreachable_wait(view->cx, server);
    /* The server's move is about to be due. Hold the update too, so that it restarts only once. */
    if ((move.reason == WAIT_SETTLING || move.reason == WAIT_MERGE) &&
        verdict->method != UPDATE_SEAMLESSLY && !verdict->repair)
        return move;
    if (server->pod->node && !server->node && verdict->method == UPDATE_BY_REPLACING)
        return WAITF(view, WAIT_NODE_UNFIT, "its node %s is not known",
                     excerpt(view->cx, server->pod->node));
    if (moves_now(verdict) || !server->node ||
        (verdict->method != UPDATE_BY_REPLACING && !in_place_grows(view, verdict->draft)))
        return NO_WAIT;
    return fit_on_node(view, fitting, verdict);
}

static bool must_fit(const struct verdict *verdict)
{
    const struct draft *draft = verdict->draft;

    /* The survey of room has set some aside already for an update that is under way. */
    if (!updates_now(verdict) || draft->stopping || !draft_should_run(draft) ||
        (draft_is_busy(draft) && draft->record->intent.revision))
        return false;
    return verdict->server->live ||
           (data_node(&verdict->position->data) && draft->template && !verdict->server->creating &&
            !draft_was_stopped(draft) && !verdict->repair);
}

void update_hold_misfits(struct verdicts *verdicts)
{
    const struct view *view = verdicts->view;
    struct fitting fitting = {verdicts, .ports = {.positions = verdicts->positions}};
    struct verdict_list due = {0};
    const struct verdict *held = NULL;

    EACH (verdict, *verdicts)
        if (must_fit(verdict))
            *PUSH(view->arena, due) = verdict;
    EACH (verdict, due)
        fitting.recreates |= stops_in_recreate(view, *verdict);
    /* That may hold a move, whose server must then fit where it is. */
    if (fitting.recreates)
        rooms_of(&fitting);
    verdicts_sort(&due);
    EACH (verdict, due) {
        struct wait wait = fit(view, &fitting, *verdict);

        if (!wait.reason)
            continue;
        verdict_put_off_update(*verdict, wait);
        held = held ? held : *verdict;
    }
    if (held || fitting.rooms)
        wake_on_others(view->cx);
    if (!held || view->spec->update.type != UPDATE_RECREATE)
        return;

    /* Under Recreate, old and new must never run side by side. */
    struct wait all =
        WAITF(view, held->update.wait.reason, "all are updated together, and %s is held: %s",
              held->server->name, held->update.wait.message);

    EACH (verdict, *verdicts)
        if (updates_now(verdict) && !verdict->draft->record->stopped)
            verdict_put_off_update(verdict, all);
}
