#include "controller/core/tie.h"

#include "controller/core/roster.h"

const char *claim_name(struct pass *pass, const char *claim_template, const char *server_name)
{
    return SAY(pass, "%s-%s", claim_template, server_name);
}

const struct claim *claim_find(const struct pass *pass, const char *claim_template,
                               const char *server_name)
{
    char name[256];

    if (strlen(claim_template) + strlen(server_name) + 2 > sizeof name)
        return NULL;
    stpcpy(stpcpy(stpcpy(name, claim_template), "-"), server_name);
    return pass_get(pass, KIND_CLAIM, name);
}

/* The tie with that key, and whether it is still to be filled in. */
static struct tie *shared_tie(struct pass *pass, uint64_t key, uint64_t **ret_nodes)
{
    void **memo = pass_memo(pass, hash_text(key, "tie"));

    *ret_nodes = NULL;
    if (!*memo) {
        struct tie *tie = *memo = NEW(pass->arena, struct tie);

        tie->nodes = *ret_nodes = bitset_new(pass->arena, pass->cache->node_count);
    }
    return *memo;
}

static struct tie *tie_to_node(struct pass *pass, const char *name)
{
    uint64_t *nodes;
    struct tie *tie = shared_tie(pass, hash_text(HASH_START, name), &nodes);
    const struct node *node = nodes ? cache_get(pass->cache, KIND_NODE, NULL, name) : NULL;

    if (node)
        bitset_set(nodes, node->index);
    tie->only = name;
    return tie;
}

/* The host that a local volume names, if that is all that its affinity says. */
static const char *named_host(const struct terms *affinity)
{
    const struct term *term = affinity->at;

    if (affinity->count != 1 || term->labels.count + term->fields.count != 1)
        return NULL;

    const struct requirement *only = term->fields.count ? term->fields.at : term->labels.at;
    bool of_host = term->fields.count || text_equal(only->key, LABEL_HOSTNAME) ||
                   text_ends(only->key, "/node") || text_ends(only->key, "/nodename");

    return of_host && only->op == OP_IN && only->values.count == 1 ? only->values.at[0] : NULL;
}

static struct tie *tie_to_affinity(struct pass *pass, const struct terms *affinity)
{
    const char *host = named_host(affinity);
    const struct node *likely = host ? cache_get(pass->cache, KIND_NODE, NULL, host) : NULL;

    if (likely && terms_match(affinity, host, &likely->labels))
        return tie_to_node(pass, host);

    uint64_t *nodes;
    struct tie *tie = shared_tie(pass, terms_hash(HASH_START, affinity), &nodes);

    if (!nodes)
        return tie;
    tie->only = host;
    for (uint32_t i = 0; i < pass->cache->node_count; i++) {
        const struct node *node = pass->cache->nodes[i];

        if (!terms_match(affinity, node->meta.name, &node->labels))
            continue;
        bitset_set(nodes, i);
        if (host)
            tie->only = node->meta.name;
    }
    return tie;
}

static struct tie *both(struct pass *pass, struct tie *a, struct tie *b)
{
    if (!a || !b || a == b)
        return a ? a : b;

    uint64_t *nodes;
    struct tie *tie =
        shared_tie(pass, hash_number(hash_number(HASH_START, (intptr_t)a), (intptr_t)b), &nodes);

    if (nodes) {
        bitset_fill(nodes, pass->cache->node_count);
        bitset_intersect(nodes, a->nodes, pass->cache->node_count);
        bitset_intersect(nodes, b->nodes, pass->cache->node_count);
        tie->only = text_or(a->only, b->only);
    }
    return tie;
}

/* A GameServer follows its first pod, but comes before the pod of a later home or of a start. */
static bool pod_may_have_been_made(const struct pass *pass, const struct server *server)
{
    const struct server_record *recorded = server_recorded(server);

    return recorded && !pass_refusal(pass, KIND_POD, server->name, DO_CREATE_POD) &&
           (recorded->pod || (!recorded->stopped && !recorded->tried.count));
}

