#include "controller/core/reconcile.h"

#include "controller/core/decide.h"
#include "controller/core/emit/emit.h"

void reconcile(const struct snapshot *snapshot, struct plan *plan)
{
    const struct context *cx =
        context_new(&plan->arena, snapshot, (struct question){snapshot->now_ms, .only_id = NO_ID});

    if (!cx->set || cx->set->meta.deleted_ms)
        emit_for_deleted_set(cx, plan);
    else
        carry_out(decide(observe(cx)), plan);
}
