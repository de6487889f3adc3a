#include "controller/core/follow.h"

#include "controller/core/build.h"
#include "controller/core/hook.h"
#include "controller/core/ids.h"
#include "controller/core/pool.h"
#include "controller/core/revision.h"
#include "controller/core/roster.h"

/* A pod that fails after this long begins a new count. */
#define HEALTHY_LIFE_MS (10 * MINUTE_MS)
/* The next pod waits for Cascade's reset through this many refused writes, which take 3 s. */
#define RESET_TRIES 3

/* A next pod that is made with the overrides would be restarted to lose them. */
static bool overrides_must_stay(const struct pass *pass, const struct server *server)
{
    const struct refusal *refusal = pass_refusal(pass, KIND_SERVER, server->name, DO_RECORD_SERVER);
    bool stopped = pass->acting ? ids_stop(pass, server->id) : server->record.stopped;
    bool ending = server->pod && server->pod->meta.deleted_ms;
    bool due = !ending && !stopped && !server->frozen;

    return live_pod(server) || server->creating ||
           (due && refusal && refusal->count >= RESET_TRIES);
}

static void note_end(struct pass *pass, struct server *server)
{
    struct server_record *record = &server->record;
    bool moved = record->intent.move || (record->intent.method == RESTART_RECREATE_REBALANCE) ||
                 record->tried.count;

    record->pod = NULL;
    build_commit(pass, server);
    hook_rearm(pass, server);
    if (!pass->spec->cascade || !pass->checked || moved)
        return;
    server->spec = (struct server_spec){
        .ops_state = OPS_NONE,
        .containers =
            overrides_must_stay(pass, server) ? server->spec.containers : (struct containers){0},
    };
    record->outcomes = (struct outcomes){0}; /* what they did is undone, so they fire anew */
}

static void note_first_sight(struct server *server)
{
    const struct server_pod *pod = server->pod->server;
    struct server_record *record = &server->record;

    record->pod = server->pod->meta.uid;
    record->failures = 0;
    record->together = false;
    server->wants_ports = false;
    if (!pod->has_record)
        return;
    record->node = text_or(record->node, pod->record.node);
    record->seat = pod->record.seat;
    record->shard_env = pod->record.shard_env;
    record->overrides = pod->record.overrides;
    record->ports = BORROW(pod->record.ports);
}

/* An update in place changes the pod's revision, and then the record's. */
static void note_revision(struct pass *pass, struct server *server)
{
    const struct server_pod *pod = server->pod->server;
    struct server_record *record = &server->record;

    if (!pod->revision || text_equal(pod->revision, record->revision))
        return;

    const struct template *template = revision_find(pass, pod->revision);

    if (template && server->gs)
        build_take_revision(pass, server, template);
    server->template = template;
    record->revision = pod->revision;
    record->unproven |= pod->replacing.count > 0;
    if (record->intent.method == RESTART_IN_PLACE)
        record->intent = NO_INTENT;
}

static void note_node(const struct pass *pass, struct server *server)
{
    const struct placement *placement = &pass->spec->placement;
    struct server_record *record = &server->record;

    record->node = text_or(server->pod->node, record->node);
    if (placement->broken || !server->node || (!live_pod(server) && record->seat.home))
        return;

    const char *home = placement->by_slot ? NULL : place_of_node(pass, server->node);
    const struct server_pod *pod = server->pod->server;

    /* It was given another seat while its node was not to be seen. */
    if (live_pod(server) && pod->has_record && !text_equal(home, record->seat.home)) {
        record->seat.pool = pod->record.seat.pool;
        record->overrides = pod->record.overrides;
    }
    record->seat.home = home;
}

static void note_progress(struct server *server)
{
    const struct server_pod *pod = server->pod->server;
    struct server_record *record = &server->record;

    if (server->pod->phase == PHASE_RUNNING)
        record->tried = (struct strings){0};
    if (!pod->ready || pod->replacing.count)
        return;
    record->unproven = record->returnable = false;
    record->came_from = NO_SEAT;
}

static void note_failure(const struct pass *pass, struct server *server)
{
    const struct pod *pod = server->pod;
    bool lasted = pass->now_ms - pod->meta.created_ms >= HEALTHY_LIFE_MS;

    server->record.failures = lasted ? 1 : MIN(pod->server->record.failures, 99) + 1;
}

/* Making a lost GameServer again must not restart a hotfixed container. */
static void recall_hotfixes(struct pass *pass, struct server *server)
{
    EACH (hotfix, server->pod->server->hotfixes)
        *PUSH(pass->arena, server->spec.containers) =
            (struct container){.name = hotfix->key, .image = hotfix->value};
}

static void replace_lost_revision(struct pass *pass, struct server *server)
{
    if (!server->record.revision) {
        if (pass->acting)
            build_take_update(pass, server, pass->current);
        return;
    }
    tell(pass, &server->events, true, "RevisionLost",
         SAY(pass, "%s: revision %s is gone, so it takes %s", server->name,
             excerpt(pass, server->record.revision), pass->current->hash),
         server->id);
    build_take_revision(pass, server, pass->current);
}

void follow_server(struct pass *pass, struct server *server)
{
    const struct pod *live = live_pod(server);
    struct server_record *record = &server->record;

    record->scope = NULL; /* only a pod's own record has one */
    if (record->pod && !(live && text_equal(record->pod, live->meta.uid)))
        note_end(pass, server);
    if (server->pod && !server->gs)
        recall_hotfixes(pass, server);
    if (live && !record->pod)
        note_first_sight(server);
    if (live || (server->pod && !server_recorded(server)))
        note_revision(pass, server);
    if (server->pod)
        note_node(pass, server);
    if (live)
        note_progress(server);
    else if (server->pod && !server->pod->meta.deleted_ms)
        note_failure(pass, server);
    if (!live && !server->template && pass->current && pass_is_settled(pass))
        replace_lost_revision(pass, server);
}
