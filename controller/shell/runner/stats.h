/* Plain counters, for metrics. All zeroes is a fresh start. */
#pragma once

#include "controller/core/plan/plan.h"

enum {
    HISTOGRAM_BOUNDS = 12
};

/* The buckets' upper bounds, in seconds. */
extern const double histogram_bounds[HISTOGRAM_BOUNDS];

struct histogram {
    uint64_t buckets[HISTOGRAM_BOUNDS]; /* cumulative: the values up to and including each bound */
    uint64_t count;
    double sum;
};

void histogram_add(struct histogram *histogram, double seconds);

struct request_count {
    const char *method;
    int status; /* zero if no answer came */
    uint64_t count;
};

struct stats {
    struct arena arena;
    struct histogram reconciles; /* how long each took, its requests' rendering included */
    struct histogram queue_waits;
    uint64_t queue_adds;
    uint64_t writes_failed;     /* refused, though not by a budget, or with an unknown outcome */
    uint64_t reconciles_failed; /* those that follow such a write */
    struct histogram request_times;
    struct {
        LIST(struct request_count);
    } requests;
};

void stats_done(struct stats *stats);
void stats_count_request(struct stats *stats, const char *method, int status, double seconds);

/* One set, as of its last plan. */
struct set_stats {
    bool planned;
    struct tally tally;
    struct set_counts counts;
    enum rebalance_phase phase;
    bool conditions[SET_CONDITION_COUNT]; /* which are True */
    uint32_t merges[MERGE_PHASE_COUNT];
    uint64_t moves; /* the stops for a move that this process made */
};

void set_stats_keep(struct set_stats *stats, const struct plan *plan);
