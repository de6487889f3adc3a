#include "controller/core/cache/cache.h"

#include <stdlib.h>
#include <utlist.h>

#include "controller/core/cache/key.h"
#include "controller/core/cache/node_requests.h"

static size_t namespace_length(const struct object *object)
{
    return (size_t)(object->name - object->key) - 1;
}

static struct object *find(const struct cache *cache, enum kind kind, const char *key,
                           size_t length)
{
    struct object *object;

    HASH_FIND(hh, cache->tables[kind], key, length, object);
    return object;
}

const void *cache_get(const struct cache *cache, enum kind kind, const char *namespace,
                      const char *name)
{
    struct key key;

    key_of(&key, namespace, name);
    return find(cache, kind, key.text, key.length);
}

static struct set_index *find_index(const struct cache *cache, const struct key *key)
{
    struct set_index *index;

    HASH_FIND(hh, cache->indexes, key->text, key->length, index);
    return index;
}

struct set_index *cache_find_index(const struct cache *cache, const char *namespace,
                                   const char *name)
{
    struct key key;

    key_of(&key, namespace, name);
    return find_index(cache, &key);
}

/* The index that an object belongs to, made if need be; NULL if it belongs to none. */
static struct set_index *index_of(struct cache *cache, const struct object *object)
{
    size_t length = namespace_length(object);
    struct key key;

    if (!object->set || !length)
        return NULL;
    key_init(&key, object->key, length, object->set);

    struct set_index *index = find_index(cache, &key);

    if (index || !key.length)
        return index;
    index = xcalloc(1, sizeof *index);
    index->key = xstrdup(key.text);
    index->namespace = xformat("%.*s", (int)length, key.text);
    index->name = index->key + length + 1;
    HASH_ADD_KEYPTR(hh, cache->indexes, index->key, key.length, index);
    return index;
}

bool set_index_is_empty(const struct set_index *index)
{
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (index->members[kind])
            return false;
    return !index->writes && !index->results;
}

void cache_drop_index(struct cache *cache, struct set_index *index)
{
    HASH_DEL(cache->indexes, index);
    free(index->key);
    free(index->namespace);
    free(index);
}

void cache_notify(struct cache *cache, struct set_index *index, bool urgent)
{
    if (index && cache->on_change)
        cache->on_change(index, urgent, cache->data);
}

static bool taint_equal(const struct taint *a, const struct taint *b)
{
    return a->effect == b->effect && text_equal(a->key, b->key) && text_equal(a->value, b->value);
}

/* Most events for a node are heartbeats, which change none of this. */
static bool nodes_alike(const struct node *a, const struct node *b)
{
    return a->cordoned == b->cordoned && a->ready == b->ready &&
           a->ready_since_ms == b->ready_since_ms && a->meta.deleted_ms == b->meta.deleted_ms &&
           text_equal(a->address, b->address) && pairs_equal(&a->labels, &b->labels) &&
           LISTS_EQUAL(a->taints, b->taints, taint_equal) &&
           amounts_equal(&a->allocatable, &b->allocatable);
}

static bool frees_room(const struct pod *old, const struct pod *now)
{
    return old && node_requests_node_of(old) &&
           (!now || !node_requests_node_of(now) ||
            !amounts_equal(&old->demand.amounts, &now->demand.amounts));
}

/* Whether a change matters to a set that the object does not belong to. One of `old` and `now` may
 * be NULL. */
static bool concerns(const struct set_index *index, const struct object *old,
                     const struct object *now)
{
    const struct object *object = now ? now : old;
    size_t length = namespace_length(object);
    bool near = strncmp(index->key, object->key, length + 1) == 0;

    switch (object->kind) {
    case KIND_NODE:
        return true;
    case KIND_CLAIM:
        return near && !object->set;
    case KIND_SERVICE:
        return near && (text_equal(object->name, index->set->spec.service_name) ||
                        (!now && index->waits_on_others));
    default:
        return index->waits_on_others;
    }
}

static bool may_concern_others(const struct object *old, const struct object *now)
{
    switch ((now ? now : old)->kind) {
    case KIND_NODE:
        return !old || !now || !nodes_alike((const struct node *)old, (const struct node *)now);
    case KIND_POD:
        return !now || frees_room((const struct pod *)old, (const struct pod *)now);
    case KIND_SERVICE:
        return !now || !old;
    case KIND_SERVER: /* its host ports are free */
        return !now;
    case KIND_CLAIM:
    case KIND_VOLUME:
        return true;
    default:
        return false;
    }
}

static bool is_urgent(const struct object *old, const struct object *now)
{
    switch ((now ? now : old)->kind) {
    case KIND_SET:
        return !old || !now ||
               ((const struct set *)old)->generation != ((const struct set *)now)->generation ||
               !text_equal(((const struct set *)old)->trigger, ((const struct set *)now)->trigger);
    case KIND_POD:
        return !now || now->deleted_ms || pod_has_ended((const struct pod *)now);
    default:
        return false;
    }
}

