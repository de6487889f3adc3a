#include "controller/core/close.h"

#include "controller/core/claims.h"
#include "controller/core/mirror.h"
#include "controller/core/retire.h"
#include "controller/core/roster.h"
#include "controller/core/stop.h"

/* The GameServer goes last: until then, it is what says that the rest is still to be done. */
static void remove_server(struct pass *pass, struct server *server)
{
    if (server->pod || server_is_busy(server) || !server->gs || server->gs->meta.deleted_ms)
        return;
    if (server->retired ? !retire_marks_claims(pass, server) : !claims_dispose(pass, server))
        return;
    pass_act(pass, &(struct action){.verb = DO_DELETE,
                                    .urgency = server->reopening ? URGENT : BULK,
                                    .target = &server->gs->meta,
                                    .id = server->id,
                                    .why = server->retired ? "it was merged away"
                                                           : "it was scaled away"});
}

/* Were its GameServer deleted while it ends, another server would be chosen as well. */
static bool pod_has_yet_to_be_told(const struct pass *pass, const struct server *server)
{
    return live_pod(server) && mirror_closing_differs(server) &&
           !pass_refusal(pass, KIND_POD, server->name, DO_PATCH);
}

static void close_server(struct pass *pass, struct server *server)
{
    const struct server_record *recorded = server->recording ? NULL : server_recorded(server);

    if (server->retired) {
        stop_server(pass, server, "Retired", "as it was merged away");
        remove_server(pass, server);
    } else if (recorded && recorded->closing) {
        if (!pod_has_yet_to_be_told(pass, server))
            stop_server(pass, server, "ScalingDown", "as it is scaled away");
        remove_server(pass, server);
    } else if (recorded && recorded->stopped && server->record.stopped) {
        stop_server(pass, server, "Stopping", "as the spec asks");
    }
}

void close_servers(struct pass *pass)
{
    EACH (server, pass->servers) {
        if (server->unborn || server->frozen || server_should_run(server))
            continue;
        if (server->predecessor)
            server->wait = predecessor_wait(pass, server);
        else if (server->record.stopped)
            server->wait = WAIT(WAIT_STOPPED, pass->spec->replicas ? "its id is in stoppedIds"
                                                                   : "the set has zero replicas");
        else if (pass->halt)
            server->wait = WAIT(WAIT_HALTED, "it is closing, and the set is halted");
        else
            server->wait = WAIT(WAIT_TERMINATING, "it is closing");
        if (pass->acting)
            close_server(pass, server);
    }
}
