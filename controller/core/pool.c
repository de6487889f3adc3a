#include "controller/core/pool.h"

#include <inttypes.h>
#include <stdlib.h>

#include "controller/core/tie.h"

/* Absences past this many are not dated, so those nodes keep their place. The record is small. */
enum {
    MAX_ABSENCES = 500,
    MAX_POOL_TERMS = 32
};

const char *place_of_node(const struct pass *pass, const struct node *node)
{
    const char *key = pass->spec->placement.topology_key;

    return key ? pairs_get(&node->labels, key) : node->meta.name;
}

struct pool *pool_of_node(const struct pass *pass, const struct node *node)
{
    EACH (pool, pass->pools)
        if (pool->named && selector_matches(&pool->named->selector, &node->labels))
            return pool;
    return selector_matches(&pass->spec->placement.selector, &node->labels) ? pass->pools.at : NULL;
}

struct pool *pool_named(const struct pass *pass, const char *name)
{
    EACH (pool, pass->pools)
        if (text_equal(pool->name, name))
            return pool;
    return NULL;
}

static int compare_places(const void *a, const void *b)
{
    return text_natural_compare(((const struct place *)a)->name, ((const struct place *)b)->name);
}

int32_t pool_place(const struct pass *pass, const struct pool *pool, const char *name)
{
    if (!name || !pool->places.count)
        return -1;
    if (!pass->spec->placement.topology_key) {
        const struct node *node = cache_get(pass->cache, KIND_NODE, NULL, name);

        return node ? pool->place_of[node->index] : -1;
    }

    const struct place *place = bsearch(&(struct place){.name = name}, pool->places.at,
                                        pool->places.count, sizeof *place, compare_places);

    return place ? (int32_t)(place - pool->places.at) : -1;
}

/* Since when a node has taken no pods. A node dates its readiness; the rest is dated here. */
static int64_t absent_since(struct pass *pass, const struct node *node)
{
    int64_t since_ms = pass->snapshot->now_ms;
    bool dated = node->ready != TRUTH_TRUE && node->ready_since_ms;
    bool recorded = false;

    EACH (absence, pass->set->record.absences) {
        if (text_equal(absence->node, node->meta.name)) {
            since_ms = absence->since_ms;
            recorded = true;
        }
    }
    if (dated && (!recorded || node->ready_since_ms < since_ms))
        since_ms = node->ready_since_ms;
    if ((recorded || !dated) && pass->record.absences.count < MAX_ABSENCES)
        *PUSH(pass->arena, pass->record.absences) = (struct absence){node->meta.name, since_ms};
    else if (!dated)
        return NEVER - pass->spec->placement.drop_after_ms;
    return since_ms;
}

static void add_node(struct pass *pass, struct pool *pool, const struct node *node,
                     const char *name)
{
    if (!pass->spec->placement.topology_key) {
        const struct node **slot = (const struct node **)&pass->cache->nodes[node->index];

        *PUSH(pass->arena, pool->places) = (struct place){name, {slot, 1, 0}};
        return;
    }

    void **index =
        pass_memo(pass, hash_text(hash_text(hash_text(HASH_START, "place"), pool->name), name));

    if (!*index) {
        *index = arena_copy(pass->arena, &pool->places.count, sizeof(uint32_t));
        PUSH(pass->arena, pool->places)->name = name;
    }
    *PUSH(pass->arena, pool->places.at[*(uint32_t *)*index].nodes) = node;
}

static uint64_t index_places(struct pass *pass, struct pool *pool, uint64_t digest)
{
    if (pass->spec->placement.topology_key && pool->places.count)
        qsort(pool->places.at, pool->places.count, sizeof(struct place), compare_places);
    pool->place_of = NEW_ARRAY(pass->arena, int32_t, pass->cache->node_count);
    memset(pool->place_of, -1, pass->cache->node_count * sizeof(int32_t));
    digest = hash_text(digest, pool->name);
    EACH (place, pool->places) {
        digest = hash_text(digest, place->name);
        EACH (node, place->nodes)
            pool->place_of[(*node)->index] = (int32_t)(place - pool->places.at);
    }
    return digest;
}

