#include "controller/core/place/demand.h"

void demand_add_ports(struct arena *arena, struct host_ports *list,
                      const struct network_ports *ports)
{
    EACH (port, *ports)
        *PUSH(arena, *list) =
            (struct host_port){.port = port->host_port, .protocol = port->protocol};
}

static struct amounts requests_of(struct arena *arena, struct known_requests *known,
                                  const struct template *template, const struct pool *pool,
                                  const struct containers *overrides)
{
    struct containers containers = template->containers;
    bool shared = known && !overrides->count;

    if (shared)
        EACH (entry, *known)
            if (entry->template == template && entry->pool == pool)
                return BORROW(entry->demand.amounts);
    if (pool && pool->named)
        containers = containers_override(arena, &containers, &pool->named->containers);
    containers = containers_override(arena, &containers, overrides);

    struct amounts amounts =
        containers_demand(arena, &containers, &template->whole, &template->overhead);

    if (shared)
        *PUSH(arena, *known) = (struct next_pod){NULL, template, pool, {.amounts = amounts}};
    return BORROW(amounts);
}

/* Admission adds to a pod what no template shows: sidecars, defaults, overhead. What it added to
 * the present pod, it will add to the next. */
static void add_admitted(const struct view *view, struct known_requests *known,
                         const struct draft *draft, struct amounts *amounts)
{
    struct amounts asked = requests_of(view->arena, known, draft->template, seat_pool(view, draft),
                                       &draft->spec.containers);

    EACH (amount, draft->server->pod->demand.amounts) {
        int64_t extra = amount->milli - amounts_get(&asked, amount->name);

        if (extra > 0)
            amounts_set(view->arena, amounts, amount->name,
                        amounts_get(amounts, amount->name) + extra);
    }
}

struct next_pod next_pod_of(const struct view *view, struct known_requests *known,
                            const struct position *position, const struct template *template,
                            const struct pool *pool)
{
    const struct draft *draft = position->draft;
    struct demand demand = {
        requests_of(view->arena, known, template, pool, &draft->spec.containers),
        BORROW(template->host_ports)};

    if (draft->server->live && draft->template)
        add_admitted(view, known, draft, &demand.amounts);
    demand_add_ports(view->arena, &demand.ports, &draft->record->ports);
    return (struct next_pod){position, template, pool, demand};
}

struct demand demand_now(const struct view *view, const struct position *position)
{
    if (position->server->live)
        return position->server->pod->demand;
    return next_pod_of(view, NULL, position, position->draft->template,
                       seat_pool(view, position->draft))
        .demand;
}

bool demand_grows(const struct view *view, const struct position *position)
{
    struct demand now = demand_now(view, position);
    struct demand next =
        next_pod_of(view, NULL, position, view->current, seat_pool(view, position->draft)).demand;

    EACH (amount, next.amounts)
        if (amount->milli > amounts_get(&now.amounts, amount->name))
            return true;
    EACH (port, next.ports)
        if (!host_ports_first_clash(&(struct host_ports){.at = port, .count = 1}, &now.ports))
            return true;
    return false;
}
