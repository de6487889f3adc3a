/* The affinities that gather a workload's pods by slot, where nothing is pinned. */
#pragma once

#include "crd/types/object.h"
#include "pkg/json/json.h"

struct slot_params {
    struct pairs workload; /* the labels that all its pods share */
    int32_t slot;
    const char *topology_key; /* NULL for LABEL_HOSTNAME */
    bool required;            /* other slots are ruled out, not just avoided */
};

/* Adds to a pod spec a preference for its own slot and an anti-affinity for the others, after the
 * terms that it has. Only `affinity` changes; the caller gives the pod LABEL_SLOT. */
void slot_add_affinity(cJSON *pod_spec, const struct slot_params *params);
