#include "controller/core/launch.h"

#include "controller/core/build.h"
#include "controller/core/claims.h"
#include "controller/core/downtime.h"
#include "controller/core/fallback.h"
#include "controller/core/merge_job.h"
#include "controller/core/order.h"
#include "controller/core/register.h"
#include "controller/core/roster.h"

#define FIRST_BACKOFF_MS (10 * SECOND_MS)
#define LONGEST_BACKOFF_MS (5 * MINUTE_MS)

static enum urgency urgency_of(const struct server *server)
{
    return server->record.node ? URGENT : BULK;
}

static int64_t backoff_ms(int32_t failures)
{
    return failures < 2 ? 0 : MIN(FIRST_BACKOFF_MS << MIN(failures - 2, 8), LONGEST_BACKOFF_MS);
}

static struct wait record_wait(struct pass *pass, const struct server *server,
                               struct wait otherwise)
{
    enum verb verb = server->gs ? DO_RECORD_SERVER : DO_CREATE_SERVER;
    const struct refusal *refusal = pass_refusal(pass, KIND_SERVER, server->name, verb);

    if (!refusal)
        return otherwise;
    return WAIT(WAIT_REFUSED,
                SAY(pass, "its next pod waits for a write to its GameServer, which was refused: %s",
                    excerpt(pass, refusal->message)));
}

/* The pod stays through the backoff, so that its cause can be read; and until the GameServer holds
 * all that the pod has to tell. */
static void remove_ended_pod(struct pass *pass, struct server *server)
{
    const struct server_record *recorded = server_recorded(server);
    const struct pod *pod = server->pod;
    const char *cause = excerpt(pass, text_or(pod->server->reason, "its containers have exited"));
    struct action action = {.verb = DO_DELETE, .target = &pod->meta, .id = server->id};

    server->wait = WAIT(WAIT_BACKOFF, SAY(pass, "its pod has ended: %s", cause));
    fallback_note_failure(pass, server);
    if (server_should_run(server)) {
        if (!pass_reached(pass, pod->meta.created_ms + backoff_ms(server->record.failures)))
            return;
        if (!recorded || !server_record_equal(recorded, &server->record)) {
            server->wait = record_wait(pass, server, server->wait);
            return;
        }
    }
    action.why = SAY(pass, "the pod of %s has ended: %s", server->name, cause);
    tell(pass, &action.events, true, "PodEnded", action.why, server->id);
    pass_act(pass, &action);
}

static struct wait terminating_wait(struct pass *pass, const struct server *server)
{
    const struct strings *finalizers = &server->pod->server->finalizers;

    if (server_is_unreachable(server))
        return unreachable_wait(pass, server);
    if (finalizers->count)
        return WAIT(WAIT_TERMINATING, SAY(pass, "its pod is ending, and has the finalizer %s",
                                          excerpt(pass, finalizers->at[0])));
    return WAIT(WAIT_TERMINATING, "its pod is ending");
}

/* Cascade drops them, and a GameServer that is made again recalls them. A pod made before either is
 * certain could be restarted to match. */
static bool overrides_are_stored(const struct server *server)
{
    if (!server->gs)
        return !server->overriding;
    return !server->gs->spec.containers.count ||
           (!server->recording && server->spec.containers.count);
}

/* A pod must never be ahead of its GameServer: were it lost unseen, the next would step back. */
static bool build_is_stored(const struct server *server)
{
    const struct server_record *recorded = server_recorded(server);

    if (server->recording && !build_equal(server->stored, &server->record))
        return false;
    return !server->gs || (recorded && build_equal(recorded, &server->record) &&
                           !intent_exists(&recorded->intent));
}

static struct wait obstacle(struct pass *pass, const struct server *server, bool barrier)
{
    const char *job = merge_stray_job(pass, server->id);

    if (server->predecessor)
        return predecessor_wait(pass, server);
    if (job)
        return WAIT(WAIT_MERGE, SAY(pass, "merge Job %s may be using its data", job));
    if (!server->template || (!server->pool && !server->record.seat.home && !server->record.node))
        return WAIT(WAIT_HALTED, "it has nothing recorded to start from, and the set is halted");
    if (barrier && server->record.together)
        return WAIT(WAIT_DOWNTIME, "it starts once the others have stopped");
    return server->wait;
}

static struct wait starting_wait(struct pass *pass, const struct server *server, bool stored)
{
    const struct refusal *pod = pass_refusal(pass, KIND_POD, server->name, DO_CREATE_POD);
    struct wait wait = WAIT(WAIT_STARTING, "its pod is starting");

    if (pod)
        wait =
            WAIT(WAIT_REFUSED, SAY(pass, "its pod was refused: %s", excerpt(pass, pod->message)));
    return stored ? wait : record_wait(pass, server, wait);
}

static void create_pod(struct pass *pass, struct server *server, bool barrier)
{
    bool stored = build_is_stored(server) && overrides_are_stored(server);

    server->wait = obstacle(pass, server, barrier);
    if (server->wait.reason)
        return;
    server->wait = starting_wait(pass, server, stored);
    if (server->creating || server->stopping || !stored ||
        !pass_has_room(pass, urgency_of(server)) ||
        !claims_provide(pass, server, urgency_of(server)))
        return;
    /* The allowance may have gone on its claims, but ids must open in order. */
    pass->bulk_left += server->fresh && !pass->bulk_left;

    struct action *action = pass_act(pass, &(struct action){
                                               .verb = DO_CREATE_POD,
                                               .urgency = urgency_of(server),
                                               .kind = KIND_POD,
                                               .name = server->name,
                                               .id = server->id,
                                               .why = "its server should run",
                                           });

    if (!action)
        return;
    action->pod = order_for(pass, server);
    server->creating = true;
}

static void launch_server(struct pass *pass, struct server *server, bool barrier)
{
    const struct pod *pod = server->pod;

    if (!pod && server_should_run(server))
        create_pod(pass, server, barrier);
    else if (pod && pod->meta.deleted_ms)
        server->wait = terminating_wait(pass, server);
    else if (pod && pod_has_ended(pod))
        remove_ended_pod(pass, server);
    else if (pod && pod->phase == PHASE_PENDING && server_should_run(server) && server->template)
        fallback_watch(pass, server);
    /* With no pod to carry its record, it exists only once its GameServer does. */
    if (server->fresh && !server->creating)
        register_server(pass, server, BULK);
}

void launch_servers(struct pass *pass)
{
    bool barrier = downtime_bars_starts(pass);

    EACH (server, pass->servers)
        if (!server->unborn)
            launch_server(pass, server, barrier);
}
