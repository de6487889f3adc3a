/* `downtime`, without its I/O. */
#pragma once

#include "cli/cluster/view.h"

/* Both tell of the outages of `ids` that reach into the time from `since_ms` until now. */
NONNULL_RESULT cJSON *downtime_document(const struct view *view, const struct ranges *ids,
                                        int64_t since_ms);
void downtime_print(struct screen *screen, const struct view *view, const struct ranges *ids,
                    int64_t since_ms);
