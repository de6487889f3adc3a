/* What-ifs: changes to a view that never reach the cluster. */
#pragma once

#include "cli/view.h"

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

/* Loads the view as it would be once the files of -f are applied. */
int suppose_manifest(struct cli *cli, struct view *view);
