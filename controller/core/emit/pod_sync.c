#include "controller/core/emit/pod_sync.h"

#include <strings.h>

#include "controller/core/server/hook.h"
#include "controller/core/status/access.h"
#include "controller/core/status/state.h"

/* A label's value cannot begin with a minus sign. */
static struct state_labels labels_of(const struct server_spec *spec, enum server_state state,
                                     enum lifecycle lifecycle)
{
    return (struct state_labels){state,
                                 lifecycle,
                                 spec->ops_state,
                                 MAX(spec->deletion_priority, 0),
                                 MAX(spec->update_priority, 0),
                                 spec->network_disabled};
}

/* Adds the labels that differ from `old`; all of them if that is NULL. */
static void add_labels(struct arena *arena, struct pairs *labels, const struct state_labels *old,
                       struct state_labels now)
{
    if (!old || old->state != now.state)
        pairs_set(arena, labels, LABEL_STATE, server_state_name(now.state));
    if (now.lifecycle != (old ? old->lifecycle : LIFECYCLE_NORMAL))
        pairs_set(arena, labels, LABEL_LIFECYCLE, lifecycle_name(now.lifecycle));
    if (!old || !text_equal(text_or(old->ops_state, ""), now.ops_state))
        pairs_set(arena, labels, LABEL_OPS_STATE, now.ops_state);
    if (!old || old->deletion_priority != now.deletion_priority)
        pairs_set(arena, labels, LABEL_DELETE_PRIORITY,
                  arena_format(arena, "%d", now.deletion_priority));
    if (!old || old->update_priority != now.update_priority)
        pairs_set(arena, labels, LABEL_UPDATE_PRIORITY,
                  arena_format(arena, "%d", now.update_priority));
    if (!old || old->network_disabled != now.network_disabled)
        pairs_set(arena, labels, LABEL_NETWORK_DISABLED, now.network_disabled ? "true" : "false");
}

static bool is_synced(const char *key)
{
    return text_starts(key, SYNC_PREFIX);
}

void pod_sync_new(const struct view *view, const struct draft *draft, struct pod_params *pod)
{
    enum lifecycle lifecycle =
        hook_exists(&view->spec->pre_normal) ? LIFECYCLE_PREPARING_NORMAL : LIFECYCLE_NORMAL;

    add_labels(view->arena, &pod->labels, NULL, labels_of(&draft->spec, STATE_CREATING, lifecycle));
    add_changed_pairs(view->arena, &pod->labels, NULL, &draft->labels, is_synced);
    add_changed_pairs(view->arena, &pod->annotations, NULL, &draft->annotations, is_synced);
}

static void sync_gate(struct writer *writer, const struct operation *op, enum lifecycle lifecycle)
{
    const struct pod *pod = op->server->pod;
    bool open = gate_is_open(writer->view->spec, op, lifecycle);
    struct action *action = NULL;

    if (pod->server->gate != (open ? TRUTH_TRUE : TRUTH_FALSE))
        action =
            writer_add(writer, action_on(DO_GATE_POD, &pod->meta, op->server->id,
                                         pod->server->gate == TRUTH_ABSENT ? BULK : URGENT,
                                         open ? "it may be Ready" : "its traffic is to drain"));
    if (action)
        action->gate = open;
}

static void warn_of_case(const struct context *cx, const struct draft *draft, struct events *events)
{
    static const char *const states[] = {OPS_NONE, OPS_KILL, OPS_WAIT_TO_BE_DELETED, OPS_ALLOCATED,
                                         OPS_MAINTAINING};
    const char *state = draft->spec.ops_state;

    for (size_t i = 0; i < COUNT_OF(states); i++)
        if (strcasecmp(state, states[i]) == 0 && !text_equal(state, states[i]))
            add_event(cx, events, EVENT_WARNING, "UnknownOpsState", draft->server->id,
                      "%s: opsState %s counts as a state of your own. Did you mean %s?",
                      draft->server->name, state, states[i]);
}

/* A patch that so far only brings `closing` in the pod's record in line, if that differs. */
static struct action begin_patch(struct arena *arena, const struct server *server, const char *why)
{
    struct action action = action_on(DO_PATCH, &server->pod->meta, server->id, URGENT, why);

    if (server_closing_differs(server)) {
        struct server_record *record =
            arena_copy(arena, &server->pod->server->record, sizeof *record);

        record->closing = !record->closing;
        action.record = record;
    }
    return action;
}

