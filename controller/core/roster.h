/* The set's servers: who exists, and what state each is in. */
#pragma once

#include "controller/core/pass.h"

/* Fills pass->servers from GameServers, pods and unconfirmed writes. */
void roster_gather(struct pass *pass);

/* The same for one id alone. Returns its server, or NULL. */
struct server *roster_gather_one(struct pass *pass, int32_t id);

/* Adds an unborn server for each of pass->openings. It moves the servers, so pointers to them are
 * taken only after it. */
void roster_add_openings(struct pass *pass);

/* Gives an unborn server its name, and finds what stands in its way. */
void roster_name_opening(struct pass *pass, struct server *server);

struct server *roster_find(const struct pass *pass, int64_t id);
const char *roster_name(struct pass *pass, int64_t id);

/* Its pod, if that is neither terminating nor ended. */
static inline const struct pod *live_pod(const struct server *server)
{
    return server->live ? server->pod : NULL;
}

/* Whether a write is under way whose outcome would change what we decide for it. */
static inline bool server_is_busy(const struct server *server)
{
    return server->recording || server->creating || server->stopping;
}

/* It is meant to have a pod. */
static inline bool server_should_run(const struct server *server)
{
    return !server->record.closing && !server->retired && !server->frozen &&
           !server->record.stopped;
}

static inline bool server_is_ready(const struct server *server)
{
    return server->ready;
}

/* Ready for minReadySeconds, and not on its way down. */
bool server_is_available(struct pass *pass, const struct server *server);
/* The same, whether or not a stop is on its way. */
bool server_pod_is_available(struct pass *pass, const struct server *server);

/* Its pod is bound to a node that has stopped reporting, so it may still be running. */
bool server_is_unreachable(const struct server *server);
struct wait unreachable_wait(struct pass *pass, const struct server *server);

struct wait predecessor_wait(struct pass *pass, const struct server *server);

/* Its opsState asks that it be left where it is: WAIT_ALLOCATED, WAIT_MAINTAINING or WAIT_NONE. */
enum wait_reason server_occupation(const struct server *server);

/* The record on its GameServer, or NULL. */
const struct server_record *server_recorded(const struct server *server);
