/* A set's ControllerRevisions, as users name them. */
#pragma once

#include "cli/cluster/view.h"

struct revisions {
    LIST(const struct revision *);
};

/* The oldest first. */
struct revisions revisions_of(struct arena *arena, const struct view *view);

bool revision_is_current(const struct view *view, const struct revision *revision);

/* Number 0 is the latest that is not the present template. Returns NULL or a message. */
const char *revision_find(struct arena *arena, const struct view *view, int64_t number,
                          const struct revision **ret);

/* The same by a hash or a number. */
const char *revision_named(struct arena *arena, const struct view *view, const char *word,
                           const struct revision **ret);
