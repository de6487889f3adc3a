#include "controller/shell/probe/prober.h"

#include <stdlib.h>
#include <utlist.h>

#include "controller/shell/probe/reading.h"
#include "pkg/base/log.h"
#include "pkg/kube/clock.h"

/* How long after its start a container may take to show up in the cache. */
#define REPORT_LAG_MS MINUTE_MS

/* Together they stay within 1,024 descriptors: an exec takes five, and the others one. */
static const struct probe_pool empty_pools[POOL_COUNT] = {
    [POOL_NETWORK] = {.limit = 256, .limit_per_lane = 64},
    [POOL_NETWORK_HUNG] = {.limit = 128, .limit_per_lane = 32},
    [POOL_EXEC] = {.limit = 48, .limit_per_lane = 16},
    [POOL_EXEC_HUNG] = {.limit = 16, .limit_per_lane = 4},
};

/* One quality's probe of one container, until that restarts. It is always in the queue or in a
 * pool. */
struct probe_task {
    struct series *series;
    char *pod_uid;
    uint64_t incarnation; /* see incarnation_of */
    struct work_key key;
    struct probe_ticket ticket;
    struct probe_run *run;
    int64_t due_ms;
    int64_t began_ms, launched_ms; /* its last run, by the wall clock and by the queue's */
    struct probe_reading reading;
    struct probe_streak streak;
    struct probe_result result; /* in the index's list once it has an output */
    uint32_t abandoned;         /* commands in a row */
    bool hung, wanted;
    UT_hash_handle hh;
};

/* One quality of one set. */
struct series {
    struct probed_set *set;
    char *name;
    uint64_t digest;
    bool counters;
    struct probe timing; /* a copy of the probe's numbers, since the set may change */
    struct probe_troubles troubles;
    struct probe_stats stats; /* without a name */
    struct probe_task *tasks; /* by id */
    int64_t synced_ms;        /* when its pods were last looked at; zero at first */
    struct series *next;
};

struct probed_set {
    struct prober *prober;
    struct set_index *index;
    struct probe_lane lanes[POOL_COUNT];
    struct series *series;
    UT_hash_handle hh;
};

/* The queue's clock. */
static int64_t now_ms(const struct prober *prober)
{
    return (int64_t)uv_now(kube_client_loop(prober->client));
}

/* NULL if the set no longer has the series' quality, or has changed its probe or `counters`. */
static const struct probe *probe_of(const struct series *series)
{
    const struct set *set = series->set->index->set;

    if (!set || set->meta.deleted_ms)
        return NULL;
    EACH (quality, set->spec.qualities)
        if (text_equal(quality->name, series->name) && quality->counters == series->counters)
            return probe_digest(&quality->probe) == series->digest ? &quality->probe : NULL;
    return NULL;
}

/* NULL if the pod, of an older revision, lacks it. */
static const struct pod_container *container_of(const struct pod *pod, const struct probe *probe)
{
    EACH (container, pod->server->containers)
        if (text_equal(container->name, probe->container))
            return container;
    return NULL;
}

/* A hash of the pod's uid and its container's id. Zero unless the pod is one of the set's servers,
 * and the container has been started. */
static uint64_t incarnation_of(const struct pod *pod, const struct set *set,
                               const struct probe *probe)
{
    if (!pod || !pod->server || pod->phase != PHASE_RUNNING || pod->meta.deleted_ms ||
        !text_equal(pod->meta.owner, set->meta.uid))
        return 0;

    const struct pod_container *container = container_of(pod, probe);

    if (container && !container->id)
        return 0;
    return hash_text(hash_text(HASH_START, pod->meta.uid), container ? container->id : NULL) | 1;
}

static void report(const struct probe_task *task, enum probe_trouble trouble, const char *cause)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct series *series = task->series;
    struct prober *prober = series->set->prober;
    const struct set_index *index = series->set->index;
    enum probe_report due = probe_troubles_note(&series->troubles, trouble, now_ms(prober));

    if (due == REPORT_NOTHING || !index->set)
        return;

    const char *cure = trouble == TROUBLE_DENIED
                           ? " Let the operator get and create pods/exec: kubectl apply -k "
                             "deploy/exec, or exec.enabled=true in the chart."
                           : "";
    struct event event = {
        .warning = true,
        .reason = trouble == TROUBLE_LATE ? "ProbeLate" : "ProbeNotRun",
        .message =
            arena_format(&arena, "The probe %s %s on %s-%d, so its last result stands: %s.%s",
                         series->name, trouble == TROUBLE_LATE ? "is overdue" : "could not be run",
                         index->name, task->result.id, text_printable(&arena, cause, 600), cure),
    };

    if (due == REPORT_NEWS)
        log_warn("a probe is not running as asked", "set", index->key, "cause", event.message);
    recorder_send(prober->recorder, index->namespace, &index->set->meta, &event);
}

