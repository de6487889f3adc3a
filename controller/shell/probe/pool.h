/* Bounds the probes that run at once, and shares the room among sets. No I/O and no clock. */
#pragma once

#include "pkg/base/base.h"

/* Embed it in a probe. All zeroes is one that neither waits nor runs. */
struct probe_ticket {
    struct probe_lane *lane;
    bool running;
    struct probe_ticket *prev, *next;
};

/* One set's part of a pool. Set `pool`, and leave the rest zero. */
struct probe_lane {
    struct probe_pool *pool;
    uint32_t running;
    struct probe_ticket *waiting;
    struct probe_lane *prev, *next;
};

/* Set the limits, and leave the rest zero. */
struct probe_pool {
    uint32_t limit, limit_per_lane;
    uint32_t running;
    struct probe_lane *line; /* the lanes where something waits, next to be served first */
};

void probe_pool_join(struct probe_lane *lane, struct probe_ticket *ticket);

/* The next ticket that may run, which then counts as running; or NULL. Lanes take turns, and the
 * last quarter of the room is only for those that run nothing. */
struct probe_ticket *probe_pool_take(struct probe_pool *pool);

/* Ends a wait or a run. Accepts a ticket that has neither. */
void probe_pool_leave(struct probe_ticket *ticket);
