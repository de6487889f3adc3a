#include "cli/ui/picture.h"

#include "cli/cluster/counters.h"
#include "cli/cluster/follow.h"
#include "cli/cluster/night.h"
#include "cli/preview/outlook.h"

static void set_flag(cJSON *object, const char *key, bool value)
{
    if (value)
        json_set_bool(object, key, true);
}

static void add_window(struct arena *arena, cJSON *doc, const struct view *view)
{
    const struct calendar *calendar = &view->set->spec.calendar;
    struct window_state state = calendar_at(calendar, view->now_ms);
    cJSON *window = json_object_at(doc, "window");

    json_set_string(window, "state",
                    state.blackout            ? "blackout"
                    : state.open              ? "open"
                    : state.closing           ? "closing"
                    : calendar->windows.count ? "closed"
                                              : "none");
    if (state.open || state.closing)
        json_set_int(window, "endsMs", state.end_ms);
    if (state.next_ms == NEVER)
        return;
    json_set_int(window, "opensMs", state.next_ms);
    json_set_string(window, "opens", words_time(arena, state.next_ms, state.next_offset));
}

static const char *node_trouble(const struct node *node)
{
    if (node->ready != TRUTH_TRUE)
        return node->ready == TRUTH_FALSE ? "NotReady" : "Unreachable";
    return node->cordoned ? "Cordoned" : NULL;
}

static void add_places(cJSON *doc, const struct view *view, const struct preview *preview)
{
    cJSON *places = json_array_at(doc, "places"), *troubles = json_array_at(doc, "troubles");

    EACH (place, preview->places)
        cJSON_AddItemToArray(places, cJSON_CreateString(*place));
    json_set_int(doc, "poolSize", view->set->status.counts.pool_size);
    json_set_string(doc, "topologyKey", view->set->spec.placement.topology_key);
    for (uint32_t i = 0; i < view->cache.node_count; i++) {
        const struct node *node = view->cache.nodes[i];

        if (!node_trouble(node))
            continue;

        cJSON *entry = json_append_object(troubles);

        json_set_string(entry, "node", node->meta.name);
        json_set_string(entry, "state", node_trouble(node));
    }
}

/* The reason to show for a server: an active wait, else the hold that it would meet in the window,
 * else a wait that is not yet due. A wait for the window itself is left to the countdown, since a
 * merge in that window may change the move. */
static struct wait wait_of(const struct server_status *status, const struct preview_server *planned)
{
    enum wait_reason now = status->wait.reason;

    if (now == WAIT_WINDOW || now == WAIT_NO_WINDOW)
        return planned->hold;
    return wait_is_active(now) || !planned->hold.reason ? status->wait : planned->hold;
}

static void add_realm(cJSON *entry, const struct server_status *status, const struct strings *jobs)
{
    if (status->access)
        json_set_string(entry, "access", access_name(status->access));
    if (status->operation.type)
        json_set(entry, "operation", night_operation_document(status));
    if (status->counters.count)
        json_set(entry, "counters", counters_document(&status->counters));
    if (jobs->count)
        json_set(entry, "jobs", cJSON_CreateStringArray(jobs->at, (int)jobs->count));
}

/* Either of the two may be NULL. */
static void add_server(cJSON *list, const struct view *view, const struct game_server *server,
                       const struct preview_server *planned)
{
    static const struct server_status unborn;
    const struct server_status *status = server ? &server->status : &unborn;
    struct preview_server plan = {.id = NO_ID, .merges_into = NO_ID, .target = status->target};
    cJSON *entry = json_append_object(list);

    if (planned)
        plan = *planned;

    struct wait wait = wait_of(status, &plan);
    const char *running_on = view->set->spec.placement.topology_key ? NULL : status->node;
    const char *place = text_or(running_on, text_or(status->home, plan.home));

    json_set_int(entry, "id", server ? server->meta.id : plan.id);
    json_set_string(entry, "state", server ? server_state_name(status->state) : "Planned");
    json_set_string(entry, "place", place);
    json_set_string(entry, "node", status->node);
    json_set_string(entry, "target", text_equal(plan.target, place) ? NULL : plan.target);
    json_set_string(entry, "pool", status->pool);
    json_set_string(entry, "address", status->address);
    json_set_string(entry, "revision", status->revision);
    json_set_string(entry, "tiedBy", status->tied_by);
    if (server && !text_equal(server->spec.ops_state, OPS_NONE))
        json_set_string(entry, "opsState", server->spec.ops_state);
    if (plan.merges_into != NO_ID)
        json_set_int(entry, "mergesInto", plan.merges_into);
    add_realm(entry, status, &plan.jobs);
    set_flag(entry, "updates", plan.updates);
    set_flag(entry, "restarts", plan.restarts);
    set_flag(entry, "closes", plan.closes);
    set_flag(entry, "held", wait_outlasts_window(wait.reason));
    if (wait.reason != WAIT_NONE) {
        json_set_string(entry, "reason", wait_name(wait.reason));
        json_set_string(entry, "message", wait.message);
    }
}

