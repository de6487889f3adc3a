/* For the tests that the checks can fail: a saboteur tampers with the core's plans. */
#pragma once

#include "controller/sim/story.h"

#define SABOTEUR(name) static void name(__attribute__((unused)) struct world *w, struct plan *plan)

#define EACH_ACTION(action, plan, wanted) \
    EACH (at_, (plan)->actions) \
        for (struct action * (action) = *at_; (action) && (action)->verb == (wanted); \
             (action) = NULL)

static inline void keep_breach(struct world *w)
{
    (void)w;
}

static inline void expect_caught(struct world *w, void (*saboteur)(struct world *, struct plan *),
                                 const char *story, enum promise promise, const char *words)
{
    w->on_broken = keep_breach;
    w->saboteur = saboteur;
    w->set->woken = true;
    world_run(w, "%s", story);
    world_advance(w, 3 * HOUR_MS);
    cr_expect(w->broken == promise && strstr(w->breach, words), "wanted \"%s\", and got \"%s\"",
              words, text_or(w->breach, "nothing"));
    world_free(w);
}
