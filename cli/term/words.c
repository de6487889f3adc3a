#include "cli/term/words.h"

#include <stdlib.h>
#include <time.h>

#include "pkg/base/buffer.h"

struct strings words_split(struct arena *arena, const char *text, char separator)
{
    struct strings items = {0};

    while (text) {
        const char *end = strchrnul(text, separator);

        *PUSH(arena, items) = arena_strndup(arena, text, (size_t)(end - text));
        text = *end ? end + 1 : NULL;
    }
    return items;
}

const char *words_join(struct arena *arena, const struct strings *items, size_t limit)
{
    CLEANUP(buffer_done) struct buffer text = {0};

    for (size_t i = 0; i < MIN(items->count, limit); i++)
        buffer_printf(&text, "%s%s", i ? ", " : "", items->at[i]);
    if (items->count > limit)
        buffer_printf(&text, " and %zu more", items->count - limit);
    return text_or(buffer_keep(&text, arena), "");
}

static int compare_naturally(const void *a, const void *b)
{
    return text_natural_compare(*(const char *const *)a, *(const char *const *)b);
}

void words_sort(struct strings *items)
{
    if (items->count)
        qsort((void *)items->at, items->count, sizeof *items->at, compare_naturally);
}

const char *words_count(struct arena *arena, int64_t count, const char *noun)
{
    return arena_format(arena, "%lld %s%s", (long long)count, noun, count == 1 ? "" : "s");
}

const char *words_span(struct arena *arena, int64_t ms)
{
    static const struct {
        int64_t ms;
        char letter;
    } units[] = {{DAY_MS, 'd'}, {HOUR_MS, 'h'}, {MINUTE_MS, 'm'}, {SECOND_MS, 's'}};
    size_t i = 0;

    ms = MAX(ms, 0);
    while (i + 1 < COUNT_OF(units) && ms < units[i].ms)
        i++;

    const char *whole =
        arena_format(arena, "%lld%c", (long long)(ms / units[i].ms), units[i].letter);
    long long rest = i + 1 < COUNT_OF(units) ? ms % units[i].ms / units[i + 1].ms : 0;

    return rest ? arena_format(arena, "%s%lld%c", whole, rest, units[i + 1].letter) : whole;
}

const char *words_time(struct arena *arena, int64_t ms, int offset_seconds)
{
    time_t seconds = (time_t)(ms / SECOND_MS + offset_seconds);
    int minutes = abs(offset_seconds) / 60;
    struct tm parts = {0};
    char date[64] = "";

    gmtime_r(&seconds, &parts);
    strftime(date, sizeof date, parts.tm_sec ? "%a %F %T" : "%a %F %R", &parts);
    if (!offset_seconds)
        return arena_format(arena, "%s UTC", date);
    return arena_format(arena, "%s %c%02d:%02d", date, offset_seconds < 0 ? '-' : '+', minutes / 60,
                        minutes % 60);
}

const char *words_local_time(struct arena *arena, int64_t ms)
{
    time_t seconds = (time_t)(ms / SECOND_MS);
    struct tm parts = {0};

    tzset();
    localtime_r(&seconds, &parts);
    return words_time(arena, ms, (int)parts.tm_gmtoff);
}

const char *words_moment(struct arena *arena, int64_t ms, int offset_seconds, int64_t now_ms)
{
    const char *own = words_time(arena, ms, offset_seconds), *local = words_local_time(arena, ms);

    if (!text_equal(own, local))
        own = arena_format(arena, "%s (%s here)", own, local);
    return arena_format(arena, "%s, in %s", own, words_span(arena, ms - now_ms));
}
