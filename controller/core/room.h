/* Room on nodes, counted as the scheduler counts it, with what is promised to servers that are not
 * there yet. */
#pragma once

#include "controller/core/landing.h"

enum outlook {
    ROOM_NOW,   /* terminating pods still count, and a moved server keeps its way back */
    ROOM_LATER, /* they do not, and it does not */
};

struct rooms;

/* Counts every pod, also one that we have only asked for, and the seats of this set's servers that
 * have none there. A move or an update that is only intended is not counted. */
NONNULL_RESULT struct rooms *rooms_survey(struct pass *pass, enum outlook outlook);

/* The first node of a place that could take the server now, or NULL. `ret_why` may be NULL. */
const struct node *rooms_find(struct rooms *rooms, const struct landing *landing,
                              const struct place *place, struct wait *ret_why);

/* Whether a running server's next pod would fit in place of its present one. If so, that is counted
 * instead. For one that is down and tied to a node, that is the room kept for it there. What a
 * smaller pod gives back counts only if all restart `together`. */
bool rooms_replace(struct rooms *rooms, const struct server *server,
                   const struct template *template, bool together, struct wait *ret_why);

/* Counts a demand in (1) or out (-1). */
void rooms_count(struct rooms *rooms, const struct node *node, const struct demand *demand,
                 int sign);

/* The host ports that are in use or promised on a node. */
const struct host_ports *rooms_ports(struct rooms *rooms, const struct node *node);
