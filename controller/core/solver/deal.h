/* The layout planner: where each server of one pool belongs. Servers and places are plain numbers
 * here, and equal deals give equal layouts. */
#pragma once

#include "pkg/base/arena.h"

struct deal {
    uint32_t servers;     /* in rank order */
    uint32_t places;      /* nodes or domains in pool order, >= 1 */
    uint32_t consecutive; /* K, 1..256; min(K, places) is what is aimed at */
    bool minimal;         /* MinimalMoves, else Modulo */
    const int32_t *now;   /* each server's place, or -1: homeless or outside the pool */
    /* NULL, or per server a non-empty bitset of places, NULL meaning any. `now` may be outside it.
     * Many servers share one pointer. */
    const uint64_t *const *allowed;
    const int32_t *hint; /* NULL, or the layout that was published earlier, -1 where unknown */
};

struct layout {
    int32_t *place;
    uint32_t moves; /* servers with place != now */
    bool limited;   /* ties put the policy's exact layout out of reach */
};

/* Gives every server an allowed place. Planning the result again moves nothing.
 *
 * Modulo is exact. MinimalMoves always reaches the spread and the balance without ties; with ties
 * to single places and a spread near the pool's size, it may miss a layout that exists.
 *
 * The hint is returned if it is complete, allowed, a layout that the policy would leave alone, and
 * no more moves away than a fresh plan. So the moves that were promised are the ones made. Where
 * the search is not exact, a hint also stands against a fresh plan that is worse spread or
 * balanced, or that saves at most half the moves by moving a server that the hint leaves alone. */
struct layout deal_layout(struct arena *arena, const struct deal *deal);
