#include "controller/core/place/layout.h"

#include "controller/core/place/seat.h"
#include "controller/core/solver/deal.h"

void layout_note_limit(struct positions *positions, const struct position *position)
{
    if (!positions->limit)
        positions->limit =
            FORMAT(positions->view, "data limits where servers may run, such as %s for %s",
                   excerpt(positions->view->cx, position->data.source), position->server->name);
}

/* Whether the server is somewhere, though perhaps not in its pool. */
static bool is_seated(const struct position *position)
{
    const struct seat *seat = &position->draft->record->seat;

    return seat->home || seat->slot != NO_SLOT ||
           (position->server->live && position->server->pod->node);
}

/* The place that was announced for a server: by an intent, or else by its status. */
static int32_t announced_place(const struct context *cx, const struct position *position)
{
    const struct intent *intent = &position->draft->record->intent;
    const char *target = position->server->gs ? position->server->gs->status.target : NULL;

    if (intent->move)
        target = intent->to.home;
    return target ? pool_place(cx, position->pool, target) : position->place;
}

/* The pool's servers, but for the planned ones at the end and those whose data is out of reach. */
static struct ranks dealable(struct positions *positions, const struct ranks *ranks)
{
    struct ranks servers = {0};
    uint32_t count = ranks->count;

    while (count && server_is_planned(ranks->at[count - 1]->server))
        count--;
    RESERVE(positions->view->arena, servers, count);
    for (uint32_t i = 0; i < count; i++)
        if (data_reaches(positions->view->cx, &ranks->at[i]->data, ranks->at[i]->pool))
            servers.at[servers.count++] = ranks->at[i];
        else
            layout_note_limit(positions, ranks->at[i]);
    return servers;
}

/* The places that each server's data allows. Servers with one affinity share one bitset. */
static const uint64_t **allowed_places(const struct context *cx, const struct pool *pool,
                                       const struct ranks *servers)
{
    const uint64_t **allowed = NEW_ARRAY(cx->arena, const uint64_t *, servers->count);
    struct {
        LIST(uint64_t *);
    } by_affinity = {0};

    for (uint32_t i = 0; i < servers->count; i++) {
        const struct data_affinity *affinity = servers->at[i]->data.affinity;

        if (!affinity)
            continue;
        while (by_affinity.count <= affinity->number)
            (void)PUSH(cx->arena, by_affinity);

        uint64_t **places = &by_affinity.at[affinity->number];

        if (!*places) {
            *places = bitset_new(cx->arena, pool->places.count);
            BITSET_EACH (node, affinity->nodes, cx->cache->node_count)
                if (pool->place_of[node] >= 0)
                    bitset_set(*places, (uint32_t)pool->place_of[node]);
        }
        allowed[i] = *places;
    }
    return allowed;
}

static void deal_places(struct positions *positions, const struct pool *pool,
                        const struct ranks *ranks)
{
    const struct context *cx = positions->view->cx;
    struct ranks servers = dealable(positions, ranks);
    int32_t *now = NEW_ARRAY(cx->arena, int32_t, servers.count);
    int32_t *hint = NEW_ARRAY(cx->arena, int32_t, servers.count);
    const struct position *tied = NULL;

    if (!servers.count)
        return;
    for (uint32_t i = servers.count; i-- > 0;) {
        now[i] = servers.at[i]->place;
        hint[i] = announced_place(cx, servers.at[i]);
        tied = servers.at[i]->data.affinity ? servers.at[i] : tied;
    }

    struct deal deal = {
        .servers = servers.count,
        .places = pool->places.count,
        .consecutive = cx->spec->placement.consecutive,
        .minimal = cx->spec->rebalance.minimal,
        .now = now,
        .allowed = tied ? allowed_places(cx, pool, &servers) : NULL,
        .hint = hint,
    };
    struct layout layout = deal_layout(cx->arena, &deal);

    if (layout.limited && tied)
        layout_note_limit(positions, tied);
    for (uint32_t i = 0; i < servers.count; i++) {
        struct position *position = &positions->at[servers.at[i] - positions->at];

        position->target_place = layout.place[i];
        position->misplaced = layout.place[i] != now[i] && is_seated(position);
        position->target =
            (struct seat){pool->places.at[layout.place[i]].name, pool->name, NO_SLOT};
        /* A layout that was searched for is one of many. The solver keeps to one that has been
         * published, so it is published before anyone moves. */
        positions->unpublished |=
            (deal.minimal || layout.limited) && position->misplaced && hint[i] != layout.place[i];
    }
}

static void deal_slots(struct positions *positions, const struct pool *pool,
                       const struct ranks *ranks)
{
    EACH (each, *ranks) {
        struct position *position = &positions->at[*each - positions->at];
        const struct server *server = position->server;
        bool strayed = server->live && server->node && pool->place_of[server->node->index] < 0;

        if (!is_seated(position))
            continue;
        if (seat_is_fixed(positions->view, position)) {
            layout_note_limit(positions, position);
            continue;
        }
        position->target = seat_by_slot(positions->view, position);
        position->misplaced =
            strayed || !seat_equal(&position->draft->record->seat, &position->target);
    }
}

void layout_deal(struct positions *positions)
{
    const struct view *view = positions->view;

    EACH (pool, view->pools)
        if (pool->places.count)
            (view->spec->placement.by_slot ? deal_slots : deal_places)(
                positions, pool, &positions->ranks[pool - view->pools.at]);
}
