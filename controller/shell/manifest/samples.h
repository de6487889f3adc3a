/* One of each thing that a spec would make, for the API server to judge in a dry run. */
#pragma once

#include "crd/types/set.h"
#include "pkg/json/json.h"

struct sample {
    enum kind kind;
    cJSON *manifest;  /* the caller frees it */
    const char *part; /* the field of the spec that it comes from */
};

struct samples {
    LIST(struct sample);
};

struct samples samples_of(struct arena *arena, const struct set *set);
