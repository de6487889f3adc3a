#include "controller/core/server/draft.h"

#include "controller/core/realm/realm.h"
#include "controller/core/server/draft_edit.h"
#include "controller/core/server/stored_operation.h"
#include "controller/core/set/ids.h"
#include "crd/types/hotfix.h"
#include "crd/types/shard.h"

/* The record must stay small. Past this many, the nodes that rejected a pod are tried again. */
#define MAX_REJECTIONS 16

struct draft draft_of(const struct server *server)
{
    struct draft draft = {server, server_stored(server), server->template, server_spec_of(server),
                          .stopping = server->stopping};

    if (server->gs) {
        draft.labels = BORROW(server->gs->labels);
        draft.annotations = BORROW(server->gs->annotations);
    }
    return draft;
}

enum wait_reason draft_occupation(const struct draft *draft)
{
    if (text_equal(draft->spec.ops_state, OPS_ALLOCATED))
        return WAIT_ALLOCATED;
    return text_equal(draft->spec.ops_state, OPS_MAINTAINING) ? WAIT_MAINTAINING : WAIT_NONE;
}

bool draft_intent_is_stored(const struct draft *draft)
{
    const struct server_record *recorded = server_recorded(draft->server);

    return recorded && !draft->server->recording && text_equal(recorded->pod, draft->record->pod) &&
           text_equal(recorded->node, draft->record->node) &&
           intent_equal(&recorded->intent, &draft->record->intent);
}

const char *seat_name(const struct view *view, const struct seat *seat)
{
    return seat->home || seat->slot == NO_SLOT ? seat->home : FORMAT(view, "slot %d", seat->slot);
}

void draft_open(const struct view *view, struct draft *draft, const struct template *template)
{
    const struct object *namesake = draft->server->namesake;
    struct server_record *record = draft_edit(view, draft);

    record->stopped = ids_stop(view->spec, draft->server->id);
    draft_take_update(view, draft, template);
    /* On an old revision, its start must not pass for a failed update, which gets a repair. */
    record->unproven = template == view->current;
    /* The server takes over the data of a pod of the same name, such as a StatefulSet's. */
    if (namesake && template->writable_host_path)
        record->node = ((const struct pod *)namesake)->node;
    draft_recall(view, draft);
}

void draft_recall(const struct view *view, struct draft *draft)
{
    const struct past *past = view->draft.past;
    const char *host = past && !draft->record->node && view->spec->placement.host_path_is_data
                           ? hosts_get(&past->hosts, draft->server->id)
                           : NULL;

    if (host)
        draft_edit(view, draft)->node = host;
    if (past && !draft->server->gs && spec_goes_by_history(view->spec))
        draft->spec.network_disabled = ranges_contain(&past->disabled, draft->server->id);
}

void draft_follow_operation(const struct view *view, struct draft *draft)
{
    struct stored_operation operation = stored_operation_now(view, draft->server, draft->record);

    if (!stored_operation_equal(&operation, &draft->record->operation))
        draft_edit(view, draft)->operation = operation;
}

void draft_follow_ids(const struct view *view, struct draft *draft)
{
    const struct server *server = draft->server;

    if (server_is_leaving(server) && server->presence != PRESENCE_RETIRED &&
        !draft->record->closing) {
        draft_edit(view, draft)->closing = true;
        add_event(view->cx, &draft->events, EVENT_NORMAL, "Closing", server->id,
                  "%s is being scaled away", server->name);
    }
    if (!draft->record->closing && ids_stop(view->spec, server->id)) {
        struct server_record *record = draft_edit(view, draft);

        record->stopped = true;
        record->returnable = false;
        record->came_from = NO_SEAT;
    } else if (draft->record->stopped) {
        draft_edit(view, draft)->stopped = false;
    }
}

static void lapse_hotfixes(const struct view *view, struct draft *draft, const struct template *to)
{
    struct containers kept = {0};

    EACH (override, draft->spec.containers) {
        struct container copy = *override;

        if (copy.image && image_changes(draft->template, to, copy.name)) {
            hotfix_note_lapse(view->arena, &draft_edit(view, draft)->lapsed, &copy,
                              draft->template);
            copy.image = NULL;
            add_event(view->cx, &draft->events, EVENT_NORMAL, "HotfixLapsed", draft->server->id,
                      "%s: the template has a new image for container %s", draft->server->name,
                      excerpt(view->cx, copy.name));
            if (!copy.resources.requests.count && !copy.resources.limits.count)
                continue;
        }
        *PUSH(view->arena, kept) = copy;
    }
    draft->spec.containers = kept;
}

