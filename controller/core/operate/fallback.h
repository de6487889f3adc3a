/* Pods that do not get to run where they were sent. The seat is stored as tried; then the pod,
 * which has never run, is deleted; then the server is homed like any that has lost its seat. */
#pragma once

#include "controller/core/operate/work.h"

/* For a live pod that is Pending. */
struct wait fallback_watch(struct work *work, const struct operation *op);
