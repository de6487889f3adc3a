/* What a run has come to, in a form that another run's can be compared with. */
#pragma once

#include "e2e/proxy/proxy.h"
#include "pkg/base/buffer.h"

/* Sorted lines, with the current set's name as "g":
 *   - each field of the set and of all that it made, without uids, versions, times and addresses;
 *   - each creation and deletion that the API server accepted through the proxy;
 *   - each pod that a server has had, and its restarts in place;
 *   - each pod of spec.jobs that was let run. */
struct strings outcome_read(struct arena *arena);

/* Adds a line to `report` for each that only one of them has. */
bool outcome_equal(const struct strings *expected, const struct strings *actual,
                   struct buffer *report);

/* "POST pods g-3" or "PATCH gameserversets/g/status"; NULL unless it is a write for the current
 * set.
 */
const char *outcome_name_write(struct arena *arena, const struct exchange *exchange);
