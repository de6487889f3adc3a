/* The replayed cluster. An object is made from its series' template whenever it is read, until it
 * is changed. Nothing is freed. Hold `store.lock` for every call and every member. */
#pragma once

#include <pthread.h>
#include <uthash.h>

#include "pkg/base/buffer.h"
#include "pkg/json/json.h"

/* Objects that differ only in numbers. In the texts, @N@ counts from 1, and @UID@ and @IP@ follow
 * it. @NODE@ goes round the nodes, @GROUP@ grows once in `group` objects, and @TENANT@ deals the
 * groups over the tenants. */
struct series {
    const char *key, *text;
    uint32_t count, group;
};

struct item {
    const char *key; /* "namespace/name" */
    struct series *series;
    uint32_t number;
    int64_t version;
    char *changed; /* the object, once it differs from the template */
    bool gone;
    UT_hash_handle hh;
};

struct change {
    int64_t version;
    const char *line; /* as a watch sends it */
};

struct table {
    const char *resource;
    struct item *by_key;
    struct {
        LIST(struct item *);
    } items;
    struct {
        LIST(struct change);
    } changes;
    int64_t expired; /* a watch from before this version gets 410 */
    unsigned lists;  /* that were read to their end */
    UT_hash_handle hh;
};

extern struct store {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct arena arena;
    struct table *tables;
    int64_t version;
    uint32_t nodes, tenants;
    unsigned writes;
} store;

/* An unknown resource has an empty table. */
NONNULL_RESULT struct table *store_table(const char *resource);
struct item *store_find(struct table *table, const char *key);

/* Adds the series' next object, and tells no watch. */
NONNULL_RESULT struct item *store_extend(struct table *table, struct series *series);

void store_print(const struct item *item, struct buffer *out);
cJSON *store_parse(const struct item *item);

/* Gives the item a new version, and tells the watches. A NULL `object` keeps its content. */
void store_commit(struct table *table, struct item *item, const char *type, cJSON *object);
