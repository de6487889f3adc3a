#include "controller/shell/runner/runner.h"

#include <stdlib.h>

#include "controller/core/reconcile.h"
#include "controller/core/replace.h"
#include "pkg/base/log.h"
#include "pkg/kube/clock.h"

#define CHEAP_PLAN_NS 1000000
#define LONGEST_GAP_MS SECOND_MS
#define SHORTEST_PACE_MS 5
#define LONGEST_PACE_MS (2 * SECOND_MS)
#define LONGEST_SLEEP_MS MINUTE_MS /* timers do not follow a wall clock that drifts */
#define CLOCK_POLL_MS (2 * SECOND_MS)
#define CLOCK_JUMP_MS SECOND_MS
#define YIELD_MS SECOND_MS /* time for a replacement to be scheduled and started */
#define SWEEP_MS (5 * SECOND_MS)
#define OVERDUE_MS (20 * SECOND_MS)
#define RESUME_POLL_MS 200
#define PLAN_BYTES ((size_t)MAX_REPLICAS * 1024) /* more than the largest set usually needs */

/* The runner's state for one set, kept in its index's `data`. */
struct entry {
    struct set_index *index;
    struct work_key key;
    struct share share;
    struct set_stats stats;
    bool changed;       /* since its last plan */
    bool failed;        /* a write has, since its last plan */
    int64_t wake_ms;    /* from its last plan, on the wall clock */
    int64_t cost_ns;    /* the CPU time of its last plan */
    int64_t planned_ms; /* when that ended, on the steady clock */
    int64_t status_ms;  /* when its status was last sent, on the steady clock */
};

int64_t runner_pace_ms(int64_t cost_ns)
{
    return MIN(MAX(cost_ns * 300 / 1000000, SHORTEST_PACE_MS), LONGEST_PACE_MS);
}

int64_t runner_gap_ms(int64_t cost_ns)
{
    return cost_ns < CHEAP_PLAN_NS ? 0 : MIN(cost_ns * 5 / 1000000, LONGEST_GAP_MS);
}

static void plan_within(struct runner *runner, struct entry *entry, int64_t delay_ms)
{
    runner->stats->queue_adds += !entry->changed;
    entry->changed = true;
    if (runner->queue && !runner->paused)
        workqueue_add(runner->queue, &entry->key, delay_ms);
}

static void on_change(struct set_index *index, bool urgent, void *data)
{
    struct entry *entry = index->data;

    if (!entry) {
        index->data = entry = xcalloc(1, sizeof *entry);
        entry->index = index;
        entry->status_ms = -MINOR_STATUS_MS;
    }
    plan_within(data, entry,
                urgent
                    ? MAX(entry->planned_ms + runner_gap_ms(entry->cost_ns) - clock_steady_ms(), 1)
                    : runner_pace_ms(entry->cost_ns));
}

/* If the list of lost pods is full, leave the rest to the set's next reconcile, which replaces many
 * pods more cheaply. */
static void on_pod_lost(struct set_index *index, int32_t id, void *data)
{
    struct runner *runner = data;

    if (!runner->queue || runner->lost_count == COUNT_OF(runner->lost))
        return;
    runner->lost[runner->lost_count++] = (struct lost_pod){index, id};
    workqueue_add(runner->queue, &runner->replace, 0);
}

static void wake_next_waiting_set(struct runner *runner)
{
    struct share *share = shares_due(&runner->shares);

    if (share)
        plan_within(runner, CONTAINER_OF(share, struct entry, share), 0);
}

static void on_finished(void *data, const struct finished_write *write)
{
    struct runner *runner = data;
    struct entry *entry = write->index->data;

    entry->stats.moves += write->moves && write->end == WRITE_APPLIED;
    EACH (measure, write->measures)
        set_stats_count(&entry->stats, measure);
    if ((write->end == WRITE_REFUSED && !write->by_budget) || write->end == WRITE_UNKNOWN) {
        runner->stats->writes_failed++;
        entry->failed = true;
    }
    if (write->urgency == URGENT)
        return;
    share_count(&runner->shares, &entry->share, -1);
    wake_next_waiting_set(runner);
}

/* Whether a status may go now. If not, the set is planned again when it may. */
static bool admit_status(struct runner *runner, struct entry *entry, const struct action *action)
{
    int64_t now_ms = clock_steady_ms(), wait_ms = entry->status_ms + MINOR_STATUS_MS - now_ms;

    if (action->minor && wait_ms > 0) {
        plan_within(runner, entry, wait_ms);
        return false;
    }
    entry->status_ms = now_ms;
    return true;
}

