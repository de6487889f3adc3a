/* The core: decides what one set needs next. It reads no clock, logs nothing and remembers
 * nothing; equal snapshots give equal plans, however their lists are ordered. */
#pragma once

#include "controller/core/cache/snapshot.h"

/* Fills a zeroed `plan`. The snapshot's set may be gone. */
void reconcile(const struct snapshot *snapshot, struct plan *plan);
