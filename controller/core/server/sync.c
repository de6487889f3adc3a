#include "controller/core/server/sync.h"

#include "controller/core/realm/realm.h"
#include "controller/core/server/passing.h"
#include "controller/core/server/pod_observe.h"
#include "controller/core/server/quality.h"

/* Pods come first while more than this many new ones, of any set, have no node; but not for ever,
 * since the scheduler may be down. */
#define MANY_PODS 16
#define LONGEST_PODS_FIRST_MS (5 * MINUTE_MS)

/* How many more servers scaleStrategy.maxUnavailable lets start. */
static uint32_t throttle(const struct view *view, const struct drafts *drafts)
{
    const struct scale_strategy *scale = &view->spec->scale;
    uint32_t limit = portion_of(scale->max_unavailable, view->desired), starting = 0;

    if (!scale->throttled)
        return UINT32_MAX;
    EACH (draft, *drafts)
        starting += !server_is_planned(draft->server) && draft_should_run(draft) &&
                    (draft->stopping || !server_is_available(view->cx, draft->server));
    if (starting < limit && assumes(view->cx, ASSUME_QUICK_STARTS))
        return UINT32_MAX;
    return limit - MIN(limit, starting);
}

/* The refusal of a new server's first pod, as by a quota. The next pod would meet it too. */
static const struct refusal *refused_opening(const struct view *view, const struct drafts *drafts)
{
    const struct write *first = NULL;

    for (const struct write *write = view->cx->index->writes; write; write = write->next) {
        const struct server *server = servers_find(&view->servers, write->id);
        const struct draft *draft = server ? &drafts->at[server - view->servers.at] : NULL;

        if (write->verb == DO_CREATE_POD && write->refusal.status == 403 && draft &&
            !draft->record->node && draft_should_run(draft) &&
            write_refusal(view->cx, KIND_POD, write->name, DO_CREATE_POD) &&
            (!first || write->id < first->id))
            first = write;
    }
    return first ? &first->refusal : NULL;
}

/* A partition counts servers on an old revision, so a new server may have to be one of them. */
struct old_revision {
    const struct template *template;
    uint32_t servers;
    const struct template *commonest; /* of all revisions; the older of two that are as common */
};

static const struct template *commonest_revision(const struct view *view,
                                                 const struct drafts *drafts)
{
    const struct template *commonest = view->current;
    uint32_t most = 0;

    if (!view->spec->update.only.count && !view->spec->update.held.count)
        return commonest;
    EACH (revision, view->observed->revisions) {
        uint32_t count = 0;

        EACH (draft, *drafts)
            count += !server_is_leaving(draft->server) && draft->template == &(*revision)->template;
        if (count > most)
            commonest = &(*revision)->template;
        most = MAX(most, count);
    }
    return commonest;
}

static struct old_revision old_revision_of(const struct view *view, const struct drafts *drafts)
{
    struct old_revision old = {0};

    EACH (draft, *drafts)
        if (!server_is_leaving(draft->server) && draft->template &&
            draft->template != view->current)
            old = (struct old_revision){draft->template, .servers = old.servers + 1};
    old.commonest = commonest_revision(view, drafts);
    return old;
}

static const struct template *revision_to_open_on(const struct view *view, int32_t id,
                                                  const struct old_revision *old)
{
    const struct template *suited = view_template(view, realm_data(&view->draft.record.realms, id));

    /* Its Jobs then wait for the window, like any other server's. */
    if (suited && spec_has_jobs(view->spec, BEFORE_UPDATE))
        return suited;
    if (!spec_lets_update(view->spec, id))
        return old->commonest;
    return old->template && old->servers < view->spec->update.partition ? old->template
                                                                        : view->current;
}

static struct wait open_server(const struct view *view, struct draft *draft,
                               struct old_revision *old)
{
    const struct server *server = observe_opening(view->cx, draft->server);
    const struct template *template = revision_to_open_on(view, server->id, old);

    /* Nothing could be recorded for this server, so the ids after it would take its place. */
    if (server->namesake && server->namesake->kind == KIND_SERVER) {
        wake_on_others(view->cx);
        return WAITF(view, WAIT_PREDECESSOR, "GameServer %s belongs to an earlier set",
                     server->name);
    }
    old->servers += template != view->current;
    *draft = draft_of(server);
    draft_open(view, draft, template);
    return NO_WAIT;
}

static void open_planned(const struct view *view, struct drafts *drafts)
{
    const struct refusal *refusal = refused_opening(view, drafts);
    struct old_revision old = old_revision_of(view, drafts);
    uint32_t writes_each = 1 + view->current->claim_templates.count;
    uint32_t affordable = assumes(view->cx, ASSUME_TIME_PASSES)
                              ? UINT32_MAX
                              : (view->cx->budget.bulk + writes_each - 1) / writes_each;
    uint32_t allowed = throttle(view, drafts);

    if (refusal)
        drafts->opening_wait = WAIT(WAIT_REFUSED, excerpt(view->cx, refusal->message));
    EACH (draft, *drafts) {
        if (!server_is_planned(draft->server) || drafts->opening_wait.reason ||
            drafts->out_of_budget)
            continue;
        if (!allowed--)
            drafts->opening_wait =
                WAIT(WAIT_TURN, "scaleStrategy.maxUnavailable servers are starting");
        else if (!affordable--)
            drafts->out_of_budget = true;
        else
            drafts->opening_wait = open_server(view, draft, &old);
    }
}

static bool awaits_first_node(const struct context *cx, const struct drafts *drafts,
                              const struct server *server)
{
    const struct pod *pod = live_pod(server);

    if (!pod)
        return server->presence == PRESENCE_OPENING || server->creating ||
               (server_is_planned(server) && drafts->out_of_budget);
    return !pod->node && !pod->server->unschedulable_ms &&
           cx->now_ms < pod->meta.created_ms + LONGEST_PODS_FIRST_MS;
}

/* While many servers open, the API server has no time for both their pods and the rest. */
static bool pods_come_first(const struct context *cx, const struct drafts *drafts)
{
    uint32_t ours = 0,
             all = cx->cache->awaiting_scheduler + HASH_COUNT(cx->cache->writes[KIND_POD]);

    EACH (draft, *drafts)
        ours += !draft->server->gs && awaits_first_node(cx, drafts, draft->server);
    return ours && MAX(ours, all) > MANY_PODS;
}

struct drafts *servers_sync(const struct view *view)
{
    struct drafts *drafts = NEW(view->arena, struct drafts);
    uint32_t unrecorded = 0;

    RESERVE(view->arena, *drafts, view->servers.count);
    EACH (server, view->servers) {
        struct draft *draft = &drafts->at[drafts->count++];

        *draft = draft_of(server);
        unrecorded += !server->gs;
        if (!server_is_planned(server)) {
            pod_observe(view, draft);
            quality_apply(view, draft);
        }
        if (view_acts(view) && !server->recording && !server_is_merging(server))
            draft_follow_ids(view, draft);
        if (!server_is_planned(server))
            draft_follow_operation(view, draft);
        if (view->committed && view->observed->checked && server->gs && !server->live &&
            !server->creating)
            draft_follow_data(view, draft);
    }
    if (view_acts(view) && view->servers.count > view->observed->servers.count)
        open_planned(view, drafts);
    quality_apply_routine(view, drafts);
    drafts->many_open = unrecorded > MANY_SERVERS;
    drafts->pods_first = pods_come_first(view->cx, drafts);
    if (drafts->pods_first)
        wake_at(view->cx, view->cx->now_ms + RECHECK_MS);
    return drafts;
}
