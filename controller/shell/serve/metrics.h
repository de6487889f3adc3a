/* The operator's figures, in Prometheus's text format. The names are public. */
#pragma once

#include "controller/shell/serve/figures.h"

#define METRICS_CONTENT_TYPE "text/plain; version=0.0.4; charset=utf-8"

void metrics_write(struct buffer *out, const struct figures *figures);

/* This process's CPU, memory and descriptors. What the system does not tell is left out. */
void metrics_write_process(struct buffer *out, int64_t started_ms);
