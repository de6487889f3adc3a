#include "controller/core/roster.h"

#include <stdlib.h>

#include "controller/core/revision.h"

/* One thing that speaks of a server. */
struct mention {
    int32_t id;
    bool is_write;
    const void *what;
};

struct mentions {
    LIST(struct mention);
};

const char *roster_name(struct pass *pass, int64_t id)
{
    return SAY(pass, "%s-%d", pass->index->name, (int32_t)id);
}

/* A radix sort: with qsort this was most of the cost of a large set's reconcile. */
static void sort_mentions(struct arena *scratch, struct mentions *list)
{
    struct mention *spare = NEW_ARRAY(scratch, struct mention, list->count);
    uint32_t bits = 0;

    EACH (mention, *list)
        bits |= (uint32_t)mention->id;
    for (unsigned shift = 0; shift < 32 && bits >> shift; shift += 8) {
        uint32_t starts[257] = {0};
        struct mention *sorted = spare;

        EACH (mention, *list)
            starts[((mention->id >> shift) & 0xFF) + 1]++;
        for (int digit = 0; digit < 256; digit++)
            starts[digit + 1] += starts[digit];
        EACH (mention, *list)
            sorted[starts[(mention->id >> shift) & 0xFF]++] = *mention;
        spare = list->at;
        list->at = sorted;
    }
}

/* Anyone may copy our labels to an object with another name. */
static bool is_named_for_its_id(const struct pass *pass, const struct object *object)
{
    size_t length = strlen(pass->index->name);
    int64_t id = 0;

    if (object->id < 0 || strncmp(object->name, pass->index->name, length) != 0 ||
        object->name[length] != '-')
        return false;

    const char *digits = object->name + length + 1, *end = digits;

    for (; *end >= '0' && *end <= '9' && id <= INT32_MAX; end++)
        id = id * 10 + (*end - '0');
    return !*end && end > digits && id == object->id && (*digits != '0' || end == digits + 1);
}

static bool is_a_servers(const struct pass *pass, const struct object *object)
{
    return pass_owns(pass, object) && is_named_for_its_id(pass, object) &&
           (object->kind != KIND_POD || ((const struct pod *)object)->server);
}

static bool speaks_of_a_server(const struct pass *pass, const struct write *write)
{
    return write->id >= 0 && (write->kind == KIND_POD || write->kind == KIND_SERVER) &&
           (write->record || (write->stops && write->unconfirmed)) &&
           text_equal(write->set_uid, pass->set->meta.uid) &&
           /* A creation that was refused stands for its server only until the next edit. */
           (write->unconfirmed || (!write->uid && write->generation == pass->set->generation));
}

static void note_job_pod(struct pass *pass, const struct pod *pod)
{
    if (pod->job && !pod_has_ended(pod))
        *PUSH(pass->arena, pass->jobs_with_pods) = pod->job;
}

static struct mentions collect(struct pass *pass, struct arena *scratch)
{
    struct object *const lists[] = {pass->index->members[KIND_SERVER],
                                    pass->index->members[KIND_POD]};
    struct mentions mentions = {0};

    RESERVE(scratch, mentions, 2 * pass->set->status.counts.replicas + 16);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const struct object *object = lists[i]; object; object = object->next)
            if (is_a_servers(pass, object))
                *PUSH(scratch, mentions) = (struct mention){object->id, false, object};
            else if (object->kind == KIND_POD)
                note_job_pod(pass, (const struct pod *)object);
    for (const struct write *write = pass->index->writes; write; write = write->next)
        if (speaks_of_a_server(pass, write))
            *PUSH(scratch, mentions) = (struct mention){write->id, true, write};
    sort_mentions(scratch, &mentions);
    return mentions;
}

static void note_object(struct server *server, const struct object *object)
{
    server->name = object->name;
    if (object->kind == KIND_SERVER) {
        server->gs = (const struct game_server *)object;
        server->stored = server_recorded(server);
        return;
    }
    server->pod = (const struct pod *)object;
    server->live = !object->deleted_ms && !pod_has_ended(server->pod);
    server->ready = server->live && server->pod->server->ready;
    if (!server->stored && server->pod->server->has_record)
        server->stored = &server->pod->server->record;
}

