#include "controller/shell/serve/metrics.h"

#include <dirent.h>
#include <inttypes.h>
#include <sys/resource.h>
#include <uv.h>

#define CONTROLLER "controller=\"gameserverset\""
#define QUEUE "name=\"gameserverset\""

/* A name's samples must stand together, so one family is written at a time. */
struct writer {
    struct buffer *out;
    const char *name;
    const struct set_figures *set; /* labels every sample, if given */
};

static void describe(struct buffer *out, const char *name, const char *type, const char *help)
{
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void begin(struct writer *writer, const char *name, const char *help)
{
    writer->name = name;
    describe(writer->out, name, text_ends(name, "_total") ? "counter" : "gauge", help);
}

static void put_label(struct buffer *out, const char *key, const char *value)
{
    buffer_printf(out, "%s=\"", key);
    for (const char *c = value; *c; c++) {
        if (strchr("\\\"\n", *c))
            buffer_puts(out, "\\");
        buffer_add(out, *c == '\n' ? "n" : c, 1);
    }
    buffer_puts(out, "\"");
}

/* `labels` is trusted text, or "". */
static void sample(struct writer *writer, const char *labels, double value)
{
    struct buffer *out = writer->out;

    buffer_puts(out, writer->name);
    if (writer->set) {
        put_label(out, "{namespace", writer->set->namespace);
        put_label(out, ",set", writer->set->name);
        buffer_printf(out, "%s%s}", *labels ? "," : "", labels);
    } else if (*labels) {
        buffer_printf(out, "{%s}", labels);
    }
    buffer_printf(out, " %.15g\n", value);
}

static void sample_by(struct writer *writer, const char *key, const char *label, double value)
{
    CLEANUP(buffer_done) struct buffer labels = {0};

    put_label(&labels, key, label);
    sample(writer, buffer_text(&labels), value);
}

static void single(struct buffer *out, const char *name, const char *labels, double value,
                   const char *help)
{
    struct writer writer = {.out = out};

    begin(&writer, name, help);
    sample(&writer, labels, value);
}

static void write_histogram(struct buffer *out, const char *name, const char *labels,
                            const struct histogram *histogram, const char *help)
{
    const char *comma = *labels ? "," : "";

    describe(out, name, "histogram", help);
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++)
        buffer_printf(out, "%s_bucket{%s%sle=\"%g\"} %" PRIu64 "\n", name, labels, comma,
                      histogram_bounds[i], histogram->buckets[i]);
    buffer_printf(out, "%s_bucket{%s%sle=\"+Inf\"} %" PRIu64 "\n", name, labels, comma,
                  histogram->count);
    buffer_printf(out, "%s_sum{%s} %.15g\n", name, labels, histogram->sum);
    buffer_printf(out, "%s_count{%s} %" PRIu64 "\n", name, labels, histogram->count);
}

static void write_reconciles(struct buffer *out, const struct figures *figures)
{
    const struct stats *stats = figures->stats;
    struct writer writer = {.out = out};

    begin(&writer, "controller_runtime_reconcile_total", "Reconciles, by result.");
    sample(&writer, CONTROLLER ",result=\"success\"",
           (double)(stats->reconciles.count - stats->reconciles_failed));
    sample(&writer, CONTROLLER ",result=\"error\"", (double)stats->reconciles_failed);
    single(out, "controller_runtime_reconcile_errors_total", CONTROLLER,
           (double)stats->reconciles_failed, "Reconciles that follow a failed write.");
    write_histogram(out, "controller_runtime_reconcile_time_seconds", CONTROLLER,
                    &stats->reconciles, "Time to plan a set and queue its writes.");
    single(out, "workqueue_depth", QUEUE, (double)figures->queue_depth,
           "Sets that are due for a reconcile.");
    single(out, "workqueue_adds_total", QUEUE, (double)stats->queue_adds,
           "Times that a change queued a set.");
    write_histogram(out, "workqueue_queue_duration_seconds", QUEUE, &stats->queue_waits,
                    "Time that a due set waited for its reconcile.");
}

static void write_requests(struct buffer *out, const struct stats *stats)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct writer writer = {.out = out};

    begin(&writer, "rest_client_requests_total", "Requests to the API server.");
    EACH (entry, stats->requests) {
        const char *code = entry->status ? arena_format(&arena, "%d", entry->status) : "<error>";

        sample(&writer, arena_format(&arena, "code=\"%s\",method=\"%s\"", code, entry->method),
               (double)entry->count);
    }
    write_histogram(out, "rest_client_request_duration_seconds", "", &stats->request_times,
                    "Time that requests to the API server took.");
    single(out, "gss_writes_failed_total", "", (double)stats->writes_failed,
           "Writes that were refused, or whose outcome is unknown.");
}

