#include "controller/shell/runner/stats.h"

const double histogram_bounds[HISTOGRAM_BOUNDS] = {0.0001, 0.001, 0.005, 0.01, 0.025, 0.05,
                                                   0.1,    0.25,  0.5,   1,    5,     30};

void histogram_add(struct histogram *histogram, double seconds)
{
    histogram->count++;
    histogram->sum += seconds;
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++)
        histogram->buckets[i] += seconds <= histogram_bounds[i];
}

void stats_done(struct stats *stats)
{
    arena_done(&stats->arena);
    *stats = (struct stats){0};
}

void stats_count_request(struct stats *stats, const char *method, int status, double seconds)
{
    histogram_add(&stats->request_times, seconds);
    EACH (entry, stats->requests) {
        if (entry->status == status && text_equal(entry->method, method)) {
            entry->count++;
            return;
        }
    }

    struct request_count first = {arena_strdup(&stats->arena, method), status, 1};

    *PUSH(&stats->arena, stats->requests) = first;
}

void set_stats_keep(struct set_stats *stats, const struct plan *plan)
{
    *stats = (struct set_stats){
        .planned = true,
        .tally = plan->tally,
        .counts = plan->status.counts,
        .phase = plan->status.phase,
        .moves = stats->moves,
    };
    for (int type = 0; type < SET_CONDITION_COUNT; type++)
        stats->conditions[type] = plan->status.conditions[type].status == TRUTH_TRUE;
    EACH (merge, plan->status.merges)
        stats->merges[merge->phase]++;
}
