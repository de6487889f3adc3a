/* Where each server is among the pools, and where it belongs. */
#pragma once

#include "controller/core/model/data_affinity.h"
#include "controller/core/server/draft.h"

/* A pool's servers that are not leaving, by id. */
struct ranks {
    LIST(const struct position *);
};

struct position {
    const struct server *server;
    const struct draft *draft;
    struct server_data data;
    const struct pool *pool;   /* that it belongs to; NULL if there are no pools */
    const struct ranks *ranks; /* of that pool */
    uint32_t rank;
    int32_t place;           /* in `pool`, or -1 */
    struct wait unplaceable; /* why it must go without a home, and so without a pod */
    bool misplaced;
    int32_t target_place; /* or -1 */
    struct seat target;
};

struct positions {
    const struct view *view;
    const struct drafts *drafts;
    LIST(struct position);
    struct ranks *ranks;       /* by pool */
    const uint32_t *port_uses; /* for struct port_ledger, if host ports were handed out */
    const char *limit;         /* how data limits the layout, or NULL */
    bool unpublished;          /* a target that must be on its GameServer before any move is not */
};

/* The servers of its pool that are fewer than `span` ranks from a server, and the server itself. */
static inline struct ranks neighbourhood(const struct position *middle, uint32_t span)
{
    uint32_t first = middle->rank - MIN(middle->rank, span - 1);

    return (struct ranks){.at = middle->ranks->at + first,
                          .count = MIN(middle->ranks->count, middle->rank + span) - first};
}

/* Declares `near`, a pointer to each of those but `middle`. `break` does not leave it. */
#define EACH_NEIGHBOUR(near, middle, span) \
    for (struct ranks near##_all = neighbourhood((middle), (span)); near##_all.at; \
         near##_all.at = NULL) \
        EACH (near, near##_all) \
            if ((*(near))->server != (middle)->server)
