#include "controller/core/mirror.h"

#include <strings.h>

#include "controller/core/hook.h"
#include "controller/core/inplace.h"
#include "controller/core/opening.h"
#include "controller/core/roster.h"

/* markPodNotReady has kept it from the players so far, whatever other state it passes through. */
static bool is_kept_back(const struct set_spec *spec, const struct server_pod *pod)
{
    return spec->pre_normal.mark_not_ready && pod->has_gate && pod->gate != TRUTH_TRUE &&
           !pod->ready && !pod->was_ready && !hook_is_armed(&spec->pre_normal, pod);
}

static enum lifecycle lifecycle_of(const struct pass *pass, const struct server *server)
{
    const struct server_pod *pod = server->pod->server;
    const struct set_spec *spec = pass->spec;
    enum lifecycle now = pod->state_labels.lifecycle;

    if (server->preparing != LIFECYCLE_NORMAL)
        return server->preparing;
    if (hook_is_preparing(server) &&
        (intent_exists(&server->record.intent) || !server_should_run(server)))
        return now;
    if (!inplace_has_finished(pod))
        return LIFECYCLE_UPDATING;
    if ((now == LIFECYCLE_UPDATING || now == LIFECYCLE_UPDATED) &&
        !hook_is_armed(&spec->in_place_update, pod))
        return LIFECYCLE_UPDATED;
    if (is_kept_back(spec, pod) ||
        (now == LIFECYCLE_PREPARING_NORMAL && !hook_is_armed(&spec->pre_normal, pod)))
        return LIFECYCLE_PREPARING_NORMAL;
    return LIFECYCLE_NORMAL;
}

static enum server_state running_state(const struct pass *pass, const struct server *server)
{
    switch (lifecycle_of(pass, server)) {
    case LIFECYCLE_UPDATING:
        return STATE_UPDATING;
    case LIFECYCLE_PREPARING_UPDATE:
        return STATE_PRE_UPDATE;
    case LIFECYCLE_PREPARING_DELETE:
        return STATE_PRE_DELETE;
    default:
        return server->pod->server->ready ? STATE_READY : STATE_NOT_READY;
    }
}

enum server_state mirror_state(const struct pass *pass, const struct server *server)
{
    const struct pod *pod = server->pod;

    if (!pod && server->frozen)
        return STATE_MERGING;
    if (!pod && server->record.stopped)
        return STATE_STOPPED;
    if (pod ? pod->meta.deleted_ms : server->leaving)
        return STATE_DELETING;
    if (!pod || pod->phase == PHASE_PENDING)
        return STATE_CREATING;
    if (pod_has_ended(pod))
        return STATE_CRASH;
    return pod->phase == PHASE_RUNNING ? running_state(pass, server) : STATE_UNKNOWN;
}

/* A label's value cannot begin with a minus sign. */
static struct state_labels mirror_of(const struct server *server, enum server_state state,
                                     enum lifecycle lifecycle)
{
    const struct server_spec *spec = &server->spec;

    return (struct state_labels){state,
                                 lifecycle,
                                 spec->ops_state,
                                 MAX(spec->deletion_priority, 0),
                                 MAX(spec->update_priority, 0),
                                 spec->network_disabled};
}

/* Adds the labels that differ from `old`; all of them if that is NULL. */
static void add_labels(struct pass *pass, struct pairs *labels, const struct state_labels *old,
                       const struct state_labels *now)
{
    struct arena *arena = pass->arena;

    if (!old || old->state != now->state)
        pairs_set(arena, labels, LABEL_STATE, server_state_name(now->state));
    if (old ? old->lifecycle != now->lifecycle : now->lifecycle != LIFECYCLE_NORMAL)
        pairs_set(arena, labels, LABEL_LIFECYCLE, lifecycle_name(now->lifecycle));
    if (!old || !text_equal(text_or(old->ops_state, ""), now->ops_state))
        pairs_set(arena, labels, LABEL_OPS_STATE, now->ops_state);
    if (!old || old->deletion_priority != now->deletion_priority)
        pairs_set(arena, labels, LABEL_DELETE_PRIORITY, SAY(pass, "%d", now->deletion_priority));
    if (!old || old->update_priority != now->update_priority)
        pairs_set(arena, labels, LABEL_UPDATE_PRIORITY, SAY(pass, "%d", now->update_priority));
    if (!old || old->network_disabled != now->network_disabled)
        pairs_set(arena, labels, LABEL_NETWORK_DISABLED, now->network_disabled ? "true" : "false");
}

static void add_synced(struct pass *pass, struct pairs *patch, const struct pairs *old,
                       const struct pairs *now)
{
    EACH (pair, *now)
        if (text_starts(pair->key, SYNC_PREFIX) &&
            !(old && text_equal(pairs_get(old, pair->key), pair->value)))
            pairs_set(pass->arena, patch, pair->key, pair->value);
}

void mirror_new_pod(struct pass *pass, const struct server *server, enum lifecycle lifecycle,
                    struct pairs *labels, struct pairs *annotations)
{
    struct state_labels mirror = mirror_of(server, STATE_CREATING, lifecycle);

