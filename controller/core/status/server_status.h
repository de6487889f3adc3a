/* A GameServer's status. */
#pragma once

#include "controller/core/operate/operation.h"

/* What the writes of a plan, with those that were unconfirmed before it, mean for one server. */
struct sent {
    bool stopping, creating, recording; /* as in struct server */
    struct wait claims;                 /* why its pod was not created after all */
    struct wait service;                /* why it has no Service or Ingress */
};

/* The one wait that users see. */
struct wait server_status_wait(const struct view *view, const struct operation *op,
                               const struct sent *sent);

/* For a server that has a GameServer. */
struct server_status server_status_of(const struct view *view, const struct operation *op,
                                      struct wait wait);

/* A condition that keeps the time of the old one if its truth is the same. */
struct condition condition_after(const struct context *cx, const struct condition *old, bool truth,
                                 const char *reason, const char *message);
