/* An HTTP/1.1 client on a libuv loop. Connections are kept and reused; redirects are never
 * followed. http_client_new makes the program ignore SIGPIPE. */
#pragma once

#include <uv.h>

#include "pkg/net/http_message.h"

struct http_client;
struct http_call;

NONNULL_RESULT struct http_client *http_client_new(uv_loop_t *loop);

/* Once it has read all that had come, the client leaves its sockets alone for this long, while the
 * loop runs on. Under load it then wakes once for many answers, which is far cheaper. */
void http_client_rest(struct http_client *client, int64_t rest_ms);

/* Accepts NULL. Unfinished calls get -ECANCELED, and the memory goes, as the loop runs on. */
void http_client_close(struct http_client *client);

/* The handle holds until on_done begins. Only GET and HEAD are ever sent twice, when a kept
 * connection turns out to be closed. */
NONNULL_RESULT struct http_call *http_start(struct http_client *client,
                                            const struct http_request *request);

/* Accepts NULL. No callback fires afterwards. */
void http_cancel(struct http_call *call);
