/* One of each thing that a spec would make, for the API server to judge in a dry run. */
#pragma once

#include "controller/core/plan/plan.h"
#include "pkg/json/json.h"

struct sample {
    enum kind kind;
    cJSON *manifest;  /* the caller frees it */
    const char *part; /* the field of the spec that it comes from */
};

struct samples {
    LIST(struct sample);
};

struct samples samples_of(struct arena *arena, const struct set *set);

/* A pod from `template`, pinned to SAMPLE_NODE, under a name that no server has: the API server
 * gives no pod back for a name that is taken. If `shrunk`, every resource that it states is zero.
 */
NONNULL_RESULT cJSON *sample_of_revision(const struct set *set, const struct template *template,
                                         bool shrunk);

/* Whether its imageFrom names a container that the Job's revision lacks. */
static inline bool task_lacks_image(const struct task_params *task)
{
    return task->entry->image_from && !task->image;
}

/* One of each for those Jobs and their pods. `merge` may be NULL. */
struct samples samples_of_jobs(struct arena *arena, const struct set *set,
                               const struct job_params *merge, const struct tasks_params *tasks);
