/* What a server's next pod would take of a node. */
#pragma once

#include "controller/core/place/position.h"

struct next_pod {
    const struct position *position;
    const struct template *template;
    const struct pool *pool; /* may be NULL */
    struct demand demand;
};

/* Remembers each template's requests in each pool, for a caller that asks about many servers. */
struct known_requests {
    LIST(struct next_pod);
};

/* `known` may be NULL. */
struct next_pod next_pod_of(const struct view *view, struct known_requests *known,
                            const struct position *position, const struct template *template,
                            const struct pool *pool);

/* What its live pod takes, or else what a pod from its drafted revision would. */
struct demand demand_now(const struct view *view, const struct position *position);

/* Whether a pod from the current template would take anything more than that. */
bool demand_grows(const struct view *view, const struct position *position);

/* Appends host ports as the scheduler sees them. */
void demand_add_ports(struct arena *arena, struct host_ports *list,
                      const struct network_ports *ports);

/* The pool of the seat that the server has, or NULL. */
static inline const struct pool *seat_pool(const struct view *view, const struct draft *draft)
{
    return pool_named(&view->pools, draft->record->seat.pool);
}