/* Walks the GameServers and the preview's servers together; both are sorted by id. */
static void add_servers(struct arena *arena, cJSON *doc, const struct view *view,
                        const struct preview *preview)
{
    struct servers servers = view_servers(arena, view);
    cJSON *list = json_array_at(doc, "servers");
    uint32_t s = 0, p = 0;

    while (s < servers.count || p < preview->servers.count) {
        int64_t existing = s < servers.count ? servers.at[s]->meta.id : INT64_MAX;
        int64_t planned = p < preview->servers.count ? preview->servers.at[p].id : INT64_MAX;

        add_server(list, view, existing <= planned ? servers.at[s++] : NULL,
                   planned <= existing ? &preview->servers.at[p++] : NULL);
    }
}

static cJSON *add_merge(cJSON *list, int32_t id, int32_t into, const char *phase)
{
    cJSON *entry = json_append_object(list);

    json_set_int(entry, "id", id);
    json_set_int(entry, "into", into);
    json_set_string(entry, "phase", phase);
    return entry;
}

/* The record remembers finished merges whose entries were pruned long ago. */
static void add_merges(cJSON *doc, const struct set *set)
{
    cJSON *list = json_array_at(doc, "merges");

    EACH (retired, set->record.retired)
        add_merge(list, retired->id, retired->into,
                  ranges_contain(&set->record.assumed, retired->id) ? "Assumed"
                                                                    : merge_phase_name(MERGE_DONE));
    EACH (merge, set->status.merges)
        EACH_ID (id, merge->from)
            if (retirements_into(&set->record.retired, (int32_t)id) == NO_ID)
                json_set_string(
                    add_merge(list, (int32_t)id, merge->into, merge_phase_name(merge->phase)),
                    "message", merge->message);
}

static void add_plan(cJSON *doc, const struct preview *preview)
{
    cJSON *plan = json_object_at(doc, "plan");

    json_set_bool(plan, "inWindow", preview->in_window);
    json_set_int(plan, "moves", preview->moves);
    json_set_int(plan, "held", preview->held);
    json_set_int(plan, "updates", preview->updates);
    json_set_int(plan, "merges", preview->merges.count);
    json_set_int(plan, "restarts", preview->restarts);
    json_set_string(plan, "limit", preview->limit);
}

static void add_problems(struct arena *arena, cJSON *doc, const struct set *set,
                         const struct preview *preview, const struct strings *given)
{
    const struct condition *stalled = &set->status.conditions[SET_STALLED];
    const struct condition *unreachable = &set->status.conditions[SET_NODE_UNREACHABLE];
    struct strings problems = BORROW(*given);
    cJSON *list = json_array_at(doc, "problems");

    if (preview->halted)
        *PUSH(arena, problems) = arena_format(arena, "The set is halted: %s", preview->halted);
    else if (stalled->status == TRUTH_TRUE)
        *PUSH(arena, problems) = arena_format(arena, "Stalled: %s", text_or(stalled->message, ""));
    if (unreachable->status == TRUTH_TRUE && unreachable->message)
        *PUSH(arena, problems) = unreachable->message;
    EACH (problem, problems)
        cJSON_AddItemToArray(list, cJSON_CreateString(*problem));
}

/* A stall is among the problems already. */
static void add_warnings(cJSON *doc, const struct set *set, const struct preview *preview)
{
    cJSON *list = json_array_at(doc, "warnings");

    EACH (warning, preview->warnings)
        if (!text_equal(warning->message, set_stall(set)))
            cJSON_AddItemToArray(list, cJSON_CreateString(warning->message));
}

cJSON *ui_picture(struct view *view, const struct strings *problems)
{
    CLEANUP(arena_done) struct arena arena = {0};
    CLEANUP(outlook_done) struct outlook outlook = {0};
    const struct preview *preview = &outlook.preview;
    const struct set *set = view->set;
    cJSON *doc = cJSON_CreateObject();

    outlook_make(view, set->status.trigger_active ? PREVIEW_TRIGGER : PREVIEW_NEXT_WINDOW,
                 &outlook);
    json_set_string(doc, "namespace", set->namespace);
    json_set_string(doc, "name", set->meta.name);
    json_set_bool(doc, "observed", set_is_observed(set));
    json_set_int(doc, "desired", set_desired(set));
    json_set_string(doc, "phase", rebalance_phase_name(set->status.phase));
    json_set_string(doc, "policy", set->spec.rebalance.minimal ? "MinimalMoves" : "Modulo");
    json_set_string(doc, "strategy", set->spec.rebalance.recreate ? "Recreate" : "Rolling");
    json_set_int(doc, "consecutive", set->spec.placement.consecutive);
    add_window(&arena, doc, view);
    add_plan(doc, preview);
    set_flag(json_member(doc, "plan"), "ifConfirmed", outlook.basis == BASIS_IF_CONFIRMED);
    add_places(doc, view, preview);
    add_servers(&arena, doc, view, preview);
    add_merges(doc, set);
    add_problems(&arena, doc, set, preview, problems);
    add_warnings(doc, set, preview);
    return doc;
}
