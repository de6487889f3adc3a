#include "controller/core/reconcile.h"

#include "controller/core/adopt.h"
#include "controller/core/claims.h"
#include "controller/core/close.h"
#include "controller/core/decide.h"
#include "controller/core/hook.h"
#include "controller/core/launch.h"
#include "controller/core/ledger.h"
#include "controller/core/merge.h"
#include "controller/core/merge_job.h"
#include "controller/core/mirror.h"
#include "controller/core/ports.h"
#include "controller/core/rebalance.h"
#include "controller/core/register.h"
#include "controller/core/restart.h"
#include "controller/core/retire.h"
#include "controller/core/revision.h"
#include "controller/core/roster.h"
#include "controller/core/route.h"
#include "controller/core/server_status.h"
#include "controller/core/set_status.h"

/* An object takes one write in a plan, and the allowance runs out, so the order is a priority. */
static void act(struct pass *pass)
{
    restart_servers(pass);
    ports_give_all(pass);
    merge_act(pass);
    close_servers(pass);
    launch_servers(pass);
    route_servers(pass);
    EACH (server, pass->servers) {
        hook_call_off(pass, server);
        mirror_server(pass, server);
    }
    register_servers(pass);
    rebalance_close(pass);
    ledger_write(pass);
}

static void tidy(struct pass *pass)
{
    if (pass->committed)
        retire_mark_stray_claims(pass);
    if (pass->acting)
        claims_keep(pass);
    adopt_orphans(pass);
    pass_act_on_chores(pass);
    revision_prune(pass);
}

static void sort_by_urgency(struct plan *plan)
{
    struct action **sorted = NEW_ARRAY(&plan->arena, struct action *, plan->actions.count);
    uint32_t count = 0;

    for (enum urgency urgency = URGENT; urgency <= BACKGROUND; urgency++)
        EACH (action, plan->actions)
            if ((*action)->urgency == urgency)
                sorted[count++] = *action;
    plan->actions.at = sorted;
    plan->actions.capacity = count;
}

static bool is_routine(const struct pass *pass)
{
    EACH (server, pass->servers)
        if (server->leaving && !(server_recorded(server) && server_recorded(server)->closing))
            return false;
    return pass->acting && !pass->merging && !pass->jobs_with_pods.count;
}

void reconcile(const struct snapshot *snapshot, struct plan *plan)
{
    CLEANUP(pass_done) struct pass pass;

    pass_init(&pass, snapshot, plan);
    /* The garbage collector takes what a deleted set leaves, but for Jobs that we hold. */
    if (!pass.set || pass.set->meta.deleted_ms) {
        merge_release_jobs(&pass);
        pass_act_on_chores(&pass);
        return;
    }
    decide_set(&pass);
    decide_servers(&pass);
    act(&pass);
    merge_release_jobs(&pass);
    tidy(&pass);
    server_status_report(&pass);
    set_status_report(&pass);
    sort_by_urgency(plan);
    plan->steady = is_routine(&pass);
}
