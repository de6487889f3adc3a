#include "controller/core/server_status.h"

#include "controller/core/address.h"
#include "controller/core/claims.h"
#include "controller/core/mirror.h"
#include "controller/core/pool.h"
#include "controller/core/retire.h"
#include "controller/core/roster.h"
#include "controller/core/seat.h"
#include "pkg/base/buffer.h"
#include "pkg/base/quantity.h"

struct condition condition_after(const struct pass *pass, const struct condition *old, bool truth,
                                 const char *reason, const char *message)
{
    enum truth status = truth ? TRUTH_TRUE : TRUTH_FALSE;
    int64_t now_ms = pass->now_ms / SECOND_MS * SECOND_MS;

    return (struct condition){status, reason, message && *message ? message : NULL,
                              old->status == status && old->since_ms ? old->since_ms : now_ms};
}

static struct wait override_wait(struct pass *pass, const struct server *server)
{
    EACH (override, server->spec.containers)
        if (server->template && !containers_find(&server->template->containers, override->name))
            return WAIT(WAIT_BAD_OVERRIDE, SAY(pass, "spec.containers: its pod has no container %s",
                                               excerpt(pass, override->name)));
    if (server->spec.network_disabled && pass->spec->network.type == NETWORK_HOST_PORT)
        return WAIT(WAIT_BAD_OVERRIDE, "networkDisabled cannot close a host port. The game must "
                                       "read the label " LABEL_NETWORK_DISABLED);
    return WAIT(WAIT_NONE, NULL);
}

static struct wait pod_wait(struct pass *pass, const struct server *server)
{
    const struct server_pod *pod = server->pod->server;

    if (server_is_unreachable(server))
        return unreachable_wait(pass, server);
    if (server->pod->phase == PHASE_PENDING)
        return WAIT(WAIT_STARTING, "its pod is starting");
    if (pod->state_labels.lifecycle == LIFECYCLE_PREPARING_NORMAL)
        return WAIT(WAIT_HOOK, "its pod lacks a label or finalizer of the preNormal hook");
    if (pod->state_labels.lifecycle == LIFECYCLE_UPDATED)
        return WAIT(WAIT_HOOK, "its pod lacks a label or finalizer of the inPlaceUpdate hook");
    if (pod->resize_pending)
        return WAIT(WAIT_RESIZE, excerpt(pass, pod->resize_pending));
    return WAIT(WAIT_NONE, NULL);
}

/* What keeps it from running comes first, then what holds it, then what it merely awaits. */
static struct wait shown_wait(struct pass *pass, const struct server *server)
{
    if (server->wait.reason)
        return server->wait;

    const struct wait waits[] = {
        live_pod(server) ? pod_wait(pass, server) : server->wait,
        server->route_wait,
        server->move_wait,
        server->update_wait,
        override_wait(pass, server),
    };
    struct wait first = {0};

    for (size_t i = 0; i < COUNT_OF(waits); i++) {
        if (wait_is_active(waits[i].reason))
            return waits[i];
        if (!first.reason)
            first = waits[i];
    }
    if (!first.reason && (server->may_move || server->may_update))
        return WAIT(WAIT_TURN, "it waits for its turn, within maxUnavailable");
    return first;
}

static void list_amounts(struct pass *pass, struct buffer *text, const struct amounts *amounts,
                         const char *side)
{
    EACH (amount, *amounts)
        buffer_printf(
            text, " %s%s=%s", side, amount->name,
            quantity_format(pass->arena, amount->milli, !text_equal(amount->name, "cpu")));
}

static const char *describe_overrides(struct pass *pass, const struct containers *containers)
{
    CLEANUP(buffer_done) struct buffer text = {0};

    EACH (container, *containers) {
        buffer_separate(&text, "; ");
        buffer_printf(&text, "%s:", container->name);
        if (container->image)
            buffer_printf(&text, " image=%s", container->image);
        list_amounts(pass, &text, &container->resources.requests, "");
        list_amounts(pass, &text, &container->resources.limits, "limits.");
    }
    return text.length ? excerpt(pass, buffer_text(&text)) : NULL;
}

