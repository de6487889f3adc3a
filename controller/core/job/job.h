/* One Job of an operation: its name, which Job is believed, its gate, its outcome and its retry.
 *
 * A Job is made with a scheduling gate on its pods. Once it has a pod, its uid is stored, and only
 * then is the gate lifted. So a run without a uid has done nothing, and its Job may be made again;
 * and a copy of the Job, which has another uid, never runs. */
#pragma once

#include "controller/core/model/watched_pods.h"

/* A Job as its operation knows it. */
struct job_ref {
    const struct context *cx;
    const struct pods *pods; /* those of all the set's Jobs that have not ended */
    const char *name;
    const char *digest; /* of what it would be made from now; NULL if it would not be made */
};

/* "<set>-<purpose>-<detail>", hashed if that is too long. */
const char *job_name(const struct context *cx, const char *purpose, const char *detail);

/* The Job of that run, or NULL. A Job of the same name is not enough. */
const struct job *job_own(const struct job_ref *ref, const struct job_run *run);

/* Whether a pod may be running, or is being let run. */
bool job_pod_is_released(const struct context *cx, const struct pod *pod);

/* Whether any Job of that name has such a pod; and whether such a pod or such a Job exists. */
bool job_is_at_work(const struct job_ref *ref);
bool job_lingers(const struct job_ref *ref);

/* The name of a Job of spec.jobs, other than `except`, whose pod may be at work for an id; or NULL.
 */
const char *job_at_work_for(const struct context *cx, const struct pods *pods, int32_t id,
                            const char *except);

enum job_news {
    JOB_HAS_NO_NEWS,
    JOB_HAS_SUCCEEDED,
    JOB_HAS_JUST_FAILED,
};

/* Notes the Job's uid in `run` if its gate may now be lifted, and returns whether it did. */
bool job_take_uid(const struct job_ref *ref, struct job_run *run);

/* Notes the Job's uid or its failure in `run`. A Job has no outcome until its pods have ended. */
enum job_news job_observe(const struct job_ref *ref, struct job_run *run);

/* The measure of a run that has just ended. */
struct measure job_measure(const struct job_ref *ref, const struct job_run *run, const char *name,
                           enum job_news news);

/* Makes the run wait for the user's word. */
void job_doubt(const struct context *cx, struct job_run *run, enum job_failure failure,
               const char *cause);

/* For a set that is made again. Its failed Job went with the earlier set, which asks for no retry.
 */
void job_inherit(const struct job_ref *ref, struct job_run *run);

/* Whether the user has confirmed the set's generation, and so asked for a retry. */
bool job_retry_is_confirmed(const struct context *cx, const struct job_run *run);

/* The run's Job if that has gone without a pod for longer than its controller needs; else NULL. */
const struct job *job_without_pod(const struct job_ref *ref, const struct job_run *run);

/* What a Job that has no outcome yet is doing. */
const char *job_progress(const struct job_ref *ref, const struct job_run *run);

/* A dry run of a Job and its pod, whose pass is noted on the GameServer `keeper`. */
struct job_check {
    bool wanted;         /* none has passed for this digest since `since_ms` */
    const char *refusal; /* the API server's last word, unless it has passed since */
    bool is_final;       /* that was a judgement, and no failure to answer */
};

/* `verb` is DO_CHECK_JOB for a merge's Jobs, or DO_CHECK_TASKS for the keeper's own. */
struct job_check job_check_of(const struct context *cx, enum verb verb, const char *digest,
                              const struct game_server *keeper, int64_t since_ms);

/* The annotation for a pass now. */
struct pair job_check_stamp(const struct context *cx, enum verb verb, const char *digest);

/* How recent a pass must be when servers are stopped for the Job. */
#define JOB_CHECK_LIFE_MS (2 * MINUTE_MS)
