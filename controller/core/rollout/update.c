#include "controller/core/rollout/update.h"

#include "controller/core/model/trial.h"
#include "controller/core/place/ports.h"
#include "controller/core/realm/players.h"
#include "controller/core/realm/realm.h"
#include "controller/core/rollout/in_place.h"
#include "controller/core/set/overrun.h"
#include "crd/types/shard.h"

static bool overrides_are_old(const struct draft *draft, const struct named_pool *pool)
{
    const struct pod *live = live_pod(draft->server);

    if (text_equal(draft->record->overrides, pool ? pool->overrides : NULL))
        return false;
    /* The pool may only spell them differently. */
    return !live || !pool || !pool->overrides_meaning ||
           live->server->overrides_meaning != pool->overrides_meaning;
}

/* What a pod is given beside its template, none of which can change in place. */
static bool extras_are_old(const struct view *view, const struct position *position)
{
    const struct server_record *record = position->draft->record;
    const struct pool *pool = seat_pool(view, position->draft);

    if (!view->observed->checked || !view->draft.record.generation)
        return false;
    return !text_equal(record->shard_env,
                       shard_env(view->arena, &view->draft.record.shards, position->server->id)) ||
           (record->node && !ports_are_current(view->spec, &record->ports)) ||
           (pool && pool == position->pool && overrides_are_old(position->draft, pool->named));
}

static bool service_is_old(const struct view *view, const struct draft *draft)
{
    return view->draft.record.generation &&
           !text_equal(draft->record->shard_service,
                       shard_service(view->arena, &view->draft.record.shards, draft->server->id));
}

/* Sidecars, and containers that admission has added, go on running beside a game that crashes. */
static bool is_crash_looping(const struct draft *draft)
{
    const struct server_pod *pod = draft->server->pod->server;

    EACH (container, pod->containers)
        if (container->running && container->role == ROLE_MAIN &&
            (!draft->template || containers_find(&draft->template->containers, container->name)))
            return false;
    return !pod->ready && text_equal(pod->reason, "CrashLoopBackOff");
}

/* Whether the current revision was first recorded before the one with that hash. */
static bool is_rollback(const struct view *view, const char *hash)
{
    const struct revision *from = observed_revision(view->observed, hash);
    const struct revision *to = observed_revision(view->observed, view->current->hash);

    return from && to && to->meta.created_ms < from->meta.created_ms;
}

/* An update is a repair if the server has not been Ready since we last restarted it, unless it
 * would restart containers that an update in place left alone. A release without a readiness probe
 * is Ready for a moment before each crash, so going back from one is a repair too. */
static bool is_repair(const struct view *view, const struct verdict *verdict)
{
    const struct server *server = verdict->server;

    if (server->live && is_crash_looping(verdict->draft) &&
        is_rollback(view, verdict->draft->record->revision))
        return true;
    if (!verdict->draft->record->unproven || server->ready)
        return false;
    if (!server->live)
        return server->pod && !server->pod->meta.deleted_ms;
    if (server->pod->server->updating)
        return verdict->method != UPDATE_BY_REPLACING && in_place_redoes_last(view, verdict->draft);
    return !server->pod->server->was_ready;
}

static struct wait method_wait(const struct view *view, const struct verdict *verdict)
{
    const struct pod_change *change = verdict->change;

    if (view->spec->update.policy == POD_IN_PLACE_ONLY && verdict->server->live &&
        verdict->method == UPDATE_BY_REPLACING)
        return WAITF(view, WAIT_NOT_IN_PLACE,
                     "the change cannot be made in place, and podUpdatePolicy is InPlaceOnly%s",
                     change && change->obstacle ? FORMAT(view, ": %s", change->obstacle) : "");
    /* The kubelet may put a resize off for long. Meanwhile the game plays on and leaves its turn to
     * others, unless that resize could restart it at any moment. */
    if (verdict->method == UPDATE_IN_PLACE && change->kubelet.reason == WAIT_RESIZE &&
        !change->resize_restarts)
        return change->kubelet;
    return NO_WAIT;
}

static bool changes_revision(const struct view *view, const struct verdict *verdict)
{
    return !text_equal(verdict->draft->record->revision, view->current->hash);
}

static bool is_held_back(const struct view *view, const struct verdict *verdict)
{
    return !spec_lets_update(view->spec, verdict->server->id) && changes_revision(view, verdict);
}

static struct wait strategy_wait(const struct view *view, const struct verdict *verdict,
                                 struct wait calendar)
{
    const struct update_strategy *update = &view->spec->update;
    struct wait realm =
        realm_hold(view->observed, &view->draft.record.realms, verdict->server, view->current);

