/* A GameServer's status. */
#pragma once

#include "controller/core/operate/operation.h"

/* What the writes of a plan, with those that were unconfirmed before it, mean for one server. */
struct sent {
    bool stopping, creating, recording; /* as in struct server */
    enum server_state state;
    struct wait claims;  /* why its pod was not created after all */
    struct wait service; /* why it has no Service or Ingress */
    struct wait shown;   /* server_status_wait, once the other writes are planned */
};

/* Whether a stop of its pod has gone out. One that is refused again and again changes nothing. */
static inline bool sent_stops(const struct context *cx, const struct operation *op,
                              const struct sent *sent)
{
    return sent->stopping && !stop_refusal(cx, op->draft);
}

/* The one wait that users see. */
struct wait server_status_wait(const struct view *view, const struct operation *op,
                               const struct sent *sent);

/* For a server that has a GameServer. */
struct server_status server_status_of(const struct view *view, const struct operation *op,
                                      const struct sent *sent);

/* A condition that keeps the time of the old one if its truth is the same. */
struct condition condition_after(const struct context *cx, const struct condition *old, bool truth,
                                 const char *reason, const char *message);
