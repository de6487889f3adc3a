/* The pods that must be seen to whichever set made them, and even after it has gone. */
#pragma once

#include "controller/core/model/context.h"

struct pods {
    LIST(const struct pod *);
};

/* Each is in the order of the names. */
struct watched_pods {
    struct pods of_jobs; /* that have not ended */
    struct pods pulls;   /* of prePull */
    struct pods held;    /* by FINALIZER_DATA_NODE */
};

struct watched_pods watched_pods_of(const struct context *cx);
