/* A layout under local search, with the indexes that make a move cheap to judge and to make. */
#pragma once

#include "controller/core/solver/deal_private.h"

struct board {
    const struct deal *deal;
    int32_t servers, places, reach;
    int32_t *place;   /* by server; -1 until it has one */
    int32_t *clashes; /* by server: its neighbours in the same place */
    int32_t *load;    /* by place */
    uint64_t *all;    /* every place */

    /* Each place's servers, in a ring through the entry `servers + place`. Guests, who have moved
     * already and so move again for free, come first; then the others, by rank at the outset. */
    int32_t *next, *previous;

    /* The places by rising load. Those with load L start at by_load[load_start[L]]. */
    int32_t *by_load, *load_index, *load_start;

    /* What board_look saw: how many neighbours each place has, and the places that have any. */
    int32_t *near, *near_places, near_count;
    uint64_t *scratch;
};

/* Servers whose place in `start` is not allowed begin without one. */
struct board board_new(struct arena *arena, const struct deal *deal, const int32_t *start);

void board_move(struct board *board, int32_t server, int32_t place);

/* Counts the server's neighbours into `near`. */
void board_look(struct board *board, int32_t server);

/* After board_look: the other allowed place among `targets` with the fewest neighbours, then the
 * least load. -1 if none has at most `most_near` neighbours. */
int32_t board_pick(struct board *board, int32_t server, const uint64_t *targets, int32_t most_near);

/* Makes `set` the places whose load is at most `load`. */
void board_lighter(const struct board *board, int32_t load, uint64_t *set);

/* The ring has ended when this, or `next`, gives `servers` or more. */
static inline int32_t board_first(const struct board *board, int32_t place)
{
    return board->next[board->servers + place];
}

static inline bool board_is_guest(const struct board *board, int32_t server)
{
    return board->place[server] != board->deal->now[server];
}

static inline const uint64_t *board_allowed(const struct board *board, int32_t server)
{
    const uint64_t *tie = deal_tie(board->deal, server);

    return tie ? tie : board->all;
}

static inline bool board_allows_any(const struct board *board, int32_t server, const uint64_t *set)
{
    return bitset_next_common(board_allowed(board, server), set, board->deal->places, 0) >= 0;
}

/* The server and its neighbours are the ranks from board_low up to, but not including, board_high.
 */
static inline int32_t board_low(const struct board *board, int32_t server)
{
    return MAX(server - board->reach, 0);
}

static inline int32_t board_high(const struct board *board, int32_t server)
{
    return MIN(server + board->reach + 1, board->servers);
}

static inline int32_t board_least_load(const struct board *board)
{
    return board->load[board->by_load[0]];
}

static inline int32_t board_most_load(const struct board *board)
{
    return board->load[board->by_load[board->places - 1]];
}
