/* The numbers that a probe with `counters` reports, such as the players online. */
#pragma once

#include "pkg/base/text.h"

enum {
    MAX_COUNTERS = 16, /* of one probe */
    MAX_COUNTERS_TEXT = 1024,
};

struct counter {
    const char *name;
    double value;
};

/* By name. */
struct counters {
    LIST(struct counter);
};

/* NULL if there is none. */
const struct counter *counters_find(const struct counters *counters, const char *name);
/* Borrows the name. Never writes into a borrowed list. */
void counters_set(struct arena *arena, struct counters *counters, const char *name, double value);
bool counters_equal(const struct counters *a, const struct counters *b);
/* A deep copy. */
struct counters counters_copy(struct arena *arena, const struct counters *counters);