static void describe_conditions(struct pass *pass, const struct server *server,
                                struct condition *conditions)
{
    const struct condition *old = server->gs->status.conditions;
    const struct server_pod *pod = server->pod ? server->pod->server : NULL;
    const char *reason = NULL, *trouble;

    if (server_is_ready(server))
        conditions[POD_NORMAL] = condition_after(pass, &old[POD_NORMAL], true, NULL, NULL);
    else
        conditions[POD_NORMAL] =
            condition_after(pass, &old[POD_NORMAL], false,
                            pod ? excerpt(pass, text_or(pod->reason, "NotReady")) : "NoPod",
                            pod ? excerpt(pass, pod->message) : NULL);
    if (!server->template)
        return;
    if (server->node) {
        trouble = node_trouble(server->node, server->template);
        conditions[NODE_NORMAL] = condition_after(
            pass, &old[NODE_NORMAL], !trouble, trouble ? "NodeTakesNoPods" : NULL,
            trouble ? SAY(pass, "node %s: %s", server->node->meta.name, trouble) : NULL);
    }
    if (server->template->claim_templates.count) {
        trouble = claims_trouble(pass, server, &reason);
        conditions[VOLUME_NORMAL] =
            condition_after(pass, &old[VOLUME_NORMAL], !trouble, reason, trouble);
    }
}

static void write_status(struct pass *pass, const struct server *server, enum server_state state)
{
    const struct server_record *record = &server->record;
    const struct server_status *old = &server->gs->status;
    struct server_status status = {
        .written = true,
        .state = state,
        .id = server->id,
        .node = server->pod ? server->pod->node : NULL,
        .home = seat_name(pass, &record->seat),
        .pool = record->seat.pool,
        .pod_ip = server->pod ? server->pod->server->ip : NULL,
        .revision = record->revision,
        .target = server->misplaced ? seat_name(pass, &server->target) : NULL,
        .merged_ids = retire_merged_ids(pass, server),
        .tied_by = server->tie ? server->tied_by : NULL,
        .overrides = describe_overrides(pass, &server->spec.containers),
        .wait = server->wait,
        .qualities = record->outcomes,
    };

    if (status.wait.message && !*status.wait.message)
        status.wait.message = NULL;
    describe_conditions(pass, server, status.conditions);
    address_describe(pass, server, &status);
    if (server_status_equal(old, &status))
        return;

    struct action *action = pass_act(pass, &(struct action){.verb = DO_SERVER_STATUS,
                                                            .urgency = BACKGROUND,
                                                            .target = &server->gs->meta,
                                                            .id = server->id,
                                                            .why = "its status has changed"});

    if (!action)
        return;
    action->status = arena_copy(pass->arena, &status, sizeof status);
    if (status.wait.reason != old->wait.reason && wait_is_hold(status.wait.reason))
        tell(pass, &action->events, status.wait.reason != WAIT_HOOK, wait_name(status.wait.reason),
             SAY(pass, "%s: %s", server->name, text_or(status.wait.message, "")), server->id);
}

void server_status_report(struct pass *pass)
{
    struct tally *tally = &pass->plan->tally;

    EACH (server, pass->servers) {
        if (server->unborn)
            continue;

        enum server_state state = mirror_state(pass, server);

        server->wait = shown_wait(pass, server);
        tally->states[state]++;
        tally->waits[server->wait.reason]++;
        tally->unreachable += server->pod && server_is_unreachable(server);
        /* Once the plan is full, the rest would be worked out for nothing. */
        if (server->gs && !server->recording && pass_is_settled(pass) &&
            !(pass->plan->truncated && !pass->bulk_left))
            write_status(pass, server, state);
    }
}
