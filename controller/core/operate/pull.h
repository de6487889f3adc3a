/* prePull: has a node fetch the images of a server's next pod before its present one stops.
 *
 * The servers of one node share a pod, whose containers have those images and a command that does
 * not exist. Each notes the outcome in its own record, and the pod is then deleted. */
#pragma once

#include "controller/core/operate/work.h"

struct pull_need {
    bool moves, updates;
    /* A pull on the day of the edit finds a mistyped tag, but the kubelet may have dropped the
     * image again by the window. So it is repeated once the stop is near. */
    bool near;
    bool only_begun; /* no pod is made */
};

struct wait pull_wait(struct work *work, struct operation *op, struct pull_need need);
