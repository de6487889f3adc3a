/* What the stories about a maintenance night are told with. */
#pragma once

#include "controller/sim/story.h"

#define SIX "nodes n1 n2 n3; start 1; replicas 6; "
#define NIGHT_JOBS "job backup Update Merge; job migrate Update image oneWay; job restore; "

/* The entries of spec.jobs that have begun for an id, as "backup migrate". */
static inline const char *jobs_of(struct world *w, int32_t id)
{
    return text_or(world_life(w, id)->data.log, "");
}

static inline const struct server_status *shown_for(const struct world *w, int32_t id)
{
    return &world_server(w, id)->status;
}

static inline const char *access_to(const struct world *w, int32_t id)
{
    return access_name(shown_for(w, id)->access);
}

/* "Update Drain"; "" without an operation. */
static inline const char *step_of(struct world *w, int32_t id)
{
    const struct stored_operation *operation = &shown_for(w, id)->operation;

    return operation->type ? arena_format(&w->arena, "%s %s", operation_type_names[operation->type],
                                          operation_step_names[operation->step])
                           : "";
}

static inline const char *refusal_of(const struct world *w)
{
    return world_set(w)->record.realms.refusal;
}

static inline const struct sim_job *job_for(const struct world *w, int32_t id, const char *entry)
{
    const struct sim_job *found = NULL;

    STORED (struct sim_job, job, w, KIND_JOB)
        if (job->job.meta.id == id && text_equal(job->job.entry, entry))
            found = job;
    return found;
}

static inline uint32_t jobs_running(const struct world *w)
{
    uint32_t count = 0;

    STORED (struct pod, pod, w, KIND_POD)
        count += pod->task && pod->phase == PHASE_RUNNING;
    return count;
}
