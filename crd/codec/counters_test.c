#include "crd/codec/testing.h"

TestSuite(codec_counters, .fini = release_kept);

/* The counters, or what is wrong. */
static const char *read_bytes(const char *text, size_t length)
{
    CLEANUP(buffer_done) struct buffer out = {0};
    struct counters counters = {0};

    buffer_puts(&out, text_or(counters_parse(&kept.arena, text, length, &counters), ""));
    EACH (counter, counters)
        buffer_printf(&out, "%s=%g;", counter->name, counter->value);
    return arena_strdup(&kept.arena, buffer_text(&out));
}

#define NOT_NUMBERS " is not a JSON object of numbers"
#define BAD_NAME " is not a name of at most 63 letters, digits and inner '-', '_' and '.'"

Test(codec_counters, a_result_gives_all_its_numbers_or_says_why_not)
{
    static const struct {
        const char *text, *expected;
    } cases[] = {
        {"{}", ""},
        {" {'online': 120,\r\n 'cpu.load': -0.5, 'A_b': 1e3}\r\n",
         "A_b=1000;cpu.load=-0.5;online=120;"},
        {"\xef\xbb\xbf{'a':1}", "a=1;"},
        {"", "its result \"\"" NOT_NUMBERS},
        {"120", "its result \"120\"" NOT_NUMBERS},
        {"<h1>\033[2J", "its result \"<h1>?[2J\"" NOT_NUMBERS},
        {"{} {}", "its result \"{} {}\"" NOT_NUMBERS},
        {"{'a':1,'b':'0'}",
         "its result: \"b\" is the string \"0\", and must be a number without quotes"},
        {"{'a':null}", "its result: \"a\" is not a number below 2^53"},
        {"{'a':1e999}", "its result: \"a\" is not a number below 2^53"},
        {"{'a':1,'a':0}", "its result: has \"a\" twice"},
        {"{'':1}", "its result: \"\"" BAD_NAME},
        {"{'_a':1}", "its result: \"_a\"" BAD_NAME},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(read_bytes(quoted(cases[i].text), strlen(cases[i].text)), cases[i].expected);
    cr_expect(text_ends(read_bytes("{}\0x", 4), NOT_NUMBERS));
}

Test(codec_counters, a_result_has_at_most_16_numbers)
{
    const char *text = "'a':1";

    for (int i = 1; i <= MAX_COUNTERS; i++) {
        cr_assert(text_starts(read_bytes(quoted(SAY("{%s}", text)), strlen(text) + 2), "a=1;"));
        text = SAY("%s,'n%d':1", text, i);
    }
    expect_text(read_bytes(quoted(SAY("{%s}", text)), strlen(text) + 2),
                "its result: has 17 entries, and the limit is 16");
}
