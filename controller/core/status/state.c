#include "controller/core/status/state.h"

#include "controller/core/server/hook.h"

/* preNormal's markPodNotReady has kept the pod from players so far, in whatever state. */
static bool is_kept_back(const struct set_spec *spec, const struct server_pod *pod)
{
    return spec->pre_normal.mark_not_ready && pod->has_gate && pod->gate != TRUTH_TRUE &&
           !pod->ready && !pod->was_ready && !hook_is_armed(&spec->pre_normal, pod);
}

enum lifecycle lifecycle_of(const struct set_spec *spec, const struct operation *op)
{
    const struct server_pod *pod = op->server->pod->server;
    enum lifecycle now = pod->state_labels.lifecycle;

    if (op->preparing != LIFECYCLE_NORMAL)
        return op->preparing;
    if (hook_is_preparing(op->server) &&
        (intent_exists(&op->draft->record->intent) || !draft_should_run(op->draft)))
        return now;
    if (!pod_update_has_finished(pod))
        return LIFECYCLE_UPDATING;
    if ((now == LIFECYCLE_UPDATING || now == LIFECYCLE_UPDATED) &&
        !hook_is_armed(&spec->in_place_update, pod))
        return LIFECYCLE_UPDATED;
    if (is_kept_back(spec, pod) ||
        (now == LIFECYCLE_PREPARING_NORMAL && !hook_is_armed(&spec->pre_normal, pod)))
        return LIFECYCLE_PREPARING_NORMAL;
    return LIFECYCLE_NORMAL;
}

bool gate_is_open(const struct set_spec *spec, const struct operation *op, enum lifecycle lifecycle)
{
    if (is_kept_back(spec, op->server->pod->server))
        return false;
    switch (lifecycle) {
    case LIFECYCLE_PREPARING_NORMAL:
        return !spec->pre_normal.mark_not_ready;
    case LIFECYCLE_PREPARING_DELETE:
        return !spec->pre_delete.mark_not_ready;
    case LIFECYCLE_PREPARING_UPDATE:
        return !spec->in_place_update.mark_not_ready && !op->draining &&
               op->server->pod->server->gate != TRUTH_FALSE;
    case LIFECYCLE_UPDATING:
        return !spec->in_place_update.mark_not_ready && !spec->update.grace_ms;
    default:
        return true;
    }
}

enum server_state state_of(const struct set_spec *spec, const struct operation *op)
{
    const struct pod *pod = op->server->pod;

    if (!pod && server_is_merging(op->server))
        return STATE_MERGING;
    if (!pod && op->draft->record->stopped)
        return STATE_STOPPED;
    if (pod ? pod->meta.deleted_ms : server_is_leaving(op->server))
        return STATE_DELETING;
    if (!pod || pod->phase == PHASE_PENDING)
        return STATE_CREATING;
    if (pod->phase != PHASE_RUNNING)
        return pod_has_ended(pod) ? STATE_CRASH : STATE_UNKNOWN;
    switch (lifecycle_of(spec, op)) {
    case LIFECYCLE_UPDATING:
        return STATE_UPDATING;
    case LIFECYCLE_PREPARING_UPDATE:
        return STATE_PRE_UPDATE;
    case LIFECYCLE_PREPARING_DELETE:
        return STATE_PRE_DELETE;
    default:
        return pod->server->ready ? STATE_READY : STATE_NOT_READY;
    }
}
