/* Chooses between the policies, and between a fresh plan and the one that was published. */
#include <string.h>

#include "controller/core/solver/deal_private.h"

static struct layout plan_afresh(struct arena *arena, const struct deal *deal)
{
    struct layout layout = {.place = deal->minimal ? NULL : deal_modulo(arena, deal)};

    if (!layout.place) {
        layout.place = deal_minimal(arena, deal);
        layout.limited =
            !deal->minimal || !deal_perfect(deal, deal_judge(arena, deal, layout.place));
    }
    layout.moves = deal_moves(deal, layout.place);
    return layout;
}

/* Whether `fresh` moves a server that the hint leaves where it is, perhaps having put it there. */
static bool unsettles(const struct deal *deal, const int32_t *fresh)
{
    for (uint32_t server = 0; server < deal->servers; server++)
        if (deal->hint[server] == deal->now[server] && fresh[server] != deal->now[server])
            return true;
    return false;
}

static bool hint_is_worth_keeping(struct arena *arena, const struct deal *deal, struct layout fresh)
{
    struct deal_score hinted = deal_judge(arena, deal, deal->hint);

    if (hinted.moves <= fresh.moves)
        return true;
    if (!deal->minimal && !fresh.limited)
        return false;

    /* The search is not exact. Halfway through a plan it may settle for a worse layout, or save a
     * few moves by restarting a server for the second time. Neither is a reason to change course,
     * but a hint left by another policy or pool is far dearer and must go. */
    return deal_sounder(hinted, deal_judge(arena, deal, fresh.place)) ||
           (unsettles(deal, fresh.place) && hinted.moves <= 2 * (int64_t)fresh.moves);
}

static struct layout plan(struct arena *arena, const struct deal *deal)
{
    struct layout fresh = plan_afresh(arena, deal);

    if (!deal->hint || !deal_complete(deal, deal->hint) ||
        memcmp(deal->hint, fresh.place, deal->servers * sizeof *deal->hint) == 0 ||
        !hint_is_worth_keeping(arena, deal, fresh))
        return fresh;

    struct deal reached = *deal;

    reached.now = deal->hint;

    struct layout hinted = plan_afresh(arena, &reached);

    if (hinted.moves > 0)
        return fresh;
    hinted.moves = deal_moves(deal, hinted.place);
    return hinted;
}

struct layout deal_layout(struct arena *arena, const struct deal *deal)
{
    if (deal->servers == 0)
        return (struct layout){.place = deal_blank(arena, 0)};

    CLEANUP(arena_done) struct arena scratch = {0};
    struct layout layout = plan(&scratch, deal);

    layout.place = arena_copy(arena, layout.place, deal->servers * sizeof *layout.place);
    return layout;
}
