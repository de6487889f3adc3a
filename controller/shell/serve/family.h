/* Writes Prometheus's text format. */
#pragma once

#include "controller/shell/serve/figures.h"

/* A name's samples must stand together, so one family is written at a time. */
struct family {
    struct buffer *out;
    const char *name;
    const struct set_figures *set; /* labels every sample, if given */
};

void family_describe(struct buffer *out, const char *name, const char *type, const char *help);

/* A name that ends in _total is a counter, and any other a gauge. */
void family_begin(struct family *family, const char *name, const char *help);

/* `labels` is trusted text, or "". The others escape their labels' values. */
void family_sample(struct family *family, const char *labels, double value);
void family_sample_by(struct family *family, const char *key, const char *label, double value);
void family_sample_by_two(struct family *family, struct pair first, struct pair second,
                          double value);
