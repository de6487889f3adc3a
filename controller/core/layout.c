#include "controller/core/layout.h"

#include "controller/core/pool.h"
#include "controller/core/roster.h"
#include "controller/core/seat.h"
#include "controller/core/solver/deal.h"
#include "controller/core/tie.h"

/* It is somewhere, though perhaps not in its pool. */
static bool is_seated(const struct server *server)
{
    const struct seat *seat = &server->record.seat;

    return seat->home || seat->slot != NO_SLOT || (live_pod(server) && server->pod->node);
}

/* What was promised of it: by an intent, or else by its status. */
static int32_t hint_for(const struct pass *pass, const struct server *server)
{
    const char *target = server->gs ? server->gs->status.target : NULL;

    if (server->record.intent.move)
        target = server->record.intent.to.home;
    return target ? pool_place(pass, server->pool, target) : server->place;
}

static struct servers dealable(struct pass *pass, struct pool *pool)
{
    struct servers servers = {0};
    uint32_t count = pool->ranks.count;

    while (count && pool->ranks.at[count - 1]->unborn)
        count--;
    RESERVE(pass->arena, servers, count);
    for (uint32_t i = 0; i < count; i++) {
        struct server *server = pool->ranks.at[i];

        if (server->tie && !tie_places(pass, server->tie, pool))
            tie_note_limit(pass, server);
        else
            *PUSH(pass->arena, servers) = server;
    }
    return servers;
}

static void deal_places(struct pass *pass, struct pool *pool)
{
    struct servers servers = dealable(pass, pool);
    int32_t *now = NEW_ARRAY(pass->arena, int32_t, servers.count);
    int32_t *hint = NEW_ARRAY(pass->arena, int32_t, servers.count);
    const uint64_t **allowed = NEW_ARRAY(pass->arena, const uint64_t *, servers.count);
    const struct server *tied = NULL;

    if (!servers.count)
        return;
    for (uint32_t i = 0; i < servers.count; i++) {
        struct server *server = servers.at[i];

        now[i] = server->place;
        hint[i] = hint_for(pass, server);
        allowed[i] = server->tie ? tie_places(pass, server->tie, pool) : NULL;
        if (server->tie && !tied)
            tied = server;
    }

    struct deal deal = {
        .servers = servers.count,
        .places = pool->places.count,
        .consecutive = pass->spec->placement.consecutive,
        .minimal = pass->spec->rebalance.minimal,
        .now = now,
        .allowed = tied ? allowed : NULL,
        .hint = hint,
    };
    struct layout layout = deal_layout(pass->arena, &deal);

    if (layout.limited && tied)
        tie_note_limit(pass, tied);
    pool->limited = layout.limited;
    for (uint32_t i = 0; i < servers.count; i++) {
        struct server *server = servers.at[i];

        server->target_place = layout.place[i];
        server->misplaced = layout.place[i] != now[i] && is_seated(server);
        server->target = (struct seat){pool->places.at[layout.place[i]].name, pool->name, NO_SLOT};
    }
}

static void deal_slots(struct pass *pass, struct pool *pool)
{
    EACH (each, pool->ranks) {
        struct server *server = *each;
        bool strayed = live_pod(server) && server->node && pool->place_of[server->node->index] < 0;

        if (server->unborn || !is_seated(server))
            continue;
        if (seat_is_fixed(pass, server)) {
            tie_note_limit(pass, server);
            continue;
        }
        server->target = (struct seat){NULL, pool->name, seat_slot(pass, server)};
        server->misplaced = strayed || !seat_equal(&server->record.seat, &server->target);
    }
}

void layout_deal(struct pass *pass)
{
    EACH (pool, pass->pools) {
        if (!pool->places.count)
            continue;
        if (pass->spec->placement.by_slot)
            deal_slots(pass, pool);
        else
            deal_places(pass, pool);
        if (pass->spec->placement.by_slot || !(pass->spec->rebalance.minimal || pool->limited))
            continue;
        /* A searched layout is one of many. Once published it is kept to, so it is published before
         * anyone moves. */
        EACH (server, pool->ranks)
            pass->unpublished |=
                (*server)->misplaced && hint_for(pass, *server) != (*server)->target_place;
    }
}
