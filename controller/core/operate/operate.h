/* Stage 6: takes each server's next step, within maxUnavailable. It drafts the intents, and the
 * changes to servers that are down. */
#pragma once

#include "controller/core/operate/operation.h"

NONNULL_RESULT const struct operations *operate(const struct view *view,
                                                const struct positions *positions,
                                                const struct verdicts *verdicts,
                                                struct drafts *drafts);
