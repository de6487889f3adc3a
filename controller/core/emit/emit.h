/* Stage 7: turns what was decided into a plan. No other stage makes an action. */
#pragma once

#include "controller/core/operate/operation.h"

/* Fills a zeroed plan, in whose arena the stages have run. If the question was about one server,
 * the plan has that server's steps and nothing else. */
void emit(const struct operations *operations, struct plan *plan);

/* The same for a set that has gone or is going. The garbage collector takes what it leaves, but for
 * the Jobs that have our finalizer. */
void emit_for_deleted_set(const struct context *cx, struct plan *plan);
