#include "controller/shell/serve/listeners.h"

#include <errno.h>

#include "pkg/base/log.h"
#include "pkg/kube/clock.h"

#define MAX_REVIEW ((size_t)1 << 20)
/* A StatefulSet in Parallel mode creates its pods in bursts. */
#define MAX_REVIEWS_AT_ONCE 256

/* Liveness only shows that the loop runs. It ignores the API server, since restarting the operator
 * would not mend that. */
static void on_healthz(void *data, const struct http_incoming *request, struct http_reply *reply)
{
    (void)data, (void)request;
    buffer_puts(&reply->body, "ok\n");
}

/* Readiness does not depend on leading, or the Deployment's rollout would wait for ever on a
 * standby replica. */
static void on_readyz(void *data, const struct http_incoming *request, struct http_reply *reply)
{
    const struct listeners *listeners = data;
    const char *lack = NULL;

    (void)request;
    if (*listeners->stopping)
        lack = "stopping";
    else if (listeners->admission && !listeners->webhook.listed)
        lack = "the webhook has not listed the nodes";
    reply->status = lack ? 503 : 200;
    buffer_printf(&reply->body, "%s\n", text_or(lack, "ok"));
}

static void on_metrics(void *data, const struct http_incoming *request, struct http_reply *reply)
{
    CLEANUP(arena_done) struct arena arena = {0};
    const struct listeners *listeners = data;
    struct figures figures = listeners->gather_figures(listeners->data, &arena);

    (void)request;
    figures.admissions = listeners->admission ? listeners->webhook.verdicts : NULL;
    reply->content_type = METRICS_CONTENT_TYPE;
    metrics_write(&reply->body, &figures);
    metrics_write_process(&reply->body, listeners->started_ms);
}

static void on_mutate(void *data, const struct http_incoming *request, struct http_reply *reply)
{
    webhook_answer(&((struct listeners *)data)->webhook, request, reply);
}

/* "0" turns a listener off, as in controller-runtime. */
static bool is_wanted(const char *address)
{
    return address && !text_equal(address, "0");
}

static int serve(struct listeners *listeners, const char *what, struct http_server_options options,
                 struct http_server **ret)
{
    CLEANUP(buffer_done) struct buffer error = {0};

    if (!is_wanted(options.address))
        return 0;
    options.data = listeners;

    int r = http_server_start(kube_client_loop(listeners->client), &options, ret, &error);

    if (r < 0)
        log_error("cannot serve", "what", what, "cause", buffer_text(&error));
    else
        log_info("serving", "what", what, "port", LOG_INT(http_server_port(*ret)));
    return r;
}

static int serve_health(struct listeners *listeners)
{
    static const struct http_route routes[] = {
        {.path = "/healthz", .handle = on_healthz},
        {.path = "/readyz", .handle = on_readyz},
    };
    struct http_server_options options = {
        .address = listeners->health_address,
        .routes = routes,
        .route_count = COUNT_OF(routes),
    };

    return serve(listeners, "health", options, &listeners->health);
}

static int serve_metrics(struct listeners *listeners)
{
    static const struct http_route route = {.path = "/metrics", .handle = on_metrics};
    struct http_server_options options = {
        .address = listeners->metrics_address,
        .routes = &route,
        .route_count = 1,
        .max_connections = 16, /* each may hold a whole answer */
    };

    return serve(listeners, "metrics", options, &listeners->metrics);
}

static int serve_webhook(struct listeners *listeners)
{
    static const struct http_route route = {
        .method = "POST", .path = "/mutate", .handle = on_mutate};
    struct http_server_options options = {
        .address = listeners->webhook_address,
        .routes = &route,
        .route_count = 1,
        .cert_dir = listeners->webhook_cert_dir,
        .max_body = MAX_REVIEW,
        .max_connections = MAX_REVIEWS_AT_ONCE,
    };

    if (is_wanted(options.address) && !options.cert_dir) {
        log_error("cannot serve", "what", "webhook", "cause",
                  "--webhook-bind-address needs --webhook-cert-dir");
        return -EINVAL;
    }

    int r = serve(listeners, "webhook", options, &listeners->admission);

    if (listeners->admission)
        webhook_start(&listeners->webhook, listeners->client);
    return r;
}

int listeners_start(struct listeners *listeners)
{
    int r = serve_health(listeners);

    listeners->started_ms = clock_wall_ms();
    if (r == 0)
        r = serve_metrics(listeners);
    return r == 0 ? serve_webhook(listeners) : r;
}

void listeners_close(struct listeners *listeners)
{
    http_server_close(listeners->health);
    http_server_close(listeners->metrics);
    http_server_close(listeners->admission);
    webhook_done(&listeners->webhook);
    *listeners = (struct listeners){0};
}
