/* The POSIX rule that ends a zone's file and governs all time after its table, such as
 * "CET-1CEST,M3.5.0,M10.5.0/3". RFC 8536 section 3.3 has the grammar. Serves zone.c. */
#pragma once

#include "pkg/base/zone_span.h"

/* When in each year the clocks change. */
struct zone_change {
    enum {
        CHANGE_WEEKDAY,    /* Mm.w.d: weekday `day` of week `week`, where 5 is the last */
        CHANGE_JULIAN_DAY, /* Jn: from 1, never counting 29 February */
        CHANGE_YEAR_DAY    /* n: from 0 */
    } kind;
    int month, week, day;
    int seconds; /* after midnight by the clock that ends; may be negative, or days later */
};

struct zone_rule {
    int standard_offset, daylight_offset;
    bool has_daylight;
    struct zone_change start, end;
};

/* Returns -EBADMSG. */
int zone_rule_parse(const char *text, struct zone_rule *ret);

/* `ms` must lie in the years 0 to 9999. */
struct zone_span zone_rule_span_at(const struct zone_rule *rule, int64_t ms);
