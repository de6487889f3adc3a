/* The layout that would be dealt now, and so who is misplaced. */
#pragma once

#include "controller/core/place/position.h"

/* Sets each server's `misplaced` and target, and the positions' `limit` and `unpublished`. */
void layout_deal(struct positions *positions);

/* Says in `limit` that this server's data limits the layout, unless another's already does. */
void layout_note_limit(struct positions *positions, const struct position *position);
