/* Memory that is freed all at once, and lists that live in it. */
#pragma once

#include <stdarg.h>

#include "pkg/base/base.h"

/* All zeroes is an empty arena. It is one pointer wide and starts with small chunks, so that each
 * cached object can have its own. */
struct arena {
    struct arena_chunk *chunk;
};

void arena_done(struct arena *arena);

/* Makes room for `size` more bytes in one chunk, for a caller that knows what is coming. */
void arena_reserve(struct arena *arena, size_t size);

/* Memory that serves one arena after another, so that a large one costs no fresh pages each time.
 * What none of them touches takes no memory. */
struct arena_store {
    struct arena_chunk *chunk;
    uint32_t size;
};

struct arena_store arena_store_make(size_t size);
void arena_store_done(struct arena_store *store);

/* Gives its pages back to the system. No arena may be in it. */
void arena_store_shrink(const struct arena_store *store);

/* An arena that begins in the store. It must be done before the next is asked for. */
struct arena arena_in_store(const struct arena_store *store);

/* Zeroed, and aligned for pointers and 64-bit numbers. */
NONNULL_RESULT void *arena_alloc(struct arena *arena, size_t count, size_t size);
NONNULL_RESULT void *arena_copy(struct arena *arena, const void *data, size_t size);

/* NULL gives NULL. */
char *arena_strdup(struct arena *arena, const char *text);
NONNULL_RESULT char *arena_strndup(struct arena *arena, const char *text, size_t length);
NONNULL_RESULT char *arena_format(struct arena *arena, const char *format, ...) PRINTF(2, 3);
NONNULL_RESULT char *arena_vformat(struct arena *arena, const char *format, va_list args)
    PRINTF(2, 0);

#define NEW(arena, type) ((type *)arena_alloc((arena), 1, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc((arena), (count), sizeof(type)))

/* The members of a list: `struct names { LIST(const char *); }`. All zeroes is empty. */
#define LIST(type) \
    __typeof__(type) *at; \
    uint32_t count; \
    uint32_t capacity

/* Appends a zeroed item and gives its address, which holds until the next PUSH. A list whose
 * capacity is zero is copied first, so pushing to a borrowed list leaves its owner's alone. */
#define PUSH(arena, list) \
    ((list).at = \
         arena_grow((arena), (list).at, (list).count, &(list).capacity, sizeof *(list).at), \
     &(list).at[(list).count++])

/* Gives an empty list room for exactly `room` items. */
#define RESERVE(arena, list, room) \
    ((list).capacity = (uint32_t)(room), \
     (list).at = arena_alloc((arena), (list).capacity, sizeof *(list).at))

/* A view of someone else's list: changing it through PUSH or after OWN leaves theirs alone. */
#define BORROW(list) ((__typeof__((void)0, (list))){.at = (list).at, .count = (list).count})

/* Copies a borrowed list's items, so that they may be changed in place. */
#define OWN(arena, list) \
    do { \
        if ((list).count && !(list).capacity) { \
            (list).at = arena_copy((arena), (list).at, (list).count * sizeof *(list).at); \
            (list).capacity = (list).count; \
        } \
    } while (0)

/* A list's first item. The items of a const list are const too. */
#define FIRST(list) \
    _Generic((__typeof__((list).count) *)NULL, const uint32_t *: (const __typeof__(*(list).at) *)(list).at, default: (list).at + 0)

/* Declares `item`, a pointer to each item in turn. */
#define EACH(item, list) \
    for (__typeof__(FIRST(list))(item) = (list).at; (item) && (item) < (list).at + (list).count; \
         (item)++)

/* Sorts a list that is not borrowed, as qsort does. */
#define SORT(list, compare) \
    ((list).count ? qsort((list).at, (list).count, sizeof *(list).at, (compare)) : (void)0)

/* Whether two lists hold equal items in the same order. `equal` takes two pointers. */
#define LISTS_EQUAL(a, b, equal) \
    __extension__({ \
        bool same_ = (a).count == (b).count; \
        for (uint32_t i_ = 0; same_ && i_ < (a).count; i_++) \
            same_ = (equal)(&(a).at[i_], &(b).at[i_]); \
        same_; \
    })

/* Serves PUSH. */
NONNULL_RESULT void *arena_grow(struct arena *arena, void *items, uint32_t count,
                                uint32_t *capacity, size_t size);

struct strings {
    LIST(const char *);
};