/* Sending a write frees the one that it retries, so a plan borrows nothing from either. */
static void note_write(struct pass *pass, struct server *server, const struct write *write)
{
    bool recording = write->unconfirmed && write->kind == KIND_SERVER;

    if (!server->name)
        server->name = arena_strdup(pass->arena, write->name);
    server->recording |= recording;
    server->overriding |= recording && write->overrides;
    server->creating |= write->unconfirmed && write->verb == DO_CREATE_POD;
    server->stopping |= write->unconfirmed && write->stops;
    if (!write->record || (server->stored && !recording))
        return;

    struct server_record copy = server_record_copy(pass->arena, write->record);

    server->stored = arena_copy(pass->arena, &copy, sizeof copy);
}

/* Looks for what has the server's name without being among the set's own. */
static void find_namesakes(struct pass *pass, struct server *server)
{
    const struct object *pod = server->pod ? NULL : pass_get(pass, KIND_POD, server->name);
    const struct game_server *gs = server->gs ? NULL : pass_get(pass, KIND_SERVER, server->name);

    server->predecessor = pod;
    if (gs && !gs->meta.set && pass_owns(pass, &gs->meta))
        server->gs = gs; /* it has lost its labels, as `kubectl replace` makes it */
    else if (gs)
        server->predecessor = &gs->meta;
}

static void begin_drafts(struct pass *pass, struct server *server)
{
    find_namesakes(pass, server);
    server->record = server->stored ? server_record_borrow(server->stored) : EMPTY_RECORD;
    server->spec = (struct server_spec){.ops_state = OPS_NONE};
    server->place = server->target_place = -1;
    server->target = NO_SEAT;
    server->template = revision_find(pass, server->record.revision);
    if (server->pod && server->pod->node)
        server->node = cache_get(pass->cache, KIND_NODE, NULL, server->pod->node);
    if (!server->gs)
        return;
    server->spec = server->gs->spec;
    server->spec.containers = BORROW(server->gs->spec.containers);
    server->labels = BORROW(server->gs->labels);
    server->annotations = BORROW(server->gs->annotations);
}

static void attach_results(struct pass *pass)
{
    const struct set_spec *spec = pass->spec;

    for (const struct probe_result *result = pass->index->results; result; result = result->next) {
        struct server *server = roster_find(pass, result->id);

        if (!server || !live_pod(server) || !text_equal(server->pod->meta.uid, result->pod_uid))
            continue;
        if (!server->results)
            server->results =
                NEW_ARRAY(pass->arena, const struct probe_result *, spec->qualities.count);
        for (uint32_t i = 0; i < spec->qualities.count; i++)
            if (text_equal(spec->qualities.at[i].name, result->quality))
                server->results[i] = result;
    }
}

void roster_gather(struct pass *pass)
{
    CLEANUP(arena_done) struct arena scratch = {0};
    struct mentions mentions = collect(pass, &scratch);
    struct server *server = NULL;
    uint32_t count = 0;

    for (uint32_t i = 0; i < mentions.count; i++)
        count += i == 0 || mentions.at[i].id != mentions.at[i - 1].id;
    RESERVE(pass->arena, pass->servers, MAX(count, MIN(pass->spec->replicas, MAX_REPLICAS)));

    /* The sort is stable: an id's GameServer comes first, then its pod, then its writes, oldest
     * first. */
    EACH (mention, mentions) {
        if (!server || server->id != mention->id) {
            if (server)
                begin_drafts(pass, server);
            server = &pass->servers.at[pass->servers.count++];
            server->id = mention->id;
        }
        if (mention->is_write)
            note_write(pass, server, mention->what);
        else
            note_object(server, mention->what);
    }
    if (server)
        begin_drafts(pass, server);
    attach_results(pass);
}

