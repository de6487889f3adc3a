/* What-ifs: changes to a view that never reach the cluster. */
#pragma once

#include "cli/cluster/view.h"

/* Returns NULL, or which flag of `plan` is malformed. */
const char *suppose_check(struct arena *arena, const struct args *args);

/* Makes the changes that those flags, once checked, ask for. Returns NULL, or why one cannot be. */
const char *suppose_flags(struct arena *arena, const struct args *args, struct view *view);

/* Whether there is any such flag, or a manifest. */
bool suppose_is_asked(const struct args *args);

/* Finds a set among a manifest's documents: the one named, or with a NULL `name` the only one.
 * Returns NULL or a message. */
const char *suppose_pick(struct arena *arena, const cJSON *documents, const char *name,
                         const cJSON **ret);

/* A copy of the `live` set, with the spec and the annotations that an apply would give it. */
NONNULL_RESULT cJSON *suppose_apply(const cJSON *live, const cJSON *manifest);

/* Whether storing `doc` over the view's set would fire the trigger. */
bool suppose_fires(const struct view *view, const cJSON *doc);

/* Loads the view as it would be once the files of -f are applied. Sets `*fires` if that fires the
 * trigger. */
int suppose_manifest(struct cli *cli, struct view *view, bool *fires);
