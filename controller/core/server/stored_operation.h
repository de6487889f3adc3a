/* The transitions of a server's stored operation. Each rides on a write of the record that its step
 * needs anyway, but for a merge's.
 *
 *     Stop ──▶ Jobs ──▶ Start ──▶ over, once the server is Ready or is meant to be down
 *      └──▶ called off, while the pod still runs
 */
#pragma once

#include "controller/core/set/admit.h"

/* The intent has changed: an operation begins, or is called off. */
void stored_operation_intend(const struct context *cx, struct server_record *record);

/* The intent, which the record still has, is carried out: the pod has ended or has been changed. */
void stored_operation_note_stop(const struct context *cx, struct server_record *record);

/* What the operation is, given the server's part in a merge, a Job by hand, and whether it is meant
 * to run. */
struct stored_operation stored_operation_now(const struct view *view, const struct server *server,
                                             const struct server_record *record);

/* Why a server that was Ready no longer is, for status.lastStops. `record` is from before that. */
const char *stop_reason(const struct server *server, const struct server_record *record);

/* A hotfix is noted as an outage when it is sent. The pod's readiness shows whether one follows. */
#define REASON_HOTFIX "Hotfix"

static inline bool hotfix_is_recent(const struct server_record *record, int64_t at_ms)
{
    return text_equal(record->down_reason, REASON_HOTFIX) && at_ms >= record->down_ms - SECOND_MS &&
           at_ms < record->down_ms + 10 * MINUTE_MS;
}