    if (view->halt.reason)
        return SET_IS_HALTED;
    if (server_is_merging(verdict->server))
        return SERVER_IS_MERGING;
    if (server_is_restoring(verdict->server))
        return POD_IS_RESTORING;
    if (update->paused)
        return WAIT(WAIT_PAUSED, "updateStrategy.rollingUpdate.paused is set");
    if (realm.reason)
        return realm;
    if ((draft_was_stopped(verdict->draft) && !verdict->has_jobs) ||
        (verdict->respelled && verdict->server->live))
        return NO_WAIT;
    if (verdict->server->coming_merge && verdict->server->coming_merge->is_next)
        return SERVER_IS_MERGING;
    if (update->type == UPDATE_ON_DELETE && verdict->server->live)
        return WAIT(WAIT_ON_DELETE, "it is updated when its pod is deleted");
    if (calendar.reason && !(verdict->repair && !view->cx->window.blackout))
        return calendar;
    if (verdict->server->live && !verdict->repair && verdict->draft->template &&
        view->current->admission.state == ADMISSION_BLIND &&
        !trial_carries_over(verdict->draft->template, view->current))
        return WAIT(
            WAIT_DRY_RUN,
            "admission may treat the new template differently, and the dry run that would show "
            "how was refused. If a ResourceQuota is full, make room in it for one more pod");
    return method_wait(view, verdict);
}

static void choose_method(const struct view *view, struct verdict *verdict)
{
    const struct draft *draft = verdict->draft;

    if (!draft->template)
        return;
    verdict->respelled = draft->template->meaning == view->current->meaning;
    if (!verdict->server->live)
        return;

    struct pod_change change = in_place_change(view, draft);

    verdict->change = arena_copy(view->arena, &change, sizeof change);
    verdict->method = in_place_method(view, draft, &change);
    if (verdict->has_jobs)
        verdict->method = UPDATE_BY_REPLACING;
    verdict->respelled &= !change.differs && verdict->method == UPDATE_SEAMLESSLY;
}

static struct verdict_list find_outdated(const struct view *view, struct verdicts *verdicts)
{
    struct verdict_list outdated = {0};

    EACH (verdict, *verdicts) {
        const struct draft *draft = verdict->draft;

        if (server_is_planned(verdict->server) || server_is_leaving(verdict->server))
            continue;

        bool extras = extras_are_old(view, verdict->position);
        bool revision = (draft->template != view->current &&
                         !text_equal(draft->record->revision, view->current->hash)) ||
                        in_place_is_unfinished(draft);

        if (!revision && !extras && !service_is_old(view, draft))
            continue;
        *PUSH(view->arena, outdated) = verdict;
        verdict->has_jobs = revision && realm_needs_jobs(view->observed, &view->draft.record.realms,
                                                         verdict->server->id, view->current);
        if (!revision && !extras)
            verdict->method = UPDATE_SEAMLESSLY;
        else if (!extras)
            choose_method(view, verdict);
        verdict->repair = is_repair(view, verdict);
    }
    return outdated;
}

void update_survey(struct verdicts *verdicts)
{
    const struct view *view = verdicts->view;
    const struct update_strategy *update = &view->spec->update;

    if (!view->current)
        return;

    struct verdict_list outdated = find_outdated(view, verdicts);
    struct wait calendar = outdated.count && update->in_window && !view->cx->window.open
                               ? window_wait(view->cx)
                               : NO_WAIT;
    bool finishing =
        outdated.count && overrun_goes_on(view->cx, view->current, &view->draft.record);

    if (update->partition)
        verdicts_sort_for_partition(&outdated);

    /* A server that has the new pod in all but name is not among those that a partition keeps. */
    uint32_t left = 0;

    EACH (verdict, outdated)
        left += !(*verdict)->respelled;
    EACH (each, outdated) {
        struct verdict *verdict = *each;
        struct wait wait;

        if (is_held_back(view, verdict))
            wait = WAIT(WAIT_HELD_ID, ranges_contain(&update->held, verdict->server->id)
                                          ? "its id is in updateStrategy.heldIds"
                                          : "its id is not in updateStrategy.onlyIds");
        else if (!verdict->respelled && left-- <= update->partition && !verdict->repair)
            wait = WAIT(WAIT_PARTITION, "updateStrategy.rollingUpdate.partition keeps it as it is");
        else
            wait = strategy_wait(view, verdict,
                                 finishing && changes_revision(view, verdict) ? NO_WAIT : calendar);
        if (wait.reason || verdict->server->presence == PRESENCE_OPENING)
            verdict_put_off_update(verdict, wait);
        else
            verdict->update.need = NEED_NOW;
    }
}
