/* Service qualities: turning a probe's result into edits of its GameServer. */
#pragma once

#include "controller/core/server/draft.h"

/* Fires the actions for each result that is new. The edits and the outcome that caused them are
 * stored in one write, so each fires once. */
void quality_apply(const struct view *view, struct draft *draft);