    add_labels(pass, labels, NULL, &mirror);
    add_synced(pass, labels, NULL, &server->labels);
    add_synced(pass, annotations, NULL, &server->annotations);
}

static bool gate_is_open(const struct pass *pass, const struct server *server,
                         enum lifecycle lifecycle)
{
    const struct set_spec *spec = pass->spec;

    if (is_kept_back(spec, server->pod->server))
        return false;
    switch (lifecycle) {
    case LIFECYCLE_PREPARING_NORMAL:
        return !spec->pre_normal.mark_not_ready;
    case LIFECYCLE_PREPARING_DELETE:
        return !spec->pre_delete.mark_not_ready;
    case LIFECYCLE_PREPARING_UPDATE:
        return !spec->in_place_update.mark_not_ready && !server->draining &&
               server->pod->server->gate != TRUTH_FALSE;
    case LIFECYCLE_UPDATING:
        return !spec->in_place_update.mark_not_ready && !spec->update.grace_ms;
    default:
        return true;
    }
}

static void tend_gate(struct pass *pass, const struct server *server, enum lifecycle lifecycle)
{
    const struct server_pod *pod = server->pod->server;
    bool open = gate_is_open(pass, server, lifecycle);

    if (pod->has_gate && pod->gate != (open ? TRUTH_TRUE : TRUTH_FALSE))
        pass_act(pass, &(struct action){.verb = DO_GATE_POD,
                                        .urgency = pod->gate == TRUTH_ABSENT ? BULK : URGENT,
                                        .target = &server->pod->meta,
                                        .id = server->id,
                                        .why = open ? "it may be Ready" : "its traffic is to drain",
                                        .gate = open});
}

static void warn_of_case(struct pass *pass, const struct server *server, struct events *events)
{
    static const char *const states[] = {OPS_NONE, OPS_KILL, OPS_WAIT_TO_BE_DELETED, OPS_ALLOCATED,
                                         OPS_MAINTAINING};
    const char *state = server->spec.ops_state;

    for (size_t i = 0; i < COUNT_OF(states); i++)
        if (strcasecmp(state, states[i]) == 0 && !text_equal(state, states[i]))
            tell(pass, events, true, "UnknownOpsState",
                 SAY(pass, "%s: opsState %s counts as a state of your own. Did you mean %s?",
                     server->name, state, states[i]),
                 server->id);
}

bool mirror_closing_differs(const struct server *server)
{
    const struct server_record *recorded = server_recorded(server);
    const struct server_pod *pod = server->pod->server;

    return recorded && pod->has_record && pod->record.closing != recorded->closing;
}

static const struct server_record *amended_record(struct pass *pass, const struct server *server)
{
    struct server_record record = server_record_borrow(&server->pod->server->record);

    if (!mirror_closing_differs(server))
        return NULL;
    record.closing = !record.closing;
    return arena_copy(pass->arena, &record, sizeof record);
}

/* It may have been ending already when its server was chosen to close. */
static void amend_ending_pod(struct pass *pass, const struct server *server)
{
    if (mirror_closing_differs(server))
        pass_act(pass, &(struct action){.verb = DO_PATCH,
                                        .target = &server->pod->meta,
                                        .id = server->id,
                                        .why = "its record has changed",
                                        .record = amended_record(pass, server)});
}

void mirror_server(struct pass *pass, const struct server *server)
{
    if (server->pod && server->pod->meta.deleted_ms && !server->recording)
        amend_ending_pod(pass, server);
    /* Until its GameServer shows what was written, the drafts are behind. */
    if (!live_pod(server) || server->stopping || server->recording)
        return;

    const struct server_pod *pod = server->pod->server;
    enum lifecycle lifecycle = lifecycle_of(pass, server);
    struct state_labels mirror = mirror_of(server, mirror_state(pass, server), lifecycle);
    struct action action = {.verb = DO_PATCH,
                            .target = &server->pod->meta,
                            .id = server->id,
                            .why = "its state has changed",
                            .record = amended_record(pass, server)};

    add_labels(pass, &action.labels, &pod->state_labels, &mirror);
    add_synced(pass, &action.labels, &pod->labels, &server->labels);
    add_synced(pass, &action.annotations, &pod->annotations, &server->annotations);
    if (pod->replacing.count && lifecycle != LIFECYCLE_UPDATING)
        pairs_set(pass->arena, &action.annotations, ANNOTATION_REPLACING, NULL);
    if (pod->updating && lifecycle == LIFECYCLE_NORMAL && pod->ready)
        pairs_set(pass->arena, &action.annotations, ANNOTATION_UPDATING, NULL);
    if (pairs_get(&action.labels, LABEL_OPS_STATE))
        warn_of_case(pass, server, &action.events);
    if (lifecycle == pod->state_labels.lifecycle)
        tend_gate(pass, server, lifecycle);
    if (!action.labels.count && !action.annotations.count && !action.record)
        return;
    /* A state label alone is for people; a game may be waiting for any of the rest. */
    if (action.labels.count == 1 && pairs_get(&action.labels, LABEL_STATE) && !action.record)
        action.urgency = BACKGROUND;
    if (action.urgency != BACKGROUND || !opening_defers(pass, server))
        pass_act(pass, &action);
}
