/* What server.c, which keeps the connections, shares with server_request.c, which talks on them. */
#pragma once

#include "pkg/net/lws.h"
#include "pkg/net/server_options.h"

struct server_connection {
    struct http_server *server;
    struct lws *wsi;
    uint64_t deadline_ms;
    bool dropped; /* its socket is shut down, and the library has yet to notice */

    struct arena arena;
    struct http_incoming request;
    const struct http_route *route;
    struct buffer body;
    bool body_pending; /* the client has more to send */
    bool body_ended;
    bool answered;
    struct buffer answer; /* what is not yet written */

    bool websocket;
    uint64_t edition; /* of the last message that it was sent */
    struct server_connection *prev, *next;
};

/* The latest message of a route. */
struct server_feed {
    struct buffer frame; /* LWS_PRE bytes of room, then the text */
    uint64_t edition;
};

struct http_server {
    struct http_server_options options;
    struct lws_host *host;
    struct lws_vhost *vhost;
    struct server_tls *tls;
    int fd;
    uv_poll_t listener;
    uv_timer_t sweeper;
    struct server_connection *connections; /* the oldest first */
    struct server_feed *feeds;             /* one for each route */
    bool closing;
};

/* Takes one of the library's callbacks. Non-zero closes the connection. */
int server_request_event(struct server_connection *connection, enum lws_callback_reasons reason,
                         const char *bytes, size_t length);
