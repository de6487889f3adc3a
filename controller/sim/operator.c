/* The shell's part: it reconciles only when the cache says so or the plan's time has come. */
#include "controller/core/replace.h"
#include "controller/sim/parts.h"

/* A write that the cache does not show after this long has its kind listed again. The shell
 * waits 20 s. No promise depends on the value, but every seed's history does. */
#define OVERDUE_MS (30 * SECOND_MS)

static void on_change(struct set_index *index, bool urgent, void *data)
{
    struct sim_set *set = sets_find(data, index->name);

    (void)urgent;
    if (set)
        set->woken = true;
}

static void on_pod_lost(struct set_index *index, int32_t id, void *data)
{
    struct sim_set *set = sets_find(data, index->name);

    if (set)
        set->lost = id;
}

static struct set_index *index_of(const struct world *w, const struct sim_set *set)
{
    return cache_find_index(&w->shell.cache, SIM_NAMESPACE, set->name);
}

struct set_index *operator_index(const struct world *w)
{
    return index_of(w, w->set);
}

static void start(struct world *w)
{
    w->shell.running = true;
    w->shell.cache = (struct cache){.on_change = on_change, .on_pod_lost = on_pod_lost, .data = w};
    for (struct sim_set *set = w->sets; set; set = set->next) {
        set->woken = false;
        set->wake_ms = NEVER;
        set->lost = NO_ID;
    }
    for (int kind = 0; kind < KIND_COUNT; kind++)
        watch_list(w, kind);
}

void operator_stop(struct world *w, int64_t for_ms)
{
    struct sim_operator *shell = &w->shell;

    sim_trace(w, "  ! the operator dies");
    w->counts.crashes++;
    requests_abandon(w);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        watch_clear(&shell->watches[kind]);
    cache_done(&shell->cache);
    shell->running = false;
    shell->start_ms = for_ms == NEVER ? NEVER : w->now_ms + for_ms;
}

static struct snapshot take_snapshot(struct world *w)
{
    struct sim_operator *shell = &w->shell;

    cache_sort_nodes(&shell->cache);
    return (struct snapshot){
        .cache = &shell->cache,
        .index = operator_index(w),
        .now_ms = w->now_ms,
        .allowance = shell->allowance,
        .host_ports = shell->host_ports,
    };
}

void operator_plan(struct world *w, struct plan *plan)
{
    struct set_index *index = operator_index(w);
    struct snapshot snapshot = take_snapshot(w);

    players_probe(w);
    index->results = w->set->results;
    reconcile(&snapshot, plan);
    index->results = NULL;
}

static void check_contract(struct world *w, const struct plan *plan)
{
    if (plan->wake_ms <= w->now_ms && !plan->actions.count)
        sim_break(w, PROMISE_QUIET, "an empty plan asks to be woken at once");
    EACH (a, plan->actions)
        for (struct action **b = plan->actions.at; b < a; b++)
            if ((*a)->kind == (*b)->kind && text_equal((*a)->name, (*b)->name))
                sim_break(w, PROMISE_ONCE, "one plan has both %s and %s",
                          sim_describe_action(w, *b), sim_describe_action(w, *a));
}

static bool plan_has(struct world *w, const struct plan *plan, const struct action *wanted)
{
    EACH (action, plan->actions)
        if (text_equal(sim_describe_action(w, *action), sim_describe_action(w, wanted)) &&
            (!wanted->pod || (server_record_equal((*action)->pod->record, wanted->pod->record) &&
                              text_equal((*action)->pod->merged_ids, wanted->pod->merged_ids))))
            return true;
    return false;
}