static void write_replica(struct buffer *out, const struct figures *figures)
{
    struct writer writer = {.out = out};

    begin(&writer, "gss_build_info", "The operator's version.");
    sample_by(&writer, "version", build_version, 1);
    single(out, "leader_election_master_status", "name=\"gss-operator\"", figures->leading,
           "1 on the replica that acts.");
    single(out, "gss_cache_current", "", figures->current,
           "1 while this replica acts and all its watches work.");
    if (!figures->admissions)
        return;
    begin(&writer, "gss_webhook_pods_total", "Pods that the webhook saw, by result.");
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        sample_by(&writer, "result", verdict_name(verdict), (double)figures->admissions[verdict]);
}

static void write_states(struct writer *writer, const struct set_stats *stats)
{
    for (enum server_state state = 0; state < STATE_COUNT; state++)
        sample_by(writer, "state", server_state_name(state), stats->tally.states[state]);
}

static void write_desired(struct writer *writer, const struct set_stats *stats)
{
    (void)stats;
    sample(writer, "", writer->set->desired);
}

static void write_misplaced(struct writer *writer, const struct set_stats *stats)
{
    sample(writer, "", stats->counts.misplaced);
}

static void write_unreachable(struct writer *writer, const struct set_stats *stats)
{
    sample(writer, "", stats->tally.unreachable);
}

/* Reasons are many, and few apply at once. */
static void write_holds(struct writer *writer, const struct set_stats *stats)
{
    for (enum wait_reason reason = WAIT_NONE + 1; reason < WAIT_REASON_COUNT; reason++)
        if (stats->tally.waits[reason])
            sample_by(writer, "reason", wait_name(reason), stats->tally.waits[reason]);
}

static void write_moves(struct writer *writer, const struct set_stats *stats)
{
    sample(writer, "", (double)stats->moves);
}

static void write_merges(struct writer *writer, const struct set_stats *stats)
{
    for (int phase = 0; phase < MERGE_PHASE_COUNT; phase++)
        sample_by(writer, "phase", merge_phase_name(phase), stats->merges[phase]);
}

static void write_pool(struct writer *writer, const struct set_stats *stats)
{
    sample(writer, "", stats->counts.pool_size);
}

static void write_stalled(struct writer *writer, const struct set_stats *stats)
{
    sample(writer, "", stats->conditions[SET_STALLED]);
}

static void write_next_window(struct writer *writer, const struct set_stats *stats)
{
    if (stats->tally.next_window_ms != NEVER && stats->tally.next_window_ms != 0)
        sample(writer, "", (double)stats->tally.next_window_ms / SECOND_MS);
}

static const struct {
    const char *name;
    void (*write)(struct writer *writer, const struct set_stats *stats);
    const char *help;
} set_families[] = {
    {"gss_servers", write_states, "Servers, by state."},
    {"gss_servers_desired", write_desired, "The set's replicas."},
    {"gss_servers_misplaced", write_misplaced, "Servers that the next rebalance would move."},
    {"gss_servers_unreachable", write_unreachable, "Servers on a node that does not answer."},
    {"gss_holds", write_holds, "Servers that wait, by reason."},
    {"gss_moves_total", write_moves, "Servers that this process stopped for a move."},
    {"gss_merges", write_merges, "Merges, by phase."},
    {"gss_pool_size", write_pool, "Nodes or topology domains in the set's pool."},
    {"gss_stalled", write_stalled, "1 while the set is halted."},
    {"gss_next_window_timestamp_seconds", write_next_window, "When the next window opens."},
};

void metrics_write(struct buffer *out, const struct figures *figures)
{
    write_replica(out, figures);
    write_reconciles(out, figures);
    write_requests(out, figures->stats);
    for (size_t i = 0; i < COUNT_OF(set_families); i++) {
        struct writer writer = {.out = out};

        begin(&writer, set_families[i].name, set_families[i].help);
        EACH (set, figures->sets) {
            writer.set = set;
            set_families[i].write(&writer, set->stats);
        }
    }
}

/* Negative if that cannot be told. */
static int count_descriptors(void)
{
    DIR *directory = opendir("/proc/self/fd");
    int count = -1; /* the directory's own */

    if (!directory)
        return -1;
    for (const struct dirent *entry; (entry = readdir(directory));)
        count += entry->d_name[0] != '.';
    closedir(directory);
    return count;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

void metrics_write_process(struct buffer *out, int64_t started_ms)
{
    int descriptors = count_descriptors();
    struct rusage usage;
    struct rlimit limit;
    size_t resident;

    single(out, "process_start_time_seconds", "", (double)started_ms / SECOND_MS,
           "When the process started.");
    if (getrusage(RUSAGE_SELF, &usage) == 0)
        single(out, "process_cpu_seconds_total", "",
               seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
               "User and system CPU time.");
    if (uv_resident_set_memory(&resident) == 0)
        single(out, "process_resident_memory_bytes", "", (double)resident, "Resident memory.");
    if (descriptors >= 0)
        single(out, "process_open_fds", "", descriptors, "Open descriptors.");
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        single(out, "process_max_fds", "", (double)limit.rlim_cur, "The limit on descriptors.");
}
