/* Whether a server is stopped for room that is taken, or that an earlier stop has counted on. */
#include "controller/sim/parts.h"

static int64_t cpu_of(const struct demand *demand)
{
    return amounts_get(&demand->amounts, "cpu");
}

static int64_t cpu_ordered(struct world *w, const struct pod_params *params)
{
    struct containers containers = sim_params_containers(w, params);
    struct amounts amounts = containers_demand(&w->arena, &containers, &params->template->whole,
                                               &params->template->overhead);

    return amounts_get(&amounts, "cpu");
}

void room_note_stop(struct world *w, const struct action *action, const struct verdict *verdict)
{
    world_life(w, action->id)->booking = (struct sim_booking){
        .pod = arena_strdup(&w->arena, action->target->uid),
        .node = action->pod ? arena_strdup(&w->arena, action->pod->record->seat.home) : NULL,
        .cpu = action->pod ? cpu_ordered(w, action->pod) : 0,
        .generation = verdict->generation,
    };
}

/* It holds while the operator still sees the pod that was stopped, and the spec that asked. */
static const struct sim_booking *booking_of(struct world *w, const struct pod *pod,
                                            const struct set *shown)
{
    const struct sim_booking *booking = pod->server ? &world_life(w, pod->meta.id)->booking : NULL;

    return booking && booking->node && booking->generation == shown->generation &&
                   text_equal(booking->pod, pod->meta.uid)
               ? booking
               : NULL;
}

bool room_is_overbooked(struct world *w, const struct action *action, const struct set *shown)
{
    const struct pod *own = (const struct pod *)action->target;
    const char *home = action->pod ? action->pod->record->seat.home : NULL;
    const struct node *node = home ? cache_get(&w->shell.cache, KIND_NODE, NULL, home) : NULL;

    /* Those that stop together may count on each other's room. */
    if (!node || shown->spec.rebalance.recreate || shown->spec.update.type == UPDATE_RECREATE)
        return false;

    int64_t used = cpu_ordered(w, action->pod);

    if (text_equal(own->node, home) && used <= cpu_of(&own->demand))
        return false;
    for (const struct object *at = w->shell.cache.tables[KIND_POD]; at; at = at->hh.next) {
        const struct pod *pod = (const struct pod *)at;
        const struct sim_booking *booking = booking_of(w, pod, shown);

        if (pod == own)
            continue;
        if (booking)
            used += text_equal(booking->node, home) ? booking->cpu : 0;
        else if (text_equal(pod->node, home) && !at->deleted_ms && !pod_has_ended(pod))
            used += cpu_of(&pod->demand);
    }
    return used > amounts_get(&node->allocatable, "cpu");
}
