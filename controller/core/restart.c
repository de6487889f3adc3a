#include "controller/core/restart.h"

#include "controller/core/build.h"
#include "controller/core/downtime.h"
#include "controller/core/hold.h"
#include "controller/core/hook.h"
#include "controller/core/inplace.h"
#include "controller/core/pool.h"
#include "controller/core/register.h"
#include "controller/core/roster.h"
#include "controller/core/seat.h"
#include "controller/core/shard.h"
#include "controller/core/stop.h"
#include "controller/core/update.h"

/* Moves and updates share one count of the servers that are down, or about to be. */
struct turns {
    struct pass *pass;
    struct rooms *rooms;
    uint32_t taken;
};

static struct rooms *rooms_of(struct turns *turns)
{
    if (!turns->rooms)
        turns->rooms = rooms_survey(turns->pass, ROOM_NOW);
    return turns->rooms;
}

static bool update_needs_room(struct pass *pass, const struct server *server)
{
    if (!server->node)
        return false;
    if (server->in_place)
        return inplace_grows(pass, server) && !node_trouble(server->node, pass->current);
    return landing_grows(pass, server, pass->current);
}

/* Moves and updates were vetted apart, and may have counted on the same room. */
static bool take_room(struct turns *turns, struct server *server)
{
    struct pass *pass = turns->pass;

    if (!server->may_move)
        return !update_needs_room(pass, server) ||
               rooms_replace(rooms_of(turns), server, pass->current, false, &server->update_wait);
    if (hold_take_room(pass, rooms_of(turns), server))
        return true;
    /* The room is on its way, and the update waits with the move. */
    if (server->may_update)
        server->update_wait = server->move_wait;
    return false;
}

/* One that has never had a pod takes nothing from the players. */
static bool counts_as_down(struct pass *pass, const struct server *server)
{
    const struct server_record *recorded = server_recorded(server);
    bool excused = server->frozen || server->retired || server->record.stopped ||
                   (recorded && recorded->closing);

    if (server->unborn || excused || (!server->pod && !server->record.node))
        return false;
    return !server_is_available(pass, server) &&
           !(server_is_ready(server) && hook_is_preparing(server) && !server->stopping);
}

/* A Recreate that stopped it without its update has kept no room for that. */
static bool update_was_left_out(struct pass *pass, const struct server *server)
{
    const struct server_record *record = &server->record;

    return record->together && record->downtime_ms && record->downtime_ms >= pass->epoch_ms &&
           server->template && landing_grows(pass, server, pass->current);
}

/* Nothing runs, so there is nothing to stop and no turn to wait for. */
static void change_while_down(struct turns *turns, struct server *server)
{
    struct pass *pass = turns->pass;

    if (server->may_move && !pass->unpublished && hold_take_room(pass, rooms_of(turns), server)) {
        if (server->fresh)
            build_take_seat(pass, server, server->target);
        else
            build_take_move(pass, server, server->target);
        if (!server->fresh)
            tell(pass, &server->events, false, "Moving",
                 SAY(pass, "moving %s, which is down, to %s", server->name,
                     seat_name(pass, &server->target)),
                 server->id);
        server->misplaced = server->may_move = false;
    }
    if (server->may_update && !update_was_left_out(pass, server)) {
        build_take_update(pass, server, pass->current);
        server->record.together |= pass->spec->update.type == UPDATE_RECREATE;
        server->outdated = server->may_update = false;
    }
}

static void update_seamlessly(struct pass *pass, struct server *server)
{
    server->record.shard_service = shard_service(pass->arena, &pass->record.shards, server->id);
    if (server->template != pass->current && !server->recording)
        inplace_update(pass, server);
}

static struct intent wanted_intent(const struct pass *pass, const struct server *server)
{
    struct intent intent = NO_INTENT;

    intent.move = server->may_move;
    if (intent.move)
        intent.to = server->target;
    if (server->may_update)
        intent.revision = pass->current->hash;
    intent.method =
        server->may_update && server->in_place && !intent.move ? RESTART_IN_PLACE : RESTART_ROLLING;
    if (intent.method == RESTART_IN_PLACE)
        intent.released_ms = server->record.intent.released_ms;
    return intent;
}

