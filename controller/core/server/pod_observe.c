#include "controller/core/server/pod_observe.h"

#include "controller/core/server/draft_edit.h"
#include "controller/core/server/stored_operation.h"
#include "controller/core/set/ids.h"

/* A pod that fails after this long begins a new count of failures. */
#define HEALTHY_LIFE_MS (10 * MINUTE_MS)
/* The next pod waits for Cascade's reset through this many refused writes, which take 3 s. */
#define RESET_TRIES 3

/* A next pod that is made with the overrides would be restarted to lose them. */
static bool overrides_must_stay(const struct view *view, const struct draft *draft)
{
    const struct server *server = draft->server;
    const struct refusal *refusal =
        write_refusal(view->cx, KIND_SERVER, server->name, DO_RECORD_SERVER);
    bool stopped = view_acts(view) ? ids_stop(view->spec, server->id) : draft->record->stopped;
    bool ending = server->pod && server->pod->meta.deleted_ms;
    bool due = !ending && !stopped && !server_is_merging(server);

    return server->live || server->creating || (due && refusal && refusal->count >= RESET_TRIES);
}

/* The outage of a plain restart, if its status has told of that before its record does. */
static const struct outage *outage_shown(const struct server *server)
{
    const struct outage *last =
        server->gs && server->gs->status.last_stops.count ? server->gs->status.last_stops.at : NULL;

    if (!last || !server_stored(server)->intent.plain || !outage_is_planned(last->reason))
        return NULL;
    return !last->ready_ms || (server->live && last->ready_ms >= server->pod->meta.created_ms)
               ? last
               : NULL;
}

/* The notice, the drain and the pull were for the pod, or the containers, that have now stopped. */
static void note_outage(const struct view *view, struct draft *draft)
{
    const struct game_server *gs = draft->server->gs;
    const struct outage *shown = outage_shown(draft->server);

    draft_announce(view, draft, 0, false);
    draft_drain(view, draft, false, false);
    draft_note_pull(view, draft, NULL);
    if (shown) {
        draft_edit(view, draft)->down_reason = shown->reason;
        draft_edit(view, draft)->down_ms = shown->stopped_ms;
        return;
    }
    if (!gs || gs->status.conditions[POD_NORMAL].status != TRUTH_TRUE ||
        draft->record->operation.step == AT_START)
        return;
    draft_edit(view, draft)->down_reason = stop_reason(draft->server, draft->record);
    draft_edit(view, draft)->down_ms = view->cx->now_ms;
}

static void note_end(const struct view *view, struct draft *draft)
{
    struct server_record *record = draft_edit(view, draft);
    bool moved = intent_rebalances(&record->intent) || record->tried.count;

    note_outage(view, draft);
    record->pod = NULL;
    draft_carry_out_intent(view, draft);
    draft_rearm_hooks(view, draft);
    if (!view->spec->cascade || !view->observed->checked || moved)
        return;
    draft->spec = (struct server_spec){
        .ops_state = OPS_NONE,
        .containers =
            overrides_must_stay(view, draft) ? draft->spec.containers : (struct containers){0},
    };
    record->outcomes = (struct outcomes){0}; /* Cascade undoes their edits, so they fire anew */
}

static void note_new_pod(const struct view *view, struct draft *draft, const struct pod *pod)
{
    const struct server_record *made_from = &pod->server->record;
    struct server_record *record = draft_edit(view, draft);

    record->pod = pod->meta.uid;
    record->failures = 0;
    record->together = draft->wants_ports = false;
    if (!pod->server->has_record)
        return;
    record->node = text_or(record->node, made_from->node);
    /* A move that was only implied so far has just been dated anew. */
    if (server_stored(draft->server)->intent.plain && made_from->moved_ms)
        record->moved_ms = MIN(record->moved_ms, made_from->moved_ms);
    record->seat = made_from->seat;
    record->shard_env = made_from->shard_env;
    record->overrides = made_from->overrides;
    record->ports = BORROW(made_from->ports);
}

/* An update in place changes the pod's revision first, and the record's follows. */
static void note_revision(const struct view *view, struct draft *draft,
                          const struct server_pod *pod)
{
    if (!pod->revision || text_equal(pod->revision, draft->record->revision))
        return;

    const struct template *template = view_template(view, pod->revision);
    struct server_record *record = draft_edit(view, draft);

    if (template && draft->server->gs)
        draft_take_revision(view, draft, template);
    draft->template = template;
    record->revision = pod->revision;
    record->unproven |= pod->replacing.count > 0;
    if (record->intent.method != RESTART_IN_PLACE)
        return;
    if (pod->replacing.count)
        note_outage(view, draft);
    stored_operation_note_stop(view->cx, record);
    record->intent = NO_INTENT;
}

