/* Writes that no server waits for: finalizers, owners, labels of claims, and old revisions. */
#pragma once

#include "controller/core/emit/writer.h"

/* For a set that has gone, this only lets go of its Jobs. */
void housekeeping(struct writer *writer);

/* Writes the retirement of `id` on one of its claims. */
void housekeeping_mark_claim(struct writer *writer, const struct claim *claim, int32_t id);
