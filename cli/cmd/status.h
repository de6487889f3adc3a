/* How a set is doing, from what the operator has published. */
#pragma once

#include "cli/cluster/view.h"

NONNULL_RESULT cJSON *status_document(const struct view *view);

/* Unless `wide`, only a few messages are shown for each reason to wait. */
void status_print(struct screen *screen, const struct view *view, bool wide);
