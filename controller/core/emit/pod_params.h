/* What a server's next pod is made from, and the patch that updates its present one in place. */
#pragma once

#include "controller/core/emit/writer.h"

/* From the position's draft, which has a template. */
NONNULL_RESULT const struct pod_params *pod_params_of(const struct view *view,
                                                      const struct position *position);

/* Adds to a pod's patch the current template's metadata, and which containers `change` replaces. */
void pod_params_update(const struct view *view, const struct draft *draft,
                       const struct pod_change *change, struct action *patch);
