/* The local search behind MinimalMoves. Each step makes the layout's score strictly better, so the
 * search ends, and it leaves alone a layout that it cannot make sounder. */
#include <string.h>

#include "controller/core/solver/deal_chain.h"

enum {
    /* How many servers to look at for the sake of one conflict, or of one move saved. */
    SPREAD_SEARCH = 256,
    RETURN_SEARCH = 32,
    /* Servers in conflict times their reach. Beyond this the spread is hopeless, and chains would
     * spend seconds and thousands of moves on making it slightly less so. */
    CROWDED = 8192
};

struct search {
    struct board board;
    struct chains chains;
    uint64_t *targets, *unspent;
    int32_t *cursor; /* by place: the first server that has not been offered yet */
};

static void house(struct board *board, bool tied)
{
    for (int32_t server = 0; server < board->servers; server++) {
        if (board->place[server] >= 0 || (deal_tie(board->deal, server) != NULL) != tied)
            continue;
        board_look(board, server);
        board_move(board, server, board_pick(board, server, board->all, INT32_MAX));
    }
}

static bool clashes_with_higher(const struct board *board, int32_t server)
{
    for (int32_t other = server + 1; other < board_high(board, server); other++)
        if (board->place[other] == board->place[server])
            return true;
    return false;
}

/* Going down the ranks and moving only the lower of each pair keeps the most servers still. */
static bool spread_directly(struct board *board, bool lower_only)
{
    bool moved = false;

    for (int32_t server = board->servers - 1; server >= 0; server--) {
        if (!board->clashes[server] || (lower_only && !clashes_with_higher(board, server)))
            continue;
        board_look(board, server);

        int32_t place = board_pick(board, server, board->all, board->clashes[server] - 1);

        if (place >= 0) {
            board_move(board, server, place);
            moved = true;
        }
    }
    return moved;
}

static bool spread_by_chains(struct search *search)
{
    struct board *board = &search->board;
    bool moved = false;

    /* What a failed search saw stays seen, which keeps a hopeless sweep linear. */
    chains_begin(&search->chains, board->all, false);
    for (int32_t server = 0; server < board->servers; server++) {
        if (!board->clashes[server])
            continue;
        chains_add(&search->chains, server, 1);
        if (chains_run(&search->chains, SPREAD_SEARCH)) {
            chains_begin(&search->chains, board->all, false);
            moved = true;
        }
    }
    return moved;
}

/* Moves one server from the place to one of the targets, and returns that target or -1. */
static int32_t shed(struct search *search, int32_t place)
{
    struct board *board = &search->board;

    while (search->cursor[place] < board->servers) {
        int32_t server = search->cursor[place];

        search->cursor[place] = board->next[server];
        if (!board_allows_any(board, server, search->targets))
            continue;
        board_look(board, server);

        int32_t target = board_pick(board, server, search->targets, board->clashes[server]);

        if (target >= 0) {
            board_move(board, server, target);
            return target;
        }
    }
    return -1;
}

static void drop_targets_with_load(struct search *search, int32_t load)
{
    const struct board *board = &search->board;

    for (int32_t i = board->load_start[load]; i < board->load_start[load + 1]; i++)
        bitset_clear(search->targets, (uint32_t)board->by_load[i]);
}

/* The heaviest places give first, so that no place gives what it would have to take back. */
static bool balance_directly(struct search *search)
{
    struct board *board = &search->board;
    bool moved = false;

    for (int32_t place = 0; place < board->places; place++)
        search->cursor[place] = board_first(board, place);
    board_lighter(board, board_most_load(board) - 1, search->targets);
    for (int32_t load = board_most_load(board); load > board_least_load(board) + 1; load--) {
        drop_targets_with_load(search, load - 1);
        for (int32_t i = board->load_start[load]; i < board->load_start[load + 1]; i++) {
            int32_t target = shed(search, board->by_load[i]);

            if (target >= 0 && board->load[target] == load - 1)
                bitset_clear(search->targets, (uint32_t)target);
            moved |= target >= 0;
        }
    }
    return moved;
}

static bool shed_by_chain(struct search *search, int32_t load)
{
    const struct board *board = &search->board;

    board_lighter(board, load - 2, search->targets);
    for (int32_t i = board->load_start[load]; i < board->load_start[load + 1]; i++)
        chains_add_place(&search->chains, board->by_load[i]);
    return chains_run(&search->chains, INT32_MAX);
}