/* Returns whether the result has changed. */
static bool settle(struct probe_task *task, bool state, const char *output)
{
    struct probed_set *set = task->series->set;
    struct probe_result *result = &task->result;

    if (result->state == state && text_equal(result->output, output))
        return false;
    if (!result->output)
        DL_APPEND(set->index->results, result);
    result->is_fresh = result->output != NULL;
    free((char *)result->output);
    result->output = xstrdup(output);
    result->state = state;
    return true;
}

static void take_outcome(struct probe_task *task, const struct probe_outcome *outcome)
{
    struct series *series = task->series;
    const char *output = outcome->text;
    bool news = false;

    if (series->counters && outcome->passed) {
        news = probe_reading_take(&task->reading, &task->result, &series->timing, outcome,
                                  task->began_ms);
        /* The same numbers in another order or spacing are the same result. */
        output = task->reading.text;
    }
    if (probe_streak_add(&task->streak, &series->timing, outcome->passed))
        news |= settle(task, outcome->passed, output);
    if (news && task->result.output)
        cache_notify(series->set->prober->cache, series->set->index, false);
}

static void leave_pool(struct probe_task *task)
{
    struct prober *prober = task->series->set->prober;

    if (task->ticket.running && task->ticket.lane->pool->line)
        workqueue_add(prober->queue, &prober->refill, 0);
    probe_pool_leave(&task->ticket);
}

static void await_next_run(struct probe_task *task)
{
    const struct probe *timing = &task->series->timing;
    struct prober *prober = task->series->set->prober;

    leave_pool(task);
    task->due_ms = probe_next_due_ms(timing, task->due_ms,
                                     now_ms(prober) + probe_rest_ms(timing, task->abandoned));
    workqueue_add(prober->queue, &task->key, task->due_ms - now_ms(prober));
}

static void count_run(const struct probe_task *task, const struct probe_outcome *outcome)
{
    struct probe_stats *stats = &task->series->stats;

    if (outcome->trouble)
        stats->runs[PROBE_NOT_RUN]++;
    else if (!outcome->passed)
        stats->runs[PROBE_FAILED]++;
    else
        stats->runs[task->result.fault ? PROBE_BAD_RESULT : PROBE_PASSED]++;
    stats->seconds += (double)(now_ms(task->series->set->prober) - task->launched_ms) / SECOND_MS;
    stats->late_seconds += (double)MAX(task->launched_ms - task->due_ms, 0) / SECOND_MS;
}

static void on_outcome(void *data, const struct probe_outcome *outcome)
{
    struct probe_task *task = data;

    task->run = NULL;
    task->hung = outcome->timed_out;
    task->abandoned = outcome->abandoned ? task->abandoned + 1 : 0;
    report(task, outcome->trouble, outcome->text);
    if (!outcome->trouble)
        take_outcome(task, outcome);
    count_run(task, outcome);
    await_next_run(task);
}

/* NULL, or why a failure would not be the game's. */
static const char *why_stopped(const struct cache *cache, const struct pod *pod,
                               const struct probe *probe)
{
    const struct pod_container *container = container_of(pod, probe);
    const struct node *node = pod->node ? cache_get(cache, KIND_NODE, NULL, pod->node) : NULL;

    if (node && node->ready == TRUTH_UNKNOWN)
        return "its node is unreachable";
    return container && !container->running ? "its container is not running" : NULL;
}

/* Looks at the cache afresh: it may have changed since prober_sync last ran. */
static struct probe_run *launch(struct probe_task *task)
{
    struct series *series = task->series;
    struct prober *prober = series->set->prober;
    const struct set_index *index = series->set->index;
    const struct probe *probe = probe_of(series);
    bool paused = now_ms(prober) < series->troubles.paused_until_ms;

