/* Runs one probe once. */
#pragma once

#include "controller/shell/probe/rules.h"
#include "pkg/kube/exec.h"

struct probe_run;

/* Set `client`, and leave the rest zero: they are made when first needed. */
struct probe_tools {
    struct kube_client *client;
    struct http_client *http;
    struct websocket_client *sockets;
};

/* Cancel every run first. */
void probe_tools_close(struct probe_tools *tools);

struct probe_target {
    const char *namespace, *pod, *ip;
};

/* NULL, or why the probe cannot be aimed there. Only an address that a pod can have will do. */
const char *probe_objection(const struct probe *probe, const struct probe_target *target);

/* Nothing in the path can lead to another host. */
NONNULL_RESULT const char *probe_url(struct arena *arena, const struct probe *probe,
                                     const char *ip);

/* There must be no objection. It copies what it needs. `on_done` fires exactly once unless the run
 * is cancelled, never from inside this call, and borrows the outcome. */
NONNULL_RESULT struct probe_run *
probe_run_start(struct probe_tools *tools, const struct probe *probe,
                const struct probe_target *target,
                void (*on_done)(void *data, const struct probe_outcome *outcome), void *data);

/* Accepts NULL. */
void probe_run_cancel(struct probe_run *run);
