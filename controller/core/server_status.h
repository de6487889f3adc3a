/* A GameServer's status. */
#pragma once

#include "controller/core/pass.h"

/* Settles each server's `wait` as the one that users see, counts it in the plan's tally, and writes
 * the statuses that differ. */
void server_status_report(struct pass *pass);

/* A condition that keeps the time of the old one if its truth is the same. */
struct condition condition_after(const struct pass *pass, const struct condition *old, bool truth,
                                 const char *reason, const char *message);
