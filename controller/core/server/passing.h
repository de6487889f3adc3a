/* States that a server only passes through. Each write costs the API server more than we spend on
 * opening the server, so such a state is written only if it lasts, or something goes wrong. */
#pragma once

#include "controller/core/server/draft.h"

/* How far a status or a state label may be behind. */
#define PASSING_MS (15 * SECOND_MS)

/* Up to this many servers, an opening or a queue for restarts shows every state. */
#define MANY_SERVERS 16

/* Whether less than `span_ms` has passed since then. If so, the set is woken when it has. A date
 * from a clock that is ahead of ours is not recent, or it would stay so. */
bool time_is_recent(const struct context *cx, int64_t since_ms, int64_t span_ms);

/* Whether its pod is less than PASSING_MS old, and is starting with no sign of trouble. */
bool pod_start_is_passing(const struct context *cx, const struct server *server);

/* Whether a rolling restart of the server onto `next` would change nothing but its record, and
 * nothing waits for that record. */
bool restart_is_plain(const struct view *view, const struct draft *draft,
                      const struct template *next);

/* Whether all that the draft has beyond its stored record follows from that record's plain intent
 * and from the pod. Any later plan then drafts the same, so it is as good as stored. */
bool draft_is_implied(const struct view *view, const struct draft *draft);
