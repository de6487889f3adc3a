#include "controller/core/hold.h"

#include "controller/core/downtime.h"
#include "controller/core/pool.h"
#include "controller/core/roster.h"
#include "controller/core/seat.h"
#include "controller/core/stop.h"

/* Holds for room and for the spread cause each other. Past this many rounds, the check before each
 * stop catches the rest. */
enum {
    MAX_ROUNDS = 8
};

static void hold(struct server *server, struct wait why)
{
    server->may_move = false;
    server->move_wait = why;
}

static struct wait own_hold(struct pass *pass, const struct server *server)
{
    const struct server_record *record = &server->record;
    enum wait_reason occupation = server_occupation(server);

    if (server->frozen)
        return WAIT(WAIT_MERGE, "it takes part in a merge");
    if (record->returned_ms >= pass->epoch_ms)
        return WAIT(WAIT_MOVE_FAILED, "its move failed; the next window or trigger tries again");
    if (record->moved_ms >= pass->epoch_ms ||
        (record->downtime_ms >= pass->epoch_ms && live_pod(server)))
        return WAIT(WAIT_ALREADY_MOVED, "it has moved once in this window or trigger");
    if (occupation && !record->stopped)
        return WAIT(occupation, SAY(pass, "its opsState is %s", server->spec.ops_state));
    if (server->pod && server_is_unreachable(server))
        return unreachable_wait(pass, server);
    if (server->tie_unknown)
        return WAIT(WAIT_CLAIM, "the volume of one of its claims cannot be read");
    if (!server->template && !server->may_update)
        return WAIT(WAIT_NODE_UNFIT, "its revision is not on record, so it moves with its update");
    return WAIT(WAIT_NONE, NULL);
}

static struct landing landing_for(struct pass *pass, const struct server *server)
{
    return landing_of(pass, server, server->may_update ? pass->current : server->template,
                      server->pool);
}

/* Its pod's share of its node, counted out (-1) or back in (1). */
static void count_pod(struct rooms *rooms, const struct server *server, int sign)
{
    if (live_pod(server) && server->node)
        rooms_count(rooms, server->node, &server->pod->demand, sign);
}

/* A Required anti-affinity keeps a pod from any place that has another slot. */
static bool slot_is_shut_out(struct pass *pass, const struct server *server, int32_t place)
{
    if (!pass->spec->placement.required || pass->spec->rebalance.recreate)
        return false;
    EACH (other, server->pool->ranks)
        if (*other != server && (*other)->node &&
            server->pool->place_of[(*other)->node->index] == place &&
            (*other)->record.seat.slot != server->target.slot)
            return true;
    return false;
}

static const struct node *find_for_slot(struct pass *pass, struct rooms *rooms,
                                        const struct landing *landing, struct wait *ret_why)
{
    const struct pool *pool = landing->pool;

    EACH (place, pool->places) {
        const struct node *node = rooms_find(rooms, landing, place, ret_why);

        if (node && !slot_is_shut_out(pass, landing->server, (int32_t)(place - pool->places.at)))
            return node;
        if (node)
            *ret_why = WAIT(WAIT_SPREAD, "every node has other slots, and the spread is Required; "
                                         "add a node, or use strategy Recreate");
    }
    return NULL;
}

/* Returns whether it found room, which is then taken. */
static bool land(struct pass *pass, struct rooms *rooms, struct server *server,
                 struct wait *ret_why)
{
    struct landing landing = landing_for(pass, server);
    const struct node *node;

    /* The survey has set room aside for a move that is under way. */
    if (server->record.intent.move && server_is_busy(server))
        return true;
    if (pass->spec->placement.by_slot)
        node = find_for_slot(pass, rooms, &landing, ret_why);
    else
        node = rooms_find(rooms, &landing, &server->pool->places.at[server->target_place], ret_why);
    if (node)
        rooms_count(rooms, node, &landing.demand, 1);
    return node;
}

static bool take_room(struct pass *pass, struct rooms *rooms, struct server *server)
{
    /* An unpinned pod may take the room that it leaves. */
    bool reuses = pass->spec->placement.by_slot;
    struct wait why = {0};

    if (reuses)
        count_pod(rooms, server, -1);
    if (land(pass, rooms, server, &why))
        return true;
    if (reuses)
        count_pod(rooms, server, 1);
    hold(server, why);
    pass_watch(pass);
    return false;
}

bool hold_take_room(struct pass *pass, struct rooms *rooms, struct server *server)
{
    if (!take_room(pass, rooms, server))
        return false;
    /* Its pod may be long in going, so the room that it leaves is not yet another's. */
    if (pass->spec->placement.by_slot)
        count_pod(rooms, server, 1);
    return true;
}

/* Plays the moves one by one: each that fits frees room for those that wait on its place. */
static bool play_rolling(struct pass *pass, struct rooms *rooms, const struct servers *movers)
{
    struct servers queue = BORROW(*movers);
    struct servers *waiting = NEW_ARRAY(pass->arena, struct servers, pass->cache->node_count);
    bool held = false;

    for (uint32_t i = 0; i < queue.count; i++) {
        struct server *server = queue.at[i];

        server->may_move = true;
        if (!take_room(pass, rooms, server)) {
            if (server->target_place >= 0)
                *PUSH(pass->arena,
                      waiting[server->pool->places.at[server->target_place].nodes.at[0]->index]) =
                    server;
            continue;
        }
        server->move_wait = WAIT(WAIT_NONE, NULL);
        if (pass->spec->placement.by_slot || !server->node)
            continue;
        count_pod(rooms, server, -1);

        const struct pool *pool = pool_of_node(pass, server->node);
        int32_t place = pool ? pool->place_of[server->node->index] : -1;
        struct servers *freed =
            place < 0 ? NULL : &waiting[pool->places.at[place].nodes.at[0]->index];

        for (; freed && freed->count; freed->count--)
            *PUSH(pass->arena, queue) = freed->at[freed->count - 1];
    }
    EACH (server, *movers)
        held |= !(*server)->may_move;
    return held;
}