/* Whether only people and other programs read what a patch changes. A probe can change those values
 * on every server at every run, which must not keep anybody's pod waiting. */
static bool is_routine(const struct set_spec *spec, const struct action *action)
{
    EACH (label, action->labels)
        if (is_synced(label->key) ? hook_reads_label(spec, label->key)
                                  : !text_equal(label->key, LABEL_STATE) &&
                                        !text_equal(label->key, LABEL_DELETE_PRIORITY) &&
                                        !text_equal(label->key, LABEL_UPDATE_PRIORITY))
            return false;
    EACH (annotation, action->annotations)
        if (!is_synced(annotation->key) && !is_realm_annotation(annotation->key))
            return false;
    return !action->record;
}

/* A routine result reaches the pod once it is stored, since a later plan may leave it waiting. */
static struct draft draft_for_pod(const struct draft *draft)
{
    const struct game_server *stored = draft->server->gs;
    struct draft shown = *draft;

    if (draft->news == NEWS_ROUTINE && stored) {
        shown.spec.deletion_priority = stored->spec.deletion_priority;
        shown.spec.update_priority = stored->spec.update_priority;
        shown.labels = stored->labels;
        shown.annotations = stored->annotations;
    }
    return shown;
}

static void add_realm_annotations(struct writer *writer, const struct operation *op,
                                  struct pairs *patch)
{
    struct pairs shown = access_annotations(writer->view, op->draft);

    EACH (annotation, shown)
        if (!text_equal(pairs_get(&op->server->pod->server->annotations, annotation->key),
                        annotation->value))
            pairs_set(writer->cx->arena, patch, annotation->key, annotation->value);
}

/* After a planned stop, a pod goes from Creating to Ready unless it is slow to pass its probe. */
static enum server_state state_for_label(struct writer *writer, const struct operation *op)
{
    enum server_state state = writer_sent(writer, op)->state;

    return state == STATE_NOT_READY && op->draft->record->operation.step == AT_START &&
                   op->server->pod->server->state_labels.state == STATE_CREATING &&
                   pod_start_is_passing(writer->cx, op->server)
               ? STATE_CREATING
               : state;
}

static void sync_live_pod(struct writer *writer, const struct operation *op)
{
    const struct view *view = writer->view;
    const struct server_pod *pod = op->server->pod->server;
    enum lifecycle lifecycle = lifecycle_of(view->spec, op);
    struct action action = begin_patch(view->arena, op->server, "its state has changed");
    struct draft draft = draft_for_pod(op->draft);

    add_labels(view->arena, &action.labels, &pod->state_labels,
               labels_of(&draft.spec, state_for_label(writer, op), lifecycle));
    add_changed_pairs(view->arena, &action.labels, &pod->labels, &draft.labels, is_synced);
    add_changed_pairs(view->arena, &action.annotations, &pod->annotations, &draft.annotations,
                      is_synced);
    add_realm_annotations(writer, op, &action.annotations);
    if (pod->replacing.count && lifecycle != LIFECYCLE_UPDATING)
        pairs_set(view->arena, &action.annotations, ANNOTATION_REPLACING, NULL);
    if (pod->updating && lifecycle == LIFECYCLE_NORMAL && pod->ready)
        pairs_set(view->arena, &action.annotations, ANNOTATION_UPDATING, NULL);
    if (pairs_get(&action.labels, LABEL_OPS_STATE))
        warn_of_case(view->cx, op->draft, &action.events);
    if (pod->has_gate && lifecycle == pod->state_labels.lifecycle)
        sync_gate(writer, op, lifecycle);
    if (!action.labels.count && !action.annotations.count && !action.record)
        return;
    if (is_routine(view->spec, &action))
        action.urgency = BACKGROUND;
    if (action.urgency != BACKGROUND || !writer_defers(writer, op->server))
        writer_add(writer, action);
}

void pod_sync(struct writer *writer, const struct operation *op)
{
    const struct server *server = op->server;

    /* Until the GameServer shows what was written, the draft is behind. */
    if (!server->pod || server->recording)
        return;
    if (server->live && !writer_sent(writer, op)->stopping)
        sync_live_pod(writer, op);
    /* The pod may have been ending already when its server was chosen to close. */
    else if (server->pod->meta.deleted_ms && server_closing_differs(server))
        writer_add(writer, begin_patch(writer->cx->arena, server, "its record has changed"));
}
