/* One server, as the cluster and our unconfirmed writes show it. */
#pragma once

#include "controller/core/model/context.h"

enum presence {
    PRESENCE_OPEN,
    PRESENCE_PLANNED,   /* its id is wanted, but does not open in this plan; it has no name yet */
    PRESENCE_OPENING,   /* it opens in this plan */
    PRESENCE_CLOSING,   /* it is being scaled away */
    PRESENCE_REOPENING, /* the same, and its id is wanted again once it has closed */
    PRESENCE_RETIRED,   /* it was merged away */
};

enum merge_role {
    ROLE_NO_MERGE,
    ROLE_MERGE_BOOKED,
    ROLE_MERGE_UNKNOWN, /* it is not started, but nobody has asked for it to be stopped */
    ROLE_MERGE_BEGUN
};

struct server {
    int32_t id;
    bool live, ready; /* its pod is neither terminating nor ended; and is also Ready */
    /* Unconfirmed writes: to its GameServer, perhaps with container overrides; and of its pod. */
    bool recording, overriding, creating, stopping;
    const char *name;
    const struct game_server *gs;
    const struct pod *pod;               /* its own, perhaps terminating or ended */
    const struct node *node;             /* that the pod is bound to */
    const struct object *namesake;       /* a pod or GameServer of its name that is not ours */
    const struct probe_result **results; /* by quality, if any has one */
    /* The record that is being written, else its GameServer's, else its pod's; or NULL. */
    const struct server_record *stored;
    const struct template *template;    /* of that record's revision; NULL if that is lost */
    const struct containers *overrides; /* in place of its GameServer's, if a hotfix has lapsed */

    /* As observed, a server is open or closing by its record. The view's copy has the rest. */
    enum presence presence;
    enum merge_role merge_role;
    bool by_hand;         /* it is to be down for a Job that the user has asked for */
    struct ranges merged; /* the ids that it is the survivor of */
    const struct coming_merge *coming_merge; /* whose notice or drain is due; or NULL */
};

/* By id. */
struct servers {
    LIST(struct server);
};

/* NULL if there is none. */
const struct server *servers_find(const struct servers *servers, int64_t id);
struct server *servers_edit(struct servers *servers, int64_t id);

const char *server_name(const struct context *cx, int64_t id);

static inline const struct pod *live_pod(const struct server *server)
{
    return server->live ? server->pod : NULL;
}

static inline bool server_is_planned(const struct server *server)
{
    return server->presence == PRESENCE_PLANNED;
}

static inline bool server_is_leaving(const struct server *server)
{
    return server->presence == PRESENCE_CLOSING || server->presence == PRESENCE_REOPENING ||
           server->presence == PRESENCE_RETIRED;
}

static inline bool server_is_merging(const struct server *server)
{
    return server->merge_role >= ROLE_MERGE_UNKNOWN;
}

/* A pod that has never been Ready has had no players, and is stopped without notice or drain. */
static inline bool server_may_have_players(const struct server *server)
{
    return server->live && (server->ready || server->pod->server->was_ready);
}

/* Its data arrives through its present pod. Another pod would start on an empty disk. */
static inline bool server_is_restoring(const struct server *server)
{
    return server->pod && server->live && server->pod->server->restoring;
}

/* Why its record cannot be read, or NULL. A garbled one is mended from its pod's, if that reads. */
const struct record_fault *server_record_fault(const struct server *server);

/* The record that the cache shows on its GameServer, or NULL. */
static inline const struct server_record *server_recorded(const struct server *server)
{
    return server->gs && server->gs->has_record ? &server->gs->record : NULL;
}

/* `stored` or an empty record; its GameServer's spec or the default one. */
NONNULL_RESULT const struct server_record *server_stored(const struct server *server);
struct server_spec server_spec_of(const struct server *server);

/* Whether its GameServer shows that it is being scaled away. */
bool server_closing_is_recorded(const struct server *server);

/* Whether its pod's record and its GameServer's disagree on that. */
bool server_closing_differs(const struct server *server);

/* Whether its pod has been Ready for minReadySeconds. If it soon will have, the set is woken. */
bool server_is_available(const struct context *cx, const struct server *server);

/* Whether its pod is bound to a node that has stopped reporting, and so may still be running. */
bool server_is_unreachable(const struct server *server);
struct wait unreachable_wait(const struct context *cx, const struct server *server);

/* Whether its live pod was pinned to one node by name, and is bound to another. */
bool server_is_off_its_pin(const struct server *server);

/* The wait for an object that has a name we need, and is not this set's. */
struct wait namesake_wait(const struct context *cx, enum kind kind, const char *name);
