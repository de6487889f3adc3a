/* The operator's figures, in Prometheus's text format. The names are public. */
#pragma once

#include "controller/shell/probe/prober.h"
#include "controller/shell/runner/stats.h"
#include "controller/shell/serve/admit.h"

#define METRICS_CONTENT_TYPE "text/plain; version=0.0.4; charset=utf-8"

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

void metrics_write(struct buffer *out, const struct figures *figures);

/* This process's CPU, memory and descriptors. What the system does not tell is left out. */
void metrics_write_process(struct buffer *out, int64_t started_ms);
