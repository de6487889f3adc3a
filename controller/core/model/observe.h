/* Stage 1: sorts what the cache holds of one set by server. It decides nothing. */
#pragma once

#include "controller/core/model/server.h"
#include "controller/core/model/watched_pods.h"

struct observed {
    const struct context *cx;
    bool checked; /* the spec reads well, and the API server takes what is made from it */
    struct {
        LIST(const struct revision *);
    } revisions;              /* the latest last */
    struct servers servers;   /* each id that has a GameServer, a pod or a write of either */
    struct watched_pods pods; /* empty for a question about one server */
};

NONNULL_RESULT const struct observed *observe(const struct context *cx);

/* A planned server as one that opens: with its name, and with what has that name already. */
NONNULL_RESULT const struct server *observe_opening(const struct context *cx,
                                                    const struct server *planned);

/* Whether no pod of that id's name may be running or on its way, whoever's it is. */
bool observed_is_down(const struct observed *observed, int64_t id);

/* The template of a revision, or NULL. */
const struct template *observed_template(const struct observed *observed, const char *hash);

/* NULL if there is none. */
const struct revision *observed_revision(const struct observed *observed, const char *hash);
const struct revision *observed_latest(const struct observed *observed);
