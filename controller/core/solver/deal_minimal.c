/* MinimalMoves: the best of what local search, dealing in turn and exact search can offer. */
#include "controller/core/solver/deal_private.h"

struct best {
    int32_t *layout;
    struct deal_score score;
};

static void consider(struct arena *arena, const struct deal *deal, struct best *best,
                     int32_t *layout)
{
    if (!layout)
        return;

    struct deal_score score = deal_judge(arena, deal, layout);

    if (!best->layout || deal_better(score, best->score))
        *best = (struct best){layout, score};
}

/* Returns `deal->now` as it is, unless that is incomplete or something sounder turns up. */
static struct best attempt(struct arena *arena, const struct deal *deal)
{
    struct best best = {0};
    int32_t *modulo = deal_modulo(arena, deal);

    consider(arena, deal, &best, modulo);
    /* A spread as wide as the pool leaves no perfect layout but modulo. */
    if (modulo && (uint32_t)deal_reach(deal) + 1 == deal->places)
        return best;

    consider(arena, deal, &best, deal_search(arena, deal, deal->now));
    if (!deal_perfect(deal, best.score))
        consider(arena, deal, &best, deal_modulo_by_zone(arena, deal, best.layout));
    consider(arena, deal, &best, deal_exact(arena, deal, best.score));
    return best;
}

int32_t *deal_minimal(struct arena *arena, const struct deal *deal)
{
    if (deal_complete(deal, deal->now) && deal_perfect(deal, deal_judge(arena, deal, deal->now)))
        return arena_copy(arena, deal->now, deal->servers * sizeof *deal->now);

    struct best best = attempt(arena, deal);

    /* What the searches find depends on where they start. So ask what would be planned once this
     * layout is reached, and aim straight for that: otherwise servers would move twice. */
    while (best.score.moves > 0 && !deal_perfect(deal, best.score)) {
        struct deal reached = *deal;

        reached.now = best.layout;

        struct best further = attempt(arena, &reached);

        if (!deal_sounder(further.score, best.score))
            break;
        consider(arena, deal, &best, deal_search(arena, deal, further.layout));
    }
    return best.layout;
}
