/* What a kubelet would report of a pod. */
#pragma once

#include "pkg/json/json.h"

struct surroundings {
    unsigned node_steering;
    const char *host_ip;
    const char *now;         /* RFC 3339 */
    uint32_t address_number; /* for a pod that has no address yet */
    bool slow;               /* the pod has yet to start, or to end */
};

/* Its phase is Succeeded or Failed. */
bool pod_has_ended(const cJSON *pod);

/* The pod's whole next status, which the caller frees, or NULL if the present one stands. */
cJSON *pod_next_status(const cJSON *pod, const struct surroundings *around);
