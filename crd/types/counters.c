#include "crd/types/counters.h"

#include <stdlib.h>

const struct counter *counters_find(const struct counters *counters, const char *name)
{
    EACH (counter, *counters)
        if (text_equal(counter->name, name))
            return counter;
    return NULL;
}

static int compare_counters(const void *a, const void *b)
{
    return strcmp(((const struct counter *)a)->name, ((const struct counter *)b)->name);
}

void counters_set(struct arena *arena, struct counters *counters, const char *name, double value)
{
    OWN(arena, *counters);
    EACH (counter, *counters) {
        if (text_equal(counter->name, name)) {
            counter->value = value;
            return;
        }
    }
    *PUSH(arena, *counters) = (struct counter){name, value};
    SORT(*counters, compare_counters);
}

static bool counter_equal(const struct counter *a, const struct counter *b)
{
    return text_equal(a->name, b->name) && a->value == b->value;
}

bool counters_equal(const struct counters *a, const struct counters *b)
{
    return LISTS_EQUAL(*a, *b, counter_equal);
}

struct counters counters_copy(struct arena *arena, const struct counters *counters)
{
    struct counters copy = BORROW(*counters);

    OWN(arena, copy);
    EACH (counter, copy)
        counter->name = arena_strdup(arena, counter->name);
    return copy;
}
