#include "controller/core/update.h"

#include <stdlib.h>

#include "controller/core/hold.h"
#include "controller/core/inplace.h"
#include "controller/core/pool.h"
#include "controller/core/ports.h"
#include "controller/core/rebalance.h"
#include "controller/core/revision.h"
#include "controller/core/roster.h"
#include "controller/core/seat.h"
#include "controller/core/shard.h"

static int compare(const void *a, const void *b)
{
    const struct server *x = *(struct server *const *)a, *y = *(struct server *const *)b;
    bool x_begun = intent_exists(&x->record.intent), y_begun = intent_exists(&y->record.intent);

    if (x_begun != y_begun)
        return x_begun ? -1 : 1;
    if (x->spec.update_priority != y->spec.update_priority)
        return x->spec.update_priority > y->spec.update_priority ? -1 : 1;
    return x->id > y->id ? -1 : 1;
}

void update_sort(struct servers *servers)
{
    if (servers->count)
        qsort(servers->at, servers->count, sizeof *servers->at, compare);
}

/* What it is given beside its template, none of which can change in place. */
static bool extras_are_old(struct pass *pass, const struct server *server)
{
    const struct server_record *record = &server->record;
    const struct pool *pool = pool_named(pass, record->seat.pool);

    if (!pass->checked || !pass->record.generation)
        return false;
    return !text_equal(record->shard_env,
                       shard_env(pass->arena, &pass->record.shards, server->id)) ||
           (record->node && !ports_are_current(pass, &record->ports)) ||
           (pool && pool == server->pool &&
            !text_equal(record->overrides, pool->named ? pool->named->overrides : NULL));
}

static bool service_is_old(struct pass *pass, const struct server *server)
{
    return pass->record.generation &&
           !text_equal(server->record.shard_service,
                       shard_service(pass->arena, &pass->record.shards, server->id));
}

static bool was_stopped(const struct server *server)
{
    return !live_pod(server) &&
           (server->record.stopped || (server->stored && server->stored->stopped));
}

static bool is_crash_looping(const struct server_pod *pod)
{
    EACH (container, pod->containers)
        if (container->running)
            return false;
    return !pod->ready && text_equal(pod->reason, "CrashLoopBackOff");
}

/* A release without a readiness probe is Ready for a moment before each crash, so going back from
 * one counts. Otherwise: it has not been Ready since we last restarted it. After an update in
 * place, that says nothing of the containers that were left alone. */
static bool is_repair(struct pass *pass, const struct server *server)
{
    if (live_pod(server) && is_crash_looping(server->pod->server) &&
        revision_is_rollback(pass, server->record.revision))
        return true;
    if (!server->record.unproven || server_is_ready(server))
        return false;
    if (!live_pod(server))
        return server->pod && !server->pod->meta.deleted_ms;
    if (inplace_was_used(server))
        return server->in_place && inplace_redoes_last(pass, server);
    return !server->pod->server->was_ready;
}

static struct wait strategy_wait(struct pass *pass, const struct server *server,
                                 const struct wait *calendar)
{
    const struct update_strategy *update = &pass->spec->update;

    if (pass->halt)
        return WAIT(WAIT_HALTED, "the set is halted");
    if (server->frozen)
        return WAIT(WAIT_MERGE, "it takes part in a merge");
    if (update->paused)
        return WAIT(WAIT_PAUSED, "updateStrategy.rollingUpdate.paused is set");
    if (was_stopped(server))
        return WAIT(WAIT_NONE, NULL);
    if (update->type == UPDATE_ON_DELETE && live_pod(server))
        return WAIT(WAIT_ON_DELETE, "it is updated when its pod is deleted");
    if (calendar->reason && !(server->repair && !pass->window.blackout))
        return *calendar;
    if (update->policy == POD_IN_PLACE_ONLY && live_pod(server) && !server->in_place)
        return WAIT(WAIT_NOT_IN_PLACE,
                    "the change cannot be made in place, and podUpdatePolicy is InPlaceOnly");
    return WAIT(WAIT_NONE, NULL);
}

static struct servers find_outdated(struct pass *pass)
{
    struct servers outdated = {0};

    EACH (server, pass->servers) {
        if (server->unborn || server->leaving)
            continue;

        bool extras = extras_are_old(pass, server);
        bool revision = server->template != pass->current &&
                        !text_equal(server->record.revision, pass->current->hash);

        server->outdated = revision || extras || service_is_old(pass, server);
        if (!server->outdated)
            continue;
        *PUSH(pass->arena, outdated) = server;
        if (!revision && !extras)
            server->in_place = server->seamless = true;
        else if (!extras && live_pod(server))
            inplace_assess(pass, server);
        server->repair = is_repair(pass, server);
    }
    return outdated;
}

