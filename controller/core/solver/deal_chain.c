#include "controller/core/solver/deal_chain.h"

enum {
    EFFORT = 6 * 1000 * 1000,
    EFFORT_PER_SERVER = 16,
    EFFORT_PER_REACH = 4, /* the neighbours on both sides are counted, then queued */
    LONGEST_CHAIN = 64
};

struct chain_link {
    uint32_t epoch;
    int32_t parent; /* the server that takes this one's place, or -1 */
    int32_t from;   /* this one's place */
    int32_t debt;   /* the conflicts that the rest of the chain must end */
    int32_t length;
};

struct chains chains_new(struct arena *arena, struct board *board)
{
    return (struct chains){
        .board = board,
        .effort = EFFORT,
        .unopened = bitset_new(arena, board->deal->places),
        .links = NEW_ARRAY(arena, struct chain_link, board->deal->servers),
        .queue = NEW_ARRAY(arena, int32_t, board->deal->servers),
    };
}

void chains_begin(struct chains *chains, const uint64_t *targets, bool guests_only)
{
    chains->targets = targets;
    chains->guests_only = guests_only;
    chains->head = chains->tail = 0;
    chains->epoch++;
    bitset_fill(chains->unopened, chains->board->deal->places);
}

static void push(struct chains *chains, int32_t server, int32_t parent, int32_t debt)
{
    if (chains->links[server].epoch == chains->epoch ||
        (chains->guests_only && !board_is_guest(chains->board, server)))
        return;
    chains->links[server] = (struct chain_link){
        .epoch = chains->epoch,
        .parent = parent,
        .from = chains->board->place[server],
        .debt = debt,
        .length = parent < 0 ? 1 : chains->links[parent].length + 1,
    };
    chains->queue[chains->tail++] = server;
}

static void open_place(struct chains *chains, int32_t place, int32_t parent)
{
    const struct board *board = chains->board;

    bitset_clear(chains->unopened, (uint32_t)place);
    for (int32_t s = board_first(board, place); s < board->servers; s = board->next[s]) {
        chains->effort--;
        if (chains->guests_only && !board_is_guest(board, s))
            break;
        push(chains, s, parent, 0);
    }
}

void chains_add(struct chains *chains, int32_t server, int32_t gain)
{
    push(chains, server, -1, gain);
}

void chains_add_place(struct chains *chains, int32_t place)
{
    if (bitset_has(chains->unopened, (uint32_t)place))
        open_place(chains, place, -1);
}

/* After board_look: queues those whom `server` could displace from one of `places`, where it may
 * have up to `slack` neighbours. */
static void displace(struct chains *chains, int32_t server, const uint64_t *places, int32_t slack)
{
    const struct board *board = chains->board;
    uint32_t count = board->deal->places;
    int32_t high = board_high(board, server);

    for (int32_t place = bitset_next_common(places, chains->unopened, count, 0); place >= 0;
         place = bitset_next_common(places, chains->unopened, count, (uint32_t)place + 1))
        if (board->near[place] <= slack && place != board->place[server])
            open_place(chains, place, server);

    for (int32_t other = board_low(board, server); other < high; other++) {
        int32_t place = board->place[other];

        if (board->near[place] == slack + 1 && place != board->place[server] &&
            bitset_has(places, (uint32_t)place))
            push(chains, other, server, 1);
    }
}

void chains_add_return(struct chains *chains, int32_t server)
{
    struct board *board = chains->board;

    /* Seen, but not queued: it has one place to go. */
    push(chains, server, -1, 0);
    chains->head = chains->tail;
    chains->effort -= EFFORT_PER_SERVER + EFFORT_PER_REACH * board->reach;
    board_look(board, server);
    board_lighter(board, -1, board->scratch);
    bitset_set(board->scratch, (uint32_t)board->deal->now[server]);
    displace(chains, server, board->scratch, board->clashes[server]);
}

/* Counts neighbours as they would be once the servers before this one in the chain had moved. */
static void look_ahead(struct chains *chains, int32_t server)
{
    const struct chain_link *links = chains->links;
    int32_t *place = chains->board->place;

    for (int32_t s = server; links[s].parent >= 0; s = links[s].parent)
        place[links[s].parent] = links[s].from;
    board_look(chains->board, server);
    for (int32_t s = links[server].parent; s >= 0; s = links[s].parent)
        place[s] = links[s].from;
}

static bool extend(struct chains *chains, int32_t server)
{
    struct board *board = chains->board;
    const struct chain_link *link = &chains->links[server];

    chains->effort -= EFFORT_PER_SERVER;
    /* The usual case in a zone that is as even as it can be. */
    if (!board_allows_any(board, server, chains->targets) &&
        !board_allows_any(board, server, chains->unopened))
        return false;

    chains->effort -= EFFORT_PER_REACH * board->reach + link->length;
    look_ahead(chains, server);

    int32_t slack = board->near[link->from] - link->debt;
    int32_t target = slack < 0 ? -1 : board_pick(board, server, chains->targets, slack);

    if (target < 0) {
        if (link->length < LONGEST_CHAIN)
            displace(chains, server, board_allowed(board, server), slack);
        return false;
    }
    for (int32_t s = server; s >= 0; s = chains->links[s].parent) {
        board_move(board, s, target);
        target = chains->links[s].from;
    }
    return true;
}

bool chains_run(struct chains *chains, int32_t most)
{
    bool found = false;

    while (!found && chains->head < chains->tail && chains->effort > 0 && most-- > 0)
        found = extend(chains, chains->queue[chains->head++]);

    /* Those whose turn never came are left for the next search. */
    while (chains->tail > chains->head)
        chains->links[chains->queue[--chains->tail]].epoch = 0;
    return found;
}
