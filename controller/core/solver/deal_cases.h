/* Deals for the planner's tests and benchmark, and a judge that shares no code with the planner. */
#pragma once

#include <string.h>

#include "controller/core/solver/deal_private.h"
#include "pkg/base/random.h"

enum ties {
    TIES_NONE,
    TIES_ZONES, /* every server to one of three zones */
    TIES_NODES, /* a quarter of the servers to a single place each */
    TIES_MIXED, /* zones, single places and free servers together */
    TIES_KINDS
};

static inline int32_t *case_in_turn(struct arena *arena, uint32_t servers, uint32_t places)
{
    int32_t *layout = NEW_ARRAY(arena, int32_t, servers);

    for (uint32_t server = 0; server < servers; server++)
        layout[server] = (int32_t)(server % places);
    return layout;
}

/* Some servers are homeless. */
static inline int32_t *case_scattered(struct arena *arena, struct random *random, uint32_t servers,
                                      uint32_t places)
{
    int32_t *layout = NEW_ARRAY(arena, int32_t, servers);

    for (uint32_t server = 0; server < servers; server++)
        layout[server] = random_below(random, 16) ? (int32_t)random_below(random, places) : -1;
    return layout;
}

/* Ties servers to their place in `anchor`, or to its zone, which is the place mod 3. */
static inline const uint64_t *const *case_ties(struct arena *arena, struct random *random,
                                               const struct deal *deal, enum ties kind,
                                               const int32_t *anchor)
{
    const uint64_t **allowed = NEW_ARRAY(arena, const uint64_t *, deal->servers);
    uint64_t *zones[3];

    for (uint32_t zone = 0; zone < 3; zone++)
        zones[zone] = bitset_new(arena, deal->places);
    for (uint32_t place = 0; place < deal->places; place++)
        bitset_set(zones[place % 3], place);
    for (uint32_t server = 0; server < deal->servers; server++) {
        uint32_t place = (uint32_t)MAX(anchor[server], 0);
        uint32_t draw = random_below(random, 4);

        if (kind == TIES_ZONES || (kind == TIES_MIXED && draw > 1)) {
            allowed[server] = zones[place % 3];
        } else if (draw == 0) {
            uint64_t *single = bitset_new(arena, deal->places);

            bitset_set(single, place);
            allowed[server] = single;
        }
    }
    return kind == TIES_NONE ? NULL : allowed;
}

/* Small enough for case_optimum. */
static inline struct deal case_small(struct arena *arena, uint64_t seed, enum ties kind)
{
    struct random random = {seed};
    struct deal deal = {.minimal = true};

    deal.servers = 1 + random_below(&random, 9);
    deal.places = 1 + random_below(&random, 5);
    deal.consecutive = 1 + random_below(&random, 4);
    deal.now = case_scattered(arena, &random, deal.servers, deal.places);

    /* Now and then, servers are outside their ties. */
    const int32_t *anchor =
        seed % 4 ? deal.now : case_scattered(arena, &random, deal.servers, deal.places);

    deal.allowed = case_ties(arena, &random, &deal, kind, anchor);
    return deal;
}

/* Adds what one server contributes, given the places of the lower ranks. */
static inline struct deal_score case_add(const struct deal *deal, const int32_t *layout,
                                         uint32_t server, struct deal_score score)
{
    score.moves += layout[server] != deal->now[server];
    score.squares++;
    for (uint32_t other = 0; other < server; other++) {
        if (layout[other] != layout[server])
            continue;
        score.squares += 2;
        score.conflicts += server - other < MIN(deal->consecutive, deal->places);
    }
    return score;
}

static inline struct deal_score case_score(const struct deal *deal, const int32_t *layout)
{
    struct deal_score score = {0};

    for (uint32_t server = 0; server < deal->servers; server++)
        score = case_add(deal, layout, server, score);
    return score;
}

/* One number that orders the scores of small deals. */
static inline int64_t case_rank(struct deal_score score)
{
    return (score.conflicts * 1000 + score.squares) * 1000 + score.moves;
}

static inline void case_try_all(const struct deal *deal, int32_t *layout, uint32_t server,
                                struct deal_score score, struct deal_score *best)
{
    struct deal_score least = score;

    least.squares += deal->servers - server;
    if (case_rank(least) >= case_rank(*best))
        return;
    if (server == deal->servers) {
        *best = score;
        return;
    }
    for (uint32_t place = 0; place < deal->places; place++) {
        if (deal->allowed && deal->allowed[server] && !bitset_has(deal->allowed[server], place))
            continue;
        layout[server] = (int32_t)place;
        case_try_all(deal, layout, server + 1, case_add(deal, layout, server, score), best);
    }
}

/* The best score of any allowed layout, by exhaustive search. */
static inline struct deal_score case_optimum(struct arena *arena, const struct deal *deal)
{
    struct deal_score best = {.conflicts = INT32_MAX};

    case_try_all(deal, NEW_ARRAY(arena, int32_t, deal->servers), 0, (struct deal_score){0}, &best);
    return best;
}
