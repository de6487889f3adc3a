#include "pkg/base/text.h"

#include <criterion/criterion.h>
#include <errno.h>

Test(text, compares_and_searches)
{
    struct strings list = {(const char *[]){"a", "b"}, 2, 0};

    cr_expect(text_equal(NULL, NULL) && !text_equal(NULL, "") && !text_equal("a", "b"));
    cr_expect(text_starts("abc", "ab") && text_starts("", "") && !text_starts("a", "ab"));
    cr_expect(text_ends("abc", "bc") && !text_ends("abc", "ab") && !text_ends("c", "bc"));
    cr_expect(strings_contain(&list, "b") && !strings_contain(&list, "c"));
}

Test(text, natural_order_is_total)
{
    static const char *const sorted[] = {
        "",
        "0",
        "00",
        "1",
        "n",
        "n-1",
        "n0",
        "n01",
        "n1",
        "n1-2",
        "n1-10",
        "n01a",
        "n1a",
        "n2",
        "n10",
        "n99999999999999999999",
        "n100000000000000000000",
        "na",
    };

    for (size_t i = 0; i < COUNT_OF(sorted); i++) {
        for (size_t j = 0; j < COUNT_OF(sorted); j++) {
            int order = text_natural_compare(sorted[i], sorted[j]);

            cr_expect((order < 0) == (i < j) && (order > 0) == (i > j), "%s %s", sorted[i],
                      sorted[j]);
        }
    }
}

Test(text, reads_whole_numbers_only)
{
    static const char *const malformed[] = {"", "-", " 1", "1 ", "1.0", "0x1", "+-1"};
    int64_t number;

    cr_expect(text_to_int("-5", -5, 5, &number) == 0 && number == -5);
    cr_expect(text_to_int("+010", 0, 10, &number) == 0 && number == 10);
    cr_expect_eq(text_to_int("6", -5, 5, &number), -ERANGE);
    cr_expect_eq(text_to_int("-6", -5, 5, &number), -ERANGE);
    cr_expect_eq(text_to_int("9223372036854775808", 0, INT64_MAX, &number), -ERANGE);
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        cr_expect_eq(text_to_int(malformed[i], -9, 9, &number), -EINVAL, "%s", malformed[i]);
    cr_expect_eq(number, 10);
}

Test(text, decodes_valid_utf8_only)
{
    static const char *const invalid[] = {
        "\x80", "\xc0\x80", "\xe5\x90", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xff"};
    uint32_t code;

    cr_expect(text_decode_utf8("a", &code) == 1 && code == 'a');
    cr_expect(text_decode_utf8("\u00e9", &code) == 2 && code == 0xE9);
    cr_expect(text_decode_utf8("\u5408", &code) == 3 && code == 0x5408);
    cr_expect(text_decode_utf8("\xf4\x8f\xbf\xbf", &code) == 4 && code == 0x10FFFF);
    for (size_t i = 0; i < COUNT_OF(invalid); i++)
        cr_expect(text_decode_utf8(invalid[i], &code) == 1 && code == TEXT_REPLACEMENT, "%zu", i);
}

Test(text, printable_text_is_cut_between_characters)
{
    CLEANUP(arena_done) struct arena arena = {0};

    cr_expect_str_eq(text_printable(&arena, "a\n\xc2\x9b\xffz", 99), "a???z");
    cr_expect_str_eq(text_printable(&arena, "合服", 5), "合");
    cr_expect_str_eq(text_printable(&arena, "合服", 6), "合服");
    cr_expect_str_eq(text_printable(&arena, "a", 0), "");
}

Test(text, knows_the_twelve_bidirectional_marks)
{
    static const uint32_t marks[] = {0x061C, 0x200E, 0x200F, 0x202A, 0x202B, 0x202C,
                                     0x202D, 0x202E, 0x2066, 0x2067, 0x2068, 0x2069};
    size_t found = 0;

    for (uint32_t code = 0; code <= 0x10FFFF; code++)
        if (text_is_bidi(code))
            cr_assert(found < COUNT_OF(marks) && marks[found++] == code, "%x", code);
    cr_expect_eq(found, COUNT_OF(marks));
}

/* FNV-1a's published values for "a\0" and "foobar\0". A change would restart servers. */
Test(text, hashes_never_change)
{
    cr_expect_eq(hash_text(HASH_START, "a"), UINT64_C(0x089be207b544f1e4));
    cr_expect_eq(hash_text(HASH_START, "foobar"), UINT64_C(0x34531ca7168b8f38));
    cr_expect_eq(hash_number(HASH_START, 0x0067666564636261), hash_text(HASH_START, "abcdefg"));
    cr_expect_neq(hash_text(HASH_START, NULL), hash_text(HASH_START, ""));
}

Test(text, compares_lists_and_finds_names)
{
    const char *names[] = {"a", "b", "b"};
    struct strings ab = {names, 2, 0}, bb = {names + 1, 2, 0}, abb = {names, 3, 0};

    cr_expect(strings_equal(&ab, &ab) && !strings_equal(&ab, &bb) && !strings_equal(&ab, &abb));
    cr_expect_eq(text_index(names, 3, "b"), 1);
    cr_expect(text_index(names, 3, "c") == 0 && text_index(names, 3, NULL) == 0);
}
