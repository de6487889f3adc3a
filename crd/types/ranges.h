/* Sets of ids from 0 to 2147483647, kept as ranges and never expanded. */
#pragma once

#include "pkg/base/arena.h"

/* Both ends are included. */
struct range {
    int32_t first, last;
};

/* Sorted, and no two overlap or touch. All zeroes is empty. */
struct ranges {
    LIST(struct range);
};

/* Declares `id`, an int64_t, as each id in turn. `break` leaves only the present range. */
#define EACH_ID(id, ranges) \
    EACH (range_of_##id, ranges) \
        for (int64_t(id) = range_of_##id->first; (id) <= range_of_##id->last; (id)++)

/* A pointer to the set of one id, good until the end of the block. */
#define ONE_ID(id) (&(const struct ranges){.at = &(struct range){(id), (id)}, .count = 1})

/* Reads "5" or "5-7", with any spaces around the numbers. Returns NULL, or a message that names the
 * entry. */
const char *range_parse(struct arena *arena, const char *text, struct range *ret);

/* Reads such entries joined by commas, in any order. NULL or blank text is the empty set. */
const char *ranges_parse(struct arena *arena, const char *comma_list, struct ranges *ret);

/* "1,2,5-7,10": runs of three or more become ranges. The empty set is "". */
NONNULL_RESULT char *ranges_format(struct arena *arena, const struct ranges *ranges);

/* "1,2,5,6,7,10", for readers that know no ranges. */
NONNULL_RESULT char *ranges_format_each(struct arena *arena, const struct ranges *ranges);

/* Takes constant time when ranges come in order. A borrowed list (one whose capacity is zero) is
 * copied first. A range that ends before it begins adds nothing. */
void ranges_add(struct arena *arena, struct ranges *ranges, struct range range);
void ranges_add_id(struct arena *arena, struct ranges *ids, int32_t id);

struct ranges ranges_union(struct arena *arena, const struct ranges *a, const struct ranges *b);
/* The ids of `ids` that are not in `less`. */
struct ranges ranges_without(struct arena *arena, const struct ranges *ids,
                             const struct ranges *less);

struct ranges ranges_common(struct arena *arena, const struct ranges *a, const struct ranges *b);

struct ranges ranges_copy(struct arena *arena, const struct ranges *ranges);
bool ranges_contain(const struct ranges *ranges, int32_t id);

/* The lowest id from `id` up that is not in the set. It may be above 2147483647. */
int64_t ranges_skip(const struct ranges *ranges, int64_t id);

/* The lowest id from `id` up that is in the set, or -1. */
int32_t ranges_next(const struct ranges *ranges, int64_t id);

/* The number of ids. */
int64_t ranges_size(const struct ranges *ranges);
bool ranges_equal(const struct ranges *a, const struct ranges *b);
