#include "pkg/base/instant.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "pkg/base/civil.h"

/* Whether `text` begins with `shape`, in which 9 is any digit. */
static bool has_shape(const char *text, const char *shape)
{
    for (; *shape; text++, shape++)
        if (*shape == '9' ? !isdigit((unsigned char)*text)
                          : toupper((unsigned char)*text) != *shape)
            return false;
    return true;
}

static int two_digits(const char *text)
{
    return (text[0] - '0') * 10 + text[1] - '0';
}

static int read_offset(const char *text, int *ret)
{
    if (has_shape(text, "Z") && !text[1]) {
        *ret = 0;
        return 0;
    }
    if ((!has_shape(text, "+99:99") && !has_shape(text, "-99:99")) || text[6])
        return -EINVAL;

    int hours = two_digits(text + 1), minutes = two_digits(text + 4);

    if (hours > 23 || minutes > 59)
        return -EINVAL;
    *ret = (*text == '-' ? -60 : 60) * (hours * 60 + minutes);
    return 0;
}

int instant_parse_offset(const char *rfc3339, int64_t *ret_ms, int *ret_offset_seconds)
{
    static const char shape[] = "9999-99-99T99:99:99";
    const char *text = rfc3339;

    if (!text || !has_shape(text, shape))
        return -EINVAL;

    struct date date = {two_digits(text) * 100 + two_digits(text + 2), two_digits(text + 5),
                        two_digits(text + 8)};
    int hour = two_digits(text + 11), minute = two_digits(text + 14);
    int second = two_digits(text + 17), milli = 0, offset;

    if (date.month < 1 || date.month > 12 || date.day < 1 ||
        date.day > civil_month_length(date.year, date.month) || hour > 23 || minute > 59 ||
        second > 59)
        return -EINVAL;
    text += strlen(shape);
    if (has_shape(text, ".9"))
        for (int place = 100; isdigit((unsigned char)*++text); place /= 10)
            milli += (*text - '0') * place;
    if (read_offset(text, &offset) < 0)
        return -EINVAL;

    *ret_ms = civil_day_number(date) * DAY_MS + hour * HOUR_MS + minute * MINUTE_MS +
              (second - offset) * SECOND_MS + milli;
    *ret_offset_seconds = offset;
    return 0;
}

int instant_parse(const char *rfc3339, int64_t *ret_ms)
{
    int offset;

    return instant_parse_offset(rfc3339, ret_ms, &offset);
}

char *instant_format(struct arena *arena, int64_t ms, int offset_seconds)
{
    /* An offset cannot be written with seconds. Dropping them first keeps the instant exact. */
    int east = offset_seconds / 60;
    int64_t local_ms = civil_clamp(civil_clamp(ms) + east * MINUTE_MS);
    int64_t day = civil_floor(local_ms, DAY_MS);
    int second = (int)((local_ms - day * DAY_MS) / SECOND_MS);
    struct date date = civil_date(day);
    const char *offset = "Z";

    if (east)
        offset = arena_format(arena, "%c%02d:%02d", east < 0 ? '-' : '+', abs(east) / 60,
                              abs(east) % 60);
    return arena_format(arena, "%04d-%02d-%02dT%02d:%02d:%02d%s", date.year, date.month, date.day,
                        second / 3600, second / 60 % 60, second % 60, offset);
}

void instant_format_now(char text[static 40], int digits)
{
    struct timespec now;
    struct tm utc;

    clock_gettime(CLOCK_REALTIME, &now);

    size_t length = strftime(text, 28, "%FT%T.", gmtime_r(&now.tv_sec, &utc));

    snprintf(text + length, 10, "%09u", (unsigned)now.tv_nsec % 1000000000);
    memcpy(text + length + digits, "Z", 2);
}
