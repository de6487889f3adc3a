/* Which statuses of a planned restart need no write: see server/passing.h. */
#pragma once

#include "controller/core/operate/operation.h"

/* Whether `now` is about to be overtaken, and differs from the stored status in nothing that a
 * login service goes by once the pod is ending. If that may cease to hold, the set is woken. */
bool status_is_passing(const struct operations *operations, const struct operation *op,
                       const struct server_status *now);
