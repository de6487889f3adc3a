/* A merge's Job. */
#pragma once

#include "controller/core/job/job.h"

/* Its name is the same for as long as the merge has the same target and lowest source. */
struct job_ref merge_job(const struct context *cx, const struct watched_pods *pods,
                         const struct ranges *from, int32_t into);

/* Of all that a merge's dry runs try: that Job, and the Jobs before Merge. NULL if there is none.
 */
const char *merge_check_digest(const struct job_ref *ref);
