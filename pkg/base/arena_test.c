#include "pkg/base/arena.h"

#include <criterion/criterion.h>
#include <sanitizer/asan_interface.h>
#include <signal.h>
#include <string.h>

struct numbers {
    LIST(int);
};

Test(arena, blocks_are_zeroed_aligned_and_apart)
{
    CLEANUP(arena_done) struct arena arena = {0};
    static const char zeroes[100000];
    char *blocks[200];
    size_t sizes[COUNT_OF(blocks)];

    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        sizes[i] = i % 50 == 49 ? sizeof zeroes : 1 + i * 37 % 301;
        arena_strdup(&arena, "odd!");
        blocks[i] = arena_alloc(&arena, sizes[i], 1);
        cr_assert((uintptr_t)blocks[i] % 8 == 0 && memcmp(blocks[i], zeroes, sizes[i]) == 0);
        memset(blocks[i], (int)i, sizes[i]);
    }
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        cr_assert(blocks[i][0] == (char)i && blocks[i][sizes[i] - 1] == (char)i, "block %zu", i);
}

Test(arena, reserved_room_is_one_piece)
{
    CLEANUP(arena_done) struct arena arena = {0};

    arena_reserve(&arena, 8000);

    char *first = arena_alloc(&arena, 4000, 1), *second = arena_alloc(&arena, 4000, 1);

    cr_expect_eq(first - second, 4000);
}

Test(arena, may_live_in_itself_and_be_used_again)
{
    struct arena outer = {0};
    struct arena *inner = NEW(&outer, struct arena);

    *inner = outer;
    arena_alloc(inner, 5000, 1);
    arena_done(inner);

    outer = (struct arena){0};
    arena_strdup(&outer, "a");
    arena_done(&outer);
    cr_expect_null(outer.chunk);
    cr_expect_str_eq(arena_strdup(&outer, "b"), "b");
    arena_done(&outer);
}

Test(arena, a_store_gives_the_same_memory_again_zeroed)
{
    CLEANUP(arena_store_done) struct arena_store store = arena_store_make(4000);
    struct arena arena = arena_in_store(&store);
    char *first = memset(arena_alloc(&arena, 3000, 1), 'x', 3000);

    arena_done(&arena);
    arena = arena_in_store(&store);

    char *second = arena_alloc(&arena, 3000, 1);

    cr_expect_eq(second, first);
    cr_expect_null(memchr(second, 'x', 3000));
    arena_done(&arena);
}

Test(arena, may_outgrow_its_store)
{
    CLEANUP(arena_store_done) struct arena_store store = arena_store_make(4000);

    for (size_t size = 1000; size <= 1000000; size *= 10) {
        struct arena arena = arena_in_store(&store);
        const char *early = arena_strdup(&arena, "early");

        memset(arena_alloc(&arena, 5 * size, 1), 'x', 5 * size);
        for (size_t i = 0; i < size / 10; i++)
            memset(arena_alloc(&arena, 20, 1), 'x', 20);
        cr_expect_str_eq(early, "early");
        arena_done(&arena);
    }
}

Test(arena, the_sanitizer_still_sees_a_use_of_stored_memory_after_its_arena)
{
    CLEANUP(arena_store_done) struct arena_store store = arena_store_make(4000);
    struct arena arena = arena_in_store(&store);
    const char *text = arena_strdup(&arena, "gone");

    cr_expect_not(__asan_address_is_poisoned(text));
    arena_done(&arena);
    cr_expect(__asan_address_is_poisoned(text));
}

Test(arena, copies_and_formats_text)
{
    CLEANUP(arena_done) struct arena arena = {0};

    cr_expect_null(arena_strdup(&arena, NULL));
    cr_expect_not_null(arena_copy(&arena, NULL, 0));
    cr_expect_str_eq(arena_copy(&arena, "abc", 4), "abc");
    cr_expect_str_eq(arena_strndup(&arena, "abc", 2), "ab");
    for (int width = 2046; width <= 2050; width++) {
        const char *text = arena_format(&arena, "%*d", width, 7);

        cr_expect(strlen(text) == (size_t)width && text[width - 1] == '7');
    }
}

Test(arena, lists_grow_and_give_zeroed_items)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct numbers list = {0};
    int sum = 0;

    for (int i = 1; i <= 100; i++)
        *PUSH(&arena, list) = i;
    EACH (number, list)
        sum += *number;
    cr_expect_eq(sum, 5050);
    list.count = 0;

    int reused = *PUSH(&arena, list);

    cr_expect_eq(reused, 0);
}

Test(arena, pushing_to_a_borrowed_list_copies_it)
{
    CLEANUP(arena_done) struct arena arena = {0};
    int owned[] = {1, 2};
    struct numbers borrowed = {owned, 1, 0};

    *PUSH(&arena, borrowed) = 9;
    cr_expect(borrowed.at[0] == 1 && borrowed.at[1] == 9 && owned[1] == 2);
}

Test(arena, a_size_that_overflows_aborts, .signal = SIGABRT)
{
    struct arena arena = {0};

    arena_alloc(&arena, SIZE_MAX / 2 + 2, 2);
}
