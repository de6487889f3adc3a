#include "controller/core/plan/plan.h"

void plan_done(struct plan *plan)
{
    arena_done(&plan->arena);
    *plan = (struct plan){0};
}

const char *verb_name(enum verb verb)
{
#define VERB_WORD(symbol, word) [symbol] = (word),
    static const char *const words[] = {VERBS(VERB_WORD)};

    return words[verb];
}
