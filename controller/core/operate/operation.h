/* What is done about each server now, as steps for emit to make actions of. */
#pragma once

#include "controller/core/rollout/in_place.h"

struct operation {
    const struct server *server;
    const struct draft *draft;
    const struct position *position;
    const struct verdict *verdict; /* as it stands once the servers have taken their turns */
    struct wait wait;              /* why the server is not running, or not yet stopped */
    enum lifecycle preparing; /* what a stop wants its pod labelled; LIFECYCLE_NORMAL for nothing */
    bool draining;            /* an update in place wants its pod marked as not Ready */
    bool lacks_ports;         /* the range of host ports is exhausted */
    bool starting;            /* nothing is in the way of its next pod */
    bool drains;              /* its realm is, or stays, closed to logins for a stop */
    struct wait ahead;        /* the check, the pull or the notice that its stop must wait for */
    const struct tasks_params *jobs; /* that follow its stop, or NULL */
    /* Where its status says more than its stored operation: what it is at, and for which entry. */
    enum operation_type type;
    enum operation_step step;
    const char *entry;
};

/* Each part of the stage finds what a server waits for, and a later part knows better. */
static inline void operation_note(struct operation *op, struct wait wait)
{
    op->wait = wait_or(wait, op->wait);
}

enum step_kind {
    STEP_STOP,               /* `next`, for a restart */
    STEP_NOTE_SIZES,         /* `change` */
    STEP_RESIZE,             /* `change` */
    STEP_UPDATE_IN_PLACE,    /* `change` */
    STEP_HOTFIX,             /* `change` */
    STEP_DELETE_PENDING_POD, /* only if the pod has not begun to run meanwhile */
    STEP_DELETE_ENDED_POD,
    STEP_START,         /* creates its missing claims, and its pod */
    STEP_CREATE_CLAIMS, /* those of `template` */
    STEP_STORE_OPENING, /* creates its GameServer now, unless a new pod carries its record */
    STEP_MARK_CLAIM,    /* `claim` */
    STEP_DELETE_CLAIM,  /* `claim` */
    STEP_DELETE_SERVER,
    STEP_RUN_JOB,     /* `job_name`, `job`; it has no operation */
    STEP_TRY_POD,     /* `revision`; it has no operation */
    STEP_CHECK_JOB,   /* `job` and `tasks`; the pass is noted on the operation's GameServer */
    STEP_CHECK_TASKS, /* `tasks`; likewise */
    STEP_RUN_TASK,    /* the one in `tasks` */
    STEP_PULL,        /* `job_name`, `pull`; it has no operation */
};

/* What a quota gets back before a pod is made, and how many other pods have to share that. */
struct refund {
    struct resources freed;
    uint32_t companions;
};

struct step {
    enum step_kind kind;
    const struct operation *op;
    const char *why, *reason; /* for the log; with a reason, also an Event */
    enum verb verb;           /* of a write to its pod */
    bool stops, moves;        /* it throws players out; and does so for a move */
    const char *job_name;
    const struct refund *refund; /* for STEP_STOP and the checks */
    const char *digest;          /* of what a check tries */
    const struct tasks_params *tasks;
    union {
        const struct position *next; /* the server as it will be, whose pod a dry run must accept */
        const struct pod_change *change;
        const struct claim *claim;
        const struct job_params *job;
        const struct pull_params *pull;
        const struct template *template;
        const struct revision *revision;
    };
};

struct operations {
    const struct view *view;
    const struct positions *positions;
    LIST(struct operation);
    struct {
        LIST(struct step);
    } steps;                    /* the budget may run out, so their order is a priority */
    struct merge_states merges; /* the view's, with what each waits for now */
    struct strings pulls;       /* the pods of prePull that a server still waits for */
    /* The set's draft with the trigger spent, if nothing is left that the trigger could do. */
    const struct set_draft *trigger_spent;
    int64_t epoch_ms; /* the verdicts' */
};