static bool is_plainly_intended(const struct server *server, const struct template *template)
{
    const struct server_record *stored = server_stored(server);

    return stored->intent.plain && text_equal(stored->intent.revision, template->hash) &&
           !(server->live && text_equal(stored->pod, server->pod->meta.uid));
}

void draft_take_revision(const struct view *view, struct draft *draft,
                         const struct template *template)
{
    /* A plain intent had no hotfix before it, so any that there is now came after the stop. */
    if (draft->template && draft->template != template &&
        !is_plainly_intended(draft->server, template))
        lapse_hotfixes(view, draft, template);
    draft->template = template;
    draft_edit(view, draft)->revision = template->hash;
}

static void take_overrides(const struct view *view, struct server_record *record)
{
    const struct pool *pool = pool_named(&view->pools, record->seat.pool);

    if (pool && view->observed->checked)
        record->overrides = pool->named ? pool->named->overrides : NULL;
}

void draft_take_update(const struct view *view, struct draft *draft,
                       const struct template *template)
{
    struct server_record *record = draft_edit(view, draft);

    draft_take_revision(view, draft, template);
    take_overrides(view, record);
    record->unproven = draft->wants_ports = true;
    /* Until an edit has been accepted, there is no table of shards to go by. */
    if (!view->draft.record.generation || view->draft.frozen)
        return;
    record->shard_env = shard_env(view->arena, &view->draft.record.shards, draft->server->id);
    draft_take_service_shards(view, draft);
}

void draft_take_ports(const struct view *view, struct draft *draft, struct network_ports ports)
{
    draft_edit(view, draft)->ports = ports;
}

void draft_take_service_shards(const struct view *view, struct draft *draft)
{
    draft_edit(view, draft)->shard_service =
        shard_service(view->arena, &view->draft.record.shards, draft->server->id);
}

void draft_take_seat(const struct view *view, struct draft *draft, struct seat seat)
{
    struct server_record *record = draft_edit(view, draft);
    bool moves =
        !text_equal(seat.pool, record->seat.pool) || !text_equal(seat.home, record->seat.home);

    record->seat = seat;
    if (moves)
        take_overrides(view, record);
}

void draft_take_move(const struct view *view, struct draft *draft, struct seat seat)
{
    struct server_record *record = draft_edit(view, draft);

    /* One that has never had a pod has nothing to go back to, and nothing is kept for it. */
    record->returnable = !record->stopped && (record->node || record->pod || draft->server->pod ||
                                              record->operation.type);
    record->came_from = record->returnable ? record->seat : NO_SEAT;
    record->moved_ms = view->cx->now_ms;
    record->returned_ms = 0;
    record->tried = (struct strings){0};
    draft_take_seat(view, draft, seat);
}

void draft_relabel_seat(const struct view *view, struct draft *draft, const char *pool,
                        int32_t slot)
{
    struct seat seat = {draft->record->seat.home, pool, slot};

    if (!seat_equal(&seat, &draft->record->seat))
        draft_edit(view, draft)->seat = seat;
}

void draft_note_ran_at_home(const struct view *view, struct draft *draft)
{
    struct server_record *record = draft_edit(view, draft);

    record->node = record->seat.home;
}

void draft_note_seat_failed(const struct view *view, struct draft *draft)
{
    struct server_record *record = draft_edit(view, draft);
    const char *seat = seat_name(view, &record->seat);

    if (seat && !strings_contain(&record->tried, seat))
        *PUSH(view->arena, record->tried) = seat;
}

void draft_give_up_move(const struct view *view, struct draft *draft)
{
    struct server_record *record = draft_edit(view, draft);

    draft_note_seat_failed(view, draft);
    record->returned_ms = view->cx->now_ms;
    record->returnable = false;
    record->came_from = NO_SEAT;
}

void draft_note_rejection(const struct view *view, struct draft *draft, const char *node)
{
    if (node ? strings_contain(&draft->record->rejected_by, node)
             : !draft->record->rejected_by.count)
        return;

    struct server_record *record = draft_edit(view, draft);

    if (!node || record->rejected_by.count >= MAX_REJECTIONS)
        record->rejected_by = (struct strings){0};
    if (node)
        *PUSH(view->arena, record->rejected_by) = node;
}

