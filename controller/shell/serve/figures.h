/* What the metrics are written from. */
#pragma once

#include "controller/shell/probe/prober.h"
#include "controller/shell/runner/stats.h"
#include "controller/shell/serve/admit.h"

struct set_figures {
    const char *namespace, *name;
    uint32_t desired;
    const struct set_stats *stats;
    struct probes_stats probes;
};

struct figures {
    const struct stats *stats;
    bool leading;
    bool current; /* it leads, and its view of the cluster is not known to be stale */
    size_t queue_depth;
    const uint64_t *admissions; /* by verdict; NULL without a webhook */
    struct {
        LIST(struct set_figures);
    } sets;
};
