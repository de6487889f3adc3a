/* A merge's Job: its name, and what has become of it. */
#pragma once

#include "controller/core/model/observe.h"

/* The same for as long as the merge has the same target and lowest source. */
const char *merge_job_name(const struct context *cx, const struct ranges *from, int32_t into);

/* The Job of that merge, if it is the set's and was made for just those sources; or NULL. */
const struct job *merge_job_find(const struct context *cx, const struct ranges *from, int32_t into);

/* Whether a pod of that Job has not ended; and whether such a pod or the Job itself exists. */
bool merge_job_has_pods(const struct observed *observed, const char *name);
bool merge_job_lingers(const struct observed *observed, const char *name);

/* What a Job that has no outcome yet is doing. */
const char *merge_job_progress(const struct context *cx, const char *name);
