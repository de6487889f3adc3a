#include "controller/core/downtime.h"

#include "controller/core/hold.h"
#include "controller/core/hook.h"
#include "controller/core/register.h"
#include "controller/core/room.h"
#include "controller/core/roster.h"
#include "controller/core/seat.h"
#include "controller/core/stop.h"

/* How long after its grace period one pod may keep all the others down. */
#define STRAGGLER_MS (30 * SECOND_MS)

struct progress {
    bool begun;   /* somebody has been stopped in this window or trigger */
    bool pending; /* somebody is still to be */
};

static struct progress progress_of(const struct pass *pass)
{
    struct progress progress = {0};

    EACH (server, pass->servers) {
        progress.begun |=
            server->record.downtime_ms >= pass->epoch_ms ||
            ((server->record.intent.method == RESTART_RECREATE_REBALANCE) && server->stopping);
        progress.pending |= (server->record.intent.method == RESTART_RECREATE_REBALANCE);
    }
    return progress;
}

struct wait downtime_hold(struct pass *pass)
{
    struct progress progress = progress_of(pass);

    if (progress.begun && !progress.pending)
        return WAIT(WAIT_ALREADY_MOVED, "the set was recreated once in this window or trigger");
    EACH (server, pass->servers)
        if (!progress.begun && live_pod(server) && server_should_run(server) &&
            server_occupation(server))
            return WAIT(server_occupation(server),
                        SAY(pass, "strategy Recreate stops every server, and %s is %s",
                            server->name, server->spec.ops_state));
    return WAIT(WAIT_NONE, NULL);
}

static bool is_stoppable(const struct server *server)
{
    return live_pod(server) && server_should_run(server) && !server_is_unreachable(server);
}

/* One that could not come back where it is keeps running, unless it moves. */
static bool joins_rebalance(struct pass *pass, struct rooms *rooms, const struct server *server,
                            bool begun)
{
    const struct template *template = server->may_update ? pass->current : server->template;

    if (!is_stoppable(server) || server_occupation(server) ||
        (begun && !(server->record.intent.method == RESTART_RECREATE_REBALANCE)) ||
        server->record.moved_ms >= pass->epoch_ms)
        return false;
    return server->may_move || (server->node && template && seat_holds(pass, server, template) &&
                                rooms_replace(rooms, server, template, true, NULL));
}

struct servers downtime_members(struct pass *pass)
{
    struct progress progress = progress_of(pass);
    struct servers members = {0};
    bool due = progress.begun && progress.pending;

    if (!pass->spec->rebalance.recreate || pass->rebalance_wait.reason)
        return members;
    EACH (server, pass->servers)
        due |= !progress.begun && server->may_move && is_stoppable(server);
    if (!due)
        return members;

    struct rooms *rooms = hold_rooms_for_updates(pass);

    EACH (server, pass->servers)
        if (joins_rebalance(pass, rooms, server, progress.begun))
            *PUSH(pass->arena, members) = server;
    return members;
}

/* Those that are also due a move take it once they are down. */
static struct servers members_of_update(struct pass *pass)
{
    struct servers members = {0};

    if (pass->spec->update.type == UPDATE_RECREATE)
        EACH (server, pass->servers)
            if (server->may_update && !server->seamless && is_stoppable(server))
                *PUSH(pass->arena, members) = server;
    return members;
}

static struct intent intent_for(const struct pass *pass, const struct server *server,
                                bool rebalance)
{
    bool move = rebalance && server->may_move;

    return (struct intent){
        .move = move,
        .to = move ? server->target : NO_SEAT,
        .revision = server->may_update ? pass->current->hash : NULL,
        .method = rebalance ? RESTART_RECREATE_REBALANCE : RESTART_RECREATE_UPDATE,
    };
}

/* Returns whether every member's intent is stored. */
static bool draft_intents(struct pass *pass, const struct servers *members, bool rebalance)
{
    struct server **next = members->at, **end = next + members->count;
    bool stored = true;

    EACH (server, pass->servers) {
        bool member = next < end && *next == server;

        next += member;
        if (!server_is_busy(server))
            server->record.intent = member ? intent_for(pass, server, rebalance) : NO_INTENT;
        /* One that is down already, as after its merge, would only be stopped again. */
        server->record.together |= rebalance && !live_pod(server) && !server->creating &&
                                   server->record.node && server_should_run(server);
        if (member && !server->stopping)
            stored &= register_has_intent(server);
        if (server->may_move && !(member && rebalance))
            server->move_wait = WAIT(WAIT_DOWNTIME, "it waits for the Recreate that is under way");
    }
    return stored;
}

static void call_off(struct pass *pass)
{
    EACH (server, pass->servers) {
        /* Those that are down would wait for it, and it for them, within maxUnavailable. */
        if (intent_is_recreate(&server->record.intent) && !server_is_busy(server))
            server->record.intent = NO_INTENT;
        /* Under Recreate nobody moves alone. */
        if (pass->spec->rebalance.recreate && server->may_move && live_pod(server)) {
            server->may_move = false;
            server->move_wait = WAIT(WAIT_ALREADY_MOVED, "it missed the Recreate of this window");
        }
    }
}

bool downtime_run(struct pass *pass)
{
    struct servers members = downtime_members(pass);
    bool rebalance = members.count;

    if (!rebalance)
        members = members_of_update(pass);
    if (!members.count) {
        call_off(pass);
        return false;
    }

    bool stored = draft_intents(pass, &members, rebalance);

    EACH (server, members) {
        (*server)->wait = WAIT(WAIT_DOWNTIME, "it stops together with the others");
        if (stored && !(*server)->stopping)
            pass->hooks_hold |= !hook_releases(pass, *server, LIFECYCLE_PREPARING_DELETE);
    }
    EACH (server, members)
        if (stored && !pass->hooks_hold && !(*server)->stopping)
            stop_for_intent(pass, *server);
    return true;
}

bool downtime_bars_starts(struct pass *pass)
{
    bool barred = false;

    EACH (server, pass->servers) {
        const struct pod *pod = server->pod;
        const struct intent *intent = &server->record.intent;

        /* A hook may hold for ever. Only two revisions side by side are worth that wait. */
        if (live_pod(server))
            barred |= intent_is_recreate(intent) &&
                      !(pass->hooks_hold && (intent->method == RESTART_RECREATE_REBALANCE)) &&
                      !stop_refusal(pass, server);
        else if (pod && server->record.together && !pod_has_ended(pod))
            barred |= !pass_reached(pass, pod->meta.deleted_ms + STRAGGLER_MS);
    }
    return barred;
}
