/* The nodes that a set may use, as places in order. */
#pragma once

#include "controller/core/pass.h"
#include "crd/types/node.h"

/* Fills pass->pools, and notes in the set's draft when they changed. */
void pool_survey(struct pass *pass);

/* Gives each server that stays its pool and its rank there. */
void pool_rank_servers(struct pass *pass);

/* The pool of that name, NULL being the default; NULL if there is none. */
struct pool *pool_named(const struct pass *pass, const char *name);

/* The pool whose selector claims a node, whatever the template says; or NULL. */
struct pool *pool_of_node(const struct pass *pass, const struct node *node);

/* The index of a place by name, or -1. */
int32_t pool_place(const struct pass *pass, const struct pool *pool, const char *name);

/* The name of the place that a node is in; NULL if it lacks the topology label. */
const char *place_of_node(const struct pass *pass, const struct node *node);

static inline bool pool_admits(const struct node *node, const struct template *template,
                               const struct pool *pool)
{
    return node_admits(node, template, pool && pool->named ? &pool->named->tolerations : NULL);
}

/* Node affinity that keeps an unpinned pod within the pool. */
struct terms pool_terms(struct pass *pass, const struct pool *pool);
