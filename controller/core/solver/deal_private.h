/* What the files of the layout planner share. A layout here is an array of each server's place. */
#pragma once

#include "controller/core/solver/deal.h"
#include "pkg/base/bitset.h"

/* What MinimalMoves makes as small as it can, the first member mattering most. */
struct deal_score {
    int64_t conflicts; /* pairs of servers that share a place and break the spread */
    int64_t squares;   /* the sum of the squared loads */
    int64_t moves;
};

/* Two servers are neighbours if their ranks differ by this much or less. */
static inline int32_t deal_reach(const struct deal *deal)
{
    return (int32_t)MAX(MIN(deal->consecutive, deal->places), 1) - 1;
}

/* The server's allowed places; NULL means any. */
static inline const uint64_t *deal_tie(const struct deal *deal, int32_t server)
{
    return deal->allowed ? deal->allowed[server] : NULL;
}

static inline bool deal_allows(const struct deal *deal, int32_t server, int32_t place)
{
    const uint64_t *tie = deal_tie(deal, server);

    return place >= 0 && (uint32_t)place < deal->places &&
           (!tie || bitset_has(tie, (uint32_t)place));
}

/* deal_score.c */

/* An array of `count` times -1. */
int32_t *deal_blank(struct arena *arena, uint32_t count);
/* Whether every server has an allowed place. */
bool deal_complete(const struct deal *deal, const int32_t *layout);
uint32_t deal_moves(const struct deal *deal, const int32_t *layout);
/* For each server, how many of its neighbours share its place. Skips the homeless. */
int32_t *deal_clashes(struct arena *arena, const struct deal *deal, const int32_t *layout);
/* Takes a complete layout. */
struct deal_score deal_judge(struct arena *arena, const struct deal *deal, const int32_t *layout);
/* The sum of the squared loads when they differ by at most one. */
int64_t deal_even_squares(const struct deal *deal);
/* Whether the spread holds and loads differ by at most one. */
bool deal_perfect(const struct deal *deal, struct deal_score score);
/* Whether `a` is better spread, or as well spread and better balanced. */
bool deal_sounder(struct deal_score a, struct deal_score b);
/* Whether `a` is sounder, or as sound in fewer moves. */
bool deal_better(struct deal_score a, struct deal_score b);

/* deal_modulo.c */

/* The modulo layout that is the fewest moves away, or NULL if the ties allow none. */
int32_t *deal_modulo(struct arena *arena, const struct deal *deal);
/* Where ties cut the places into separate zones: `layout`, with each flawed zone dealt in turn
 * among its own places if that makes the zone flawless. NULL if that mends nothing. */
int32_t *deal_modulo_by_zone(struct arena *arena, const struct deal *deal, const int32_t *layout);

/* deal_search.c */

/* A complete layout found by local search from `start`, which may lack places or break ties. */
int32_t *deal_search(struct arena *arena, const struct deal *deal, const int32_t *start);

/* deal_exact.c */

/* For a small pool, the best layout that beats `score`, as far as a bounded search can tell.
 * NULL if it finds none, and for a large pool. */
int32_t *deal_exact(struct arena *arena, const struct deal *deal, struct deal_score score);

/* deal_minimal.c */

/* The MinimalMoves layout. Planning it again moves nothing. */
int32_t *deal_minimal(struct arena *arena, const struct deal *deal);
