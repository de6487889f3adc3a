#include "crd/types/realms.h"

#include <inttypes.h>

const struct task *tasks_find(const struct tasks *tasks, int32_t id)
{
    uint32_t low = 0, high = tasks->count;

    while (low < high) {
        uint32_t middle = (low + high) / 2;

        if (tasks->at[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < tasks->count && tasks->at[low].id == id ? &tasks->at[low] : NULL;
}

static int compare_tasks(const void *a, const void *b)
{
    const struct task *x = a, *y = b;

    return x->id != y->id ? (x->id > y->id) - (x->id < y->id) : (int)x->occasion - (int)y->occasion;
}

void tasks_sort(struct tasks *tasks)
{
    SORT(*tasks, compare_tasks);
}

static bool task_equal(const struct task *a, const struct task *b)
{
    return a->id == b->id && a->occasion == b->occasion && text_equal(a->from, b->from) &&
           text_equal(a->to, b->to) && strings_equal(&a->done, &b->done) &&
           text_equal(a->entry, b->entry) && text_equal(a->job, b->job) &&
           job_run_equal(&a->run, &b->run) && text_equal(a->env, b->env) &&
           a->asked_ms == b->asked_ms && a->touched == b->touched;
}

bool realms_equal(const struct realms *a, const struct realms *b)
{
    return id_groups_equal(&a->data, &b->data) && id_groups_equal(&a->ran, &b->ran) &&
           id_groups_equal(&a->barred, &b->barred) && ranges_equal(&a->one_way, &b->one_way) &&
           ranges_equal(&a->unborn, &b->unborn) && ranges_equal(&a->testing, &b->testing) &&
           ranges_equal(&a->unsure, &b->unsure) && ranges_equal(&a->suspect, &b->suspect) &&
           LISTS_EQUAL(a->tasks, b->tasks, task_equal) && a->launched == b->launched &&
           a->requests == b->requests && text_equal(a->refusal, b->refusal);
}

static void own_task(struct arena *arena, struct task *task)
{
    const char **texts[] = {&task->from, &task->to,        &task->entry,  &task->job,
                            &task->env,  &task->run.cause, &task->run.uid};

    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_strdup(arena, *texts[i]);
    task->done = strings_copy(arena, &task->done);
}

void realms_own(struct arena *arena, struct realms *realms)
{
    struct id_groups *groups[] = {&realms->data, &realms->ran, &realms->barred};
    struct ranges *ids[] = {&realms->one_way, &realms->unborn, &realms->testing, &realms->unsure,
                            &realms->suspect};

    for (size_t i = 0; i < COUNT_OF(groups); i++)
        *groups[i] = id_groups_copy(arena, groups[i]);
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        *ids[i] = ranges_copy(arena, ids[i]);
    realms->tasks = BORROW(realms->tasks);
    OWN(arena, realms->tasks);
    EACH (task, realms->tasks)
        own_task(arena, task);
    realms->refusal = arena_strdup(arena, realms->refusal);
}

const char *image_digest(struct arena *arena, const char *image)
{
    return arena_format(arena, "%016" PRIx64, hash_text(HASH_START, image));
}
