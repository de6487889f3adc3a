/* Stage 4: finds where each server's data lets it run, gives a home to each that needs one, and
 * deals the layout. It changes the drafts' seats and host ports. */
#pragma once

#include "controller/core/place/position.h"

NONNULL_RESULT const struct positions *place_servers(const struct view *view,
                                                     struct drafts *drafts);
