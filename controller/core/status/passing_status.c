#include "controller/core/status/passing_status.h"

#include "controller/core/server/passing.h"

/* From an intent until the pod is seen to end: a dry run and a deletion, behind those of others. */
#define STOPPING_MS (5 * SECOND_MS)

static bool is_about_to_stop(const struct context *cx, const struct operation *op,
                             const struct server_status *now)
{
    struct server_status same = op->server->gs->status;

    same.wait = now->wait;
    same.operation = now->operation;
    if (op->draft->stopping) {
        same.access = now->access;
        same.own_access = now->own_access;
    }
    return (now->wait.reason == WAIT_TERMINATING || now->wait.reason == WAIT_TURN) &&
           server_status_equal(&same, now) &&
           time_is_recent(cx, op->draft->record->operation.since_ms, STOPPING_MS);
}

static bool goes_as_usual(const struct context *cx, const struct server *server, struct wait wait)
{
    if (server->live)
        return (!wait.reason || wait.reason == WAIT_STARTING) && pod_start_is_passing(cx, server);
    return text_equal(wait.message, (server->pod ? POD_IS_ENDING : POD_IS_STARTING).message);
}

static bool is_coming_back(const struct context *cx, const struct operation *op,
                           const struct server_status *now)
{
    struct server_status same = op->server->gs->status;

    if (same.state != STATE_DELETING || same.wait.reason != WAIT_TERMINATING ||
        same.operation.type != now->operation.type || now->operation.step != AT_START)
        return false;
    same.state = now->state;
    same.node = now->node;
    same.pod_ip = now->pod_ip;
    same.wait = now->wait;
    same.operation = now->operation;
    same.conditions[POD_NORMAL] = now->conditions[POD_NORMAL];
    if (now->conditions[NODE_NORMAL].status != TRUTH_FALSE)
        same.conditions[NODE_NORMAL] = now->conditions[NODE_NORMAL];
    return server_status_equal(&same, now) && goes_as_usual(cx, op->server, now->wait);
}

/* When the restarts that are due became so. A condition that is still true is about to change. */
static int64_t due_since_ms(const struct operations *operations, const struct verdict *verdict)
{
    const struct context *cx = operations->view->cx;
    const struct condition *done =
        &cx->set->status.conditions[updates_now(verdict) ? SET_UPDATED : SET_BALANCED];

    return done->status == TRUTH_TRUE ? cx->now_ms : MAX(operations->epoch_ms, done->since_ms);
}

/* When a large set's restarts begin, the API server has better things to do than to note that
 * everybody else is waiting. */
static bool has_just_lined_up(const struct operations *operations, const struct operation *op,
                              const struct server_status *now)
{
    const struct context *cx = operations->view->cx;
    struct server_status same = op->server->gs->status;

    if (operations->count <= MANY_SERVERS || now->wait.reason != WAIT_TURN ||
        wait_is_hold(same.wait.reason))
        return false;
    same.wait = now->wait;
    return server_status_equal(&same, now) &&
           time_is_recent(cx, due_since_ms(operations, op->verdict), PASSING_MS);
}

bool status_is_passing(const struct operations *operations, const struct operation *op,
                       const struct server_status *now)
{
    const struct server_record *record = op->draft->record;

    if (op->server->live && record->intent.plain)
        return is_about_to_stop(operations->view->cx, op, now);
    if (record->operation.step == AT_START)
        return is_coming_back(operations->view->cx, op, now);
    return has_just_lined_up(operations, op, now);
}
