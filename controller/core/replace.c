#include "controller/core/replace.h"

#include "controller/core/follow.h"
#include "controller/core/launch.h"
#include "controller/core/ledger.h"
#include "controller/core/pool.h"
#include "controller/core/retire.h"
#include "controller/core/revision.h"
#include "controller/core/roster.h"
#include "controller/core/seat.h"
#include "controller/core/tie.h"
#include "controller/core/update.h"

/* The last whole plan went by this same spec, and no merge or move can be under way. */
static bool set_is_calm(const struct pass *pass)
{
    const struct set *set = pass->set;

    return set && pass->index->steady && !set->meta.deleted_ms && !set->spec.error &&
           text_equal(set->record.uid, set->meta.uid) &&
           set->record.generation == set->generation && set->spec.replicas &&
           !set->record.merges.count && !pass->index->members[KIND_JOB] &&
           !calendar_at(&set->spec.calendar, pass->now_ms).open;
}

static bool spec_wants(const struct pass *pass, int32_t id)
{
    /* A merge into it may have fallen due. */
    EACH (merge, pass->spec->merges)
        EACH_ID (source, merge->from)
            if (merge->into == id && !retire_includes(pass, source))
                return false;
    return !ranges_contain(&pass->spec->stopped, id) &&
           !ranges_contain(&pass->spec->reserved, id) &&
           !ranges_contain(&pass->record.killed, id) && !ranges_contain(&pass->record.sources, id);
}

static bool says_it_ran_undisturbed(const struct server_record *record)
{
    return record && record->node && !intent_exists(&record->intent) && !record->together &&
           !record->returnable && !record->tried.count;
}

/* It ran, and we did not stop it. A reconcile that saw its pod ending may still be recording that.
 */
static bool was_lost(const struct server *server)
{
    return !server->pod && !server->creating && !server->stopping &&
           says_it_ran_undisturbed(server_recorded(server)) &&
           says_it_ran_undisturbed(server->stored);
}

static bool seat_stands(struct pass *pass, const struct server *server)
{
    const struct seat *seat = &server->record.seat;

    return !server->tie_unknown && server->pool && text_equal(seat->pool, server->pool->name) &&
           (pass->spec->placement.by_slot || seat->slot == NO_SLOT) &&
           seat_holds(pass, server, server->template);
}

/* Works out the set's own state as a reconcile does, and returns whether that is as it was. */
static bool survey_set(struct pass *pass)
{
    ledger_open(pass);
    pass->checked = text_equal(pass->set->checked, pass->spec->digest);
    revision_gather(pass);
    pool_survey(pass);
    return pass->checked && !pass->halt && !pass->record.trigger_ms && pass->current &&
           text_equal(pass->current->hash, pass->spec->template.hash);
}

void replace_lost_pod(const struct snapshot *snapshot, int32_t id, struct plan *plan)
{
    CLEANUP(pass_done) struct pass pass;

    pass_init(&pass, snapshot, plan);
    if (!set_is_calm(&pass) || !survey_set(&pass) || !spec_wants(&pass, id))
        return;

    struct server *server = roster_gather_one(&pass, id);

    if (!server || !was_lost(server))
        return;
    retire_recall(&pass);
    if (!ledger_is_committed(&pass))
        return;
    retire_mark(&pass);
    follow_server(&pass, server);
    tie_server(&pass, server);
    pool_rank_servers(&pass);
    update_survey(&pass);
    if (server->template && !server->outdated && seat_stands(&pass, server))
        launch_servers(&pass);
}
