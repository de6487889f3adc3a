/* What the operator serves: health, metrics and the webhook, each at its own address. */
#pragma once

#include "controller/shell/serve/metrics.h"
#include "controller/shell/serve/webhook.h"

/* Fill in the first members, and leave the rest zero. It borrows all of them. */
struct listeners {
    struct kube_client *client;
    const char *health_address, *metrics_address, *webhook_address; /* NULL or "0" for none */
    const char *webhook_cert_dir;
    const bool *stopping;
    /* All the figures for /metrics but the webhook's. */
    struct figures (*gather_figures)(void *data, struct arena *arena);
    void *data;

    struct http_server *health, *metrics, *admission; /* NULL without an address */
    struct webhook webhook;
    int64_t started_ms;
};

/* On failure it has logged the cause, and listeners_close is still due. */
int listeners_start(struct listeners *listeners);

/* Call it before the client is closed. */
void listeners_close(struct listeners *listeners);