struct server *roster_gather_one(struct pass *pass, int32_t id)
{
    static const enum kind kinds[] = {KIND_SERVER, KIND_POD};
    const char *name = roster_name(pass, id);
    struct server *server = PUSH(pass->arena, pass->servers);

    server->id = id;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const struct object *object = pass_get(pass, kinds[i], name);

        if (object && text_equal(object->set, pass->index->name) && object->id == id &&
            is_a_servers(pass, object))
            note_object(server, object);
    }
    for (const struct write *write = pass->index->writes; write; write = write->next)
        if (write->id == id && speaks_of_a_server(pass, write))
            note_write(pass, server, write);
    if (!server->name)
        return NULL;
    begin_drafts(pass, server);
    return server;
}

void roster_add_openings(struct pass *pass)
{
    uint32_t old = pass->servers.count;

    EACH_ID (id, pass->openings)
        (void)PUSH(pass->arena, pass->servers);

    /* Merged in from the top, so that nothing moves in the usual case. */
    struct server *at = pass->servers.at;
    uint32_t next = pass->servers.count;

    for (uint32_t i = pass->openings.count; i-- > 0;) {
        for (int64_t id = pass->openings.at[i].last; id >= pass->openings.at[i].first; id--) {
            while (old > 0 && at[old - 1].id > id)
                at[--next] = at[--old];
            at[--next] = (struct server){
                .id = (int32_t)id,
                .unborn = true,
                .record = EMPTY_RECORD,
                .spec.ops_state = OPS_NONE,
                .place = -1,
            };
        }
    }
}

void roster_name_opening(struct pass *pass, struct server *server)
{
    server->name = roster_name(pass, server->id);
    begin_drafts(pass, server);
}

static int compare_id(const void *id, const void *server)
{
    int64_t a = *(const int64_t *)id, b = ((const struct server *)server)->id;

    return (a > b) - (a < b);
}

struct server *roster_find(const struct pass *pass, int64_t id)
{
    return bsearch(&id, pass->servers.at, pass->servers.count, sizeof(struct server), compare_id);
}

const struct server_record *server_recorded(const struct server *server)
{
    return server->gs && server->gs->has_record ? &server->gs->record : NULL;
}

enum wait_reason server_occupation(const struct server *server)
{
    if (text_equal(server->spec.ops_state, OPS_ALLOCATED))
        return WAIT_ALLOCATED;
    return text_equal(server->spec.ops_state, OPS_MAINTAINING) ? WAIT_MAINTAINING : WAIT_NONE;
}

bool server_is_available(struct pass *pass, const struct server *server)
{
    return !server->stopping && server_pod_is_available(pass, server);
}

bool server_pod_is_available(struct pass *pass, const struct server *server)
{
    if (!server_is_ready(server) || server->pod->server->state_labels.lifecycle != LIFECYCLE_NORMAL)
        return false;

    int64_t wait_ms = pass->spec->update.min_ready_ms;

    return !wait_ms || pass_reached(pass, server->pod->server->ready_since_ms + wait_ms);
}

bool server_is_unreachable(const struct server *server)
{
    return server->node && server->node->ready == TRUTH_UNKNOWN && !pod_has_ended(server->pod);
}

struct wait unreachable_wait(struct pass *pass, const struct server *server)
{
    const char *node = server->pod->node;

    return WAIT(WAIT_UNREACHABLE,
                SAY(pass,
                    "node %s is unreachable, and the pod may still be running there. Once you are "
                    "sure that the machine is off, release it with: kubectl taint node %s "
                    "node.kubernetes.io/out-of-service=nodeshutdown:NoExecute",
                    node, node));
}

struct wait predecessor_wait(struct pass *pass, const struct server *server)
{
    pass_watch(pass);
    return WAIT(WAIT_PREDECESSOR,
                SAY(pass, "%s %s exists, and is not this set's",
                    kind_name((enum kind)server->predecessor->kind), server->name));
}
