/* Equal snapshots must give equal plans, however their lists are ordered. */
#include <utlist.h>

#include "controller/sim/parts.h"

static int order(uint64_t salt, const char *a, const char *b)
{
    struct random x = {hash_text(salt, a)}, y = {hash_text(salt, b)};

    return random_next(&x) <= random_next(&y) ? -1 : 1;
}

#define BY_SALTED_KEY(a, b) order(salt, (a)->key, (b)->key)

static void shuffle_kind(struct cache *cache, struct set_index *index, int kind, uint64_t salt)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): inside utlist */
    DL_SORT(index->members[kind], BY_SALTED_KEY);
    HASH_SRT(hh, cache->tables[kind], BY_SALTED_KEY);
}

static bool pods_equal(const struct pod_params *a, const struct pod_params *b)
{
    return server_record_equal(a->record, b->record) && pairs_equal(&a->labels, &b->labels) &&
           terms_hash(0, &a->within) == terms_hash(0, &b->within);
}

#define BOTH(field, equal) (a->field && b->field ? equal(a->field, b->field) : a->field == b->field)

static bool actions_equal(const struct action *a, const struct action *b)
{
    return a->verb == b->verb && a->kind == b->kind && text_equal(a->name, b->name) &&
           a->number == b->number && BOTH(pod, pods_equal) && BOTH(record, server_record_equal) &&
           BOTH(status, server_status_equal) && BOTH(set_record, set_record_equal) &&
           pairs_equal(&a->labels, &b->labels) && pairs_equal(&a->annotations, &b->annotations);
}

static bool plans_equal(const struct plan *a, const struct plan *b)
{
    if (a->actions.count != b->actions.count || a->wake_ms != b->wake_ms)
        return false;
    for (uint32_t i = 0; i < a->actions.count; i++)
        if (!actions_equal(a->actions.at[i], b->actions.at[i]))
            return false;
    return set_status_equal(&a->status, &b->status);
}

void shuffle_check(struct world *w, const struct plan *plan)
{
    CLEANUP(plan_done) struct plan again = {0};
    struct set_index *index = operator_index(w);
    uint64_t salt = random_next(&w->random);

    for (int kind = 0; kind < KIND_COUNT; kind++)
        shuffle_kind(&w->shell.cache, index, kind, salt);
    /* The sort is stable, so a server's own writes stay oldest first, as they always are. */
    DL_SORT(index->writes, BY_SALTED_KEY);
    operator_plan(w, &again);
    if (!plans_equal(plan, &again))
        sim_break(w, PROMISE_PROGRESS, "a shuffled cache turns the plan \"%s\" into \"%s\"",
                  sim_describe_plan(w, plan), sim_describe_plan(w, &again));
}
