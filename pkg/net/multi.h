/* Private to pkg/net: drives a libcurl multi handle from a libuv loop. */
#pragma once

#include <curl/curl.h>
#include <uv.h>

#include "pkg/base/base.h"

struct multi {
    CURLM *handle;
    uv_timer_t timer;
    struct multi_sockets *sockets;
    int64_t rest_ms; /* see http_client_rest */
    bool busy;       /* libcurl is on the stack, so transfers cannot be added or removed */
    void (*on_progress)(struct multi *multi);
};

/* `on_progress` fires each time libcurl has run. */
void multi_init(struct multi *multi, uv_loop_t *loop, void (*on_progress)(struct multi *multi));

/* Remove every transfer first. `on_closed` is given multi->timer. */
void multi_close(struct multi *multi, uv_close_cb on_closed);
