/* What a server's seat means just now: whether it can take a pod, and how a pod is held to it. */
#pragma once

#include "controller/core/pass.h"

/* Gives each ranked server its place. */
void seat_place_servers(struct pass *pass);

/* Its home, or "slot 2"; NULL if it has neither. */
const char *seat_name(struct pass *pass, const struct seat *seat);

/* Adds its seat, if it has one, to those that would not take its pod. */
void seat_note_tried(struct pass *pass, struct server *server);

/* A node of the seat that would take a new pod of the server from `template`, room apart; or NULL.
 * With `anywhere`, the node need not be in a pool. */
const struct node *seat_node(struct pass *pass, const struct server *server,
                             const struct seat *seat, const struct template *template,
                             bool anywhere);

/* Whether a pod from `template` would be made for the seat that the server has, and not another. */
bool seat_holds(struct pass *pass, const struct server *server, const struct template *template);

/* Whether its data leaves it no choice within its pool. */
bool seat_is_fixed(struct pass *pass, const struct server *server);

/* The node affinity of its next pod. `ret_scope` gets a digest of it, or NULL for a plain pin. */
struct terms seat_terms(struct pass *pass, const struct server *server, const char **ret_scope);

/* The slot that it would be dealt now. */
int32_t seat_slot(const struct pass *pass, const struct server *server);

/* The servers of its pool that are fewer than `span` ranks from a server, and the server itself. */
static inline struct servers neighbourhood(const struct server *server, uint32_t span)
{
    const struct servers *ranks = &server->pool->ranks;
    uint32_t first = server->rank - MIN(server->rank, span - 1);

    return (struct servers){.at = ranks->at + first,
                            .count = MIN(ranks->count, server->rank + span) - first};
}

/* Declares `near`, a pointer to each of those but `middle`. `break` does not leave it. */
#define EACH_NEIGHBOUR(near, middle, span) \
    for (struct servers near##_all = neighbourhood((middle), (span)); near##_all.at; \
         near##_all.at = NULL) \
        EACH (near, near##_all) \
            if (*(near) != (middle))

/* Nothing is under way for it that rests on the seat and the ports that it has. */
static inline bool seat_is_ours_to_give(const struct server *server)
{
    return server->pool && server->template && !server->unborn && !server->leaving &&
           !server->frozen && !server->creating && !server->stopping;
}
