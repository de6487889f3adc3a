/* Beginning merges, and giving them up. */
#pragma once

#include "controller/core/merge/merge.h"

/* For an edit that is accepted: gives up the failed merges that are no longer listed, begins those
 * that are due, and says of the others what they wait for. `current` is the spec's template. */
void merge_begin_due(const struct observed *observed, const struct template *current,
                     struct set_draft *draft, struct merge_states *merges, struct servers *servers);
