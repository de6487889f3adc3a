#include "controller/core/server/passing.h"

#include "controller/core/server/hook.h"

/* Until the record is written, a move has no firm date, and the GameServer lacks the new template's
 * labels. */
#define IMPLIED_MS (2 * MINUTE_MS)

static bool starts_well(const struct server *server)
{
    const struct server_pod *pod = server->live ? server->pod->server : NULL;

    return pod && !pod->ready && !pod->was_ready && !pod->restoring &&
           !server_is_unreachable(server) &&
           (!pod->reason || text_equal(pod->reason, "ContainerCreating"));
}

bool time_is_recent(const struct context *cx, int64_t since_ms, int64_t span_ms)
{
    return believed_time(cx, since_ms) == since_ms && !due_or_wake(cx, since_ms + span_ms);
}

bool pod_start_is_passing(const struct context *cx, const struct server *server)
{
    return starts_well(server) && time_is_recent(cx, server->pod->meta.created_ms, PASSING_MS);
}

static bool changes_synced(const struct pairs *old, const struct pairs *now)
{
    EACH (pair, *now)
        if (text_starts(pair->key, SYNC_PREFIX) &&
            !text_equal(pairs_get(old, pair->key), pair->value))
            return true;
    return false;
}

bool restart_is_plain(const struct view *view, const struct draft *draft,
                      const struct template *next)
{
    const struct set_spec *spec = view->spec;
    const struct template *now = draft->template;

    /* A hotfix that has lapsed counts too: a rollback brings it back. */
    return now && next && !draft->spec.containers.count && !draft->server->overrides &&
           !spec->cascade && !spec->jobs.count && !hook_exists(&spec->pre_delete) &&
           !hook_exists(&spec->in_place_update) && !spec->night.notice_ms &&
           !spec->night.drain_counter && !spec->night.manual_reopen && !spec->update.finish &&
           !now->writable_host_path && !next->writable_host_path &&
           !changes_synced(&now->labels, &next->labels) &&
           !changes_synced(&now->annotations, &next->annotations);
}

/* An outage that the status has missed is dated by the record alone. */
static bool outage_is_dated(const struct server *server)
{
    return server->gs->status.conditions[POD_NORMAL].status != TRUTH_TRUE ||
           (server->pod && text_equal(server->pod->meta.uid, server->gs->record.pod));
}

bool draft_is_implied(const struct view *view, const struct draft *draft)
{
    const struct server *server = draft->server;
    const struct server_record *stored = server_recorded(server), *record = draft->record;

    if (!stored || !stored->intent.plain || server->recording || intent_exists(&record->intent) ||
        !view_acts(view) || draft->events.count || draft->news != NEWS_NONE ||
        !restart_is_plain(view, draft, server->template) || !outage_is_dated(server) ||
        (server->live && !starts_well(server)) ||
        !time_is_recent(view->cx, stored->operation.since_ms, IMPLIED_MS))
        return false;

    struct draft untouched = draft_of(server);
    struct server_record implied = *draft_next(view, &untouched)->record;

    /* The pod tells these. */
    implied.pod = record->pod;
    implied.node = record->node;
    implied.moved_ms = record->moved_ms;
    implied.down_ms = record->down_ms;
    implied.down_reason = record->down_reason;
    implied.pulled = record->pulled;
    /* These follow from the set, which may change. */
    implied.shard_env = stored->shard_env;
    implied.shard_service = stored->shard_service;
    implied.overrides = stored->overrides;
    return server_record_equal(&implied, record);
}
