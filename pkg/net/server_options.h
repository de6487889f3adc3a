/* What an HTTP server is given: its routes, their handlers and its limits. */
#pragma once

#include "pkg/base/buffer.h"

/* Borrowed for the callback. An absent header is NULL. */
struct http_incoming {
    const char *method;
    const char *path; /* decoded, without the query */
    const char *host;
    const char *origin;
    const char *content_type;
    const char *body; /* NUL-terminated, never NULL */
    size_t body_length;
};

/* Filled in by a handler. The strings must outlive the handler's return; constants do. */
struct http_reply {
    int status;                 /* preset to 200 */
    const char *content_type;   /* preset to plain text */
    const char *const *headers; /* "Name: value", ending with NULL */
    struct buffer body;
};

/* Give either `handle` or `accept`. Another path gets 404, another method 405. */
struct http_route {
    const char *method; /* default GET, which answers HEAD too */
    const char *path;   /* matched exactly */
    void (*handle)(void *data, const struct http_incoming *request, struct http_reply *reply);
    /* Makes this a WebSocket route, fed by http_server_publish. False refuses the client with 403.
     * What clients send is dropped. */
    bool (*accept)(void *data, const struct http_incoming *request);
};

struct http_server_options {
    const char *address; /* "host:port", "[v6]:port" or ":port"; port 0 picks a free one */
    const struct http_route *routes; /* borrowed until the server is closed */
    size_t route_count;
    /* Serves TLS with tls.crt and tls.key from here. A new connection gets the pair that is there
     * at that moment, or the last good one if that cannot be used. */
    const char *cert_dir;
    size_t max_body;     /* default 64 KiB; more gets 413 before the body is read */
    int max_connections; /* default 64; one more closes the oldest that is not a WebSocket */
    int timeout_seconds; /* from connecting to the end of the answer; default 10 */
    void *data;          /* for the routes' callbacks */
};
