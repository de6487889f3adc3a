/* Keeps the cache in step with the cluster: a list and a watch for each kind. */
#pragma once

#include "controller/core/cache/cache.h"
#include "pkg/kube/reflector.h"

struct watched_kind {
    struct observer *observer;
    enum kind kind;
    struct reflector *reflector;
    bool listed; /* at least once */
    bool failing;
};

/* Fill in the first members, and leave the rest zero. It borrows all of them. */
struct observer {
    struct kube_client *client;
    struct cache *cache;
    const char *namespace;         /* NULL for all */
    void (*on_listed)(void *data); /* a list has ended */
    void *data;

    struct watched_kind kinds[KIND_COUNT];
    int64_t outage_logged_ms;
};

/* Brings a cache up to date with one object of a list or a watch. */
void observe_object(struct cache *cache, enum kind kind, const cJSON *doc, bool deleted);

void observer_start(struct observer *observer);

/* The cache stays as it is, and is not current any more. */
void observer_close(struct observer *observer);

/* Every kind has been listed, none is being listed again, and no watch is known to be broken. */
bool observer_is_current(const struct observer *observer);

/* Every kind has been listed at least once. */
bool observer_has_listed(const struct observer *observer);

/* `kinds` has a bit (1 << kind) for each. A list that is under way is left to end. */
void observer_relist(struct observer *observer, unsigned kinds);
