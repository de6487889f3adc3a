/* States that a server only passes through. Each write costs the API server more than we spend on
 * the server's whole life, so such a state is written only if it lasts, or something goes wrong. */
#pragma once

#include "controller/core/server/draft.h"

/* How far a status or a state label may be behind. */
#define PASSING_MS (15 * SECOND_MS)

/* Up to this many servers, an opening or a queue for restarts shows every state. */
#define MANY_SERVERS 16

/* Whether its pod has been starting for less than `patience_ms`, with no sign of trouble. If so,
 * the set is woken once that time is up. */
bool pod_start_is_passing(const struct context *cx, const struct server *server,
                          int64_t patience_ms);

/* Whether a rolling restart of the server onto `next` would change nothing but its record, and
 * nothing waits for that record. */
bool restart_is_plain(const struct view *view, const struct draft *draft,
                      const struct template *next);

/* Whether all that the draft has beyond its stored record follows from that record's plain intent
 * and from the pod. Any later plan then drafts the same, so it is as good as stored. */
bool draft_is_implied(const struct view *view, const struct draft *draft);
