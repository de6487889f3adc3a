/* A GameServerSet: the user's spec, the operator's record, and the status. */
#pragma once

#include "crd/types/spec.h"

struct retirement {
    int32_t id, into;
};

/* Sorted by id. `into` may itself have been retired since. */
struct retirements {
    LIST(struct retirement);
};

/* The id that `id` was merged into, or NO_ID. */
int32_t retirements_into(const struct retirements *retired, int32_t id);

/* The end of the chain that begins at `id`; `id` itself if it is not retired. */
int32_t retirements_survivor(const struct retirements *retired, int32_t id);

/* Keeps the first entry for an id. Never writes into a borrowed list. */
void retirements_add(struct arena *arena, struct retirements *retired, struct retirement entry);

enum merge_failure {
    FAILURE_NONE,
    FAILURE_JOB,         /* its Job failed */
    FAILURE_RESTORED,    /* the set was restored in the middle of it */
    FAILURE_INTERRUPTED, /* its Job was deleted before it had finished */
};

/* A merge from the moment that its participants are recorded. */
struct begun_merge {
    struct ranges from;
    int32_t into;
    bool has_job;
    enum merge_failure failure;
    const char *cause; /* with FAILURE_JOB, why */
};

/* The failure as users read it, or NULL. */
const char *merge_failure_text(const struct begun_merge *merge);

/* Whether the failure leaves it unknown what became of the data. Only ANNOTATION_CONFIRM retries
 * such a merge. */
bool merge_is_uncertain(const struct begun_merge *merge);

/* A node of the pool that is cordoned or draining, which nodes do not themselves date. */
struct absence {
    const char *node;
    int64_t since_ms;
};

/* ANNOTATION_RECORD and ANNOTATION_RETIRED: all that the operator remembers of a set. */
struct set_record {
    const char *uid; /* of the set that it was written for; another means a restore */
    struct retirements retired;
    struct ranges opened; /* every id that has existed */

    /* The last edit that passed the guards for risky edits. */
    int64_t generation;
    struct shards shards;
    /* The last `merges` and `replicas` that agreed with each other. */
    struct ranges sources;
    uint32_t replicas;

    struct ranges killed; /* ids that `replicas` was lowered for, until they are closing */
    struct {
        LIST(struct begun_merge);
    } merges;

    const char *trigger; /* the last value of ANNOTATION_REBALANCE */
    int64_t trigger_ms;  /* when it was first seen; 0 once it is spent */

    const char *pool; /* digest of the pools' places */
    int64_t pool_ms;  /* when that last changed */
    struct {
        LIST(struct absence);
    } absences;
};

enum rebalance_phase {
    REBALANCE_BALANCED,
    REBALANCE_PENDING,
    REBALANCE_RUNNING,
    REBALANCE_HELD
};
enum merge_phase {
    MERGE_PENDING,
    MERGE_STOPPING,
    MERGE_RUNNING,
    MERGE_FAILED,
    MERGE_DONE
};
enum {
    MERGE_PHASE_COUNT = MERGE_DONE + 1
};

enum set_condition {
    SET_READY,
    SET_BALANCED,
    SET_UPDATED,
    SET_RECONCILING,
    SET_STALLED,
    SET_NODE_UNREACHABLE,
    SET_CONDITION_COUNT,
};

const char *rebalance_phase_name(enum rebalance_phase phase);
const char *merge_phase_name(enum merge_phase phase);
const char *set_condition_name(enum set_condition type);

struct merge_status {
    struct ranges from;
    int32_t into;
    enum merge_phase phase;
    const char *job, *message;
};

struct set_counts {
    uint32_t replicas; /* pods that exist */
    uint32_t ready, available, updated, updated_ready, stopped;
    uint32_t maintaining, wait_to_be_deleted, pre_delete;
    uint32_t pool_size, misplaced, moving, held;
};

/* labelSelector, currentReplicas and each condition's observedGeneration follow from these. */
struct set_status {
    int64_t observed_generation;
    struct set_counts counts;
    const char *update_revision;
    const char *next_window; /* RFC 3339, in the window's own zone */
    enum rebalance_phase phase;
    const char *trigger; /* the last trigger that was seen */
    bool trigger_active;
    struct {
        LIST(struct merge_status);
    } merges;
    struct condition conditions[SET_CONDITION_COUNT];
};

struct set {
    struct object meta;
    const char *namespace;
    int64_t generation;
    const char *trigger, *confirm, *checked; /* the annotations of those names */
    struct set_spec spec;
    const char *record_error; /* why the record could not be read */
    struct set_record record;
    struct set_status status;
};

bool shards_equal(const struct shards *a, const struct shards *b);
bool set_record_equal(const struct set_record *a, const struct set_record *b);
bool set_status_equal(const struct set_status *a, const struct set_status *b);

#define TRIGGER_LIFE_MS HOUR_MS

/* Whether a trigger's value is an instant so long past that it would have lapsed. */
bool trigger_is_old(const char *value, int64_t now_ms);
