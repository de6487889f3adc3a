/* What the operator has seen of the cluster, indexed by set. No I/O and no clock. */
#pragma once

#include "controller/core/cache/writes.h"

/* What the pods on one node take from it. Unbound pods that are pinned to it count too. */
struct node_requests {
    struct arena arena;
    const char *node;
    struct amounts used;
    struct amounts leaving; /* the part of `used` that terminating pods hold */
    struct host_ports ports;
    uint32_t users;
    UT_hash_handle hh;
};

/* The latest settled result of one service quality on one pod. */
struct probe_result {
    int32_t id;
    const char *quality, *pod_uid;
    bool state;
    const char *output; /* never NULL: printable, without newlines or '|' */
    struct probe_result *prev, *next;
};

/* A set's name, and all that is labelled with it. It may outlive the set. */
struct set_index {
    char *key; /* "namespace/name" */
    char *namespace;
    const char *name;
    const struct set *set;
    struct object *members[KIND_COUNT]; /* lists, through `next` */
    struct write *writes;               /* through `next` */
    struct probe_result *results;       /* the prober owns these */
    bool waits_on_others, steady;       /* from its last plan */
    void *data;                         /* the cache's owner's */
    UT_hash_handle hh;
};

/* All zeroes is an empty cache. */
struct cache {
    struct object *tables[KIND_COUNT];
    struct set_index *indexes;
    struct node_requests *requests;
    struct write *writes[KIND_COUNT];
    uint32_t
        awaiting_scheduler; /* servers' pods that the scheduler has neither bound nor refused */

    struct node **nodes; /* in natural order, once cache_sort_nodes has run */
    uint32_t node_count;
    bool nodes_unsorted;

    uint64_t tick;                   /* orders writes and the starts of lists */
    uint64_t list_began[KIND_COUNT]; /* ticks */
    unsigned unseen;                 /* KIND_BIT of the optional kinds that cannot be watched */

    /* Says that an index should be reconciled; `urgent` if a server may be down or the user has
     * spoken. It must not change the cache. */
    void (*on_change)(struct set_index *index, bool urgent, void *data);
    /* Optional, and likewise. Says that the pod of server `id` has gone. */
    void (*on_pod_lost)(struct set_index *index, int32_t id, void *data);
    void *data;
};

/* Frees everything. The indexes' `data` and `results` must have been released. */
void cache_done(struct cache *cache);

/* Takes `object` over, in place of any with its kind and key. */
void cache_put(struct cache *cache, struct object *object);
void cache_remove(struct cache *cache, enum kind kind, const char *namespace, const char *name);

/* Bracket a fresh list of one kind: call the first before its first request is sent. What was not
 * put in between is removed, and writes that had ended before it began are forgotten. */
void cache_list_begin(struct cache *cache, enum kind kind);
void cache_list_end(struct cache *cache, enum kind kind);

/* False while an optional kind's API is missing or forbidden. That the cache holds no object of
 * the kind then says nothing about the cluster, and any that it holds may be incomplete. */
bool cache_can_see(const struct cache *cache, enum kind kind);

/* Changes that answer, and has every set reconciled if it is new. Losing sight of a kind also
 * removes its objects and forgets its ended writes, as an empty list would. */
void cache_set_visible(struct cache *cache, enum kind kind, bool visible);

/* `namespace` is NULL for a node or a volume. */
const void *cache_get(const struct cache *cache, enum kind kind, const char *namespace,
                      const char *name);
struct set_index *cache_find_index(const struct cache *cache, const char *namespace,
                                   const char *name);

/* Whether nothing is left of an index, so that its owner may drop it. */
bool set_index_is_empty(const struct set_index *index);
void cache_drop_index(struct cache *cache, struct set_index *index);

void cache_sort_nodes(struct cache *cache);

/* Calls on_change, if there is an index. */
void cache_notify(struct cache *cache, struct set_index *index, bool urgent);
