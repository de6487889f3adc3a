/* status.lastStops, which goes on from what it was. */
#pragma once

#include "controller/core/server/draft.h"

/* For a server that has a GameServer. */
struct outages outages_of(const struct context *cx, const struct draft *draft);

/* The outage that `now` shows as over and `old` does not, or NULL. */
const struct outage *outage_just_over(const struct outages *old, const struct outages *now);
