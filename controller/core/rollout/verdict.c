#include "controller/core/rollout/verdict.h"

struct verdicts *verdicts_copy(const struct verdicts *verdicts)
{
    struct verdicts *copy = arena_copy(verdicts->view->arena, verdicts, sizeof *verdicts);

    copy->capacity = 0;
    OWN(verdicts->view->arena, *copy);
    return copy;
}

static int compare(const void *a, const void *b)
{
    const struct draft *x = (*(struct verdict *const *)a)->draft,
                       *y = (*(struct verdict *const *)b)->draft;
    bool x_begun = intent_exists(&x->record->intent), y_begun = intent_exists(&y->record->intent);

    if (x_begun != y_begun)
        return x_begun ? -1 : 1;
    if (x->spec.update_priority != y->spec.update_priority)
        return x->spec.update_priority > y->spec.update_priority ? -1 : 1;
    return x->server->id > y->server->id ? -1 : 1;
}

void verdicts_sort(struct verdict_list *list)
{
    SORT(*list, compare);
}

const struct refusal *stop_refusal(const struct context *cx, const struct draft *draft)
{
    return write_refusal(cx, KIND_POD, draft->server->name, stop_verb(&draft->record->intent));
}

struct wait stop_refused_wait(const struct context *cx, const struct refusal *refusal)
{
    wake_on_others(cx);
    return WAIT(refusal->by_budget ? WAIT_BUDGET : WAIT_REFUSED, excerpt(cx, refusal->message));
}
