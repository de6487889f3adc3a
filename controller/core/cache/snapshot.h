/* All that the core is given. */
#pragma once

#include "controller/core/cache/cache.h"

struct snapshot {
    const struct cache *cache; /* every kind listed, and its nodes sorted */
    const struct set_index *index;
    int64_t now_ms;
    uint32_t allowance;      /* how many BULK and BACKGROUND actions the plan may hold */
    struct range host_ports; /* what Kubernetes-HostPort may hand out */
};
