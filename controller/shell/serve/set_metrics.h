/* The metrics that each set has. */
#pragma once

#include "controller/shell/serve/figures.h"

void set_metrics_write(struct buffer *out, const struct figures *figures);