static void apply_plan(struct runner *runner, struct entry *entry, const struct plan *plan)
{
    EACH (item, plan->actions) {
        const struct action *action = *item;

        if (action->verb == DO_SET_STATUS && !admit_status(runner, entry, action))
            continue;
        if (action->urgency != URGENT)
            share_count(&runner->shares, &entry->share, 1);
        applier_send(runner->applier, entry->index, plan, action);
    }
    if (plan->actions.count)
        workqueue_add(runner->queue, &runner->sweep, SWEEP_MS);
}

static uint32_t size_of_set(const struct set *set)
{
    return set ? MAX(set_desired(set), set->status.counts.replicas) : 0;
}

/* Reads the wall clock. If that has jumped, no plan's wake time holds, not even NEVER, so every set
 * is planned again. */
static int64_t read_clock(struct runner *runner)
{
    int64_t now_ms = clock_wall_ms(), steady_ms = clock_steady_ms();
    int64_t jump_ms = now_ms - steady_ms - runner->clock_offset_ms;

    runner->clock_offset_ms = now_ms - steady_ms;
    if (llabs(jump_ms) < CLOCK_JUMP_MS)
        return now_ms;
    log_warn("the clock has jumped; planning every set again", "seconds",
             LOG_INT(jump_ms / SECOND_MS));
    runner->overdue_from_ms = steady_ms + OVERDUE_MS;
    for (struct set_index *index = runner->cache->indexes; index; index = index->hh.next)
        if (index->data)
            plan_within(runner, index->data, 0);
    return now_ms;
}

static struct snapshot take_snapshot(struct runner *runner, struct set_index *index,
                                     uint32_t allowance)
{
    cache_sort_nodes(runner->cache);
    return (struct snapshot){
        .cache = runner->cache,
        .index = index,
        .now_ms = read_clock(runner),
        .allowance = allowance,
        .host_ports = runner->host_ports,
    };
}

static void replace_lost(struct runner *runner)
{
    for (size_t i = 0; i < runner->lost_count && observer_is_current(runner->observer); i++) {
        CLEANUP(plan_done) struct plan plan = {0};
        struct snapshot snapshot = take_snapshot(runner, runner->lost[i].index, 0);

        replace_lost_pod(&snapshot, runner->lost[i].id, &plan);
        apply_plan(runner, runner->lost[i].index->data, &plan);
        if (!plan.actions.count)
            continue;
        log_debug("replacing a lost pod ahead of its set's plan", "set", runner->lost[i].index->key,
                  "id", LOG_INT(runner->lost[i].id));
        kube_client_yield(runner->applier->client, YIELD_MS);
    }
    runner->lost_count = 0;
}

static void reconcile_entry(struct runner *runner, struct entry *entry)
{
    CLEANUP(plan_done) struct plan plan = {.arena = arena_in_store(&runner->plans)};
    int64_t began_ns = clock_ns(CLOCK_MONOTONIC), cpu_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    uint32_t outstanding = entry->share.outstanding;
    struct snapshot snapshot = take_snapshot(
        runner, entry->index,
        share_allowance(&runner->shares, &entry->share, size_of_set(entry->index->set)));

    reconcile(&snapshot, &plan);
    entry->cost_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID) - cpu_ns;
    entry->planned_ms = clock_steady_ms();
    runner->stats->reconciles_failed += entry->failed;
    entry->changed = entry->failed = false;
    entry->wake_ms = plan.wake_ms;
    if (plan.wake_ms <= snapshot.now_ms) /* a wake time in the past would spin */
        entry->wake_ms = snapshot.now_ms + runner_pace_ms(entry->cost_ns);
    entry->index->waits_on_others = plan.waits_on_others;
    entry->index->steady = plan.steady;
    if (entry->index->set)
        set_stats_keep(&entry->stats, entry->index, &plan);
    else
        set_stats_done(&entry->stats);
    apply_plan(runner, entry, &plan);
    if (!share_line_up(&runner->shares, &entry->share, plan.truncated, snapshot.allowance,
                       entry->share.outstanding - outstanding))
        plan_within(runner, entry, SECOND_MS);
    histogram_add(&runner->stats->reconciles, (double)(clock_ns(CLOCK_MONOTONIC) - began_ns) / 1e9);
}

/* Call this only after the plan is freed: the plan borrows probe results, which the callback may
 * change. */
static void tell_reconciled(struct runner *runner, struct entry *entry)
{
    if (!runner->on_reconciled)
        return;

    int64_t cpu_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);

    runner->on_reconciled(runner->data, entry->index);
    entry->cost_ns += clock_ns(CLOCK_THREAD_CPUTIME_ID) - cpu_ns;
}

