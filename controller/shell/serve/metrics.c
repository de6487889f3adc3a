#include "controller/shell/serve/metrics.h"

#include <dirent.h>
#include <inttypes.h>
#include <sys/resource.h>
#include <uv.h>

#include "controller/shell/serve/family.h"
#include "controller/shell/serve/set_metrics.h"

#define CONTROLLER "controller=\"gameserverset\""
#define QUEUE "name=\"gameserverset\""

static void single(struct buffer *out, const char *name, const char *labels, double value,
                   const char *help)
{
    struct family family = {.out = out};

    family_begin(&family, name, help);
    family_sample(&family, labels, value);
}

static void write_histogram(struct buffer *out, const char *name, const char *labels,
                            const struct histogram *histogram, const char *help)
{
    const char *comma = *labels ? "," : "";

    family_describe(out, name, "histogram", help);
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
    struct family family = {.out = out};

    family_begin(&family, "controller_runtime_reconcile_total", "Reconciles, by result.");
    family_sample(&family, CONTROLLER ",result=\"success\"",
                  (double)(stats->reconciles.count - stats->reconciles_failed));
    family_sample(&family, CONTROLLER ",result=\"error\"", (double)stats->reconciles_failed);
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
    struct family family = {.out = out};

    family_begin(&family, "rest_client_requests_total", "Requests to the API server.");
    EACH (entry, stats->requests) {
        const char *code = entry->status ? arena_format(&arena, "%d", entry->status) : "<error>";

        family_sample(&family,
                      arena_format(&arena, "code=\"%s\",method=\"%s\"", code, entry->method),
                      (double)entry->count);
    }
    write_histogram(out, "rest_client_request_duration_seconds", "", &stats->request_times,
                    "Time that requests to the API server took.");
    single(out, "gss_writes_failed_total", "", (double)stats->writes_failed,
           "Writes that were refused, or whose outcome is unknown.");
}

static void write_replica(struct buffer *out, const struct figures *figures)
{
    struct family family = {.out = out};

    family_begin(&family, "gss_build_info", "The operator's version.");
    family_sample_by(&family, "version", build_version, 1);
    single(out, "leader_election_master_status", "name=\"gss-operator\"", figures->leading,
           "1 on the replica that acts.");
    single(out, "gss_cache_current", "", figures->current,
           "1 while this replica acts and all its watches work.");
    if (!figures->admissions)
        return;
    family_begin(&family, "gss_webhook_pods_total", "Pods that the webhook saw, by result.");
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        family_sample_by(&family, "result", verdict_name(verdict),
                         (double)figures->admissions[verdict]);
}

void metrics_write(struct buffer *out, const struct figures *figures)
{
    write_replica(out, figures);
    write_reconciles(out, figures);
    write_requests(out, figures->stats);
    set_metrics_write(out, figures);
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
