/* The running operator: its parts, wired together, from the election to the last close. */
#pragma once

#include "controller/shell/options.h"
#include "controller/shell/probe/prober.h"
#include "controller/shell/runner/runner.h"
#include "controller/shell/serve/listeners.h"
#include "pkg/kube/lease.h"

struct gss_operator {
    const struct options *options;
    struct kube_client *client;
    struct lease *lease; /* NULL without an election */
    struct cache cache;
    struct stats stats;
    struct listeners listeners;

    /* These run only while `leading`. */
    struct observer observer;
    struct applier applier;
    struct runner runner;
    struct prober prober;

    bool leading, stopping;
    bool failed; /* the process should exit non-zero */
    char *lease_error;
    uv_timer_t drain;
    uint64_t drain_until_ms;
};

/* Borrows everything until `loop` has ended, which it does only after operator_stop, the loss of
 * the Lease or a listener's failure to start. Nothing is left to free then. */
void operator_start(struct gss_operator *op, uv_loop_t *loop, const struct options *options,
                    const struct kube_config *config);

/* Plans no more, gives the writes under way a moment, releases the Lease and closes everything.
 * Later calls do nothing. */
void operator_stop(struct gss_operator *op, const char *why);