/* A home stays when the topologyKey goes. One that nothing bears any more is taken for a node. */
static bool is_a_former_domain(const struct pass *pass, const char *home)
{
    if (cache_get(pass->cache, KIND_NODE, NULL, home))
        return false;
    for (uint32_t i = 0; i < pass->cache->node_count; i++)
        EACH (label, pass->cache->nodes[i]->labels)
            if (text_equal(label->value, home))
                return true;
    return false;
}

/* The node that a server may have written a hostPath on. Unless its pod is seen to be waiting, it
 * may have run on its home without our seeing. */
static const char *written_node(const struct pass *pass, struct server *server)
{
    struct server_record *record = &server->record;

    if (record->node || server->pod || server->creating || pass->spec->placement.topology_key ||
        strings_contain(&record->tried, record->seat.home))
        return record->node;
    /* That must outlast the sight of its next pod waiting. */
    if (pod_may_have_been_made(pass, server) && record->seat.home &&
        !is_a_former_domain(pass, record->seat.home))
        record->node = record->seat.home;
    return record->seat.home;
}

static struct tie *tie_of_claim(struct pass *pass, struct server *server, const struct claim *claim)
{
    /* A pod gets a node only once its claims are bound, so the cache of claims is behind. */
    if ((!claim || !claim->volume) && live_pod(server) && server->pod->node)
        server->tie_unknown = true;
    if (!claim || (!claim->volume && !claim->selected_node))
        return NULL;
    if (!claim->volume) {
        server->tied_by = SAY(pass, "claim %s", claim->meta.name);
        return tie_to_node(pass, claim->selected_node);
    }

    const struct volume *volume = cache_get(pass->cache, KIND_VOLUME, NULL, claim->volume);
    const char *node = volume && volume->host_path && pass->spec->placement.host_path_is_data
                           ? written_node(pass, server)
                           : NULL;

    if (!volume) {
        server->tie_unknown = true;
        pass_watch(pass);
    }
    if (!volume || (!volume->affinity.count && !node))
        return NULL;
    server->tied_by = volume->meta.name;
    return volume->affinity.count ? tie_to_affinity(pass, &volume->affinity)
                                  : tie_to_node(pass, node);
}

struct tie *tie_of_claims(struct pass *pass, struct server *server)
{
    struct tie *tie = NULL;

    if (!server->template)
        return NULL;
    EACH (name, server->template->claim_templates)
        tie = both(pass, tie, tie_of_claim(pass, server, claim_find(pass, *name, server->name)));
    return tie;
}

void tie_server(struct pass *pass, struct server *server)
{
    const struct template *template = server->template;

    server->tie = tie_of_claims(pass, server);
    if (!template)
        return;
    EACH (name, template->shared_claims)
        server->tie =
            both(pass, server->tie, tie_of_claim(pass, server, pass_get(pass, KIND_CLAIM, *name)));
    if (!template->writable_host_path || !pass->spec->placement.host_path_is_data)
        return;

    const char *node = written_node(pass, server);

    if (node) {
        server->tie = both(pass, server->tie, tie_to_node(pass, node));
        server->tied_by = "hostPath";
    }
}

const uint64_t *tie_places(struct pass *pass, struct tie *tie, const struct pool *pool)
{
    if (tie->pool == pool)
        return tie->places;

    uint64_t *places = NULL;

    BITSET_EACH (node, tie->nodes, pass->cache->node_count) {
        if (pool->place_of[node] < 0)
            continue;
        if (!places)
            places = bitset_new(pass->arena, pool->places.count);
        bitset_set(places, (uint32_t)pool->place_of[node]);
    }
    tie->pool = pool;
    tie->places = places;
    return places;
}

void tie_note_limit(struct pass *pass, const struct server *server)
{
    if (!pass->limit)
        pass->limit = SAY(pass, "data limits where servers may run, such as %s for %s",
                          excerpt(pass, server->tied_by), server->name);
}
