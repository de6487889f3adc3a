#include "crd/types/set.h"

#include "pkg/base/instant.h"

/* The index of the first entry whose id is not below `id`. */
static uint32_t lower_bound(const struct retirements *retired, int32_t id)
{
    uint32_t low = 0, high = retired->count;

    while (low < high) {
        uint32_t middle = (low + high) / 2;

        if (retired->at[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int32_t retirements_into(const struct retirements *retired, int32_t id)
{
    uint32_t i = lower_bound(retired, id);

    return i < retired->count && retired->at[i].id == id ? retired->at[i].into : NO_ID;
}

int32_t retirements_survivor(const struct retirements *retired, int32_t id)
{
    /* Bounded, since an annotation that was edited by hand may hold a cycle. */
    for (uint32_t steps = 0; steps < retired->count; steps++) {
        int32_t into = retirements_into(retired, id);

        if (into == NO_ID)
            break;
        id = into;
    }
    return id;
}

void retirements_add(struct arena *arena, struct retirements *retired, struct retirement entry)
{
    uint32_t i = lower_bound(retired, entry.id);

    if (i < retired->count && retired->at[i].id == entry.id)
        return;
    (void)PUSH(arena, *retired);
    memmove(&retired->at[i + 1], &retired->at[i], (retired->count - 1 - i) * sizeof entry);
    retired->at[i] = entry;
}

const char *merge_failure_text(const struct begun_merge *merge)
{
    if (merge->failure == FAILURE_RESTORED)
        return "the set was restored in the middle of this merge";
    if (merge->failure == FAILURE_INTERRUPTED)
        return "its Job was deleted before it had finished";
    return merge->cause;
}

bool merge_is_uncertain(const struct begun_merge *merge)
{
    return merge->failure == FAILURE_RESTORED || merge->failure == FAILURE_INTERRUPTED;
}

const char *rebalance_phase_name(enum rebalance_phase phase)
{
    static const char *const names[] = {"Balanced", "Pending", "Running", "Held"};

    return names[phase];
}

const char *merge_phase_name(enum merge_phase phase)
{
    static const char *const names[] = {"Pending", "Stopping", "Running", "Failed", "Done"};

    return names[phase];
}

const char *set_condition_name(enum set_condition type)
{
    static const char *const names[] = {
        [SET_READY] = "Ready",     [SET_BALANCED] = "Balanced",
        [SET_UPDATED] = "Updated", [SET_RECONCILING] = "Reconciling",
        [SET_STALLED] = "Stalled", [SET_NODE_UNREACHABLE] = "NodeUnreachable",
    };

    return names[type];
}

static bool shard_equal(const struct shard *a, const struct shard *b)
{
    return text_equal(a->name, b->name) && text_equal(a->env, b->env) &&
           text_equal(a->service_annotation, b->service_annotation) && a->from_id == b->from_id &&
           strings_equal(&a->values, &b->values);
}

bool shards_equal(const struct shards *a, const struct shards *b)
{
    return LISTS_EQUAL(*a, *b, shard_equal);
}

static bool retirement_equal(const struct retirement *a, const struct retirement *b)
{
    return a->id == b->id && a->into == b->into;
}

static bool begun_merge_equal(const struct begun_merge *a, const struct begun_merge *b)
{
    return ranges_equal(&a->from, &b->from) && a->into == b->into && a->has_job == b->has_job &&
           a->failure == b->failure && text_equal(a->cause, b->cause);
}

static bool absence_equal(const struct absence *a, const struct absence *b)
{
    return text_equal(a->node, b->node) && a->since_ms == b->since_ms;
}

bool set_record_equal(const struct set_record *a, const struct set_record *b)
{
    return text_equal(a->uid, b->uid) && LISTS_EQUAL(a->retired, b->retired, retirement_equal) &&
           ranges_equal(&a->opened, &b->opened) && a->generation == b->generation &&
           shards_equal(&a->shards, &b->shards) && ranges_equal(&a->sources, &b->sources) &&
           a->replicas == b->replicas && ranges_equal(&a->killed, &b->killed) &&
           LISTS_EQUAL(a->merges, b->merges, begun_merge_equal) &&
           text_equal(a->trigger, b->trigger) && a->trigger_ms == b->trigger_ms &&
           text_equal(a->pool, b->pool) && a->pool_ms == b->pool_ms &&
           LISTS_EQUAL(a->absences, b->absences, absence_equal);
}

static bool merge_status_equal(const struct merge_status *a, const struct merge_status *b)
{
    return ranges_equal(&a->from, &b->from) && a->into == b->into && a->phase == b->phase &&
           text_equal(a->job, b->job) && text_equal(a->message, b->message);
}

bool set_status_equal(const struct set_status *a, const struct set_status *b)
{
    for (size_t i = 0; i < SET_CONDITION_COUNT; i++)
        if (!condition_equal(&a->conditions[i], &b->conditions[i]))
            return false;
    return a->observed_generation == b->observed_generation &&
           memcmp(&a->counts, &b->counts, sizeof a->counts) == 0 &&
           text_equal(a->update_revision, b->update_revision) &&
           text_equal(a->next_window, b->next_window) && a->phase == b->phase &&
           text_equal(a->trigger, b->trigger) && a->trigger_active == b->trigger_active &&
           LISTS_EQUAL(a->merges, b->merges, merge_status_equal);
}

bool trigger_is_old(const char *value, int64_t now_ms)
{
    int64_t stated_ms;

    return instant_parse(value, &stated_ms) == 0 && stated_ms < now_ms - TRIGGER_LIFE_MS;
}
