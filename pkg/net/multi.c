#include "pkg/net/multi.h"

#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

/* libcurl's default shrinks with the number of transfers, so each burst would reconnect. */
#define KEPT_CONNECTIONS 256L
#define EVENTS_AT_ONCE 64

/* libcurl's sockets are in an epoll instance of their own, which the loop watches as one. So a
 * request costs two changes to it, where a libuv handle costs six system calls, and a rest two. */
struct multi_sockets {
    struct multi *multi;
    int epoll;
    unsigned count;
    uv_poll_t poll;
    uv_timer_t rest;
};

static void drive(struct multi *multi, curl_socket_t fd, int events)
{
    int running;

    multi->busy = true;
    curl_multi_socket_action(multi->handle, fd, events, &running);
    multi->busy = false;
    multi->on_progress(multi);
}

static void on_timer(uv_timer_t *timer)
{
    drive(CONTAINER_OF(timer, struct multi, timer), CURL_SOCKET_TIMEOUT, 0);
}

/* Gives each socket that is ready a turn, and returns whether there was any. */
static bool serve(struct multi_sockets *sockets)
{
    struct epoll_event events[EVENTS_AT_ONCE];
    int count = epoll_wait(sockets->epoll, events, EVENTS_AT_ONCE, 0);

    for (int i = 0; i < count && sockets->multi; i++) {
        /* An error is left for libcurl to meet, which gives a cause and any answer before it. */
        uint32_t ready = events[i].events & EPOLLERR ? EPOLLIN | EPOLLOUT : events[i].events;

        drive(sockets->multi, events[i].data.fd,
              (ready & (EPOLLIN | EPOLLHUP) ? CURL_CSELECT_IN : 0) |
                  (ready & EPOLLOUT ? CURL_CSELECT_OUT : 0));
    }
    return count > 0;
}

static void on_ready(uv_poll_t *poll, int status, int events);

/* With no socket, nothing here keeps the loop alive. */
static void listen_if_due(struct multi_sockets *sockets)
{
    bool due = sockets->count && !uv_is_active((uv_handle_t *)&sockets->rest);

    if (!due)
        uv_poll_stop(&sockets->poll);
    else if (!uv_is_active((uv_handle_t *)&sockets->poll))
        uv_poll_start(&sockets->poll, UV_READABLE, on_ready);
}

static void on_rested(uv_timer_t *timer);

static void take_round(struct multi_sockets *sockets)
{
    struct epoll_event more;
    bool served = serve(sockets);

    if (!sockets->multi)
        return;
    if (served && sockets->multi->rest_ms && epoll_wait(sockets->epoll, &more, 1, 0) == 0)
        uv_timer_start(&sockets->rest, on_rested, (uint64_t)sockets->multi->rest_ms, 0);
    listen_if_due(sockets);
}

static void on_rested(uv_timer_t *timer)
{
    take_round(CONTAINER_OF(timer, struct multi_sockets, rest));
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    take_round(CONTAINER_OF(poll, struct multi_sockets, poll));
}

static struct multi_sockets *sockets_new(struct multi *multi)
{
    struct multi_sockets *sockets = xcalloc(1, sizeof *sockets);

    sockets->multi = multi;
    sockets->epoll = epoll_create1(EPOLL_CLOEXEC);
    if (sockets->epoll >= 0 &&
        uv_poll_init(multi->timer.loop, &sockets->poll, sockets->epoll) == 0) {
        uv_timer_init(multi->timer.loop, &sockets->rest);
        return sockets;
    }
    if (sockets->epoll >= 0)
        close(sockets->epoll);
    free(sockets);
    return NULL;
}

static void on_rest_closed(uv_handle_t *rest)
{
    free(CONTAINER_OF(rest, struct multi_sockets, rest));
}

static void on_poll_closed(uv_handle_t *poll)
{
    struct multi_sockets *sockets = CONTAINER_OF(poll, struct multi_sockets, poll);

    close(sockets->epoll);
    uv_close((uv_handle_t *)&sockets->rest, on_rest_closed);
}

/* Never fails: that would end every transfer, where an unwatched one merely times out. */
static int on_socket_wish(CURL *easy, curl_socket_t fd, int wish, void *data, void *assigned)
{
    struct multi *multi = data;
    struct multi_sockets *sockets = multi->sockets ? multi->sockets : sockets_new(multi);
    struct epoll_event event = {
        .events = (wish & CURL_POLL_IN ? EPOLLIN : 0) | (wish & CURL_POLL_OUT ? EPOLLOUT : 0),
        .data.fd = fd,
    };

    (void)easy;
    multi->sockets = sockets;
    if (assigned) {
        epoll_ctl(sockets->epoll, wish == CURL_POLL_REMOVE ? EPOLL_CTL_DEL : EPOLL_CTL_MOD, fd,
                  &event);
        sockets->count -= wish == CURL_POLL_REMOVE;
    } else if (sockets && wish != CURL_POLL_REMOVE &&
               epoll_ctl(sockets->epoll, EPOLL_CTL_ADD, fd, &event) == 0) {
        curl_multi_assign(multi->handle, fd, sockets);
        sockets->count++;
    }
    if (sockets)
        listen_if_due(sockets);
    return 0;
}

static int on_timer_wish(CURLM *handle, long delay_ms, void *data)
{
    struct multi *multi = data;

    (void)handle;
    if (delay_ms < 0) {
        uv_timer_stop(&multi->timer);
        return 0;
    }
    /* libcurl asks once for each deadline, so a timer that fired early would stall a transfer. The
     * loop's clock is cached and rounded down. */
    if (delay_ms > 0) {
        uv_update_time(multi->timer.loop);
        delay_ms += 2;
    }
    uv_timer_start(&multi->timer, on_timer, (uint64_t)delay_ms, 0);
    return 0;
}

void multi_init(struct multi *multi, uv_loop_t *loop, void (*on_progress)(struct multi *multi))
{
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        abort();
    *multi = (struct multi){.handle = curl_multi_init(), .on_progress = on_progress};
    if (!multi->handle)
        abort();
    uv_timer_init(loop, &multi->timer);
    curl_multi_setopt(multi->handle, CURLMOPT_SOCKETFUNCTION, on_socket_wish);
    curl_multi_setopt(multi->handle, CURLMOPT_SOCKETDATA, multi);
    curl_multi_setopt(multi->handle, CURLMOPT_TIMERFUNCTION, on_timer_wish);
    curl_multi_setopt(multi->handle, CURLMOPT_TIMERDATA, multi);
    curl_multi_setopt(multi->handle, CURLMOPT_MAXCONNECTS, KEPT_CONNECTIONS);
}

void multi_close(struct multi *multi, uv_close_cb on_closed)
{
    curl_multi_setopt(multi->handle, CURLMOPT_SOCKETFUNCTION, NULL);
    if (multi->sockets) {
        multi->sockets->multi = NULL;
        uv_timer_stop(&multi->sockets->rest);
        uv_close((uv_handle_t *)&multi->sockets->poll, on_poll_closed);
    }
    curl_multi_cleanup(multi->handle);
    curl_global_cleanup();
    uv_close((uv_handle_t *)&multi->timer, on_closed);
}
