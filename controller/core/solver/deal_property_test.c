/* What holds for every deal, over seeded cases. A failure names its kind of ties and its seed. */
#include <criterion/criterion.h>

#include "controller/core/solver/deal_cases.h"

#define CHECK(condition) cr_assert(condition, "%s: ties %d, seed %u", #condition, ties, seed)

static void for_seeds(unsigned seeds, void (*check)(struct arena *, enum ties, unsigned))
{
    for (enum ties ties = TIES_NONE; ties < TIES_KINDS; ties++) {
        for (unsigned seed = 0; seed < seeds; seed++) {
            CLEANUP(arena_done) struct arena arena = {0};

            check(&arena, ties, seed);
        }
    }
}

/* Too large for the exact search. Spreads go from none to wider than the pool. */
static struct deal medium_case(struct arena *arena, unsigned seed, enum ties ties)
{
    struct random random = {seed};
    struct deal deal = {.minimal = seed % 3 != 0};

    deal.servers = 25 + random_below(&random, 60);
    deal.places = 2 + random_below(&random, seed % 5 ? 14 : 80);
    deal.consecutive = 1 + random_below(&random, 8);
    deal.now = seed % 2 ? case_scattered(arena, &random, deal.servers, deal.places)
                        : case_in_turn(arena, deal.servers, deal.places - 1);
    deal.allowed = case_ties(arena, &random, &deal, ties, deal.now);
    return deal;
}

static void check_optimal(struct arena *arena, enum ties ties, unsigned seed)
{
    struct deal deal = case_small(arena, seed, ties);
    struct layout layout = deal_layout(arena, &deal);
    struct deal_score best = case_optimum(arena, &deal);

    CHECK(deal_complete(&deal, layout.place));
    CHECK(case_rank(case_score(&deal, layout.place)) == case_rank(best));
    CHECK(layout.moves == best.moves);
    CHECK(layout.limited == !deal_perfect(&deal, best));
}

Test(deal_property, minimal_moves_equals_exhaustive_search_on_small_pools)
{
    for_seeds(300, check_optimal);
}

/* Large pools get no exact search, so the local search is held to account alone. */
Test(deal_property, local_search_stays_close_to_exhaustive_search)
{
    int64_t cases = 0, unsound = 0, needed = 0, extra = 0;

    for (; cases < 1200; cases++) {
        CLEANUP(arena_done) struct arena arena = {0};
        struct deal deal = case_small(&arena, cases / TIES_KINDS, cases % TIES_KINDS);
        struct deal_score best = case_optimum(&arena, &deal);
        struct deal_score found = case_score(&deal, deal_search(&arena, &deal, deal.now));

        if (deal_sounder(best, found)) {
            unsound++;
        } else {
            needed += best.moves;
            extra += found.moves - best.moves;
        }
    }
    cr_log_info("%d of %d cases less sound; %d moves more than the %d needed", (int)unsound,
                (int)cases, (int)extra, (int)needed);
    cr_assert_leq(unsound * 100, cases);
    cr_assert_leq(extra * 100, needed * 3);
}

/* The fewest moves of any modulo layout that agrees with `layout` below `residue`. */
static uint32_t fewest_modulo_moves(const struct deal *deal, int32_t *layout, uint32_t residue,
                                    uint64_t taken)
{
    uint32_t fewest = UINT32_MAX;

    if (residue == deal->places)
        return deal_complete(deal, layout) ? deal_moves(deal, layout) : UINT32_MAX;
    for (uint32_t place = 0; place < deal->places; place++) {
        if (bitset_has(&taken, place))
            continue;
        for (uint32_t server = residue; server < deal->servers; server += deal->places)
            layout[server] = (int32_t)place;

        uint32_t moves =
            fewest_modulo_moves(deal, layout, residue + 1, taken | UINT64_C(1) << place);

        fewest = MIN(fewest, moves);
    }
    return fewest;
}