static void announce(struct cache *cache, const struct object *old, const struct object *now)
{
    bool urgent = is_urgent(old, now);

    if (old && (!now || !text_equal(old->set, now->set)))
        cache_notify(cache, index_of(cache, old), urgent);
    if (now)
        cache_notify(cache, index_of(cache, now), urgent);
    if (!may_concern_others(old, now))
        return;
    for (struct set_index *index = cache->indexes; index; index = index->hh.next)
        if (index->set && concerns(index, old, now))
            cache_notify(cache, index, false);
}

static void attach(struct cache *cache, struct object *object)
{
    struct set_index *index = index_of(cache, object);

    object->unlisted = false;
    HASH_ADD_KEYPTR(hh, cache->tables[object->kind], object->key, strlen(object->key), object);
    if (index)
        DL_APPEND(index->members[object->kind], object);
    if (index && object->kind == KIND_SET)
        index->set = (struct set *)object;
    if (object->kind == KIND_POD)
        node_requests_count(cache, (struct pod *)object, 1);
    if (object->kind == KIND_NODE)
        ((struct node *)object)->requests = node_requests_find(cache, object->name);
}

static void detach(struct cache *cache, struct object *object)
{
    struct set_index *index = index_of(cache, object);

    HASH_DEL(cache->tables[object->kind], object);
    if (index)
        DL_DELETE(index->members[object->kind], object);
    if (index && object->kind == KIND_SET)
        index->set = NULL;
    if (object->kind == KIND_POD)
        node_requests_count(cache, (struct pod *)object, -1);
}

static void seat_node(struct cache *cache, const struct node *old, struct node *node)
{
    if (!old)
        cache->nodes_unsorted = true;
    if (cache->nodes_unsorted)
        return;
    node->index = old->index;
    cache->nodes[node->index] = node;
}

void cache_put(struct cache *cache, struct object *object)
{
    struct object *old = find(cache, object->kind, object->key, strlen(object->key));

    if (old)
        detach(cache, old);
    attach(cache, object);
    if (object->kind == KIND_NODE)
        seat_node(cache, (struct node *)old, (struct node *)object);
    writes_observe(cache, object, false);
    announce(cache, old, object);
    object_free(old);
}

static void remove_object(struct cache *cache, struct object *object)
{
    detach(cache, object);
    if (object->kind == KIND_NODE)
        cache->nodes_unsorted = true;
    writes_observe(cache, object, true);
    announce(cache, object, NULL);
    if (object->kind == KIND_POD && object->id != NO_ID && cache->on_pod_lost &&
        index_of(cache, object))
        cache->on_pod_lost(index_of(cache, object), object->id, cache->data);
    object_free(object);
}

void cache_remove(struct cache *cache, enum kind kind, const char *namespace, const char *name)
{
    struct object *object = (struct object *)cache_get(cache, kind, namespace, name);

    if (object)
        remove_object(cache, object);
}

void cache_list_begin(struct cache *cache, enum kind kind)
{
    cache->list_began[kind] = ++cache->tick;
    for (struct object *object = cache->tables[kind]; object; object = object->hh.next)
        object->unlisted = true;
}

void cache_list_end(struct cache *cache, enum kind kind)
{
    for (struct object *object = cache->tables[kind], *next; object; object = next) {
        next = object->hh.next;
        if (object->unlisted)
            remove_object(cache, object);
    }
    writes_listed(cache, kind);
}

bool cache_can_see(const struct cache *cache, enum kind kind)
{
    return !(cache->unseen & KIND_BIT(kind));
}

void cache_set_visible(struct cache *cache, enum kind kind, bool visible)
{
    if (!visible) {
        cache_list_begin(cache, kind);
        cache_list_end(cache, kind);
    }
    if (visible == cache_can_see(cache, kind))
        return;
    cache->unseen ^= KIND_BIT(kind);
    for (struct set_index *index = cache->indexes; index; index = index->hh.next)
        if (index->set)
            cache_notify(cache, index, false);
}

static int compare_nodes(const void *a, const void *b)
{
    return text_natural_compare((*(struct node *const *)a)->meta.name,
                                (*(struct node *const *)b)->meta.name);
}

void cache_sort_nodes(struct cache *cache)
{
    uint32_t count = 0;

    if (!cache->nodes_unsorted)
        return;
    cache->nodes = xrealloc(cache->nodes, HASH_COUNT(cache->tables[KIND_NODE]) * sizeof(void *));
    for (struct object *object = cache->tables[KIND_NODE]; object; object = object->hh.next)
        cache->nodes[count++] = (struct node *)object;
    qsort(cache->nodes, count, sizeof(void *), compare_nodes);
    for (uint32_t i = 0; i < count; i++)
        cache->nodes[i]->index = i;
    cache->node_count = count;
    cache->nodes_unsorted = false;
}

void cache_done(struct cache *cache)
{
    writes_clear(cache);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        for (struct object *object = cache->tables[kind], *next; object; object = next) {
            next = object->hh.next;
            detach(cache, object);
            object_free(object);
        }
    }
    for (struct set_index *index = cache->indexes, *next; index; index = next) {
        next = index->hh.next;
        cache_drop_index(cache, index);
    }
    free(cache->nodes);
    *cache = (struct cache){0};
}
