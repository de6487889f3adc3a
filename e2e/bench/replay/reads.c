/* Gets, lists and watches. Label selectors are ignored, and the pages of a list are no snapshot. */
#include <inttypes.h>

#include "e2e/bench/replay/replay.h"
#include "pkg/base/text.h"

#define BY_NAME "metadata.name%3D"
#define EXPIRED \
    "{\"type\":\"ERROR\",\"object\":{\"kind\":\"Status\",\"reason\":\"Expired\",\"code\":410}}\n"
#define PIECE_BYTES 65536

static bool print_named(const struct request *request, const char *name, struct buffer *out)
{
    const struct item *item =
        store_find(store_table(request->resource),
                   arena_format(request->arena, "%s/%s", request->namespace, name));

    if (item && !item->gone)
        store_print(item, out);
    return item && !item->gone;
}

static void get(const struct request *request)
{
    CLEANUP(buffer_done) struct buffer out = {0};

    pthread_mutex_lock(&store.lock);

    bool found = print_named(request, request->name, &out);

    pthread_mutex_unlock(&store.lock);
    http_reply(request, found ? 200 : 404, found ? out.data : "{}");
}

/* Sends what `out` holds, and lets the other threads use the store meanwhile. */
static bool send_piece(const struct request *request, struct buffer *out)
{
    pthread_mutex_unlock(&store.lock);

    bool sent = http_chunk(request, out->data);

    out->length = 0;
    pthread_mutex_lock(&store.lock);
    return sent;
}

/* Returns where the next page begins, or zero after the last. */
static uint32_t print_page(const struct request *request, struct table *table, struct buffer *out)
{
    uint32_t at = (uint32_t)http_number(request, "continue");
    int64_t limit = http_number(request, "limit");

    for (int64_t count = 0; at < table->items.count && (!limit || count < limit); at++) {
        if (table->items.at[at]->gone)
            continue;
        buffer_puts(out, count++ ? "," : "");
        store_print(table->items.at[at], out);
        if (out->length > PIECE_BYTES)
            send_piece(request, out);
    }
    table->lists += at == table->items.count;
    return at < table->items.count ? at : 0;
}

static void list(const struct request *request, struct table *table)
{
    CLEANUP(buffer_done) struct buffer out = {0};
    const char *selector = http_parameter(request, "fieldSelector");
    uint32_t next = 0;

    buffer_puts(&out, "{\"items\":[");
    if (text_starts(selector, BY_NAME))
        print_named(request, selector + strlen(BY_NAME), &out);
    else
        next = print_page(request, table, &out);
    buffer_printf(&out, "],\"metadata\":{\"resourceVersion\":\"%" PRId64 "\"", store.version);
    if (next)
        buffer_printf(&out, ",\"continue\":\"%u\"", next);
    buffer_puts(&out, "}}");
    send_piece(request, &out);
}

static void watch(const struct request *request, const struct table *table)
{
    CLEANUP(buffer_done) struct buffer out = {0};
    int64_t from = http_number(request, "resourceVersion");
    struct timespec end = {.tv_sec = time(NULL) + http_number(request, "timeoutSeconds") + 1};

    for (uint32_t at = 0; from >= table->expired;) {
        for (; at < table->changes.count; at++)
            if (table->changes.at[at].version > from)
                buffer_puts(&out, table->changes.at[at].line);
        if (out.length ? !send_piece(request, &out) || time(NULL) >= end.tv_sec
                       : pthread_cond_timedwait(&store.changed, &store.lock, &end) != 0)
            return;
    }
    buffer_puts(&out, EXPIRED);
    send_piece(request, &out);
}

void api_read(const struct request *request)
{
    if (*request->name) {
        get(request);
        return;
    }
    http_stream(request);
    pthread_mutex_lock(&store.lock);
    if (*http_parameter(request, "watch"))
        watch(request, store_table(request->resource));
    else
        list(request, store_table(request->resource));
    pthread_mutex_unlock(&store.lock);
    http_chunk(request, "");
}
