#include "crd/types/selector.h"

#include <criterion/criterion.h>

static struct terms in_zone(struct arena *arena, const char *key, enum comparison op,
                            const char *zone)
{
    struct terms terms = {0};

    terms_narrow(arena, &terms, key, op, zone);
    return terms;
}

Test(selector, terms_are_equal_only_in_every_part)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct terms terms = in_zone(&arena, "zone", OP_IN, "a"),
                 same = in_zone(&arena, "zone", OP_IN, "a");
    const struct terms others[] = {
        {0},
        in_zone(&arena, "region", OP_IN, "a"),
        in_zone(&arena, "zone", OP_NOT_IN, "a"),
        in_zone(&arena, "zone", OP_IN, "b"),
        in_zone(&arena, NULL, OP_IN, "a"),
    };

    cr_expect(terms_equal(&terms, &same));
    for (size_t i = 0; i < COUNT_OF(others); i++)
        cr_expect_not(terms_equal(&terms, &others[i]), "case %zu", i);
}
