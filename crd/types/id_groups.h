/* Ids by a key, such as a revision or an image. No function changes the list that it is given. */
#pragma once

#include "crd/types/ranges.h"

struct id_group {
    const char *key;
    struct ranges ids; /* never empty */
};

/* In the order in which the keys came. */
struct id_groups {
    LIST(struct id_group);
};

/* The first key that has the id, or NULL. */
const char *id_groups_key(const struct id_groups *groups, int32_t id);
bool id_groups_have(const struct id_groups *groups, const char *key, int32_t id);

struct id_groups id_groups_with(struct arena *arena, const struct id_groups *groups,
                                const char *key, const struct ranges *ids);
/* With a NULL key, takes the ids out of every group. */
struct id_groups id_groups_without(struct arena *arena, const struct id_groups *groups,
                                   const char *key, const struct ranges *ids);
/* Takes the ids out of every other group. */
struct id_groups id_groups_move(struct arena *arena, const struct id_groups *groups,
                                const char *key, const struct ranges *ids);

/* The same groups in as few ranges as can be, given that nobody will ask about `moot`. */
struct id_groups id_groups_compact(struct arena *arena, const struct id_groups *groups,
                                   const struct ranges *moot);
struct ranges ids_compact(struct arena *arena, const struct ranges *ids, const struct ranges *moot);

bool id_groups_equal(const struct id_groups *a, const struct id_groups *b);
/* A deep copy. */
struct id_groups id_groups_copy(struct arena *arena, const struct id_groups *groups);