/* Under Recreate everybody has left before anybody lands. */
static bool play_together(struct pass *pass, struct rooms *rooms, const struct servers *movers)
{
    bool held = false;

    EACH (server, *movers)
        count_pod(rooms, *server, -1);
    EACH (server, *movers) {
        struct wait why = {0};

        if (land(pass, rooms, *server, &why))
            continue;
        hold(*server, why);
        count_pod(rooms, *server, 1);
        held = true;
    }
    return held;
}

static struct servers movers_of(struct pass *pass)
{
    struct servers movers = {0};

    EACH (server, pass->servers)
        if (server->may_move)
            *PUSH(pass->arena, movers) = server;
    return movers;
}

struct rooms *hold_rooms_for_updates(struct pass *pass)
{
    struct rooms *rooms = rooms_survey(pass, ROOM_LATER);

    if (!pass->spec->rebalance.recreate)
        return rooms;

    struct servers movers = movers_of(pass);

    play_together(pass, rooms, &movers);
    return rooms;
}

static bool hold_for_room(struct pass *pass)
{
    struct servers movers = movers_of(pass);

    if (!movers.count)
        return false;

    struct rooms *rooms = rooms_survey(pass, ROOM_LATER);

    return pass->spec->rebalance.recreate ? play_together(pass, rooms, &movers)
                                          : play_rolling(pass, rooms, &movers);
}

static uint32_t span_of(const struct pass *pass, const struct pool *pool)
{
    const struct placement *placement = &pass->spec->placement;

    return placement->required ? placement->consecutive
                               : MIN(placement->consecutive, MAX(pool->places.count, 1u));
}

static bool is_refused(const struct pass *pass, const struct server *server)
{
    return server->record.intent.move && stop_refusal(pass, server);
}

static void hold_beside(struct pass *pass, struct server *server, const struct server *neighbour)
{
    hold(server, WAIT(WAIT_SPREAD,
                      SAY(pass, "on %s it would be beside %s, which %s", server->target.home,
                          text_or(neighbour->name, "a neighbour"),
                          neighbour->may_move && !is_refused(pass, neighbour) ? "is dealt there too"
                                                                              : "stays there")));
}

/* Holds whoever would land beside a server that stays, and so on. Servers that a budget refuses do
 * not hold each other, or none of them would be tried again. */
static bool cascade(struct pass *pass, struct pool *pool, bool from_refused)
{
    struct servers staying = {0};
    uint32_t span = span_of(pass, pool), seeds;

    EACH (server, pool->ranks)
        if ((*server)->misplaced && (from_refused ? (*server)->may_move && is_refused(pass, *server)
                                                  : !(*server)->may_move))
            *PUSH(pass->arena, staying) = *server;
    seeds = staying.count;
    for (uint32_t i = 0; i < staying.count; i++) {
        struct server *stayer = staying.at[i];

        EACH_NEIGHBOUR (near, stayer, span) {
            if (!(*near)->may_move || (*near)->target_place != stayer->place ||
                (from_refused && is_refused(pass, *near)))
                continue;
            hold_beside(pass, *near, stayer);
            *PUSH(pass->arena, staying) = *near;
        }
    }
    return staying.count > seeds;
}

/* Where the layout itself cannot keep a Required spread, nobody is moved into the breach. */
static void hold_breaches(struct pass *pass, struct pool *pool)
{
    EACH (each, pool->ranks) {
        struct server *server = *each;

        if (!server->may_move)
            continue;
        EACH_NEIGHBOUR (near, server, pass->spec->placement.consecutive)
            if (server->may_move && ((*near)->may_move ? (*near)->target_place : (*near)->place) ==
                                        server->target_place)
                hold_beside(pass, server, *near);
    }
}

static bool hold_for_spread(struct pass *pass, bool from_refused)
{
    bool held = false;

    if (!pass->spec->placement.by_slot)
        EACH (pool, pass->pools)
            held |= cascade(pass, pool, from_refused);
    return held;
}

void hold_moves(struct pass *pass)
{
    struct wait for_all = pass->rebalance_wait;
    bool any = false;

    EACH (server, pass->servers)
        any |= server->misplaced;
    if (!any)
        return;
    if (!for_all.reason && pass->spec->rebalance.recreate)
        for_all = downtime_hold(pass);
    EACH (server, pass->servers) {
        if (!server->misplaced)
            continue;
        server->move_wait = for_all.reason ? for_all : own_hold(pass, server);
        server->may_move = !server->move_wait.reason;
    }
    if (for_all.reason)
        return;
    if (pass->spec->placement.required && !pass->spec->placement.by_slot)
        EACH (pool, pass->pools)
            hold_breaches(pass, pool);
    hold_for_spread(pass, false);
    for (int round = 0; round < MAX_ROUNDS && hold_for_room(pass); round++)
        if (!hold_for_spread(pass, false) && !pass->spec->rebalance.recreate)
            break;
    hold_for_spread(pass, true);
    pass_watch(pass);
}