static uint32_t limit_for(const struct pass *pass, const struct server *server)
{
    const struct set_spec *spec = pass->spec;
    uint32_t moves = portion_of(spec->rebalance.max_unavailable, spec->replicas);
    uint32_t updates = portion_of(spec->update.max_unavailable, spec->replicas);

    /* A broken image must stop at the update's budget, also where moves carry it. */
    return MIN(server->may_move ? moves : UINT32_MAX, server->may_update ? updates : UINT32_MAX);
}

static void wait_for(struct server *server, struct wait why)
{
    if (server->may_move)
        server->move_wait = why;
    if (server->may_update)
        server->update_wait = why;
}

static void act_on_intent(struct pass *pass, struct server *server)
{
    if (!register_has_intent(server))
        return;
    if (server->record.intent.method == RESTART_IN_PLACE)
        inplace_update(pass, server);
    else if (hook_releases(pass, server, LIFECYCLE_PREPARING_DELETE))
        stop_for_intent(pass, server);
}

/* A refused stop keeps its intent, to be tried again, and leaves its turn to others. But not once
 * its game has been told to get ready: one server after another would be. */
static bool sits_out(struct turns *turns, struct server *server)
{
    struct pass *pass = turns->pass;
    const struct refusal *refusal =
        intent_exists(&server->record.intent) ? stop_refusal(pass, server) : NULL;

    if (!refusal)
        return false;
    wait_for(server, stop_refused_wait(pass, refusal));
    if (pass_reached(pass, refusal->retry_ms))
        return false;
    turns->taken += hook_is_preparing(server) && !counts_as_down(pass, server);
    return true;
}

static void take_turn(struct turns *turns, struct server *server)
{
    struct pass *pass = turns->pass;
    struct intent *intent = &server->record.intent;
    bool down = counts_as_down(pass, server);

    /* It keeps its place until its write shows, or the next in line would go ahead of it. */
    if (server_is_busy(server)) {
        turns->taken += !down;
        return;
    }
    if (sits_out(turns, server))
        return;
    if ((server_is_ready(server) && turns->taken - down >= limit_for(pass, server)) ||
        (server->may_move && !intent->move && pass->unpublished)) {
        if (!server->move_wait.reason && !server->update_wait.reason)
            wait_for(server, WAIT(WAIT_TURN, "it waits for its turn, within maxUnavailable"));
        return;
    }
    if (!take_room(turns, server)) {
        *intent = NO_INTENT;
        return;
    }
    turns->taken += !down;
    *intent = wanted_intent(pass, server);
    act_on_intent(pass, server);
}

static void roll(struct turns *turns)
{
    struct pass *pass = turns->pass;
    struct servers due = {0};

    EACH (server, pass->servers) {
        bool runs = live_pod(server) && server_should_run(server);

        if (runs && (server->may_move || (server->may_update && !server->seamless)))
            *PUSH(pass->arena, due) = server;
        else if (runs && !server_is_busy(server))
            server->record.intent = NO_INTENT;
    }
    if (!due.count)
        return;
    EACH (server, pass->servers)
        turns->taken += counts_as_down(pass, server) ||
                        (intent_exists(&server->record.intent) && !server->may_move &&
                         !server->may_update && server_should_run(server));
    update_sort(&due);
    EACH (server, due)
        take_turn(turns, *server);
}

static void tend(struct turns *turns, struct server *server)
{
    struct pass *pass = turns->pass;

    if (!pass->acting || !server_should_run(server))
        if (!server_is_busy(server) && pass_is_settled(pass))
            server->record.intent = NO_INTENT;
    if (!live_pod(server)) {
        if (pass->acting && !server->creating && !server->stopping && !server->leaving)
            change_while_down(turns, server);
        return;
    }
    if (!server_should_run(server) || server_is_busy(server))
        return;
    if (pass->acting && server->may_update && server->seamless && !server->may_move &&
        take_room(turns, server))
        update_seamlessly(pass, server);
    if (server->gs && server->template && pass->pools.count)
        inplace_hotfix(pass, server);
}

void restart_servers(struct pass *pass)
{
    struct turns turns = {.pass = pass};

    EACH (server, pass->servers)
        if (!server->unborn)
            tend(&turns, server);
    if (pass->acting && !downtime_run(pass))
        roll(&turns);
}
