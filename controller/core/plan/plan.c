#include "controller/core/plan/plan.h"

void plan_done(struct plan *plan)
{
    arena_done(&plan->arena);
    *plan = (struct plan){0};
}

const char *verb_name(enum verb verb)
{
    static const char *const names[] = {
        [DO_CHECK_SPEC] = "check",
        [DO_RECORD_SET] = "record",
        [DO_SET_STATUS] = "status",
        [DO_CREATE_REVISION] = "create",
        [DO_RENUMBER_REVISION] = "renumber",
        [DO_CREATE_SERVER] = "create",
        [DO_RECORD_SERVER] = "record",
        [DO_SERVER_STATUS] = "status",
        [DO_CREATE_POD] = "create",
        [DO_EVICT_POD] = "evict",
        [DO_RESIZE_POD] = "resize",
        [DO_GATE_POD] = "gate",
        [DO_CREATE_CLAIM] = "create",
        [DO_CREATE_JOB] = "create",
        [DO_WRITE_SERVICE] = "write",
        [DO_WRITE_INGRESS] = "write",
        [DO_CREATE_HEADLESS] = "create",
        [DO_PATCH] = "patch",
        [DO_DELETE] = "delete",
    };

    return names[verb];
}
