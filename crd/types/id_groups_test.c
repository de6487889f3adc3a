#include "crd/types/id_groups.h"

#include <criterion/criterion.h>

#include "pkg/base/text.h"

static const struct ranges *ids(struct arena *arena, const char *text)
{
    struct ranges *parsed = NEW(arena, struct ranges);

    cr_assert_null(ranges_parse(arena, text, parsed));
    return parsed;
}

Test(id_groups, move_leaves_no_empty_group_and_the_old_list_alone)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct id_groups old = id_groups_with(&arena, &(struct id_groups){0}, "a", ids(&arena, "1-3"));
    struct id_groups some = id_groups_move(&arena, &old, "b", ids(&arena, "2"));
    struct id_groups all = id_groups_move(&arena, &some, "b", ids(&arena, "1,3"));

    cr_assert_str_eq(id_groups_key(&old, 2), "a");
    cr_assert_str_eq(id_groups_key(&some, 2), "b");
    cr_assert(id_groups_have(&some, "a", 3) && !id_groups_have(&some, "a", 2));
    cr_assert_eq(all.count, 1);
    cr_assert_null(id_groups_key(&all, 4));
}

Test(id_groups, compacting_changes_no_answer_about_an_id_that_matters)
{
    static const char *const cases[][3] = {
        {"1,3,5-6,9", "2,4,7", "1-6,9"},
        {"2,4", "2-4", ""},
        {"1,2147483647", "2-2147483646", "1-2147483647"},
        {"1-3", "", "1-3"},
    };
    CLEANUP(arena_done) struct arena arena = {0};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct ranges compact =
            ids_compact(&arena, ids(&arena, cases[i][0]), ids(&arena, cases[i][1]));

        cr_expect_str_eq(ranges_format(&arena, &compact), cases[i][2]);
    }
}
