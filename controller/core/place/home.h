/* Homes: a server without a usable one gets one at once, in id order. */
#pragma once

#include "controller/core/place/position.h"

/* Seats every server that needs it, which sets its `place` or its `unplaceable`. */
void home_servers(struct positions *positions, struct drafts *drafts);
