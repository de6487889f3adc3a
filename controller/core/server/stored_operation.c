#include "controller/core/server/stored_operation.h"

#define NO_OPERATION ((struct stored_operation){0})

static enum operation_type type_of(const struct intent *intent)
{
    return intent->move ? OPERATION_MOVE : intent->revision ? OPERATION_UPDATE : OPERATION_RESTART;
}

/* It keeps its date unless it takes the place of one that has come to its last step. */
static struct stored_operation at_step(const struct context *cx, struct stored_operation old,
                                       enum operation_type type, enum operation_step step)
{
    bool goes_on = old.type && old.step != AT_START;

    return (struct stored_operation){type, step,
                                     goes_on ? old.since_ms : cx->now_ms / SECOND_MS * SECOND_MS};
}

void stored_operation_intend(const struct context *cx, struct server_record *record)
{
    if (intent_exists(&record->intent))
        record->operation = at_step(cx, record->operation, type_of(&record->intent), AT_STOP);
    else if (record->operation.step == AT_STOP && record->operation.type != OPERATION_MERGE &&
             record->operation.type != OPERATION_JOB)
        record->operation = NO_OPERATION;
}

void stored_operation_note_stop(const struct context *cx, struct server_record *record)
{
    if (intent_exists(&record->intent))
        record->operation = at_step(cx, record->operation, type_of(&record->intent), AT_START);
}

struct stored_operation stored_operation_now(const struct view *view, const struct server *server,
                                             const struct server_record *record)
{
    const struct context *cx = view->cx;
    struct stored_operation operation = record->operation;
    bool has_pod = server->creating || (server->pod && !pod_has_ended(server->pod));

    if (server_is_merging(server)) {
        if (!view->committed || (has_pod && server->merge_role == ROLE_MERGE_UNKNOWN))
            return operation;
        return at_step(cx, operation, OPERATION_MERGE, has_pod ? AT_STOP : AT_JOBS);
    }
    if (server->by_hand && view->committed) {
        if (has_pod)
            return at_step(cx, operation, OPERATION_JOB, AT_STOP);
        if (operation.type != OPERATION_JOB || operation.step != AT_START)
            operation = at_step(cx, operation, OPERATION_JOB, AT_START);
    } else if (operation.type == OPERATION_JOB && operation.step == AT_STOP && view->committed) {
        operation = server->live ? NO_OPERATION : at_step(cx, operation, OPERATION_JOB, AT_START);
    }
    /* Only a set whose past is known can tell that the merge is over. */
    if (operation.type == OPERATION_MERGE && operation.step != AT_START) {
        if (!view->committed || !view->draft.record.generation)
            return operation;
        operation.step = AT_START;
    }
    return operation.step == AT_START && (record->stopped || record->closing) ? NO_OPERATION
                                                                              : operation;
}

const char *stop_reason(const struct server *server, const struct server_record *record)
{
    const struct pod *pod = server->pod;

    if (server->merge_role == ROLE_MERGE_BEGUN)
        return operation_type_names[OPERATION_MERGE];
    if (record->stopped)
        return "Stopped";
    if (record->operation.type)
        return operation_type_names[record->operation.type];
    if (!pod || !text_equal(pod->meta.uid, record->pod))
        return "Deleted";
    if (server_is_unreachable(server))
        return "NodeUnreachable";
    if (pod->server->evicted)
        return "Evicted";
    if (pod->meta.deleted_ms)
        return "Deleted";
    EACH (container, pod->server->containers)
        if (!container->running || container->started_ms > pod->server->ready_since_ms)
            return "Crash";
    return pod_has_ended(pod) ? "Crash" : "NotReady";
}
