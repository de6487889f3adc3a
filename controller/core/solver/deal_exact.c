/* Branch and bound for small pools, where local search has the least room and one needless restart
 * shows the most. */
#include "controller/core/solver/deal_private.h"

enum {
    MOST_SERVERS = 24,
    MOST_STEPS = 100 * 1000
};

struct exact {
    struct arena *arena;
    const struct deal *deal;
    int32_t share; /* servers per place, rounded down */
    int32_t steps;
    int32_t place[MOST_SERVERS];
    int32_t *load;
    int32_t *best;
    struct deal_score best_score;
};

/* A layout of the first few ranks. */
struct prefix {
    int32_t length;
    struct deal_score score;
    int32_t lacking;  /* how many servers the places lack to have their share each */
    int64_t overload; /* what loads above share + 1 add to the squares of a perfect layout */
};

/* No layout that begins with the prefix scores better than this. */
static struct deal_score bound(const struct exact *exact, struct prefix prefix)
{
    const struct deal *deal = exact->deal;
    int64_t never_filled = prefix.lacking - ((int64_t)deal->servers - prefix.length);

    if ((uint32_t)prefix.length < deal->servers)
        prefix.score.squares = deal_even_squares(deal) + prefix.overload + 2 * MAX(never_filled, 0);
    return prefix.score;
}

static struct prefix append(const struct exact *exact, struct prefix prefix, int32_t place)
{
    int32_t server = prefix.length++;
    int64_t load = exact->load[place];

    for (int32_t other = MAX(server - deal_reach(exact->deal), 0); other < server; other++)
        prefix.score.conflicts += exact->place[other] == place;
    prefix.score.squares += 2 * load + 1;
    prefix.score.moves += place != exact->deal->now[server];
    prefix.lacking -= load < exact->share;
    prefix.overload += 2 * MAX(load - exact->share, 0);
    return prefix;
}

static void explore(struct exact *exact, struct prefix prefix)
{
    const struct deal *deal = exact->deal;
    int32_t server = prefix.length;

    if ((uint32_t)server == deal->servers) {
        exact->best = arena_copy(exact->arena, exact->place, sizeof exact->place);
        exact->best_score = prefix.score;
        return;
    }

    /* Staying is tried first, so that a search cut short has tried the cheap layouts. */
    uint32_t first = (uint32_t)MAX(deal->now[server], 0);

    for (uint32_t i = 0; i < deal->places && exact->steps++ < MOST_STEPS; i++) {
        int32_t place = (int32_t)((first + i) % deal->places);

        if (!deal_allows(deal, server, place))
            continue;

        struct prefix longer = append(exact, prefix, place);

        if (!deal_better(bound(exact, longer), exact->best_score))
            continue;
        exact->place[server] = place;
        exact->load[place]++;
        explore(exact, longer);
        exact->load[place]--;
    }
}

int32_t *deal_exact(struct arena *arena, const struct deal *deal, struct deal_score score)
{
    if (deal->servers > MOST_SERVERS)
        return NULL;

    struct exact exact = {
        .arena = arena,
        .deal = deal,
        .share = (int32_t)(deal->servers / deal->places),
        .load = NEW_ARRAY(arena, int32_t, deal->places),
        .best_score = score,
    };

    explore(&exact, (struct prefix){.lacking = exact.share * (int32_t)deal->places});
    return exact.best;
}
