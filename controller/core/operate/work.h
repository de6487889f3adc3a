/* This stage's working state, and the one way in which a running pod is stopped or changed. */
#pragma once

#include "controller/core/model/quotas.h"
#include "controller/core/operate/operation.h"
#include "controller/core/place/newcomers.h"

struct work {
    const struct view *view;
    struct drafts *drafts;
    struct verdicts *verdicts; /* this stage's own copy */
    struct operations *result;
    /* A stop that emit will take counts as unavailable before the next server's turn. These
     * forecast which it takes, and can err only by counting one too many. */
    struct budget budget;
    uint64_t *pods_written;            /* a bitset, by server */
    const struct revision *last_trial; /* that was asked for */
    struct quotas quotas;              /* for pods that start; surveyed on first use */
    struct newcomers newcomers;
    bool prepared;        /* each operation has its `ahead`; until then nobody is stopped by hand */
    uint32_t pulls_begun; /* in this plan */
    struct wait recreate_ahead;     /* what some server of an update by Recreate waits for */
    const struct refund *all_freed; /* by every running server; worked out on first use */
};

static inline struct draft *work_draft(struct work *work, const struct operation *op)
{
    return &work->drafts->at[op - work->result->at];
}

static inline struct verdict *work_verdict(struct work *work, const struct operation *op)
{
    return &work->verdicts->at[op - work->result->at];
}

static inline struct operation *work_operation(struct work *work, const struct verdict *verdict)
{
    return &work->result->at[verdict - work->verdicts->at];
}

void work_add(struct work *work, struct step step);

/* Adds a step that writes to a live pod. Returns its standing refusal, as a wait. */
struct wait work_add_pod_write(struct work *work, struct step step);

/* hook_wait. While the hook holds the pod, the pod is told to get ready. */
struct wait stop_ask_hook(const struct view *view, struct operation *op, enum lifecycle preparing);

/* What a quota gets back when the server's pod has gone. */
NONNULL_RESULT const struct refund *stop_refund(const struct view *view,
                                                const struct server *server);

/* Deletes a server's live pod once the hook lets go. `reason` and `what` make the Event. */
struct wait stop_server(struct work *work, struct operation *op, const char *reason,
                        const char *what);

/* Removes a server's pod for the intent in its draft, which is stored. The hook has let go. */
struct wait stop_for_intent(struct work *work, const struct operation *op,
                            const struct refund *refund);