void pool_survey(struct pass *pass)
{
    const struct placement *placement = &pass->spec->placement;
    const struct template *template = pass->current ? pass->current : &pass->spec->template;
    uint64_t digest = HASH_START;

    if (placement->broken)
        return;
    (void)PUSH(pass->arena, pass->pools);
    EACH (named, placement->pools)
        *PUSH(pass->arena, pass->pools) = (struct pool){.named = named, .name = named->name};

    pass->record.absences = (__typeof__(pass->record.absences)){0};
    for (uint32_t i = 0; i < pass->cache->node_count; i++) {
        const struct node *node = pass->cache->nodes[i];
        struct pool *pool = pool_of_node(pass, node);
        const char *name = pool ? place_of_node(pass, node) : NULL;

        if (!name || !pool_admits(node, template, pool))
            continue;
        if (!node_trouble(node, template) ||
            !pass_reached(pass, absent_since(pass, node) + placement->drop_after_ms))
            add_node(pass, pool, node, name);
    }
    EACH (pool, pass->pools)
        digest = index_places(pass, pool, digest);

    const char *text = SAY(pass, "%016" PRIx64, digest);

    if (!text_equal(text, pass->record.pool)) {
        pass->record.pool = text;
        pass->record.pool_ms = pass->snapshot->now_ms;
    }
}

static struct pool *pool_of_id(const struct pass *pass, int32_t id)
{
    EACH (pool, pass->pools)
        if (pool->named && ranges_contain(&pool->named->ids, id))
            return pool;
    return pass->pools.at;
}

/* Data comes first: a server whose own pool cannot reach it belongs to the first that can. */
static struct pool *pool_of_server(struct pass *pass, const struct server *server)
{
    struct pool *own = pool_of_id(pass, server->id);

    if (!server->tie || pass->pools.count < 2 || tie_places(pass, server->tie, own))
        return own;
    EACH (pool, pass->pools) {
        if (!tie_places(pass, server->tie, pool))
            continue;
        if (!server->leaving)
            tie_note_limit(pass, server);
        return pool;
    }
    return own;
}

void pool_rank_servers(struct pass *pass)
{
    if (pass->pools.count)
        RESERVE(pass->arena, pass->pools.at->ranks, pass->servers.count);
    EACH (server, pass->servers) {
        server->pool = pool_of_server(pass, server);
        if (!server->pool || server->leaving)
            continue;
        server->rank = server->pool->ranks.count;
        *PUSH(pass->arena, server->pool->ranks) = server;
    }
}

static struct requirement negation(const struct requirement *requirement)
{
    static const enum comparison opposite[] = {
        [OP_IN] = OP_NOT_IN,
        [OP_NOT_IN] = OP_IN,
        [OP_EXISTS] = OP_DOES_NOT_EXIST,
        [OP_DOES_NOT_EXIST] = OP_EXISTS,
        [OP_GT] = OP_LT, /* a label selector has neither */
        [OP_LT] = OP_GT,
    };

    return (struct requirement){requirement->key, opposite[requirement->op], requirement->values};
}

/* A node is outside a selector if it fails any one requirement, so each term becomes several. Past
 * the limit only the first is used, which leaves out more nodes than need be. */
static struct terms exclude(struct pass *pass, const struct terms *terms,
                            const struct selector *selector)
{
    uint32_t ways = terms->count * selector->count <= MAX_POOL_TERMS ? selector->count : 1;
    struct terms result = {0};

    EACH (term, *terms) {
        for (uint32_t i = 0; i < ways; i++) {
            struct term *narrower = PUSH(pass->arena, result);

            narrower->labels = BORROW(term->labels);
            *PUSH(pass->arena, narrower->labels) = negation(&selector->at[i]);
        }
    }
    return result;
}

struct terms pool_terms(struct pass *pass, const struct pool *pool)
{
    const struct placement *placement = &pass->spec->placement;
    struct terms terms = {0};
    struct term *term = PUSH(pass->arena, terms);

    term->labels = pool->named ? BORROW(pool->named->selector) : BORROW(placement->selector);
    if (placement->topology_key)
        *PUSH(pass->arena, term->labels) =
            (struct requirement){.key = placement->topology_key, .op = OP_EXISTS};
    EACH (named, placement->pools) {
        if (named == pool->named)
            break;
        if (named->selector.count)
            terms = exclude(pass, &terms, &named->selector);
    }
    if (terms.count == 1 && !terms.at->labels.count)
        terms.count = 0;
    return terms;
}
