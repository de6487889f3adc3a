#include "controller/core/solver/deal_board.h"

#include <string.h>

static void swap_by_load(struct board *board, int32_t place, int32_t index)
{
    int32_t other = board->by_load[index];

    board->by_load[board->load_index[place]] = other;
    board->load_index[other] = board->load_index[place];
    board->by_load[index] = place;
    board->load_index[place] = index;
}

static void enter(struct board *board, int32_t server, int32_t place)
{
    int32_t ring = board->servers + place;
    int32_t after = place == board->deal->now[server] ? board->previous[ring] : ring;

    board->place[server] = place;
    board->previous[server] = after;
    board->next[server] = board->next[after];
    board->previous[board->next[after]] = server;
    board->next[after] = server;
    swap_by_load(board, place, --board->load_start[++board->load[place]]);
}

static void leave(struct board *board, int32_t server)
{
    int32_t place = board->place[server];

    board->place[server] = -1;
    board->next[board->previous[server]] = board->next[server];
    board->previous[board->next[server]] = board->previous[server];
    swap_by_load(board, place, board->load_start[board->load[place]--]++);
}

struct board board_new(struct arena *arena, const struct deal *deal, const int32_t *start)
{
    struct board board = {
        .deal = deal,
        .servers = (int32_t)deal->servers,
        .places = (int32_t)deal->places,
        .reach = deal_reach(deal),
        .place = deal_blank(arena, deal->servers),
        .load = NEW_ARRAY(arena, int32_t, deal->places),
        .all = bitset_new(arena, deal->places),
        .next = NEW_ARRAY(arena, int32_t, deal->servers + deal->places),
        .previous = NEW_ARRAY(arena, int32_t, deal->servers + deal->places),
        .by_load = NEW_ARRAY(arena, int32_t, deal->places),
        .load_index = NEW_ARRAY(arena, int32_t, deal->places),
        .load_start = NEW_ARRAY(arena, int32_t, deal->servers + 2),
        .near = NEW_ARRAY(arena, int32_t, deal->places),
        .near_places = NEW_ARRAY(arena, int32_t, deal->places + 1),
        .scratch = bitset_new(arena, deal->places),
    };

    bitset_fill(board.all, deal->places);
    for (int32_t place = 0; place < board.places; place++) {
        int32_t ring = board.servers + place;

        board.next[ring] = board.previous[ring] = ring;
        board.by_load[place] = board.load_index[place] = place;
    }
    for (int32_t load = 1; load < board.servers + 2; load++)
        board.load_start[load] = board.places;
    for (int32_t server = 0; server < board.servers; server++)
        if (deal_allows(deal, server, start[server]))
            enter(&board, server, start[server]);
    board.clashes = deal_clashes(arena, deal, board.place);
    return board;
}

void board_move(struct board *board, int32_t server, int32_t place)
{
    int32_t from = board->place[server] >= 0 ? board->place[server] : board->places;
    int32_t high = board_high(board, server);
    int32_t clashes = 0;

    if (board->place[server] >= 0)
        leave(board, server);
    for (int32_t other = board_low(board, server); other < high; other++) {
        if (board->place[other] == from) {
            board->clashes[other]--;
        } else if (board->place[other] == place) {
            board->clashes[other]++;
            clashes++;
        }
    }
    board->clashes[server] = clashes;
    enter(board, server, place);
}

void board_look(struct board *board, int32_t server)
{
    int32_t *near = board->near;
    int32_t *near_places = board->near_places;
    int32_t high = board_high(board, server);
    int32_t count = board->near_count;

    while (count > 0)
        near[near_places[--count]] = 0;
    for (int32_t other = board_low(board, server); other < high; other++) {
        int32_t place = board->place[other];

        if (place < 0 || other == server)
            continue;
        /* Written whether new or not, since a branch here is mispredicted half the time. */
        near_places[count] = place;
        count += near[place]++ == 0;
    }
    board->near_count = count;
}

static int32_t pick_without_neighbours(const struct board *board, const uint64_t *candidates)
{
    uint32_t places = board->deal->places;
    int32_t count = 0;

    /* Ties can leave a few candidates that the walk by load would take long to meet. */
    for (size_t word = 0; word < bitset_words(places); word++)
        count += candidates[word] ? __builtin_popcountll(candidates[word]) : 0;
    if (count * 16 < board->places) {
        int32_t best = -1;

        BITSET_EACH (place, candidates, places)
            if (!board->near[place] && (best < 0 || board->load[place] < board->load[best]))
                best = place;
        return best;
    }
    for (int32_t i = 0; i < board->places && count > 0; i++) {
        int32_t place = board->by_load[i];

        if (!bitset_has(candidates, (uint32_t)place))
            continue;
        if (!board->near[place])
            return place;
        count--;
    }
    return -1;
}

static int32_t pick_among_neighbours(const struct board *board, const uint64_t *candidates,
                                     int32_t most_near)
{
    int32_t best = -1;

    for (int32_t i = 0; i < board->near_count; i++) {
        int32_t place = board->near_places[i];

        if (board->near[place] > most_near || !bitset_has(candidates, (uint32_t)place))
            continue;
        if (best < 0 || board->near[place] < most_near || board->load[place] < board->load[best])
            best = place;
        most_near = board->near[best];
    }
    return best;
}

int32_t board_pick(struct board *board, int32_t server, const uint64_t *targets, int32_t most_near)
{
    uint32_t places = board->deal->places;
    uint64_t *candidates = memcpy(board->scratch, targets, bitset_words(places) * sizeof *targets);

    bitset_intersect(candidates, board_allowed(board, server), places);
    if (board->place[server] >= 0)
        bitset_clear(candidates, (uint32_t)board->place[server]);

    int32_t place = pick_without_neighbours(board, candidates);

    if (place < 0 && most_near > 0)
        place = pick_among_neighbours(board, candidates, most_near);
    return place;
}

void board_lighter(const struct board *board, int32_t load, uint64_t *set)
{
    memset(set, 0, bitset_words(board->deal->places) * sizeof *set);
    for (int32_t i = 0; i < board->load_start[load + 1]; i++)
        bitset_set(set, (uint32_t)board->by_load[i]);
}
