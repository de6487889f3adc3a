#include "controller/core/replace.h"

#include "controller/core/decide.h"
#include "controller/core/place/seat.h"

static bool has_unfinished_job(const struct context *cx)
{
    EACH_MEMBER (struct job, job, cx->index, KIND_JOB)
        if (job->outcome == JOB_ACTIVE || job->active)
            return true;
    return false;
}

/* The last whole plan went by this same spec, and no merge or move can be under way. */
static bool set_is_calm(const struct context *cx)
{
    const struct set *set = cx->set;

    return set && cx->index->steady && !set->meta.deleted_ms && set->record.serial &&
           text_equal(set->record.uid, set->meta.uid) &&
           set->record.generation == set->generation && !spec_is_scaled_to_zero(&set->spec) &&
           !set->record.merges.count && !set->record.realms.tasks.count && !set->request &&
           !has_unfinished_job(cx) && !cx->window.open;
}

static bool spec_wants(const struct set *set, int32_t id)
{
    /* A merge into the server may have fallen due. */
    EACH (merge, set->spec.merges)
        EACH_ID (source, merge->from)
            if (merge->into == id && !is_retired(&set->record, source))
                return false;
    return !ranges_contain(&set->spec.stopped, id) && !ranges_contain(&set->spec.reserved, id) &&
           !ranges_contain(&set->record.killed, id) && !ranges_contain(&set->record.sources, id);
}

static bool says_it_ran_undisturbed(const struct server_record *record)
{
    return record && record->node && !intent_exists(&record->intent) && !record->together &&
           !record->returnable && !record->tried.count && !record->operation.type;
}

/* The server ran, and we did not stop it. The end of its pod may still be being recorded. */
static bool was_lost(const struct server *server)
{
    return server && !server->pod && !server->creating && !server->stopping &&
           says_it_ran_undisturbed(server_recorded(server)) &&
           says_it_ran_undisturbed(server->stored);
}

static bool set_is_unchanged(const struct view *view)
{
    return view->observed->checked && view->committed && !view->halt.reason &&
           !view->draft.record.trigger_ms && view->current &&
           text_equal(view->current->hash, view->spec->template.hash);
}

/* A new home or an update depends on the other servers, which were not looked at. */
static bool server_is_unchanged(const struct view *view, const struct verdict *verdict)
{
    const struct position *position = verdict->position;
    const struct draft *draft = verdict->draft;

    return draft->template && verdict->update.need == NEED_NONE && !position->data.unknown &&
           position->pool && text_equal(draft->record->seat.pool, position->pool->name) &&
           seat_holds(view, position, draft->template);
}

void replace_lost_pod(const struct snapshot *snapshot, int32_t id, struct plan *plan)
{
    const struct context *cx =
        context_new(&plan->arena, snapshot, (struct question){snapshot->now_ms, .only_id = id});

    assert(id != NO_ID);
    if (!set_is_calm(cx) || !spec_wants(cx->set, id))
        return;

    const struct observed *observed = observe(cx);

    if (!was_lost(servers_find(&observed->servers, id)))
        return;

    struct decision decision = decide(observed);

    if (set_is_unchanged(decision.view) &&
        server_is_unchanged(decision.view, decision.verdicts->at))
        carry_out(decision, plan);
}
