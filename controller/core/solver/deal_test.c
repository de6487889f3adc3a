/* The planner's stories. deal_property_test.c has its seeded properties. */
#include <criterion/criterion.h>

#include "controller/core/solver/deal_cases.h"

static struct arena arena;

static void free_arena(void)
{
    arena_done(&arena);
}

TestSuite(deal, .fini = free_arena);

/* Layouts are written a letter a server: a is the first place, and - is none. */
static int32_t *parse(const char *text)
{
    int32_t *layout = NEW_ARRAY(&arena, int32_t, strlen(text));

    for (size_t i = 0; text[i]; i++)
        layout[i] = text[i] == '-' ? -1 : text[i] - 'a';
    return layout;
}

static struct deal deal_of(const char *now, uint32_t places, bool minimal)
{
    return (struct deal){.servers = (uint32_t)strlen(now),
                         .places = places,
                         .consecutive = 2,
                         .minimal = minimal,
                         .now = parse(now)};
}

/* Ties each server to the one place that its letter names. */
static void pin(struct deal *deal, const char *pins)
{
    const uint64_t **allowed = NEW_ARRAY(&arena, const uint64_t *, deal->servers);

    for (uint32_t server = 0; server < deal->servers; server++) {
        if (pins[server] == '-')
            continue;

        uint64_t *tie = bitset_new(&arena, deal->places);

        bitset_set(tie, (uint32_t)(pins[server] - 'a'));
        allowed[server] = tie;
    }
    deal->allowed = allowed;
}

static void expect_layout(struct deal deal, const char *expected, uint32_t moves, bool limited)
{
    struct layout layout = deal_layout(&arena, &deal);
    char *text = NEW_ARRAY(&arena, char, deal.servers + 1);

    for (uint32_t server = 0; server < deal.servers; server++)
        text[server] = (char)('a' + layout.place[server]);
    cr_assert_str_eq(text, expected, "got %s, not %s", text, expected);
    cr_assert_eq(layout.moves, moves);
    cr_assert_eq(layout.limited, limited);
}

static void expect_perfect(struct deal deal, uint32_t moves)
{
    struct layout layout = deal_layout(&arena, &deal);
    struct deal_score score = case_score(&deal, layout.place);

    cr_assert(deal_perfect(&deal, score));
    cr_assert_not(layout.limited);
    cr_assert_eq(score.moves, layout.moves);
    cr_assert_eq(layout.moves, moves, "%u moves, not %u", layout.moves, moves);
}

Test(deal, a_fourth_node_joins)
{
    expect_layout(deal_of("abcabcabc", 4, false), "abcdabcda", 6, false);
    expect_perfect(deal_of("abcabcabc", 4, true), 2);
}

Test(deal, servers_2_and_5_are_merged_away)
{
    /* The ids are 1 3 4 6 7 8 9, and end as {1 6 9} {3 7} {4 8}. */
    expect_layout(deal_of("acacabc", 3, false), "cabcabc", 3, false);
    expect_perfect(deal_of("acacabc", 3, true), 1);
}

Test(deal, one_node_leaves_and_another_joins)
{
    expect_layout(deal_of("a-ba-ba-b", 3, false), "acbacbacb", 3, false);
    expect_layout(deal_of("a-ba-ba-b", 3, true), "acbacbacb", 3, false);
}

Test(deal, a_fresh_set_is_dealt_in_pool_order)
{
    expect_layout(deal_of("-------", 3, false), "abcabca", 7, false);
    expect_layout(deal_of("-------", 3, true), "abcabca", 7, false);
}

Test(deal, no_servers_one_place_and_spare_places)
{
    for (int minimal = 0; minimal < 2; minimal++) {
        expect_layout(deal_of("", 3, minimal), "", 0, false);
        expect_layout(deal_of("a-a", 1, minimal), "aaa", 1, false);
        expect_layout(deal_of("eb", 5, minimal), "eb", 0, false);
    }
}

Test(deal, the_lowest_ranks_move_first)
{
    expect_layout(deal_of("ababa", 3, true), "cbaba", 1, false);
}

Test(deal, modulo_follows_a_tie_when_it_can)
{
    struct deal deal = deal_of("abcabc", 3, false);

    pin(&deal, "b-----");
    expect_layout(deal, "bacbac", 4, false);
}

Test(deal, ties_that_rule_modulo_out_limit_it_but_not_minimal_moves)
{
    struct deal deal = deal_of("abcbca", 3, false);

    pin(&deal, "a--b--");
    expect_layout(deal, "abcbca", 0, true);
    deal.minimal = true;
    expect_layout(deal, "abcbca", 0, false);
}

Test(deal, tied_neighbours_stay_together_and_the_rest_spread)
{
    struct deal deal = deal_of("aaab", 2, true);

    pin(&deal, "-aa-");
    expect_layout(deal, "baab", 1, true);
}

