#include "controller/core/seat.h"

#include <inttypes.h>

#include "controller/core/pool.h"
#include "controller/core/roster.h"
#include "controller/core/tie.h"

void seat_place_servers(struct pass *pass)
{
    EACH (server, pass->servers) {
        struct seat *seat = &server->record.seat;

        if (!server->pool || !seat->home)
            continue;
        /* A domain may be in the pool while the node that the server runs on is not. */
        if (server->node && live_pod(server))
            server->place = server->pool->place_of[server->node->index];
        else
            server->place = pool_place(pass, server->pool, seat->home);
        /* The pools were redrawn around it. A pod that has yet to land goes by the old ones. */
        if (server->place >= 0 && pass->acting && !server->creating &&
            (server->node || !live_pod(server)) &&
            (!server->tie || tie_places(pass, server->tie, server->pool)))
            seat->pool = server->pool->name;
    }
}

const char *seat_name(struct pass *pass, const struct seat *seat)
{
    return seat->home || seat->slot == NO_SLOT ? seat->home : SAY(pass, "slot %d", seat->slot);
}

void seat_note_tried(struct pass *pass, struct server *server)
{
    const char *seat = seat_name(pass, &server->record.seat);

    if (seat && !strings_contain(&server->record.tried, seat))
        *PUSH(pass->arena, server->record.tried) = seat;
}

static const struct node *node_named(const struct pass *pass, const char *name)
{
    return name ? cache_get(pass->cache, KIND_NODE, NULL, name) : NULL;
}

static bool would_take(const struct pass *pass, const struct server *server,
                       const struct seat *seat, const struct template *template,
                       const struct node *node)
{
    return node && text_equal(place_of_node(pass, node), seat->home) &&
           tie_allows(server->tie, node) && !node_trouble(node, template) &&
           pool_admits(node, template, pool_named(pass, seat->pool));
}

const struct node *seat_node(struct pass *pass, const struct server *server,
                             const struct seat *seat, const struct template *template,
                             bool anywhere)
{
    const struct pool *pool = pool_named(pass, seat->pool);
    int32_t place = pool ? pool_place(pass, pool, seat->home) : -1;

    if (!seat->home)
        return NULL;
    if (place >= 0)
        EACH (node, pool->places.at[place].nodes)
            if (would_take(pass, server, seat, template, *node))
                return *node;

    /* The pool is worked out for the newest template, and an older one may fit other nodes. */
    const struct node *node =
        node_named(pass, pass->spec->placement.topology_key ? server->record.node : seat->home);

    if (!would_take(pass, server, seat, template, node))
        return NULL;
    return anywhere || (pool && pool_of_node(pass, node) == pool) ? node : NULL;
}

bool seat_is_fixed(struct pass *pass, const struct server *server)
{
    return server->tie && (server->tie->only || !tie_places(pass, server->tie, server->pool));
}

/* It has gone back after a failed move, or its data is out of the pool's reach. */
static bool may_sit_anywhere(struct pass *pass, const struct server *server)
{
    return (server->record.returned_ms && server->record.tried.count) ||
           (server->tie && !tie_places(pass, server->tie, server->pool));
}

bool seat_holds(struct pass *pass, const struct server *server, const struct template *template)
{
    const struct seat *seat = &server->record.seat;

    if (!server->pool)
        return true;
    if (pass->spec->placement.by_slot)
        return (seat->slot != NO_SLOT && !seat->home && pool_named(pass, seat->pool)) ||
               (live_pod(server) && seat_is_fixed(pass, server));
    return seat_node(pass, server, seat, template, may_sit_anywhere(pass, server));
}

static struct requirement one_of(struct pass *pass, const char *key, enum comparison op,
                                 const char *value)
{
    struct requirement requirement = {.key = key, .op = op};

    RESERVE(pass->arena, requirement.values, 1);
    *PUSH(pass->arena, requirement.values) = value;
    return requirement;
}

/* Narrows every term to one place, or away from it. */
static void narrow(struct pass *pass, struct terms *terms, const char *key, enum comparison op,
                   const char *place)
{
    if (!terms->count)
        (void)PUSH(pass->arena, *terms);
    EACH (term, *terms) {
        struct selector *selector = key ? &term->labels : &term->fields;

        *PUSH(pass->arena, *selector) = one_of(pass, text_or(key, "metadata.name"), op, place);
    }
}

static const char *pin_of(const struct pass *pass, const struct server *server)
{
    const struct server_record *record = &server->record;

    if (server->tie && server->tie->only)
        return server->tie->only;
    /* With a placement that cannot be read, a home that is no node cannot be spelled. */
    if (!server->pool)
        return node_named(pass, record->seat.home) ? record->seat.home
                                                   : text_or(record->node, record->seat.home);
    return pass->spec->placement.topology_key ? NULL : record->seat.home;
}

static struct terms unpinned_terms(struct pass *pass, const struct server *server)
{
    const struct placement *placement = &pass->spec->placement;
    const struct seat *seat = &server->record.seat;
    const struct pool *pool = pool_named(pass, seat->pool);
    /* A pod that has no place yet goes by the pool that it belongs to now. */
    bool placed = seat->home || (placement->by_slot && pool &&
                                 (!server->tie || tie_places(pass, server->tie, pool)));
    struct terms terms = pool_terms(pass, pool && placed ? pool : server->pool);

    if (seat->home) {
        const struct node *node = seat_node(pass, server, seat, server->template, true);

        if (node && pool_of_node(pass, node) != pool)
            terms = (struct terms){0};
        narrow(pass, &terms, placement->topology_key, OP_IN, seat->home);
    } else if (placement->required && !placement->by_slot && !server->leaving) {
        EACH_NEIGHBOUR (near, server, placement->consecutive)
            if ((*near)->record.seat.home)
                narrow(pass, &terms, placement->topology_key, OP_NOT_IN, (*near)->record.seat.home);
    }
    return terms;
}

struct terms seat_terms(struct pass *pass, const struct server *server, const char **ret_scope)
{
    const char *pin = pin_of(pass, server);
    struct terms terms = {0};

    if (pin)
        narrow(pass, &terms, NULL, OP_IN, pin);
    else if (server->pool)
        terms = unpinned_terms(pass, server);
    *ret_scope = pin && text_equal(pin, server->record.seat.home)
                     ? NULL
                     : SAY(pass, "%016" PRIx64, terms_hash(HASH_START, &terms));
    return terms;
}

int32_t seat_slot(const struct pass *pass, const struct server *server)
{
    const struct placement *placement = &pass->spec->placement;
    uint32_t modulus = placement->modulus ? placement->modulus : server->pool->places.count;

    /* An empty pool is about to be grown, and should not be grown by a single node. */
    return (int32_t)(server->rank % (modulus ? modulus : MAX(placement->consecutive, 1u)));
}