void draft_take_lesson(const struct view *view, struct draft *draft, const char *target,
                       const char *state, uint32_t tenants, uint32_t servers)
{
    struct server_record *record = draft_edit(view, draft);

    record->failed_on = target;
    record->failed_state = state;
    record->failed_tenants = tenants;
    record->failed_servers = servers;
}

void draft_intend(const struct view *view, struct draft *draft, struct intent intent)
{
    if (intent_equal(&intent, &draft->record->intent))
        return;
    draft_edit(view, draft)->intent = intent;
    stored_operation_intend(view->cx, draft_edit(view, draft));
}

void draft_carry_out_intent(const struct view *view, struct draft *draft)
{
    struct server_record *record = draft_edit(view, draft);
    const struct intent intent = record->intent;
    const struct template *template = intent.revision ? view_template(view, intent.revision) : NULL;

    stored_operation_note_stop(view->cx, record);
    record->intent = NO_INTENT;
    record->together = intent_is_recreate(&intent);
    if (intent.method == RESTART_RECREATE_REBALANCE)
        record->downtime_ms = view->cx->now_ms;
    if (intent.move)
        draft_take_move(view, draft, intent.to);
    if (template)
        draft_take_update(view, draft, template);
}

const struct draft *draft_next(const struct view *view, const struct draft *draft)
{
    struct draft *next = arena_copy(view->arena, draft, sizeof *draft);
    struct server_record record = server_record_borrow(draft->record);

    next->record = arena_copy(view->arena, &record, sizeof record);
    next->events = (struct events){0};
    draft_carry_out_intent(view, next);
    return next;
}

void draft_join_recreate(const struct view *view, struct draft *draft)
{
    draft_edit(view, draft)->together = true;
}

void draft_note_stop(struct draft *draft)
{
    draft->stopping = true;
}

void draft_follow_data(const struct view *view, struct draft *draft)
{
    const struct server *server = draft->server;
    const struct template *template = realm_revision(
        view->observed, &view->draft.record.realms, server, draft->record->revision, view->current);

    if (!template || text_equal(template->hash, draft->record->revision))
        return;
    draft_take_revision(view, draft, template);
    /* As for a server that opens on an old revision. */
    draft_edit(view, draft)->unproven = template == view->current;
}

void draft_announce(const struct view *view, struct draft *draft, int64_t stop_ms, bool published)
{
    const struct server_record *old = draft->record;
    int64_t told_ms = stop_ms == old->stop_ms ? believed_time(view->cx, old->told_ms) : 0;

    if (!told_ms && published)
        told_ms = view->cx->now_ms;
    if (stop_ms == old->stop_ms && told_ms == old->told_ms)
        return;
    draft_edit(view, draft)->stop_ms = stop_ms;
    draft_edit(view, draft)->told_ms = told_ms;
}

void draft_drain(const struct view *view, struct draft *draft, bool draining, bool published)
{
    int64_t drain_ms = draining ? believed_time(view->cx, draft->record->drain_ms) : 0;

    if (!drain_ms && published)
        drain_ms = view->cx->now_ms;
    if (draining == draft->record->draining && drain_ms == draft->record->drain_ms)
        return;
    draft_edit(view, draft)->draining = draining;
    draft_edit(view, draft)->drain_ms = drain_ms;
}

void draft_note_hotfix(const struct view *view, struct draft *draft)
{
    if (hotfix_is_recent(draft->record, view->cx->now_ms))
        return;
    draft_edit(view, draft)->down_reason = REASON_HOTFIX;
    draft_edit(view, draft)->down_ms = view->cx->now_ms;
}

void draft_note_pull(const struct view *view, struct draft *draft, const char *digest)
{
    if (!text_equal(digest, draft->record->pulled))
        draft_edit(view, draft)->pulled = digest;
}

static void rearm(struct arena *arena, struct draft *draft, const struct hook *hook)
{
    EACH (label, hook->labels) {
        const char *value =
            draft->template ? pairs_get(&draft->template->labels, label->key) : NULL;

        if (value && text_starts(label->key, SYNC_PREFIX))
            pairs_set(arena, &draft->labels, label->key, value);
    }
}

void draft_rearm_hooks(const struct view *view, struct draft *draft)
{
    rearm(view->arena, draft, &view->spec->pre_delete);
    rearm(view->arena, draft, &view->spec->in_place_update);
}

void draft_take_outcomes(const struct view *view, struct draft *draft, struct outcomes outcomes)
{
    if (outcomes.count || draft->record->outcomes.count)
        draft_edit(view, draft)->outcomes = outcomes;
}
