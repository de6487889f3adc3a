#include "e2e/bench/replay/store.h"

#include <inttypes.h>
#include <stdlib.h>

#include "pkg/base/log.h"
#include "pkg/base/text.h"

struct store store = {
    .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER, .version = 100000000};

struct table *store_table(const char *resource)
{
    struct table *table;

    HASH_FIND_STR(store.tables, resource, table);
    if (!table) {
        table = NEW(&store.arena, struct table);
        table->resource = arena_strdup(&store.arena, resource);
        HASH_ADD_KEYPTR(hh, store.tables, table->resource, strlen(resource), table);
    }
    return table;
}

struct item *store_find(struct table *table, const char *key)
{
    struct item *item;

    HASH_FIND_STR(table->by_key, key, item);
    return item;
}

static bool add_variable(const struct item *item, const char *at, struct buffer *out)
{
    uint32_t n = item->number, group = (n - 1) / item->series->group;

    if (text_starts(at, "@N@"))
        buffer_printf(out, "%u", n);
    else if (text_starts(at, "@UID@"))
        buffer_printf(out, "%012x", n);
    else if (text_starts(at, "@IP@"))
        buffer_printf(out, "10.%u.%u.%u", 128 + (n >> 16), (n >> 8) & 255, n & 255);
    else if (text_starts(at, "@NODE@"))
        buffer_printf(out, "%u", (n - 1) % store.nodes + 1);
    else if (text_starts(at, "@GROUP@"))
        buffer_printf(out, "%u", group + 1);
    else if (text_starts(at, "@TENANT@"))
        buffer_printf(out, "%u", group % store.tenants + 1);
    else if (text_starts(at, "@VERSION@"))
        buffer_printf(out, "%" PRId64, item->version);
    else
        return false;
    return true;
}

static void expand(const struct item *item, const char *text, struct buffer *out)
{
    for (const char *at; (at = strchr(text, '@'));) {
        buffer_add(out, text, (size_t)(at - text));
        if (add_variable(item, at, out))
            at += 1 + strcspn(at + 1, "@");
        else
            buffer_puts(out, "@");
        text = at + 1;
    }
    buffer_puts(out, text);
}

struct item *store_extend(struct table *table, struct series *series)
{
    CLEANUP(buffer_done) struct buffer key = {0};
    struct item *item = NEW(&store.arena, struct item);

    *item = (struct item){.series = series, .number = ++series->count, .version = ++store.version};
    expand(item, series->key, &key);
    item->key = buffer_keep(&key, &store.arena);
    HASH_ADD_KEYPTR(hh, table->by_key, item->key, key.length, item);
    *PUSH(&store.arena, table->items) = item;
    return item;
}

void store_print(const struct item *item, struct buffer *out)
{
    if (item->changed)
        buffer_puts(out, item->changed);
    else
        expand(item, item->series->text, out);
}

cJSON *store_parse(const struct item *item)
{
    CLEANUP(buffer_done) struct buffer text = {0};

    store_print(item, &text);
    return json_parse(text.data, text.length);
}

void store_commit(struct table *table, struct item *item, const char *type, cJSON *object)
{
    CLEANUP(json_release) cJSON *same = object ? NULL : store_parse(item);
    cJSON *next = object ? object : same;

    item->version = ++store.version;
    item->gone = text_equal(type, "DELETED");
    json_set_string(json_object_at(next, "metadata"), "resourceVersion", LOG_INT(item->version));
    free(item->changed);
    item->changed = json_print(next);
    *PUSH(&store.arena, table->changes) = (struct change){
        item->version,
        arena_format(&store.arena, "{\"type\":\"%s\",\"object\":%s}\n", type, item->changed)};
    pthread_cond_broadcast(&store.changed);
}