void update_survey(struct pass *pass)
{
    if (!pass->current)
        return;

    const struct update_strategy *update = &pass->spec->update;
    struct servers outdated = find_outdated(pass);
    struct wait calendar = {0};

    if (outdated.count && update->in_window && !pass->window.open)
        calendar = window_wait(pass);
    if (update->partition)
        update_sort(&outdated);
    for (uint32_t i = 0; i < outdated.count; i++) {
        struct server *server = outdated.at[i];

        if (outdated.count - i <= update->partition && !server->repair)
            server->update_wait =
                WAIT(WAIT_PARTITION, "updateStrategy.rollingUpdate.partition keeps it as it is");
        else
            server->update_wait = strategy_wait(pass, server, &calendar);
        server->may_update = !server->update_wait.reason && !server->fresh;
        server->repair &= server->may_update;
    }
}

static bool is_together(const struct pass *pass)
{
    return pass->spec->update.type == UPDATE_RECREATE;
}

/* An update never changes a server's node, so it must fit there. */
static struct wait fit_wait(struct pass *pass, struct rooms *rooms, const struct server *server)
{
    const struct node *node = server->node;
    struct network_ports ports;
    struct wait why = {0};

    if (!server->in_place && !seat_holds(pass, server, pass->current))
        return WAIT(WAIT_NODE_UNFIT,
                    SAY(pass,
                        "node %s would not take its new pod, as it is %s; the update goes with its "
                        "next move",
                        node->meta.name,
                        text_or(node_trouble(node, pass->current), "no longer in the pool")));
    if (server->in_place && node_trouble(node, pass->current))
        return why;
    if (!ports_are_current(pass, &server->record.ports) &&
        !ports_choose(pass, rooms, node, &server->record.ports, &ports))
        return ports_exhausted(pass);
    return rooms_replace(rooms, server, pass->current, is_together(pass), &why)
               ? WAIT(WAIT_NONE, NULL)
               : why;
}

/* One that is down, and whose data is on one node, has nowhere else to take its update to. */
static struct wait vet_tied(struct pass *pass, struct rooms **rooms, const struct server *server)
{
    const struct node *node = cache_get(pass->cache, KIND_NODE, NULL, server->tie->only);
    const struct pool *pool = pool_named(pass, server->record.seat.pool);
    struct wait why = {0};

    if (!node || node_trouble(node, pass->current))
        return why;
    if (!pool_admits(node, pass->current, pool))
        return WAIT(
            WAIT_NODE_UNFIT,
            SAY(pass, "its data is on node %s, which would not take its new pod", node->meta.name));
    if (!*rooms)
        *rooms = hold_rooms_for_updates(pass);
    rooms_replace(*rooms, server, pass->current, is_together(pass), &why);
    return why;
}

static struct wait vet(struct pass *pass, struct rooms **rooms, const struct server *server)
{
    enum wait_reason move = server->move_wait.reason;

    if (!live_pod(server))
        return vet_tied(pass, rooms, server);
    if (server_is_unreachable(server))
        return unreachable_wait(pass, server);
    /* Its move is about to be due, and the two are to share one restart. */
    if (server->misplaced && !server->seamless && (move == WAIT_SETTLING || move == WAIT_MERGE) &&
        !server->repair)
        return server->move_wait;
    if (server->may_move || !server->node || (server->in_place && !inplace_grows(pass, server)))
        return WAIT(WAIT_NONE, NULL);
    if (!*rooms)
        *rooms = hold_rooms_for_updates(pass);
    return fit_wait(pass, *rooms, server);
}

/* Under Recreate, old and new must never run side by side. */
static void hold_all(struct pass *pass, const struct server *cause)
{
    struct wait wait =
        WAIT(cause->update_wait.reason, SAY(pass, "all are updated together, and %s is held: %s",
                                            cause->name, cause->update_wait.message));

    EACH (server, pass->servers) {
        if (!server->may_update || server->record.stopped)
            continue;
        server->may_update = server->repair = false;
        server->update_wait = wait;
    }
}

static bool needs_vetting(const struct server *server)
{
    /* The survey has set room aside for an update that is under way. */
    if (!server->may_update || server->stopping || !server_should_run(server) ||
        (server_is_busy(server) && server->record.intent.revision))
        return false;
    return live_pod(server) || (server->tie && server->tie->only && server->template &&
                                !server->creating && !was_stopped(server) && !server->repair);
}

void update_vet(struct pass *pass)
{
    struct servers due = {0};
    struct rooms *rooms = NULL;
    const struct server *held = NULL;

    EACH (server, pass->servers)
        if (needs_vetting(server))
            *PUSH(pass->arena, due) = server;
    update_sort(&due);
    EACH (each, due) {
        struct server *server = *each;

        server->update_wait = vet(pass, &rooms, server);
        if (!server->update_wait.reason)
            continue;
        server->may_update = server->repair = false;
        held = held ? held : server;
        pass_watch(pass);
    }
    if (rooms)
        pass_watch(pass);
    if (held && is_together(pass))
        hold_all(pass, held);
}
