#include "controller/core/server/passing.h"

#include "controller/core/server/hook.h"

/* Nobody reads a record, but the labels of a new template reach the GameServer with it. */
#define IMPLIED_MS (2 * MINUTE_MS)

/* A date from a clock that is ahead of ours would make the state pass for ever. */
static int64_t latest_past(const struct context *cx, int64_t a_ms, int64_t b_ms)
{
    return MAX(a_ms, believed_time(cx, b_ms) == b_ms ? b_ms : 0);
}

bool pod_start_is_passing(const struct context *cx, const struct server *server,
                          int64_t patience_ms)
{
    const struct server_pod *pod = server->live ? server->pod->server : NULL;

    if (!pod || pod->ready || pod->was_ready || pod->restoring || server_is_unreachable(server) ||
        (pod->reason && !text_equal(pod->reason, "ContainerCreating")))
        return false;

    int64_t since_ms = latest_past(cx, 0, server->pod->meta.created_ms);

    since_ms = latest_past(cx, latest_past(cx, since_ms, pod->bound_ms), pod->ready_since_ms);
    return !due_or_wake(cx, since_ms + patience_ms);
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

    return now && next && !draft->spec.containers.count && !spec->cascade && !spec->jobs.count &&
           !hook_exists(&spec->pre_delete) && !hook_exists(&spec->in_place_update) &&
           !spec->night.notice_ms && !spec->night.drain_counter && !spec->night.manual_reopen &&
           !spec->update.finish && !now->writable_host_path && !next->writable_host_path &&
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
        (server->live && !pod_start_is_passing(view->cx, server, IMPLIED_MS)))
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
