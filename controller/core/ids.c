#include "controller/core/ids.h"

#include <stdlib.h>

#include "controller/core/roster.h"

static struct range only(int64_t id)
{
    return (struct range){(int32_t)id, (int32_t)id};
}

static bool is_killed(const struct server *server)
{
    return text_equal(server->spec.ops_state, OPS_KILL) && !server->in_merge && !server->frozen;
}

/* Its pod remembers what a lost GameServer said. */
static struct server_spec last_known_spec(const struct server *server)
{
    if (server->gs || !server->pod)
        return server->spec;

    const struct state_labels *mirror = &server->pod->server->state_labels;

    return (struct server_spec){.ops_state = mirror->ops_state,
                                .deletion_priority = mirror->deletion_priority};
}

/* The lower, the sooner it is scaled away. */
static int keep_rank(const struct server *server)
{
    const char *state = last_known_spec(server).ops_state;
    int band = server->merged.count ? 5 : 0;

    if (server->in_merge || server->frozen)
        return 10;
    if (text_equal(state, OPS_KILL))
        return 0;
    return band + (text_equal(state, OPS_WAIT_TO_BE_DELETED) ? 1
                   : text_equal(state, OPS_ALLOCATED)        ? 3
                   : text_equal(state, OPS_MAINTAINING)      ? 4
                                                             : 2);
}

static int compare_for_closing(const void *a, const void *b)
{
    const struct server *x = *(struct server *const *)a, *y = *(struct server *const *)b;

    if (keep_rank(x) != keep_rank(y))
        return keep_rank(x) - keep_rank(y);

    int32_t x_priority = last_known_spec(x).deletion_priority;
    int32_t y_priority = last_known_spec(y).deletion_priority;

    if (x_priority != y_priority)
        return x_priority > y_priority ? -1 : 1;
    return x->id > y->id ? -1 : 1;
}

/* Zero replicas stops such a server without closing it, or it would come back on another node. */
static bool knows_where_its_data_is(const struct pass *pass, const struct server *server)
{
    return server->template && server->template->writable_host_path &&
           pass->spec->placement.host_path_is_data && !is_killed(server) &&
           (server->record.node || server->pod);
}

static void close_surplus(struct pass *pass, struct servers *counted)
{
    uint32_t surplus = counted->count - pass->spec->replicas;

    qsort(counted->at, counted->count, sizeof *counted->at, compare_for_closing);
    for (uint32_t i = 0; i < surplus; i++) {
        struct server *server = counted->at[i];

        if (!pass->spec->replicas && knows_where_its_data_is(pass, server))
            continue;
        if (!server->in_merge && !server->frozen)
            server->leaving = true;
        else if (pass->spec->replicas && !server->frozen)
            pass_halt(pass, "InvalidMerge",
                      SAY(pass,
                          "spec.replicas: %u leaves no room for server %d, which a merge needs",
                          pass->spec->replicas, server->id));
    }
}

/* Ids that are neither reserved, nor retired, nor about to be. */
static int64_t next_free(const struct pass *pass, int64_t id)
{
    for (;; id++) {
        id = ranges_skip(&pass->spec->reserved, id);
        if (id > INT32_MAX || (!ranges_contain(&pass->record.sources, (int32_t)id) &&
                               retirements_into(&pass->record.retired, (int32_t)id) == NO_ID))
            return id;
    }
}

/* A server that a hook still holds keeps its id from being chosen; one on its way out does not. */
static bool may_reopen(const struct server *server)
{
    return server->record.closing &&
           (!live_pod(server) ||
            server->pod->server->state_labels.lifecycle != LIFECYCLE_PREPARING_DELETE);
}

static void open_lowest(struct pass *pass, uint32_t wanted)
{
    struct server *server = pass->servers.at, *end = server + pass->servers.count;

    for (int64_t id = pass->spec->start; wanted; id++) {
        id = next_free(pass, id);
        if (id > INT32_MAX) {
            pass_halt(pass, "InvalidSpec",
                      SAY(pass, "spec.replicas: there are not %u free ids from %d to 2147483647",
                          pass->spec->replicas, pass->spec->start));
            return;
        }
        while (server < end && server->id < id)
            server++;
        if (server == end || server->id != id) {
            ranges_add(pass->arena, &pass->openings, only(id));
            wanted--;
        } else if (server->leaving && (may_reopen(server) || !server->record.closing)) {
            server->reopening = true;
            wanted--;
        }
    }
}

void ids_choose(struct pass *pass)
{
    const struct set_spec *spec = pass->spec;
    struct servers counted = {0};

    RESERVE(pass->arena, counted, pass->servers.count);
    EACH (server, pass->servers) {
        if (!server->frozen &&
            (server->id < spec->start || ranges_contain(&spec->reserved, server->id) ||
             ranges_contain(&pass->record.killed, server->id)))
            server->leaving = true;
        if (!server->leaving && !ranges_contain(&pass->record.sources, server->id))
            *PUSH(pass->arena, counted) = server;
    }
    if (counted.count > spec->replicas)
        close_surplus(pass, &counted);
    else
        open_lowest(pass, spec->replicas - counted.count);
}

