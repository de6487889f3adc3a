/* What surrounds a planned stop, and where a server is in it, in words. */
#pragma once

#include "cli/cluster/view.h"

/* A sentence on the notice and the drain that precede a planned stop; NULL with neither. */
const char *night_prelude(struct arena *arena, const struct night *night);

/* NULL if spec.jobs has that entry, else a message that says which it has. */
const char *night_check_job(struct arena *arena, const struct set *set, const char *name);
