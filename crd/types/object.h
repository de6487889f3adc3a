/* What every decoded object has. Throughout crd/types, an absent string is NULL and an absent
 * instant is 0. */
#pragma once

#include <uthash.h>

#include "crd/types/kind.h"
#include "pkg/base/text.h"

/* The first member of each kind's struct. The struct and all it points to live in `arena`. */
struct object {
    struct arena arena;
    const char *key;     /* "namespace/name"; "/name" for a cluster-scoped kind */
    const char *name;    /* points into `key` */
    const char *uid;     /* NULL for a pod that is not ours, which need only take up room */
    const char *version; /* resourceVersion: opaque, good for equality alone */
    const char *owner;   /* uid of its controller */
    const char *set;     /* the set that it is labelled with; a set's or a history's own name */
    int64_t created_ms;
    int64_t deleted_ms; /* deletionTimestamp: the end of the grace period */
    int32_t id;         /* from LABEL_ID, or NO_ID */
    uint8_t kind;
    bool owned_by_a_set; /* `owner` is a GameServerSet, though perhaps an earlier one */
    bool leftover;       /* it has LABEL_MERGED_INTO */

    /* The cache's own. */
    bool unlisted;
    struct object *prev, *next;
    UT_hash_handle hh;
};

/* A zeroed struct of `size` bytes with its kind, key and name, and no id. `namespace` may be NULL.
 */
NONNULL_RESULT void *object_new(enum kind kind, size_t size, const char *namespace,
                                const char *name);
/* The same, with `room` bytes beside it for what it will point to. */
NONNULL_RESULT void *object_new_with_room(enum kind kind, size_t size, size_t room,
                                          const char *namespace, const char *name);
void object_free(struct object *object);

/* Labels, annotations and the like. Keys are unique, and order means nothing. */
struct pair {
    const char *key, *value;
};

struct pairs {
    LIST(struct pair);
};

const char *pairs_get(const struct pairs *pairs, const char *key);

/* Borrows both strings. Never writes into a borrowed list (see PUSH). */
void pairs_set(struct arena *arena, struct pairs *pairs, const char *key, const char *value);
bool pairs_equal(const struct pairs *a, const struct pairs *b);
struct pairs pairs_copy(struct arena *arena, const struct pairs *pairs);
uint64_t pairs_hash(uint64_t hash, const struct pairs *pairs); /* their order counts here */
struct strings strings_copy(struct arena *arena, const struct strings *strings);

/* "a=1,b=2", or NULL when empty; and back. Keys hold no '=' and neither side a comma. */
const char *pairs_format(struct arena *arena, const struct pairs *pairs);
struct pairs pairs_parse(struct arena *arena, const char *text);
/* Reads lines of key=value. `text` may be NULL. */
struct pairs pairs_from_lines(struct arena *arena, const char *text);

enum truth {
    TRUTH_ABSENT,
    TRUTH_TRUE,
    TRUTH_FALSE,
    TRUTH_UNKNOWN
};

struct condition {
    enum truth status;
    const char *reason, *message;
    int64_t since_ms; /* lastTransitionTime, in whole seconds */
};

bool condition_equal(const struct condition *a, const struct condition *b);
