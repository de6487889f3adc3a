/* Breadth-first search for a chain of moves: each server takes the place of the next, and the last
 * goes to one of the targets. So only the first place and the last change their load. A server may
 * enter a place with one neighbour too many if that neighbour is the next to leave. */
#pragma once

#include "controller/core/solver/deal_board.h"

struct chains {
    struct board *board;
    /* What all searches may still spend, roughly in servers looked at. Crowded spreads have
     * endless chains to try; a count and not a clock keeps the outcome the same every time. */
    int64_t effort;

    const uint64_t *targets;
    bool guests_only;   /* only servers that have moved already are displaced */
    uint64_t *unopened; /* places whose servers a chain may yet displace, neighbours or not */

    struct chain_link *links; /* by server */
    int32_t *queue, head, tail;
    uint32_t epoch;
};

struct chains chains_new(struct arena *arena, struct board *board);

/* Starts afresh, with every place in `unopened`. `targets` is borrowed and may change. */
void chains_begin(struct chains *chains, const uint64_t *targets, bool guests_only);

/* Lets a chain start with the server, if it then ends `gain` conflicts or more, and causes none on
 * balance. A server that was seen since chains_begin is passed over. */
void chains_add(struct chains *chains, int32_t server, int32_t gain);

/* Lets a chain start with any server of an unopened place. */
void chains_add_place(struct chains *chains, int32_t place);

/* Lets a chain start by sending the server back to where it is now. */
void chains_add_return(struct chains *chains, int32_t server);

/* Carries out the first chain that it finds, looking at `most` servers at the most. */
bool chains_run(struct chains *chains, int32_t most);
