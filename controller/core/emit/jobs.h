/* The writes that Jobs need once they exist: gates, finalizers, and the removal of strays. */
#pragma once

#include "controller/core/emit/writer.h"

/* Adds unordered actions. It also serves a set that has gone. */
void jobs_sync(struct writer *writer, const struct watched_pods *pods);

/* The run of a merge or a task that has stored this Job's uid, or NULL. */
const struct job_run *jobs_run_of(const struct set_record *record, const struct job *job);