static void sleep_until_due(struct runner *runner, struct entry *entry)
{
    if (entry->wake_ms != NEVER)
        workqueue_add(runner->queue, &entry->key,
                      MIN(MAX(entry->wake_ms - read_clock(runner), 1), LONGEST_SLEEP_MS));
}

static void entry_free(struct entry *entry)
{
    if (entry)
        set_stats_done(&entry->stats);
    free(entry);
}

static void drop(struct runner *runner, struct entry *entry)
{
    workqueue_remove(runner->queue, &entry->key);
    share_leave_line(&runner->shares, &entry->share);
    cache_drop_index(runner->cache, entry->index);
    entry_free(entry);
}

/* The observer does not report a watch that recovers, so a paused runner polls for that. */
static void pause_until_current(struct runner *runner)
{
    runner->paused = true;
    workqueue_add(runner->queue, &runner->resume, RESUME_POLL_MS);
}

static void run_entry(struct runner *runner, struct entry *entry, double waited_seconds)
{
    if (!entry->changed && clock_wall_ms() < entry->wake_ms) {
        sleep_until_due(runner, entry);
        return;
    }
    if (!observer_is_current(runner->observer)) {
        entry->changed = true;
        pause_until_current(runner);
        return;
    }
    histogram_add(&runner->stats->queue_waits, waited_seconds);
    reconcile_entry(runner, entry);
    tell_reconciled(runner, entry);
    if (set_index_is_empty(entry->index))
        drop(runner, entry);
    else
        sleep_until_due(runner, entry);
    wake_next_waiting_set(runner);
}

void runner_resume(struct runner *runner)
{
    if (!runner->queue || !runner->paused)
        return;
    if (!observer_is_current(runner->observer)) {
        pause_until_current(runner);
        return;
    }
    runner->paused = false;
    for (struct set_index *index = runner->cache->indexes; index; index = index->hh.next) {
        struct entry *entry = index->data;

        if (entry && entry->changed)
            workqueue_add(runner->queue, &entry->key, 0);
    }
}

static void sweep(struct runner *runner)
{
    int64_t now_ms = read_clock(runner);
    unsigned overdue = writes_overdue(runner->cache, now_ms, now_ms - OVERDUE_MS);

    /* The largest plans come early in an opening, and the most objects late. */
    arena_store_shrink(&runner->plans);
    /* A jump must not cut short the wait for a write that may yet be applied. */
    if (clock_steady_ms() >= runner->overdue_from_ms)
        observer_relist(runner->observer, overdue);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (runner->cache->writes[kind])
            workqueue_add(runner->queue, &runner->sweep, SWEEP_MS);
}

static void poll_clock(struct runner *runner)
{
    read_clock(runner);
    workqueue_add(runner->queue, &runner->clock, CLOCK_POLL_MS);
}

static void run(void *data, struct work_key *key, double waited_seconds)
{
    struct runner *runner = data;

    /* Replace lost pods first: a reconcile may drop an index that runner->lost points to. */
    replace_lost(runner);
    if (key == &runner->sweep)
        sweep(runner);
    else if (key == &runner->clock)
        poll_clock(runner);
    else if (key == &runner->resume)
        runner_resume(runner);
    else if (key != &runner->replace)
        run_entry(runner, CONTAINER_OF(key, struct entry, key), waited_seconds);
}

void runner_start(struct runner *runner, uv_loop_t *loop)
{
    runner->queue = workqueue_new(loop, run, runner);
    runner->plans = arena_store_make(PLAN_BYTES);
    runner->cache->on_change = on_change;
    runner->cache->on_pod_lost = on_pod_lost;
    runner->cache->data = runner;
    runner->applier->on_finished = on_finished;
    runner->applier->data = runner;
    runner->clock_offset_ms = clock_wall_ms() - clock_steady_ms();
    poll_clock(runner);
}

void runner_stop(struct runner *runner)
{
    workqueue_close(runner->queue);
    runner->queue = NULL;
}

void runner_done(struct runner *runner)
{
    runner->cache->on_change = NULL;
    runner->cache->on_pod_lost = NULL;
    arena_store_done(&runner->plans);
    for (struct set_index *index = runner->cache->indexes; index; index = index->hh.next) {
        entry_free(index->data);
        index->data = NULL;
    }
}

const struct set_stats *runner_set_stats(const struct set_index *index)
{
    const struct entry *entry = index->data;

    return index->set && entry && entry->stats.planned ? &entry->stats : NULL;
}

size_t runner_depth(const struct runner *runner)
{
    return runner->queue ? workqueue_depth(runner->queue) : 0;
}
