/* A stretch of time with one offset from UTC. Its neighbours may have the same offset. */
#pragma once

#include "pkg/base/base.h"

struct zone_span {
    int64_t from_ms;  /* included; INT64_MIN for the first */
    int64_t until_ms; /* excluded; NEVER for the last */
    int offset;
};
