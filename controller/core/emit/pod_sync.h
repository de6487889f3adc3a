/* What a pod is told of its GameServer: labels that a game reads through the downward API, the
 * metadata under SYNC_PREFIX, and the readiness gate. */
#pragma once

#include "controller/core/emit/writer.h"

/* Adds to the metadata of a pod that is about to be created. */
void pod_sync_new(const struct view *view, const struct draft *draft, struct pod_params *pod);

/* Patches a pod that differs. */
void pod_sync(struct writer *writer, const struct operation *op);
