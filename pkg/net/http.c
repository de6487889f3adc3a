#include "pkg/net/http.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <utlist.h>

#include "pkg/net/multi.h"
#include "pkg/net/transfer.h"

struct http_call {
    struct transfer transfer;
    struct http_client *client;
    struct http_call **list, *prev, *next;
    bool added, one_shot;
    void (*on_done)(void *data, const struct http_response *response);
};

struct http_client {
    struct multi multi;
    uv_idle_t idle;
    struct http_call *running;
    struct http_call
        *deferred; /* to be started or ended once libcurl and the caller have returned */
    CURL *spare[32];
    size_t spare_count;
    uint64_t timed_out_at_ms;
    bool closing;
};

static void move_to(struct http_call *call, struct http_call **list)
{
    if (call->list)
        DL_DELETE(*call->list, call);
    call->list = list;
    if (list)
        DL_APPEND(*list, call);
}

static CURL *take_easy(struct http_client *client)
{
    CURL *easy = client->spare_count ? client->spare[--client->spare_count] : curl_easy_init();

    if (!easy)
        abort();
    return easy;
}

/* A handle that failed is not kept: a reset leaves its last errno in place. */
static void return_easy(struct http_client *client, CURL *easy, bool failed)
{
    if (failed || client->spare_count == COUNT_OF(client->spare)) {
        curl_easy_cleanup(easy);
        return;
    }
    curl_easy_reset(easy);
    client->spare[client->spare_count++] = easy;
}

static void finish(struct http_call *call, CURLcode code)
{
    struct http_client *client = call->client;
    struct http_response response = transfer_response(&call->transfer, code);

    move_to(call, NULL);
    if (call->added)
        curl_multi_remove_handle(client->multi.handle, call->transfer.easy);
    return_easy(client, call->transfer.easy, response.error != 0);
    if (response.error == -ETIMEDOUT && !call->one_shot)
        client->timed_out_at_ms = uv_now(client->idle.loop);
    if (call->on_done)
        call->on_done(call->transfer.data, &response);
    transfer_done(&call->transfer);
    free(call);
}

/* What silenced one connection has probably silenced those kept beside it, and each would cost
 * another timeout. So none from before the last timeout is used. */
static void shun_old_connections(struct http_client *client, CURL *easy)
{
    uint64_t since_ms = uv_now(client->idle.loop) - client->timed_out_at_ms;

    if (client->timed_out_at_ms)
        curl_easy_setopt(easy, CURLOPT_MAXLIFETIME_CONN, (long)MAX(since_ms / SECOND_MS, 1));
}

static bool launch(struct http_call *call)
{
    struct http_client *client = call->client;

    if (client->closing)
        transfer_fail(&call->transfer, -ECANCELED, "the client was closed");
    if (call->transfer.error)
        return false;
    shun_old_connections(client, call->transfer.easy);
    if (curl_multi_add_handle(client->multi.handle, call->transfer.easy) != CURLM_OK) {
        transfer_fail(&call->transfer, -EIO, "libcurl refused the transfer");
        return false;
    }
    call->added = true;
    move_to(call, &client->running);
    return true;
}

static void on_multi_closed(uv_handle_t *timer)
{
    free(CONTAINER_OF(timer, struct http_client, multi.timer));
}

static void on_idle_closed(uv_handle_t *idle)
{
    struct http_client *client = CONTAINER_OF(idle, struct http_client, idle);

    while (client->running || client->deferred) {
        struct http_call *call = client->running ? client->running : client->deferred;

        transfer_fail(&call->transfer, -ECANCELED, "the client was closed");
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): finish unlinks the call before freeing it */
        finish(call, CURLE_OK);
    }
    while (client->spare_count)
        curl_easy_cleanup(client->spare[--client->spare_count]);
    multi_close(&client->multi, on_multi_closed);
}

/* Calls that a callback defers here wait for the next turn, so a failing retry cannot spin. */
static void on_idle(uv_idle_t *idle)
{
    struct http_client *client = CONTAINER_OF(idle, struct http_client, idle);
    struct http_call *batch = NULL;

    uv_idle_stop(idle);
    while (client->deferred)
        move_to(client->deferred, &batch);
    while (batch)
        if (!launch(batch)) /* NOLINT(clang-analyzer-unix.Malloc): as above */
            finish(batch, CURLE_OK);
}

static void defer(struct http_call *call)
{
    struct http_client *client = call->client;

    move_to(call, &client->deferred);
    if (!client->closing)
        uv_idle_start(&client->idle, on_idle);
}

static void on_progress(struct multi *multi)
{
    CURLMsg *message;
    int left;

    while ((message = curl_multi_info_read(multi->handle, &left))) {
        char *call = NULL;

        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &call);
        if (message->msg == CURLMSG_DONE)
            finish((struct http_call *)call, message->data.result);
    }
}

struct http_client *http_client_new(uv_loop_t *loop)
{
    struct http_client *client = xcalloc(1, sizeof *client);

    signal(SIGPIPE, SIG_IGN);
    multi_init(&client->multi, loop, on_progress);
    uv_idle_init(loop, &client->idle);
    return client;
}

void http_client_rest(struct http_client *client, int64_t rest_ms)
{
    client->multi.rest_ms = rest_ms;
}

void http_client_close(struct http_client *client)
{
    struct http_call *call;

    if (!client)
        return;
    client->closing = true;
    DL_FOREACH (client->running, call)
        transfer_fail(&call->transfer, -ECANCELED, "the client was closed");
    uv_close((uv_handle_t *)&client->idle, on_idle_closed);
}

struct http_call *http_start(struct http_client *client, const struct http_request *request)
{
    struct http_call *call = xcalloc(1, sizeof *call);

    call->client = client;
    call->on_done = request->on_done;
    call->one_shot = request->one_shot;
    transfer_init(&call->transfer, take_easy(client), request);
    curl_easy_setopt(call->transfer.easy, CURLOPT_PRIVATE, call);
    if (client->multi.busy || !launch(call))
        defer(call);
    return call;
}

void http_cancel(struct http_call *call)
{
    if (!call)
        return;
    call->on_done = NULL;
    transfer_fail(&call->transfer, -ECANCELED, "the call was cancelled");
    if (call->client->multi.busy)
        defer(call);
    else
        finish(call, CURLE_OK);
}
