/* The quick replacement of a lost pod. It asks the stages about one server, so that the time it
 * takes does not grow with the set. */
#pragma once

#include "controller/core/cache/snapshot.h"

/* Fills a zeroed `plan` with the creation of the pod that server `id` lacks, if that pod is just
 * like its last and nothing else is under way. Any other case gives no action, and is left to the
 * reconcile that must follow in either case. Only the plan's actions mean anything. */
void replace_lost_pod(const struct snapshot *snapshot, int32_t id, struct plan *plan);