    series->stats.runs[PROBE_NOT_RUN] += paused;
    if (!probe || paused || (prober->is_current && !prober->is_current(prober->data)))
        return NULL;

    CLEANUP(arena_done) struct arena arena = {0};
    const char *name = name_of_server(&arena, index->name, task->result.id);
    const struct pod *pod = cache_get(prober->cache, KIND_POD, index->namespace, name);

    if (incarnation_of(pod, index->set, probe) != task->incarnation)
        return NULL;

    struct probe_target target = {index->namespace, name, pod->server->ip};
    const char *stopped = why_stopped(prober->cache, pod, probe);
    const char *objection = stopped ? stopped : probe_objection(probe, &target);

    if (objection) {
        series->stats.runs[PROBE_NOT_RUN] += !stopped;
        report(task, stopped ? TROUBLE_STOPPED : TROUBLE_OTHER, objection);
        return NULL;
    }
    if (!task->hung && probe_is_late(probe, now_ms(prober) - task->due_ms))
        report(task, TROUBLE_LATE, "more probes are due than can run; raise periodSeconds");
    task->began_ms = clock_wall_ms();
    task->launched_ms = now_ms(prober);
    return probe_run_start(&prober->tools, probe, &target, on_outcome, task);
}

static void fill(struct probe_pool *pool)
{
    for (struct probe_ticket *ticket; (ticket = probe_pool_take(pool));) {
        struct probe_task *task = CONTAINER_OF(ticket, struct probe_task, ticket);

        task->run = launch(task);
        if (!task->run)
            await_next_run(task);
    }
}

static int pool_for(const struct probe_task *task)
{
    if (task->series->timing.type == PROBE_EXEC)
        return task->hung ? POOL_EXEC_HUNG : POOL_EXEC;
    return task->hung ? POOL_NETWORK_HUNG : POOL_NETWORK;
}

static void on_due(void *data, struct work_key *key, double waited_seconds)
{
    struct prober *prober = data;

    (void)waited_seconds;
    if (key != &prober->refill) {
        struct probe_task *task = CONTAINER_OF(key, struct probe_task, key);

        probe_pool_join(&task->series->set->lanes[pool_for(task)], &task->ticket);
    }
    for (int pool = 0; pool < POOL_COUNT; pool++)
        fill(&prober->pools[pool]);
}

/* A container that was not there at the last look cannot be much older than that. If it seems so,
 * the wall clock is ahead, and must not cancel the initial delay. */
static int64_t age_of(const struct series *series, const struct pod_container *container)
{
    int64_t age_ms =
        container && container->started_ms ? clock_wall_ms() - container->started_ms : 0;
    int64_t unseen_ms = now_ms(series->set->prober) - series->synced_ms;

    return series->synced_ms && age_ms > unseen_ms + REPORT_LAG_MS ? 0 : age_ms;
}

static void task_add(struct series *series, const struct probe *probe, const struct pod *pod,
                     uint64_t incarnation)
{
    struct prober *prober = series->set->prober;
    int64_t age_ms = age_of(series, container_of(pod, probe));
    uint64_t seed = hash_text(hash_text(HASH_START, series->set->index->key), series->name);
    int64_t wait_ms = probe_first_wait_ms(probe, age_ms, seed, pod->meta.id);
    struct probe_task *task = xcalloc(1, sizeof *task);

    task->series = series;
    task->pod_uid = xstrdup(pod->meta.uid);
    task->incarnation = incarnation;
    task->due_ms = now_ms(prober) + wait_ms;
    task->result = (struct probe_result){pod->meta.id, series->name, .pod_uid = task->pod_uid};
    task->wanted = true;
    HASH_ADD(hh, series->tasks, result.id, sizeof task->result.id, task);
    workqueue_add(prober->queue, &task->key, wait_ms);
}

static void task_drop(struct series *series, struct probe_task *task)
{
    probe_run_cancel(task->run);
    leave_pool(task);
    workqueue_remove(series->set->prober->queue, &task->key);
    if (task->result.output)
        DL_DELETE(series->set->index->results, &task->result);
    /* NOLINTNEXTLINE(clang-analyzer-*): it loses track of what is in the table */
    HASH_DEL(series->tasks, task);
    free((char *)task->result.output);
    probe_reading_done(&task->reading);
    free(task->pod_uid);
    free(task);
}

