#include "controller/core/stop.h"

#include "controller/core/build.h"
#include "controller/core/hook.h"
#include "controller/core/order.h"
#include "controller/core/roster.h"
#include "controller/core/seat.h"

static enum verb verb_for(const struct intent *intent)
{
    return intent->move && !intent_is_recreate(intent) ? DO_EVICT_POD : DO_DELETE;
}

const struct refusal *stop_refusal(const struct pass *pass, const struct server *server)
{
    return pass_refusal(pass, KIND_POD, server->name, verb_for(&server->record.intent));
}

struct wait stop_refused_wait(struct pass *pass, const struct refusal *refusal)
{
    pass_watch(pass);
    return WAIT(refusal->by_budget ? WAIT_BUDGET : WAIT_REFUSED, excerpt(pass, refusal->message));
}

static void send(struct pass *pass, struct server *server, struct action *action,
                 const char *reason)
{
    const struct refusal *refusal = pass_refusal(pass, KIND_POD, server->name, action->verb);

    action->target = &server->pod->meta;
    action->id = server->id;
    action->stops = true;
    /* What spared it the hook or the window must still be so. */
    action->exact = server->repair || server->pod->phase == PHASE_PENDING;
    tell(pass, &action->events, false, reason, action->why, server->id);
    server->stopping |= pass_act(pass, action) != NULL;
    server->wait =
        refusal ? stop_refused_wait(pass, refusal) : WAIT(WAIT_TERMINATING, "its pod is ending");
}

void stop_server(struct pass *pass, struct server *server, const char *reason, const char *what)
{
    if (live_pod(server) && hook_releases(pass, server, LIFECYCLE_PREPARING_DELETE))
        send(pass, server,
             &(struct action){.verb = DO_DELETE,
                              .why = SAY(pass, "stopping %s %s", server->name, what)},
             reason);
}

static const char *describe(struct pass *pass, const struct server *server)
{
    const struct intent *intent = &server->record.intent;
    const char *update = intent->revision ? SAY(pass, " on revision %s", intent->revision) : "";

    if (intent->move)
        return SAY(pass, "moving %s from %s to %s%s", server->name,
                   text_or(seat_name(pass, &server->record.seat), text_or(server->pod->node, "-")),
                   seat_name(pass, &intent->to), update);
    return SAY(pass, "restarting %s%s%s", server->name, update,
               (intent->method == RESTART_RECREATE_REBALANCE)
                   ? " for a rebalance with strategy Recreate"
                   : "");
}

void stop_for_intent(struct pass *pass, struct server *server)
{
    const struct intent *intent = &server->record.intent;
    struct server next = build_next(pass, server);
    const char *reason = intent->revision ? "Updating" : "Restarting";

    send(pass, server,
         &(struct action){.verb = verb_for(intent),
                          .why = describe(pass, server),
                          .moves = intent->move,
                          .pod = order_for(pass, &next)},
         intent->move ? "Moving" : reason);
}
