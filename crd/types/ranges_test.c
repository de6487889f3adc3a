#include "crd/types/ranges.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#include "pkg/base/text.h"

Test(ranges, lists_are_sorted_and_merged)
{
    static const char *const cases[][2] = {
        {NULL, ""},
        {" ", ""},
        {"10, 5 - 7 ,2,1", "1,2,5-7,10"},
        {"3-4,3,007", "3,4,7"},
        {"1-3,7-9,4-6", "1-9"},
        {"2147483647,0-2147483646", "0-2147483647"},
    };
    CLEANUP(arena_done) struct arena arena = {0};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct ranges ranges;

        cr_assert_null(ranges_parse(&arena, cases[i][0], &ranges));
        cr_expect_str_eq(ranges_format(&arena, &ranges), cases[i][1]);
    }
}

Test(ranges, errors_name_the_entry)
{
    static const char *const cases[][2] = {
        {"1,,2", "\"\" is not an id"},
        {"1,-5", "\"-5\" is not an id"},
        {"5-", "\"5-\" is not an id"},
        {"1 2", "\"1 2\" is not an id"},
        {"1-2-3", "\"1-2-3\" is not an id"},
        {"g\033", "\"g?\" is not an id"},
        {"7-5", "\"7-5\" ends before"},
        {"2147483648", "\"2147483648\" goes above"},
        {"1-99999999999999999999", "\"1-99999999999999999999\" goes above"},
    };
    CLEANUP(arena_done) struct arena arena = {0};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct ranges ranges = {0};
        const char *error = text_or(ranges_parse(&arena, cases[i][0], &ranges), "no error");

        cr_expect(text_starts(error, cases[i][1]) && !ranges.count, "%s: %s", cases[i][0], error);
    }
}

Test(ranges, holds_every_id_in_one_range)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct ranges all = {0};

    ranges_add(&arena, &all, (struct range){INT32_MAX, INT32_MAX});
    ranges_add(&arena, &all, (struct range){0, INT32_MAX - 1});
    cr_expect_eq(all.count, 1);
    cr_expect_eq(ranges_size(&all), INT64_C(2147483648));
    cr_expect_eq(ranges_skip(&all, 0), INT64_C(2147483648));
    cr_expect(ranges_contain(&all, INT32_MAX) && !ranges_contain(&all, -1));
}

Test(ranges, a_borrowed_list_and_a_copy_leave_their_owner_alone)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct ranges owner;

    cr_assert_null(ranges_parse(&arena, "1,5", &owner));

    struct ranges borrowed = {owner.at, owner.count, 0}, copy = ranges_copy(&arena, &owner);

    cr_expect(ranges_equal(&copy, &owner));
    ranges_add(&arena, &borrowed, (struct range){6, 7});
    ranges_add(&arena, &copy, (struct range){2, 4});
    cr_expect_str_eq(ranges_format(&arena, &owner), "1,5");
    cr_expect_str_eq(ranges_format(&arena, &borrowed), "1,5-7");
    cr_expect_str_eq(ranges_format(&arena, &copy), "1-5");
    cr_expect(!ranges_equal(&borrowed, &owner) && !ranges_equal(&copy, &owner));
}

static bool matches_bits(struct arena *arena, const struct ranges *ranges, uint64_t bits)
{
    struct ranges reread;

    for (int id = 0; id < 63; id++)
        if (ranges_contain(ranges, id) != (bits >> id & 1) ||
            ranges_skip(ranges, id) != id + __builtin_ctzll(~(bits >> id)))
            return false;
    return ranges_size(ranges) == __builtin_popcountll(bits) &&
           (int)ranges->count == __builtin_popcountll(bits & ~(bits << 1)) &&
           !ranges_parse(arena, ranges_format(arena, ranges), &reread) &&
           ranges_equal(ranges, &reread);
}

Test(ranges, agrees_with_a_bit_mask)
{
    for (unsigned seed = 0; seed < 300; seed++) {
        CLEANUP(arena_done) struct arena arena = {0};
        struct ranges ranges = {0};
        unsigned random = seed;
        uint64_t bits = 0;

        for (int step = 0; step < 20; step++) {
            int first = rand_r(&random) % 50, length = rand_r(&random) % (step % 5 ? 3 : 12);

            ranges_add(&arena, &ranges, (struct range){first, first + length - 1});
            bits |= ((UINT64_C(1) << length) - 1) << first;
            if (!matches_bits(&arena, &ranges, bits))
                cr_assert_fail("seed %u, step %d", seed, step);
        }
    }
}

Test(ranges, a_difference_has_the_ids_of_one_side_alone)
{
    CLEANUP(arena_done) struct arena arena = {0};
    const char *const cases[][3] = {
        {"1-10", "3-4,6,10-20", "1,2,5,7-9"},
        {"1,5-7,12", "0-1,7-11", "5,6,12"},
        {"3-5", "1,9", "3-5"},
        {"3-5,8", "0-9", ""},
        {"0,2147483640-2147483647", "2147483647", "0,2147483640-2147483646"},
        {"4", "", "4"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct ranges ids, less;

        cr_assert_null(ranges_parse(&arena, cases[i][0], &ids));
        cr_assert_null(ranges_parse(&arena, cases[i][1], &less));
        ids = ranges_without(&arena, &ids, &less);
        cr_expect_str_eq(ranges_format(&arena, &ids), cases[i][2]);
    }
}
