/* Stage 5: says whose move and whose update is due and can be expected to succeed. It changes no
 * draft, and does not yet take turns. */
#pragma once

#include "controller/core/rollout/verdict.h"

NONNULL_RESULT const struct verdicts *rollout_decide(const struct view *view,
                                                     const struct positions *positions);

/* Whether a Recreate may stop the server. */
bool rollout_can_stop(const struct verdict *verdict);

/* The servers that a rebalance with strategy Recreate is to stop, by id; none unless one is due. It
 * counts room as hold_rooms_after_moves does, and so may hold a move. */
struct verdict_list rollout_downtime_members(struct verdicts *verdicts);
