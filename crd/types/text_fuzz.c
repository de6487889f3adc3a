/* The small text formats. What is read must read the same after it is written, and a refusal must
 * be safe to print. */
#include "crd/types/ranges.h"
#include "crd/types/window.h"
#include "pkg/base/duration.h"
#include "pkg/base/go_template.h"
#include "pkg/base/instant.h"
#include "pkg/base/quantity.h"
#include "pkg/base/zone_rule.h"
#include "pkg/fuzz/fuzz.h"

#define NEW_YEAR_MS INT64_C(1798761600000)

static bool refused(const char *error)
{
    REQUIRE(!error || (*error && fuzz_is_printable(error)));
    return error != NULL;
}

/* An instant of 2027 that depends on the input. */
static int64_t some_instant(const char *text)
{
    return NEW_YEAR_MS + (int64_t)(hash_text(HASH_START, text) % (365 * DAY_MS));
}

static void check_cron(struct fuzz_input in)
{
    static const char *const zones[] = {"UTC", "America/New_York", "Australia/Lord_Howe"};
    const struct zone *zone;
    struct cron cron;
    int64_t now = some_instant(in.text);

    if (refused(cron_parse(in.arena, in.text, &cron)))
        return;
    REQUIRE(zone_load(zones[in.length % COUNT_OF(zones)], &zone) == 0);

    int64_t next = cron_next(&cron, zone, now), previous = cron_previous(&cron, zone, now);

    REQUIRE(previous <= now && now < next && next != NEVER);
    REQUIRE(cron_previous(&cron, zone, next) == next);
    REQUIRE(cron_previous(&cron, zone, next - 1) == previous);
    REQUIRE(cron_next(&cron, zone, previous) == next);
}

static void check_duration(struct fuzz_input in)
{
    int64_t ms, again;

    if (duration_parse(in.text, &ms) == 0)
        REQUIRE(duration_parse(duration_format(in.arena, ms), &again) == 0 && again == ms);
}

static void check_instant(struct fuzz_input in)
{
    int64_t ms, again;
    int offset, offset_again;

    if (instant_parse_offset(in.text, &ms, &offset) < 0)
        return;
    REQUIRE(instant_parse_offset(instant_format(in.arena, ms, offset), &again, &offset_again) == 0);
    REQUIRE(again <= ms && ms < again + SECOND_MS && offset_again == offset);
}

static void check_quantity(struct fuzz_input in)
{
    int64_t milli, again;

    if (quantity_parse(in.text, &milli) < 0)
        return;
    REQUIRE(-QUANTITY_LIMIT <= milli && milli <= QUANTITY_LIMIT);
    for (int binary = 0; binary <= 1; binary++)
        REQUIRE(quantity_parse(quantity_format(in.arena, milli, binary), &again) == 0 &&
                again == milli);
}

static void check_ranges(struct fuzz_input in)
{
    struct ranges ids = {0}, again = {0};
    int64_t last = -2;

    if (refused(ranges_parse(in.arena, in.text, &ids)))
        return;
    EACH (range, ids) {
        REQUIRE(last + 1 < range->first && range->first <= range->last);
        REQUIRE(ranges_contain(&ids, range->first) && ranges_contain(&ids, range->last));
        REQUIRE(ranges_skip(&ids, range->first) == (int64_t)range->last + 1);
        last = range->last;
    }
    REQUIRE(!ranges_parse(in.arena, ranges_format(in.arena, &ids), &again));
    REQUIRE(ranges_equal(&ids, &again));
}

/* Four lines for each: a window, then blackouts. */
static void check_calendar(struct fuzz_input in)
{
    struct calendar calendar = {.closing_margin_ms = 5 * MINUTE_MS};
    int64_t now = some_instant(in.text);

    for (int count = 0; *in.text && count < 3; count++) {
        struct windows *list = count ? &calendar.blackouts : &calendar.windows;
        struct window_text window;

        window.schedule = fuzz_line(in.arena, &in.text);
        window.start = fuzz_line(in.arena, &in.text);
        window.duration = fuzz_line(in.arena, &in.text);
        window.time_zone = fuzz_line(in.arena, &in.text);
        if (refused(window_parse(in.arena, &window, PUSH(in.arena, *list))))
            return;
    }

    struct window_state state = calendar_at(&calendar, now);

    REQUIRE(state.wake_ms > now && !(state.open && state.blackout));
    if (state.wake_ms != NEVER)
        REQUIRE(calendar_at(&calendar, state.wake_ms - 1).open == state.open);
    if (!state.open && state.next_ms != NEVER)
        REQUIRE(state.next_ms > now && calendar_at(&calendar, state.next_ms).open);
}

static void check_zone_rule(struct fuzz_input in)
{
    struct zone_rule rule;
    int64_t now = some_instant(in.text);

    if (zone_rule_parse(in.text, &rule) < 0)
        return;

    struct zone_span span = zone_rule_span_at(&rule, now);

    REQUIRE(span.from_ms <= now && now < span.until_ms);
}

static void check_quoting(struct fuzz_input in)
{
    CLEANUP(buffer_done) struct buffer quoted = {0};
    const char *printable = text_printable(in.arena, in.text, 40);

    REQUIRE(strlen(printable) <= 40 && fuzz_is_printable(printable));
    buffer_quote(&quoted, in.text);

    CLEANUP(json_release) cJSON *read = json_parse(quoted.data, quoted.length);

    REQUIRE(fuzz_is_printable(quoted.data) && cJSON_IsString(read));
    REQUIRE(!fuzz_is_printable(in.text) || text_equal(read->valuestring, in.text));
}

/* Three lines: the order of node names must be total, or sorting would depend on the list. */
static void check_order(struct fuzz_input in)
{
    const char *a = fuzz_line(in.arena, &in.text), *b = fuzz_line(in.arena, &in.text);
    int order = text_natural_compare(a, b);

    REQUIRE((order == 0) == text_equal(a, b));
    REQUIRE((order < 0) == (text_natural_compare(b, a) > 0));
    if (order < 0 && text_natural_compare(b, in.text) < 0)
        REQUIRE(text_natural_compare(a, in.text) < 0);
}

/* A probe's result on the first line, then a template. */
static void check_template(struct fuzz_input in)
{
    const char *result = fuzz_line(in.arena, &in.text), *text = NULL, *other = NULL;
    const char *error = go_template_expand(in.arena, in.text, result, &text);

    /* A spec is validated once, without a result. */
    REQUIRE(text_equal(error, go_template_expand(in.arena, in.text, NULL, &other)));
    REQUIRE(error ? !text && fuzz_is_printable(error) : text != NULL);
    if (!error && !strstr(in.text, ".Result"))
        REQUIRE(text_equal(text, other));
    if (!strstr(in.text, "{{"))
        REQUIRE(text_equal(text, in.text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct fuzz_parser parsers[] = {
        {'c', check_cron},   {'d', check_duration}, {'i', check_instant},   {'q', check_quantity},
        {'r', check_ranges}, {'w', check_calendar}, {'z', check_zone_rule}, {'t', check_quoting},
        {'o', check_order},  {'x', check_template},
    };

    return fuzz_dispatch(parsers, COUNT_OF(parsers), data, size);
}
