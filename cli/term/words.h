/* Phrases for people. Every result lives in `arena`. */
#pragma once

#include "pkg/base/text.h"

/* NULL gives the empty list. */
struct strings words_split(struct arena *arena, const char *text, char separator);

/* "a, b, c", or beyond `limit` items "a, b and 7 more". */
NONNULL_RESULT const char *words_join(struct arena *arena, const struct strings *items,
                                      size_t limit);

/* In natural order: n2 before n10. */
void words_sort(struct strings *items);

/* "1 move", "2 moves". */
NONNULL_RESULT const char *words_count(struct arena *arena, int64_t count, const char *noun);

/* The two largest units: "3d4h", "5m10s". */
NONNULL_RESULT const char *words_span(struct arena *arena, int64_t ms);

/* "Wed 2026-12-30 04:00 +08:00", with the seconds if there are any. */
NONNULL_RESULT const char *words_time(struct arena *arena, int64_t ms, int offset_seconds);

/* The same in the user's zone. */
NONNULL_RESULT const char *words_local_time(struct arena *arena, int64_t ms);

/* "Wed 2026-12-30 04:00 +08:00 (Tue 2026-12-29 20:00 UTC here), in 4d5h". The user's time is left
 * out if it is the same. */
NONNULL_RESULT const char *words_moment(struct arena *arena, int64_t ms, int offset_seconds,
                                        int64_t now_ms);
