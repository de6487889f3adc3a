#include "controller/core/landing.h"

#include "controller/core/pool.h"
#include "controller/core/ports.h"
#include "controller/core/roster.h"

static struct amounts template_demand(struct pass *pass, const struct template *template,
                                      const struct pool *pool, const struct containers *overrides)
{
    const struct named_pool *named = pool ? pool->named : NULL;
    void **memo =
        pass_memo(pass, hash_text(hash_text(hash_text(HASH_START, "demand"), template->hash),
                                  named ? named->name : NULL));

    if (*memo && !overrides->count)
        return BORROW(*(struct amounts *)*memo);

    struct containers containers = template->containers;

    if (named)
        containers = containers_override(pass->arena, &containers, &named->containers);
    containers = containers_override(pass->arena, &containers, overrides);

    struct amounts amounts =
        containers_demand(pass->arena, &containers, &template->whole, &template->overhead);

    if (!overrides->count)
        *memo = arena_copy(pass->arena, &amounts, sizeof amounts);
    return BORROW(amounts);
}

/* Admission adds to a pod what no template shows: sidecars, defaults, overhead. What it added to
 * the present pod, it will add to the next. */
static void add_admitted(struct pass *pass, const struct server *server, struct amounts *amounts)
{
    struct amounts asked =
        template_demand(pass, server->template, pool_named(pass, server->record.seat.pool),
                        &server->spec.containers);

    EACH (amount, server->pod->demand.amounts) {
        int64_t extra = amount->milli - amounts_get(&asked, amount->name);

        if (extra > 0)
            amounts_set(pass->arena, amounts, amount->name,
                        amounts_get(amounts, amount->name) + extra);
    }
}

/* What a server would take as a pod from `template` in `pool`, which may be NULL. */
static struct demand server_demand(struct pass *pass, const struct server *server,
                                   const struct template *template, const struct pool *pool)
{
    struct demand demand = {
        .amounts = template_demand(pass, template, pool, &server->spec.containers),
        .ports = BORROW(template->host_ports),
    };

    if (live_pod(server) && server->template)
        add_admitted(pass, server, &demand.amounts);
    ports_add(pass->arena, &demand.ports, &server->record.ports);
    return demand;
}

struct landing landing_of(struct pass *pass, const struct server *server,
                          const struct template *template, const struct pool *pool)
{
    return (struct landing){server, template, pool, server_demand(pass, server, template, pool)};
}

struct demand landing_present(struct pass *pass, const struct server *server,
                              const struct pool *pool)
{
    return live_pod(server) ? server->pod->demand
                            : server_demand(pass, server, server->template, pool);
}

bool landing_grows(struct pass *pass, const struct server *server, const struct template *template)
{
    const struct pool *pool = pool_named(pass, server->record.seat.pool);
    struct demand present = landing_present(pass, server, pool);
    struct demand next = server_demand(pass, server, template, pool);

    EACH (amount, next.amounts)
        if (amount->milli > amounts_get(&present.amounts, amount->name))
            return true;
    EACH (port, next.ports)
        if (!host_ports_first_clash(&(struct host_ports){.at = port, .count = 1}, &present.ports))
            return true;
    return false;
}