/* The short way must do nothing that the whole plan would not. Returns whether it did anything. */
static bool replace(struct world *w, struct set_index *index)
{
    CLEANUP(plan_done) struct plan plan = {0}, whole = {0};
    struct snapshot snapshot = take_snapshot(w);

    replace_lost_pod(&snapshot, w->set->lost, &plan);
    w->set->lost = NO_ID;
    if (!plan.actions.count)
        return false;
    w->counts.replacements++;
    operator_plan(w, &whole);
    digest_plan(w, &snapshot, &whole);
    EACH (action, plan.actions)
        if (!plan_has(w, &whole, *action))
            sim_break(w, PROMISE_ONCE, "the short way would %s, and the whole plan \"%s\"",
                      sim_describe_action(w, *action), sim_describe_plan(w, &whole));
    if (w->shell.keep_plan)
        w->shell.plan = sim_describe_plan(w, &plan);
    requests_send(w, index, &plan);
    return true;
}

static void run(struct world *w, struct set_index *index)
{
    struct sim_operator *shell = &w->shell;
    struct snapshot snapshot = take_snapshot(w);
    CLEANUP(plan_done) struct plan plan = {0};

    w->counts.plans++;
    annals_before_plan(w, index->set);
    operator_plan(w, &plan);
    if (sim_chance(w, w->faults.shuffle))
        shuffle_check(w, &plan);
    if (w->saboteur)
        w->saboteur(w, &plan);
    digest_plan(w, &snapshot, &plan);
    check_contract(w, &plan);
    if (shell->keep_plan)
        shell->plan = sim_describe_plan(w, &plan);
    for (struct probe_result *result = w->set->results; result; result = result->next)
        result->is_fresh = false;
    w->set->woken = false;
    w->set->wake_ms = plan.wake_ms;
    index->waits_on_others = plan.waits_on_others;
    index->steady = plan.steady;
    requests_send(w, index, &plan);
}

static bool run_if_due(struct world *w)
{
    struct set_index *index = operator_index(w);

    if (!index || (!w->set->woken && w->now_ms < w->set->wake_ms))
        return false;
    if (w->set->lost == NO_ID || w->saboteur || !replace(w, index))
        run(w, index);
    return true;
}

bool operator_step(struct world *w)
{
    struct sim_operator *shell = &w->shell;
    bool busy = requests_step(w);

    /* A successor waits for the lease, by when its predecessor's writes have landed. */
    if (!shell->running && (w->now_ms < shell->start_ms || shell->requests))
        return busy;
    if (!shell->running)
        start(w);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        busy |= watch_deliver(w, kind);

    unsigned overdue = writes_overdue(&shell->cache, w->now_ms, w->now_ms - OVERDUE_MS + 1);

    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (overdue >> kind & 1)
            watch_list(w, kind);
    /* No event comes in between, so a set learns of another's writes only as unconfirmed ones. */
    EACH_SET (w)
        busy |= run_if_due(w);
    return busy;
}

/* When the oldest write that the cache does not show becomes overdue. */
static int64_t overdue_ms(const struct set_index *index)
{
    int64_t next_ms = NEVER;

    for (const struct write *write = index ? index->writes : NULL; write; write = write->next)
        if (write->unconfirmed && !write->in_flight)
            next_ms = MIN(next_ms, write->ended_ms + OVERDUE_MS);
    return next_ms;
}

static int64_t next_news_ms(const struct world *w)
{
    int64_t next_ms = requests_next_ms(w);

    for (const struct sim_set *set = w->sets; set; set = set->next)
        next_ms = MIN(next_ms, overdue_ms(index_of(w, set)));
    for (int kind = 0; kind < KIND_COUNT; kind++)
        next_ms = MIN(next_ms, watch_next_ms(&w->shell.watches[kind]));
    return next_ms;
}

int64_t operator_next_ms(const struct world *w)
{
    if (!w->shell.running)
        return w->shell.requests ? requests_next_ms(w) : w->shell.start_ms;

    int64_t next_ms = next_news_ms(w);

    for (const struct sim_set *set = w->sets; set; set = set->next)
        next_ms = MIN(next_ms, set->wake_ms);
    return next_ms;
}

bool operator_is_current(const struct world *w)
{
    return w->shell.running && next_news_ms(w) == NEVER;
}
