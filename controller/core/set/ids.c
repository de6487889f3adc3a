#include "controller/core/set/ids.h"

#include "controller/core/merge/retire.h"
#include "controller/core/model/data_affinity.h"

static bool is_killed(const struct server *server)
{
    return server->gs && text_equal(server->gs->spec.ops_state, OPS_KILL) && !server->merge_role;
}

/* A server's pod remembers what its lost GameServer said. */
static struct server_spec last_known_spec(const struct server *server)
{
    if (server->gs || !server->pod)
        return server_spec_of(server);

    const struct state_labels *labels = &server->pod->server->state_labels;

    return (struct server_spec){.ops_state = labels->ops_state,
                                .deletion_priority = labels->deletion_priority};
}

/* The lower a server ranks, the sooner it is scaled away. */
static int keep_rank(const struct server *server)
{
    const char *state = last_known_spec(server).ops_state;
    int band = server->merged.count ? 5 : 0;

    if (server->merge_role)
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
static bool knows_where_its_data_is(const struct context *cx, const struct server *server)
{
    return data_is_on_host(cx, server->template) && !is_killed(server) &&
           (server_stored(server)->node || server->pod);
}

static struct halt close_surplus(const struct context *cx, struct server **counted, uint32_t count)
{
    uint32_t replicas = cx->spec->replicas;

    qsort(counted, count, sizeof *counted, compare_for_closing);
    for (uint32_t i = 0; i < count - replicas; i++) {
        if (!counted[i]->merge_role && (replicas || !knows_where_its_data_is(cx, counted[i])))
            counted[i]->presence = PRESENCE_CLOSING;
        else if (replicas && counted[i]->merge_role == ROLE_MERGE_BOOKED)
            return HALTF(cx, HALT_INVALID_MERGE,
                         "spec.replicas: %u leaves no room for server %d, which a merge needs",
                         replicas, counted[i]->id);
    }
    return NO_HALT;
}

/* The next id that is neither reserved, nor retired, nor about to be. */
static int64_t next_free(const struct set_spec *spec, const struct set_record *record, int64_t id)
{
    for (;; id++) {
        id = ranges_skip(&spec->reserved, id);
        if (id > INT32_MAX ||
            (!ranges_contain(&record->sources, (int32_t)id) && !is_retired(record, id)))
            return id;
    }
}

/* A closing server that a hook still holds keeps its id from being chosen again. */
static bool may_reopen(const struct server *server)
{
    return server->presence == PRESENCE_CLOSING &&
           !(server_stored(server)->closing && server->live &&
             server->pod->server->state_labels.lifecycle == LIFECYCLE_PREPARING_DELETE);
}

static struct halt open_lowest(const struct context *cx, const struct set_record *record,
                               uint32_t wanted, struct servers *servers, struct ranges *openings)
{
    struct server *server = servers->at, *end = server + servers->count;

    for (int64_t id = cx->spec->start; wanted; id++) {
        id = next_free(cx->spec, record, id);
        if (id > INT32_MAX)
            return HALTF(cx, HALT_INVALID_SPEC,
                         "spec.replicas: there are not %u free ids from %d to 2147483647",
                         cx->spec->replicas, cx->spec->start);
        while (server < end && server->id < id)
            server++;
        if (server == end || server->id != id) {
            ranges_add_id(cx->arena, openings, (int32_t)id);
            wanted--;
        } else if (may_reopen(server)) {
            server->presence = PRESENCE_REOPENING;
            wanted--;
        }
    }
    return NO_HALT;
}

struct halt ids_choose(const struct context *cx, const struct set_record *record,
                       struct servers *servers, struct ranges *openings)
{
    const struct set_spec *spec = cx->spec;
    struct server **counted = NEW_ARRAY(cx->arena, struct server *, servers->count);
    uint32_t count = 0;

    EACH (server, *servers) {
        if (server->presence != PRESENCE_OPEN)
            continue;
        if (!server_is_merging(server) &&
            (server->id < spec->start || ranges_contain(&spec->reserved, server->id) ||
             ranges_contain(&record->killed, server->id)))
            server->presence = PRESENCE_CLOSING;
        else if (!ranges_contain(&record->sources, server->id))
            counted[count++] = server;
    }
    if (count > spec->replicas)
        return close_surplus(cx, counted, count);
    return open_lowest(cx, record, spec->replicas - count, servers, openings);
}

uint32_t ids_newly_closing(const struct servers *servers)
{
    uint32_t count = 0;

    EACH (server, *servers)
        count += server_is_leaving(server) && server->presence != PRESENCE_RETIRED &&
                 !server_stored(server)->closing;
    return count;
}

/* The ids go into the record in the write that lowers `replicas`, so that exactly those servers
 * close, even if their opsState changes meanwhile. They stay there until they are closing. */
static void kill_servers(const struct context *cx, const struct servers *servers,
                         struct set_draft *draft)
{
    struct set_record *record = &draft->record;
    struct ranges killed = {0};
    bool scaling = ids_newly_closing(servers);
    uint32_t count = 0;

    EACH (server, *servers) {
        scaling |= server_is_planned(server);
        if (ranges_contain(&record->killed, server->id) && !server_closing_is_recorded(server))
            ranges_add_id(cx->arena, &killed, server->id);
    }
    record->killed = killed;
    EACH (server, *servers) {
        if (scaling || !is_killed(server) || server_is_leaving(server) ||
            count == cx->spec->replicas)
            continue;
        ranges_add_id(cx->arena, &record->killed, server->id);
        count++;
    }
    if (!count)
        return;
    record->replicas = cx->spec->replicas - count;
    draft->replicas = arena_copy(cx->arena, &record->replicas, sizeof record->replicas);
    add_event(cx, &draft->events, EVENT_NORMAL, "Killed", NO_ID,
              "lowering replicas to %u for opsState Kill on %s", record->replicas,
              excerpt(cx, ranges_format(cx->arena, &record->killed)));
}

/* Reserves the ids below the highest server that neither a server nor a merge accounts for. */
static void reserve_gaps(const struct context *cx, const struct servers *servers,
                         struct set_draft *draft)
{
    struct ranges used = {0}, retired = {0}, gaps = {0};

    EACH (server, *servers)
        if (server->presence != PRESENCE_CLOSING && server->presence != PRESENCE_RETIRED)
            ranges_add_id(cx->arena, &used, server->id);
    EACH (entry, draft->record.retired)
        ranges_add_id(cx->arena, &retired, entry->id);
    if (used.count)
        ranges_add(cx->arena, &gaps, (struct range){cx->spec->start, used.at[used.count - 1].last});
    gaps = ranges_without(cx->arena, &gaps, &used);
    gaps = ranges_without(cx->arena, &gaps, &retired);
    gaps = ranges_without(cx->arena, &gaps, &draft->record.sources);

    struct ranges reserved = ranges_union(cx->arena, &cx->spec->reserved, &gaps);

    if (ranges_equal(&reserved, &cx->spec->reserved))
        return;
    draft->reserved = arena_copy(cx->arena, &reserved, sizeof reserved);
    /* Our own edit makes the next generation. It closes no further server, so it needs no guard. */
    if (!draft->replicas)
        draft->record.generation = cx->set->generation + 1;
    add_event(cx, &draft->events, EVENT_NORMAL, "IdsReserved", NO_ID,
              "reserveGameServerIds is now %s", excerpt(cx, ranges_format(cx->arena, &reserved)));
}

void ids_record(const struct context *cx, const struct servers *servers, struct set_draft *draft)
{
    struct ranges added = {0};

    EACH (server, *servers) {
        if (ranges_contain(&draft->record.opened, server->id))
            continue;
        ranges_add_id(cx->arena, &draft->record.opened, server->id);
        if (server_is_planned(server))
            ranges_add_id(cx->arena, &added, server->id);
    }
    if (added.count)
        add_event(cx, &draft->events, EVENT_NORMAL, "Opening", NO_ID, "opening %s",
                  excerpt(cx, ranges_format(cx->arena, &added)));
    kill_servers(cx, servers, draft);
    if (cx->spec->scale.reserve_ids)
        reserve_gaps(cx, servers, draft);
}

bool ids_stop(const struct set_spec *spec, int32_t id)
{
    return !spec->replicas || ranges_contain(&spec->stopped, id);
}
