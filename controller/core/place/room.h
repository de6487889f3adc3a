/* Room on nodes, counted as the scheduler counts it, with what is promised to servers that are not
 * there yet. A survey is its caller's own, to count pods in and out of. */
#pragma once

#include "controller/core/place/demand.h"

enum horizon {
    ROOM_NOW,   /* terminating pods still count, and a moved server keeps room to go back to */
    ROOM_LATER, /* neither */
};

struct rooms;

/* Counts every pod, also one that we have only asked for, and the seats of this set's servers that
 * have no pod there. A move or an update that is only intended is not counted. */
NONNULL_RESULT struct rooms *rooms_survey(const struct positions *positions, enum horizon horizon);

/* next_pod_of, with the survey's known requests. */
struct next_pod rooms_next_pod(struct rooms *rooms, const struct position *position,
                               const struct template *template, const struct pool *pool);

/* The first node of a place that could take the pod, or NULL. `ret_why` may be NULL. */
const struct node *rooms_find(struct rooms *rooms, const struct next_pod *pod,
                              const struct place *place, struct wait *ret_why);

/* Counts a running server's next pod in place of its present one, or says why it would not fit. For
 * a server that is down and whose data is on one node, the room kept there stands for the pod. What
 * a smaller pod gives back counts only if all restart `together`. */
struct wait rooms_replace(struct rooms *rooms, const struct position *position,
                          const struct template *template, bool together);

/* Counts a demand in (1) or out (-1). */
void rooms_count(struct rooms *rooms, const struct node *node, const struct demand *demand,
                 int sign);

/* The host ports that are in use or promised on a node. */
const struct host_ports *rooms_ports(struct rooms *rooms, const struct node *node);

/* Visits each record with host ports in every other set, unconfirmed ones too. */
void other_sets_ports(const struct context *cx,
                      void (*visit)(const struct server_record *record, void *data), void *data);
