/* Runs each set's serviceQualities against its pods, and keeps the indexes' `results`. */
#pragma once

#include "controller/core/cache/cache.h"
#include "controller/shell/probe/pool.h"
#include "controller/shell/probe/run.h"
#include "controller/shell/write/events.h"
#include "pkg/kube/workqueue.h"

/* A probe whose last run timed out uses a pool apart, so that it keeps no healthy one waiting. */
enum {
    POOL_NETWORK,
    POOL_NETWORK_HUNG,
    POOL_EXEC,
    POOL_EXEC_HUNG,
    POOL_COUNT
};

enum probe_end {
    PROBE_PASSED,
    PROBE_FAILED,
    PROBE_NOT_RUN,    /* though its container runs and can be reached */
    PROBE_BAD_RESULT, /* it passed, and its counters could not be read */
    PROBE_END_COUNT
};

/* The runs of one quality of one set, since its probe last changed. */
struct probe_stats {
    const char *name;
    uint64_t runs[PROBE_END_COUNT];
    double seconds, late_seconds; /* that they took, and by which they began after they were due */
};

struct probes_stats {
    LIST(struct probe_stats);
};

/* Fill in the first members, and leave the rest zero. It borrows all of them. */
struct prober {
    struct kube_client *client;
    struct cache *cache;
    struct recorder *recorder;
    /* Optional. Nothing is probed while it is false: a pod's address may have gone to another. */
    bool (*is_current)(void *data);
    void *data;

    struct workqueue *queue; /* NULL once closed */
    struct work_key refill;  /* starts what waits for room */
    struct probe_tools tools;
    struct probe_pool pools[POOL_COUNT];
    struct probed_set *sets;
};

void prober_start(struct prober *prober);

/* Brings an index's probes in line with its set and pods. Call it after each reconcile, and before
 * the index is dropped. It costs next to nothing for a set without qualities. */
void prober_sync(struct prober *prober, struct set_index *index);

/* The names are good until the next prober_sync. */
struct probes_stats prober_stats(const struct prober *prober, const struct set_index *index,
                                 struct arena *arena);

/* Ends every probe and releases the results. Call it before closing the client. */
void prober_close(struct prober *prober);
