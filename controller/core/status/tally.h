/* What a plan counts for the metrics. */
#pragma once

#include "controller/core/status/server_status.h"

/* `sent` is by server. */
struct tally tally_of(const struct operations *operations, const struct sent *sent);