/* Drops the tasks that were not marked since it last ran. */
static void sweep_tasks(struct series *series)
{
    struct probe_task *task, *next;

    HASH_ITER (hh, series->tasks, task, next) {
        if (task->wanted)
            task->wanted = false;
        else
            task_drop(series, task);
    }
}

static void sync_pods(struct series *series, const struct probe *probe)
{
    const struct set_index *index = series->set->index;

    for (const struct object *each = index->members[KIND_POD]; each; each = each->next) {
        const struct pod *pod = (const struct pod *)each;
        uint64_t incarnation = incarnation_of(pod, index->set, probe);
        struct probe_task *task;

        if (!incarnation)
            continue;
        HASH_FIND(hh, series->tasks, &each->id, sizeof each->id, task);
        if (task && task->incarnation == incarnation) {
            task->wanted = true;
            task->result.is_fresh = false;
            continue;
        }
        if (task)
            task_drop(series, task);
        task_add(series, probe, pod, incarnation);
    }
    sweep_tasks(series);
    series->synced_ms = now_ms(series->set->prober);
}

static struct series *series_for(struct probed_set *set, const struct quality *quality)
{
    const struct probe *probe = &quality->probe;
    struct series *series;

    LL_FOREACH(set->series, series)
    if (text_equal(series->name, quality->name))
        return series;
    series = xcalloc(1, sizeof *series);
    *series = (struct series){
        .set = set,
        .name = xstrdup(quality->name),
        .digest = probe_digest(probe),
        .counters = quality->counters,
        .timing = {.type = probe->type,
                   .period_ms = probe->period_ms,
                   .success_threshold = probe->success_threshold,
                   .failure_threshold = probe->failure_threshold},
    };
    LL_PREPEND(set->series, series);
    return series;
}

/* Drops the series of qualities that the set no longer has, or all of them. */
static void drop_series(struct probed_set *set, bool all)
{
    for (struct series **link = &set->series, *series; (series = *link);) {
        if (!all && probe_of(series)) {
            link = &series->next;
            continue;
        }
        *link = series->next;
        sweep_tasks(series);
        free(series->name);
        free(series);
    }
}

static struct probed_set *set_add(struct prober *prober, struct set_index *index)
{
    struct probed_set *set = xcalloc(1, sizeof *set);

    set->prober = prober;
    set->index = index;
    for (int pool = 0; pool < POOL_COUNT; pool++)
        set->lanes[pool].pool = &prober->pools[pool];
    HASH_ADD_PTR(prober->sets, index, set);
    return set;
}

static void set_drop(struct prober *prober, struct probed_set *set)
{
    drop_series(set, true);
    /* NOLINTNEXTLINE(clang-analyzer-*): it loses track of what is in the table */
    HASH_DEL(prober->sets, set);
    free(set);
}

void prober_sync(struct prober *prober, struct set_index *index)
{
    struct probed_set *set;

    HASH_FIND_PTR(prober->sets, &index, set);
    if (!prober->queue || !index->set || index->set->meta.deleted_ms ||
        !index->set->spec.qualities.count) {
        if (set)
            set_drop(prober, set);
        return;
    }
    if (!set)
        set = set_add(prober, index);
    drop_series(set, false);
    EACH (quality, index->set->spec.qualities)
        if (quality->name)
            sync_pods(series_for(set, quality), &quality->probe);
}

struct probes_stats prober_stats(const struct prober *prober, const struct set_index *index,
                                 struct arena *arena)
{
    struct probes_stats all = {0};
    const struct probed_set *set;

    HASH_FIND_PTR(prober->sets, &index, set);
    for (const struct series *series = set ? set->series : NULL; series; series = series->next) {
        struct probe_stats *stats = PUSH(arena, all);

        *stats = series->stats;
        stats->name = series->name;
    }
    return all;
}

void prober_start(struct prober *prober)
{
    prober->queue = workqueue_new(kube_client_loop(prober->client), on_due, prober);
    prober->tools.client = prober->client;
    memcpy(prober->pools, empty_pools, sizeof empty_pools);
}

void prober_close(struct prober *prober)
{
    struct probed_set *set, *next;

    HASH_ITER (hh, prober->sets, set, next)
        set_drop(prober, set);
    workqueue_close(prober->queue);
    prober->queue = NULL;
    probe_tools_close(&prober->tools);
}