static void check_modulo(struct arena *arena, enum ties ties, unsigned seed)
{
    struct deal deal = case_small(arena, seed, ties);
    struct layout minimal = deal_layout(arena, &deal);
    uint32_t fewest = fewest_modulo_moves(&deal, deal_blank(arena, deal.servers), 0, 0);

    deal.minimal = false;

    struct layout layout = deal_layout(arena, &deal);

    CHECK(deal_complete(&deal, layout.place));
    CHECK(layout.limited == (fewest == UINT32_MAX));
    CHECK(layout.moves == (layout.limited ? minimal.moves : fewest));
    deal.consecutive = deal.places;
    CHECK(layout.limited || case_score(&deal, layout.place).conflicts == 0);
}

Test(deal_property, modulo_equals_brute_force)
{
    for_seeds(400, check_modulo);
}

/* Shuffles a modulo layout by swaps that keep the spread. */
static const int32_t *perfect_layout(struct arena *arena, struct random *random,
                                     const struct deal *deal)
{
    int32_t *layout = case_in_turn(arena, deal->servers, deal->places);

    for (uint32_t round = 0; round < 2 * deal->servers; round++) {
        uint32_t a = random_below(random, deal->servers);
        uint32_t b = random_below(random, deal->servers);
        int32_t at_a = layout[a], at_b = layout[b];

        layout[a] = at_b;
        layout[b] = at_a;

        const int32_t *clashes = deal_clashes(arena, deal, layout);

        if (clashes[a] || clashes[b]) {
            layout[a] = at_a;
            layout[b] = at_b;
        }
    }
    return layout;
}

static void check_perfect_is_found(struct arena *arena, enum ties ties, unsigned seed)
{
    struct random random = {seed};
    struct deal deal = medium_case(arena, seed, TIES_NONE);

    deal.minimal = true;
    /* With single-node ties, a spread near the pool's size is a puzzle that the search may lose. */
    if (ties == TIES_NODES || ties == TIES_MIXED)
        deal.consecutive = MIN(deal.consecutive, MAX(deal.places / 3, 1));
    deal.allowed = case_ties(arena, &random, &deal, ties, perfect_layout(arena, &random, &deal));

    struct layout layout = deal_layout(arena, &deal);

    CHECK(deal_complete(&deal, layout.place));
    CHECK(deal_perfect(&deal, case_score(&deal, layout.place)));
    CHECK(!layout.limited);
}

Test(deal_property, larger_pools_get_a_perfect_layout_where_one_exists)
{
    for_seeds(150, check_perfect_is_found);
}

static void check_settled(struct arena *arena, enum ties ties, unsigned seed)
{
    struct deal deal = medium_case(arena, seed, ties);
    struct layout layout = deal_layout(arena, &deal);

    CHECK(deal_complete(&deal, layout.place));
    deal.now = layout.place;

    struct layout again = deal_layout(arena, &deal);

    CHECK(again.moves == 0);
    CHECK(again.limited == layout.limited);
}

Test(deal_property, planning_its_own_result_moves_nothing)
{
    for_seeds(300, check_settled);
}

/* Makes one planned move, picked at random, and returns who moved. */
static uint32_t move_one(struct random *random, const struct deal *deal, int32_t *now)
{
    uint32_t server;

    do
        server = random_below(random, deal->servers);
    while (now[server] == deal->hint[server]);
    now[server] = deal->hint[server];
    return server;
}

static void check_carried_out(struct arena *arena, enum ties ties, unsigned seed)
{
    struct random random = {seed};
    struct deal deal = seed % 4 ? medium_case(arena, seed, ties) : case_small(arena, seed, ties);
    int32_t *now = arena_copy(arena, deal.now, deal.servers * sizeof *now);
    bool *moved = NEW_ARRAY(arena, bool, deal.servers);
    struct layout layout = deal_layout(arena, &deal);

    deal.now = now;
    while (layout.moves > 0) {
        deal.hint = layout.place;

        uint32_t server = move_one(&random, &deal, now);
        struct layout next = deal_layout(arena, &deal);

        CHECK(!moved[server]);
        moved[server] = true;
        /* A plan is kept, unless one that is shorter turns up, which exact planning rules out. */
        if (memcmp(next.place, layout.place, deal.servers * sizeof *now) != 0) {
            CHECK(next.moves < layout.moves - 1);
            CHECK(seed % 4 && (deal.minimal || layout.limited));
        }
        layout = next;
    }
}

Test(deal_property, a_plan_carried_out_in_any_order_moves_nobody_twice)
{
    for_seeds(100, check_carried_out);
}
