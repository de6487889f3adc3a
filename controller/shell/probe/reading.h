/* What a probe with `counters` has read from one container. */
#pragma once

#include "controller/core/cache/index.h"
#include "controller/shell/probe/rules.h"

/* Owns what a probe_result's `counters` and `fault` point to. All zeroes is none. */
struct probe_reading {
    struct arena arena;
    const char *text; /* the cleaned output of the run that first gave this reading */
};

/* Takes a run that passed, and began at `began_ms` by the wall clock, into `result`. Returns
 * whether the set's plan may change by it. One fault counts as the same as another, so that a
 * result that quotes a timestamp does not rewrite the set's status at every run. */
bool probe_reading_take(struct probe_reading *reading, struct probe_result *result,
                        const struct probe *probe, const struct probe_outcome *outcome,
                        int64_t began_ms);

void probe_reading_done(struct probe_reading *reading);
