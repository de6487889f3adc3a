#include "controller/core/cache/index.h"

static void key_init(struct key *key, const char *namespace, size_t namespace_length,
                     const char *name)
{
    size_t length = namespace_length + 1 + strlen(name);

    key->length = length < sizeof key->text ? (unsigned)length : 0;
    key->text[0] = '\0';
    if (key->length)
        stpcpy(stpcpy(mempcpy(key->text, namespace, namespace_length), "/"), name);
}

void key_of(struct key *key, const char *namespace, const char *name)
{
    key_init(key, text_or(namespace, ""), namespace ? strlen(namespace) : 0, name);
}

const void *cache_get(const struct cache *cache, enum kind kind, const char *namespace,
                      const char *name)
{
    struct object *object;
    struct key key;

    key_of(&key, namespace, name);
    HASH_FIND(hh, cache->tables[kind], key.text, key.length, object);
    return object;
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

struct set_index *cache_index_of(struct cache *cache, const struct object *object)
{
    size_t length = (size_t)(object->name - object->key) - 1;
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
