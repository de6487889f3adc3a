#include "pkg/base/buffer.h"

#include <criterion/criterion.h>

Test(buffer, starts_empty)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct buffer buffer = {0};

    buffer_consume(&buffer, 0);
    buffer_separate(&buffer, ",");
    cr_expect_str_eq(buffer_text(&buffer), "");
    cr_expect_null(buffer_keep(&buffer, &arena));

    CLEANUP(release) char *taken = buffer_take(&buffer);

    cr_expect_str_eq(taken, "");
}

Test(buffer, joins_consumes_and_hands_over)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct buffer buffer = {0};

    buffer_puts(&buffer, "one");
    buffer_separate(&buffer, ", ");
    buffer_add(&buffer, "twofold", 3);
    buffer_add(&buffer, NULL, 0);

    const char *kept = buffer_keep(&buffer, &arena);

    buffer_consume(&buffer, 5);

    CLEANUP(release) char *taken = buffer_take(&buffer);

    cr_expect_str_eq(kept, "one, two");
    cr_expect_str_eq(taken, "two");
    cr_expect(!buffer.data && !buffer.length);
}

Test(buffer, prints_any_length)
{
    CLEANUP(buffer_done) struct buffer buffer = {0};

    for (int width = 1; width < 200; width++) {
        size_t before = buffer.length;

        buffer_printf(&buffer, "%*d", width, 7);
        cr_assert_eq(buffer.length, before + (size_t)width);
        cr_assert_str_eq(buffer.data + buffer.length - 1, "7");
    }
}

Test(buffer, quotes_for_json_and_terminals)
{
    CLEANUP(buffer_done) struct buffer buffer = {0};

    buffer_quote(&buffer, "\"\\\n\033\x7f\xc2\x9b\xff合服");
    cr_expect_str_eq(buffer.data, "\"\\\"\\\\\\n\\u001b\\u007f\\u009b\\ufffd合服\"");
}

Test(buffer, quotes_bidirectional_marks)
{
    CLEANUP(buffer_done) struct buffer buffer = {0};

    buffer_quote(&buffer, "\xe2\x80\x8f\xd7\x90");
    cr_expect_str_eq(buffer.data, "\"\\u200f\xd7\x90\"");
}