Test(deal, a_hint_as_good_as_the_fresh_plan_is_kept)
{
    struct deal deal = deal_of("abcabcabc", 4, true);

    deal.hint = parse("abcabdadc");
    expect_layout(deal, "abcabdadc", 2, false);
    deal.hint = parse("abcdbcabd");
    expect_layout(deal, "abcdbcabd", 2, false);
}

Test(deal, a_bad_hint_changes_nothing)
{
    static const char *const hints[] = {
        "abcabdad-", /* incomplete */
        "abcabeaec", /* names a place that is gone */
        "abcabcabc", /* not balanced */
        "abcabcddc", /* not spread */
        "abcdabcda", /* left by Modulo */
        "abdabcadc", /* breaks the tie */
    };
    struct deal deal = deal_of("abcabcabc", 4, true);

    pin(&deal, "--c------");

    const int32_t *fresh = deal_layout(&arena, &deal).place;

    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        deal.hint = parse(hints[i]);
        cr_assert_arr_eq(deal_layout(&arena, &deal).place, fresh, deal.servers * sizeof *fresh,
                         "%s", hints[i]);
    }
}

Test(deal, a_hint_left_by_minimal_moves_does_not_hold_modulo_back)
{
    struct deal deal = deal_of("abcabcabc", 4, false);

    deal.hint = parse("abcabdadc");
    expect_layout(deal, "abcdabcda", 6, false);
}

Test(deal, one_node_more_moves_only_its_share)
{
    struct deal deal = {.servers = 1000, .places = 41, .minimal = true};

    deal.now = case_in_turn(&arena, deal.servers, 40);
    for (deal.consecutive = 1; deal.consecutive <= 16; deal.consecutive *= 2)
        expect_perfect(deal, 1000 / 41);
}

Test(deal, one_node_more_moves_only_its_share_when_the_spread_was_the_whole_pool)
{
    for (uint32_t places = 2; places < 10; places++) {
        struct deal deal = {.places = places + 1, .consecutive = places, .minimal = true};

        deal.now = case_in_turn(&arena, 200, places);
        for (deal.servers = 100; deal.servers < 200; deal.servers += 7)
            expect_perfect(deal, deal.servers / deal.places);
    }
}

Test(deal, losing_a_node_moves_no_more_than_it_must)
{
    struct deal deal = {.servers = 100, .places = 9, .consecutive = 2, .minimal = true};
    int32_t *now = case_in_turn(&arena, deal.servers, 10);

    for (uint32_t server = 9; server < deal.servers; server += 10)
        now[server] = -1;
    deal.now = now;
    /* Each of the ten has a neighbour on the ninth node, so another server must fill that one. */
    expect_perfect(deal, 11);
}

Test(deal, three_zones_on_40_nodes_take_in_5_more)
{
    struct random random = {1};
    struct deal deal = {.servers = 300, .places = 45, .consecutive = 3};

    deal.now = case_in_turn(&arena, deal.servers, 40);
    deal.allowed = case_ties(&arena, &random, &deal, TIES_ZONES, deal.now);
    for (int minimal = 0; minimal < 2; minimal++) {
        deal.minimal = minimal;

        struct layout layout = deal_layout(&arena, &deal);
        struct deal_score score = case_score(&deal, layout.place);

        for (uint32_t server = 0; server < deal.servers; server++)
            cr_assert_eq(layout.place[server] % 3, deal.now[server] % 3);
        /* The zones hold 105, 98 and 97 servers on 15 nodes each, so every node ends with 6 or 7.
         * The first zone's new node needs 7, and the other four need 6. */
        cr_assert(deal_perfect(&deal, score));
        cr_assert_eq(layout.moves, 7 + 4 * 6, "%u moves", layout.moves);
        cr_assert_eq(layout.limited, !minimal);
    }
}

Test(deal, balance_passes_through_full_places_when_ties_overlap)
{
    enum {
        PLACES = 20
    };
    struct deal deal = {.servers = 2 * PLACES, .places = PLACES, .consecutive = 1, .minimal = true};
    const uint64_t **allowed = NEW_ARRAY(&arena, const uint64_t *, deal.servers);
    int32_t *now = case_in_turn(&arena, deal.servers, PLACES);

    /* The first place has three and the last has one, and nobody may go further than next door. */
    now[deal.servers - 1] = 0;
    for (uint32_t server = 0; server < deal.servers; server++) {
        uint64_t *tie = bitset_new(&arena, PLACES);

        bitset_set(tie, (uint32_t)now[server]);
        bitset_set(tie, (uint32_t)MIN(now[server] + 1, PLACES - 1));
        allowed[server] = tie;
    }
    deal.now = now;
    deal.allowed = allowed;
    expect_perfect(deal, PLACES - 1);
}
