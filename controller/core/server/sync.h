/* Stage 3: drafts each server from its pod, its probes and its id, and opens the planned servers
 * that may open now, lowest id first. */
#pragma once

#include "controller/core/server/draft.h"

NONNULL_RESULT struct drafts *servers_sync(const struct view *view);
