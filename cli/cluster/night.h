/* What surrounds a planned stop, and where a server is in it, in words. */
#pragma once

#include "cli/cluster/view.h"

/* A sentence on the notice and the drain that precede a planned stop; NULL with neither. */
const char *night_prelude(struct arena *arena, const struct night *night);

/* NULL if spec.jobs has that entry, else a message that says which it has. */
const char *night_check_job(struct arena *arena, const struct set *set, const char *name);

/* Where a server's Jobs stand. */
enum job_standing {
    UNTROUBLED,
    FAILED_JOB,
    UNKNOWN_JOBS,
    STUCK_JOB,    /* it cannot be created, or gets no pod; the operator keeps trying */
    WAITING_JOB,  /* by hand, and not begun */
    DOUBTED_JOBS, /* the record is from a backup, and the status shows no question yet */
};

/* The record decides, since a status may be older. */
enum job_standing night_standing(const struct view *view, int32_t id);

/* The ids that a oneWay Job keeps from any of these containers' images. */
struct ranges night_barred(struct arena *arena, const struct set *set,
                           const struct containers *containers);

/* The names of the Jobs for an occasion, in their order. */
struct strings night_jobs(struct arena *arena, const struct set_spec *spec, enum occasion occasion);

/* "Update/Jobs/migrate": the operation, its step and any Job. NULL without an operation. */
const char *night_operation(struct arena *arena, const struct server_status *status);

/* {type, step, job, since, stopAt}, or null. */
NONNULL_RESULT cJSON *night_operation_document(const struct server_status *status);
