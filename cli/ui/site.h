/* The page's files and its feed, and who may have them. */
#pragma once

#include "pkg/net/server.h"

#define UI_FEED "/feed"

/* Listens on 127.0.0.1; port 0 picks a free one. Fails as http_server_start does. */
int ui_site_start(uv_loop_t *loop, int port, struct http_server **ret, struct buffer *error);

/* Whether a request names this machine and, if it comes from a page, from ours. Any port passes, so
 * that a tunnel works. */
bool ui_site_admits(const char *host, const char *origin);
