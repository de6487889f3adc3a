/* Measures layouts. */
#include <string.h>

#include "controller/core/solver/deal_private.h"

int32_t *deal_blank(struct arena *arena, uint32_t count)
{
    return memset(NEW_ARRAY(arena, int32_t, count), 0xff, count * sizeof(int32_t));
}

bool deal_complete(const struct deal *deal, const int32_t *layout)
{
    for (uint32_t server = 0; server < deal->servers; server++)
        if (!deal_allows(deal, (int32_t)server, layout[server]))
            return false;
    return true;
}

uint32_t deal_moves(const struct deal *deal, const int32_t *layout)
{
    uint32_t moves = 0;

    for (uint32_t server = 0; server < deal->servers; server++)
        moves += layout[server] != deal->now[server];
    return moves;
}

/* Slides a window over the ranks, counting its servers by place. */
int32_t *deal_clashes(struct arena *arena, const struct deal *deal, const int32_t *layout)
{
    int32_t servers = (int32_t)deal->servers;
    int32_t reach = deal_reach(deal);
    int32_t *clashes = NEW_ARRAY(arena, int32_t, deal->servers);
    int32_t *in_window = NEW_ARRAY(arena, int32_t, deal->places);

    for (int32_t entering = 0; entering < servers + reach; entering++) {
        int32_t middle = entering - reach;
        int32_t leaving = middle - reach;

        if (entering < servers && layout[entering] >= 0)
            in_window[layout[entering]]++;
        if (middle >= 0 && layout[middle] >= 0)
            clashes[middle] = in_window[layout[middle]] - 1;
        if (leaving >= 0 && layout[leaving] >= 0)
            in_window[layout[leaving]]--;
    }
    return clashes;
}

struct deal_score deal_judge(struct arena *arena, const struct deal *deal, const int32_t *layout)
{
    const int32_t *clashes = deal_clashes(arena, deal, layout);
    int64_t *load = NEW_ARRAY(arena, int64_t, deal->places);
    struct deal_score score = {.moves = deal_moves(deal, layout)};

    for (uint32_t server = 0; server < deal->servers; server++) {
        score.conflicts += clashes[server];
        score.squares += 2 * load[layout[server]]++ + 1;
    }
    score.conflicts /= 2;
    return score;
}

int64_t deal_even_squares(const struct deal *deal)
{
    int64_t share = deal->servers / deal->places;
    int64_t extra = deal->servers % deal->places;

    return deal->places * share * share + extra * (2 * share + 1);
}

bool deal_perfect(const struct deal *deal, struct deal_score score)
{
    return score.conflicts == 0 && score.squares == deal_even_squares(deal);
}

bool deal_sounder(struct deal_score a, struct deal_score b)
{
    return a.conflicts != b.conflicts ? a.conflicts < b.conflicts : a.squares < b.squares;
}

bool deal_better(struct deal_score a, struct deal_score b)
{
    return deal_sounder(a, b) || (!deal_sounder(b, a) && a.moves < b.moves);
}