/* A place that led nowhere from one load leads nowhere from a lower one, so it stays spent. */
static bool balance_by_chains(struct search *search)
{
    const struct board *board = &search->board;
    struct chains *chains = &search->chains;
    size_t size = bitset_words(board->deal->places) * sizeof *search->unspent;
    bool moved = false;

    chains_begin(chains, search->targets, false);
    for (int32_t load = board_most_load(board); load > board_least_load(board) + 1; load--) {
        if (board->load_start[load] == board->load_start[load + 1])
            continue;
        memcpy(search->unspent, chains->unopened, size);
        while (chains->effort > 0 && shed_by_chain(search, load)) {
            chains_begin(chains, search->targets, false);
            memcpy(chains->unopened, search->unspent, size);
            moved = true;
        }
    }
    return moved;
}

/* Sends a guest home if that costs nothing, or if other guests can make way. */
static bool send_home(struct search *search, int32_t server)
{
    struct board *board = &search->board;
    int32_t from = board->place[server];
    int32_t home = board->deal->now[server];
    int32_t first = board_first(board, home);

    if (board->load[home] < board->load[from]) {
        board_look(board, server);
        if (board->near[home] <= board->clashes[server]) {
            board_move(board, server, home);
            return true;
        }
    }
    if (search->chains.effort <= 0 || first >= board->servers || !board_is_guest(board, first))
        return false;

    chains_begin(&search->chains, search->targets, true);
    chains_add_return(&search->chains, server);
    if (search->chains.head == search->chains.tail)
        return false;
    board_lighter(board, board->load[from] - 1, search->targets);
    bitset_set(search->targets, (uint32_t)from);
    return chains_run(&search->chains, RETURN_SEARCH);
}

static bool undo_needless_moves(struct search *search)
{
    const struct board *board = &search->board;
    bool undone = false;

    for (int32_t server = board->servers - 1; server >= 0; server--)
        if (board_is_guest(board, server) &&
            deal_allows(board->deal, server, board->deal->now[server]))
            undone |= send_home(search, server);
    return undone;
}

static bool is_crowded(const struct board *board)
{
    int64_t clashing = 0;

    for (int32_t server = 0; server < board->servers; server++)
        clashing += board->clashes[server] > 0;
    return clashing * board->reach > CROWDED;
}

/* A dearer kind of step is tried only when the cheaper kinds have run out. */
static bool improve(struct search *search)
{
    if (spread_directly(&search->board, false))
        return true;
    if (is_crowded(&search->board))
        return balance_directly(search);
    return spread_by_chains(search) || balance_directly(search) || balance_by_chains(search) ||
           undo_needless_moves(search);
}

/* Whether the place has more than it can keep, once the odd servers are given one to a place. */
static bool can_spare(const struct board *board, int32_t place)
{
    int32_t share = board->servers / board->places;

    if (board->load[place] != share + 1)
        return board->load[place] > share;
    return board->places - board->load_start[share + 1] > board->servers % board->places;
}

/* Going up the ranks packs the newcomers of a light place as closely as the spread allows. */
static void balance_in_rank_order(struct search *search)
{
    struct board *board = &search->board;
    int32_t share = board->servers / board->places;

    board_lighter(board, share - 1, search->targets);
    for (int32_t server = 0; server < board->servers; server++) {
        if (!can_spare(board, board->place[server]) ||
            !board_allows_any(board, server, search->targets))
            continue;
        board_look(board, server);

        int32_t target = board_pick(board, server, search->targets, 0);

        if (target < 0)
            continue;
        board_move(board, server, target);
        if (board->load[target] == share)
            bitset_clear(search->targets, (uint32_t)target);
    }
}

static int32_t *search_from(struct arena *arena, const struct deal *deal, const int32_t *start,
                            bool packed)
{
    struct search search = {
        .board = board_new(arena, deal, start),
        .targets = bitset_new(arena, deal->places),
        .unspent = bitset_new(arena, deal->places),
        .cursor = NEW_ARRAY(arena, int32_t, deal->places),
    };
    struct board *board = &search.board;

    search.chains = chains_new(arena, board);
    /* Those with less choice choose first. */
    house(board, true);
    house(board, false);
    spread_directly(board, true);
    if (packed)
        balance_in_rank_order(&search);
    while (improve(&search))
        continue;
    return board->place;
}

int32_t *deal_search(struct arena *arena, const struct deal *deal, const int32_t *start)
{
    int32_t *layout = search_from(arena, deal, start, false);
    struct deal_score score = deal_judge(arena, deal, layout);

    if (score.conflicts > 0 || score.moves == 0 || deal_perfect(deal, score))
        return layout;

    /* With a spread near the pool's size, the gaps between a place's newcomers can leave no room
     * for the last of them. */
    int32_t *packed = search_from(arena, deal, start, true);

    return deal_better(deal_judge(arena, deal, packed), score) ? packed : layout;
}