static bool is_scaling(const struct pass *pass)
{
    EACH (server, pass->servers)
        if (server->unborn || (server->leaving && !server->record.closing && !server->retired))
            return true;
    return false;
}

/* The ids go into the record in the write that lowers `replicas`, so that exactly those servers
 * close, even if their opsState changes meanwhile. */
static void kill_servers(struct pass *pass)
{
    struct ranges killed = {0};
    uint32_t count = 0;

    EACH (server, pass->servers) {
        const struct server_record *recorded = server_recorded(server);

        if (ranges_contain(&pass->record.killed, server->id) && !(recorded && recorded->closing))
            ranges_add(pass->arena, &killed, only(server->id));
    }
    pass->record.killed = killed;
    if (is_scaling(pass))
        return;
    EACH (server, pass->servers) {
        if (!is_killed(server) || server->leaving || count == pass->spec->replicas)
            continue;
        ranges_add(pass->arena, &pass->record.killed, only(server->id));
        count++;
    }
    if (!count)
        return;
    pass->record.replicas = pass->spec->replicas - count;
    pass->replicas = arena_copy(pass->arena, &pass->record.replicas, sizeof(uint32_t));
    tell(pass, &pass->events, false, "Killed",
         SAY(pass, "lowering replicas to %u for opsState Kill on %s", *pass->replicas,
             excerpt(pass, ranges_format(pass->arena, &pass->record.killed))),
         NO_ID);
}

/* Adds the ids from `first` to `last`, but for those that merges account for. */
static void reserve_gap(struct pass *pass, struct ranges *reserved, int64_t first, int64_t last)
{
    struct ranges merged = BORROW(pass->record.sources);

    EACH (entry, pass->record.retired)
        if (entry->id >= first && entry->id <= last)
            ranges_add(pass->arena, &merged, only(entry->id));
    EACH (range, merged) {
        if (range->last < first || range->first > last)
            continue;
        if (range->first > first)
            ranges_add(pass->arena, reserved, (struct range){(int32_t)first, range->first - 1});
        first = (int64_t)range->last + 1;
    }
    if (first <= last)
        ranges_add(pass->arena, reserved, (struct range){(int32_t)first, (int32_t)last});
}

static void reserve_gaps(struct pass *pass)
{
    struct ranges reserved = BORROW(pass->spec->reserved);
    int64_t id = pass->spec->start;

    EACH (server, pass->servers) {
        if (server->leaving && !server->reopening)
            continue;
        id = next_free(pass, id);
        if (id < server->id)
            reserve_gap(pass, &reserved, id, server->id - 1);
        id = MAX(id, (int64_t)server->id + 1);
    }
    if (ranges_equal(&reserved, &pass->spec->reserved))
        return;
    pass->reserved = arena_copy(pass->arena, &reserved, sizeof reserved);
    /* This edit of ours makes the next generation, and closes nobody who has not been agreed to. */
    if (!pass->replicas)
        pass->record.generation = pass->set->generation + 1;
    tell(pass, &pass->events, false, "IdsReserved",
         SAY(pass, "reserveGameServerIds is now %s",
             excerpt(pass, ranges_format(pass->arena, &reserved))),
         NO_ID);
}

void ids_record(struct pass *pass)
{
    struct ranges added = {0};

    EACH (server, pass->servers) {
        if (ranges_contain(&pass->record.opened, server->id))
            continue;
        ranges_add(pass->arena, &pass->record.opened, only(server->id));
        if (server->unborn)
            ranges_add(pass->arena, &added, only(server->id));
    }
    if (added.count)
        tell(pass, &pass->events, false, "Opening",
             SAY(pass, "opening %s", excerpt(pass, ranges_format(pass->arena, &added))), NO_ID);
    kill_servers(pass);
    if (pass->spec->scale.reserve_ids)
        reserve_gaps(pass);
}

bool ids_stop(const struct pass *pass, int32_t id)
{
    return !pass->spec->replicas || ranges_contain(&pass->spec->stopped, id);
}

void ids_apply(struct pass *pass)
{
    EACH (server, pass->servers) {
        struct server_record *record = &server->record;

        if (server->recording || server->frozen)
            continue;
        if (server->leaving && !server->retired && !record->closing) {
            record->closing = true;
            tell(pass, &server->events, false, "Closing",
                 SAY(pass, "%s is being scaled away", server->name), server->id);
        }
        record->stopped = !record->closing && ids_stop(pass, server->id);
        if (record->stopped) {
            record->returnable = false;
            record->came_from = NO_SEAT;
        }
    }
}
