/* Sends actions to the API server, and tells the cache how each ended. */
#pragma once

#include "controller/shell/watch/observer.h"
#include "controller/shell/write/events.h"

struct finished_write {
    struct set_index *index;
    enum urgency urgency;
    bool moves;
    enum write_end end;
    bool by_budget;           /* a disruption budget refused it */
    struct measures measures; /* the action's, if it was applied; borrowed for the call */
};

/* It borrows its members. Closing the client ends every write. */
struct applier {
    struct kube_client *client;
    struct cache *cache;
    const struct observer *observer; /* NULL if the cache is always current */
    struct recorder recorder;
    /* Fires once for each action, after the cache was told and never from inside applier_send. */
    void (*on_finished)(void *data, const struct finished_write *write);
    void *data;
};

/* Copies all that it needs from the plan. */
void applier_send(struct applier *applier, struct set_index *index, const struct plan *plan,
                  const struct action *action);
