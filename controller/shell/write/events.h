/* Kubernetes Events, on a best effort: rate limited, bounded, and never retried. */
#pragma once

#include "controller/core/plan/plan.h"
#include "pkg/kube/client.h"

enum {
    EVENT_BURST = 10,     /* for one object and reason; then one each EVENT_REFILL_MS */
    EVENT_BACKLOG = 1024, /* Events under way; repeats may take only half of it */
    EVENT_TOPICS = 4096,  /* pairs of object and reason that are remembered */
};
#define EVENT_REFILL_MS MINUTE_MS

/* Set `client`, and leave the rest zero. */
struct recorder {
    struct kube_client *client;
    struct topic *topics; /* the least recently used first */
    uint32_t backlog;
    int64_t last_name;
};

/* Call it after the client was closed. */
void recorder_done(struct recorder *recorder);

/* Records `event` on a set or a GameServer, and returns true, unless it is over a limit. */
bool recorder_send(struct recorder *recorder, const char *namespace, const struct object *object,
                   const struct event *event);

/* Whether an Event is within the limits at `now_ms`, on a steady clock. If so, it counts. */
bool recorder_admit(struct recorder *recorder, const char *uid, const char *reason, int64_t now_ms);