static void note_node(const struct view *view, struct draft *draft, const struct pod *pod)
{
    const struct placement *placement = &view->spec->placement;
    const struct server *server = draft->server;

    if (pod->node && !text_equal(pod->node, draft->record->node))
        draft_edit(view, draft)->node = pod->node;
    if (placement->broken || !server->node || (!server->live && draft->record->seat.home))
        return;

    const char *home = placement->by_slot ? NULL : place_of_node(view->cx, server->node);

    if (text_equal(home, draft->record->seat.home))
        return;

    struct server_record *record = draft_edit(view, draft);

    record->seat.home = home;
    /* The server was given another seat while the cache did not show its pod's node. */
    if (server->live && pod->server->has_record) {
        record->seat.pool = pod->server->record.seat.pool;
        record->overrides = pod->server->record.overrides;
    }
}

static void note_progress(const struct view *view, struct draft *draft, const struct pod *pod)
{
    const struct server_record *old = draft->record;

    if (pod->phase == PHASE_RUNNING && old->tried.count)
        draft_edit(view, draft)->tried = (struct strings){0};
    if (pod->phase == PHASE_RUNNING)
        draft_note_rejection(view, draft, NULL);
    if (pod->server->ready && !pod->server->replacing.count &&
        (old->unproven || old->returnable || old->operation.step == AT_START ||
         !seat_equal(&old->came_from, &NO_SEAT))) {
        struct server_record *record = draft_edit(view, draft);

        record->unproven = record->returnable = false;
        record->came_from = NO_SEAT;
        if (record->operation.step == AT_START)
            record->operation = (struct stored_operation){0};
    }
}

/* A date in the future would keep the server from moving, or its update waiting, until then. */
static void disbelieve_future(const struct view *view, struct draft *draft)
{
    const struct context *cx = view->cx;
    const struct server_record *old = draft->record;
    int64_t latest_ms = MAX(MAX(MAX(old->moved_ms, old->returned_ms), old->operation.since_ms),
                            MAX(MAX(old->downtime_ms, old->down_ms), old->intent.released_ms));

    if (believed_time(cx, latest_ms) == latest_ms)
        return;

    struct server_record *record = draft_edit(view, draft);

    record->moved_ms = believed_time(cx, record->moved_ms);
    record->returned_ms = believed_time(cx, record->returned_ms);
    record->downtime_ms = believed_time(cx, record->downtime_ms);
    record->down_ms = believed_time(cx, record->down_ms);
    record->intent.released_ms = believed_time(cx, record->intent.released_ms);
    record->operation.since_ms =
        believed_time(cx, record->operation.since_ms) / SECOND_MS * SECOND_MS;
}

static void note_failure(const struct view *view, struct draft *draft, const struct pod *pod)
{
    bool lasted = view->cx->now_ms - pod->meta.created_ms >= HEALTHY_LIFE_MS;

    draft_edit(view, draft)->failures = lasted ? 1 : MIN(pod->server->record.failures, 99) + 1;
}

static void replace_lost_revision(const struct view *view, struct draft *draft)
{
    if (!draft->record->revision) {
        if (view_acts(view))
            draft_take_update(view, draft, view->current);
        return;
    }
    add_event(view->cx, &draft->events, EVENT_WARNING, "RevisionLost", draft->server->id,
              "%s: revision %s is gone, so it takes %s", draft->server->name,
              excerpt(view->cx, draft->record->revision), view->current->hash);
    draft_take_revision(view, draft, view->current);
}

void pod_observe(const struct view *view, struct draft *draft)
{
    const struct server *server = draft->server;
    const struct pod *pod = server->pod, *live = live_pod(server);

    disbelieve_future(view, draft);
    if (draft->record->scope)
        draft_edit(view, draft)->scope = NULL; /* only a pod's own record has one */
    if (draft->record->pod && !(live && text_equal(draft->record->pod, live->meta.uid)))
        note_end(view, draft);
    /* Making a lost GameServer again must not restart a hotfixed container. */
    if (pod && !server->gs)
        EACH (hotfix, pod->server->hotfixes)
            *PUSH(view->arena, draft->spec.containers) =
                (struct container){.name = hotfix->key, .image = hotfix->value};
    if (live && !draft->record->pod)
        note_new_pod(view, draft, live);
    if (live || (pod && !server_recorded(server)))
        note_revision(view, draft, pod->server);
    if (pod)
        note_node(view, draft, pod);
    draft_recall(view, draft);
    if (live)
        note_progress(view, draft, live);
    else if (pod && !pod->meta.deleted_ms)
        note_failure(view, draft, pod);
    if (!live && !draft->template && view->current && view_is_whole(view))
        replace_lost_revision(view, draft);
}
