/* Adding an entry to spec.merges, for `merge` and for `plan --merge`. */
#pragma once

#include "cli/cluster/edit.h"

/* Returns NULL if `from` is spelled as ids and `into` as one. */
const char *merge_check_words(struct arena *arena, const struct args *args,
                              const struct strings *from, const char *into);

/* Adds one merge, whose words have passed that check, to `edit->doc`, and lowers replicas to match.
 * The rest may be NULL. */
const char *merge_add(struct edit *edit, const struct strings *from, const char *into,
                      const char *not_before, const char *when);
