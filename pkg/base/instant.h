/* Instants as RFC 3339 text. */
#pragma once

#include "pkg/base/arena.h"

/* Reads "2027-01-08T04:00:00+08:00". The offset or Z is required, and digits below a millisecond
 * are dropped. Returns -EINVAL for anything else, NULL and dates that do not exist included. */
int instant_parse(const char *rfc3339, int64_t *ret_ms);

/* The same, also giving the offset in seconds east of UTC. */
int instant_parse_offset(const char *rfc3339, int64_t *ret_ms, int *ret_offset_seconds);

/* Whole seconds, rounded down, with Z for an offset of zero. An instant outside the years 0 to
 * 9999, such as NEVER, is written as the nearest one inside them. */
NONNULL_RESULT char *instant_format(struct arena *arena, int64_t ms, int offset_seconds);

/* The wall clock in UTC, with 1 to 9 digits of the second. */
void instant_format_now(char text[static 40], int digits);
