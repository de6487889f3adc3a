#include "controller/core/load.h"

#include <stdlib.h>

const char *load_node_of(const struct pod *pod)
{
    if (pod_has_ended(pod))
        return NULL;
    return pod->node ? pod->node : pod->meta.deleted_ms ? NULL : pod->pin;
}

const struct load *load_find(const struct cache *cache, const char *node)
{
    struct load *load;

    HASH_FIND_STR(cache->loads, node, load);
    return load;
}

static void link_node(struct cache *cache, const char *name, const struct load *load)
{
    struct node *node = (struct node *)cache_get(cache, KIND_NODE, NULL, name);

    if (node)
        node->load = load;
}

static struct load *load_new(struct cache *cache, const char *node)
{
    struct load *load = xcalloc(1, sizeof *load);

    load->node = arena_strdup(&load->arena, node);
    HASH_ADD_KEYPTR(hh, cache->loads, load->node, strlen(load->node), load);
    link_node(cache, node, load);
    return load;
}

static void load_free(struct cache *cache, struct load *load)
{
    link_node(cache, load->node, NULL);
    HASH_DEL(cache->loads, load);
    arena_done(&load->arena);
    free(load);
}

static void count_amounts(struct load *load, struct amounts *sum, const struct amounts *more,
                          int sign)
{
    /* The names must outlive the pod that brought them. */
    EACH (amount, *more)
        if (!amounts_have(sum, amount->name))
            amounts_set(&load->arena, sum, arena_strdup(&load->arena, amount->name), 0);
    amounts_add(&load->arena, sum, more, sign);
}

void load_count(struct cache *cache, const struct pod *pod, int sign)
{
    const char *node = load_node_of(pod);

    if (pod->server && !pod->node && !pod->server->unschedulable_ms)
        cache->unjudged += (uint32_t)sign;
    if (!node)
        return;

    struct load *load = (struct load *)load_find(cache, node);

    if (!load)
        load = load_new(cache, node);
    count_amounts(load, &load->used, &pod->demand.amounts, sign);
    if (pod->meta.deleted_ms)
        count_amounts(load, &load->leaving, &pod->demand.amounts, sign);
    EACH (port, pod->demand.ports) {
        if (sign > 0)
            *PUSH(&load->arena, load->ports) = *port;
        else
            host_ports_remove(&load->ports, port);
    }
    load->users += (uint32_t)sign;
    if (!load->users)
        load_free(cache, load);
}
