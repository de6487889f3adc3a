/* What a server's pod would take of a node. */
#pragma once

#include "controller/core/pass.h"

struct landing {
    const struct server *server;
    const struct template *template;
    const struct pool *pool; /* may be NULL */
    struct demand demand;
};

struct landing landing_of(struct pass *pass, const struct server *server,
                          const struct template *template, const struct pool *pool);

/* What its live pod takes, or else what a pod from its recorded revision would. */
struct demand landing_present(struct pass *pass, const struct server *server,
                              const struct pool *pool);

/* Whether a pod from `template` would take anything more than that. */
bool landing_grows(struct pass *pass, const struct server *server, const struct template *template);
