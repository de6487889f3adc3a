/* Whether each server's move and update may go ahead. */
#pragma once

#include "controller/core/place/position.h"

enum need {
    NEED_NONE,  /* the server is in its place, or up to date */
    NEED_LATER, /* it is not, and must wait */
    NEED_NOW,   /* the change is due, and can be expected to succeed */
};

struct due {
    enum need need;
    struct wait wait; /* with NEED_NOW, what the change has met since: its turn, a budget */
};

enum update_method {
    UPDATE_BY_REPLACING,
    UPDATE_IN_PLACE,
    UPDATE_SEAMLESSLY, /* in place, and no container restarts */
};

struct pod_change;

struct verdict {
    const struct server *server;
    const struct draft *draft;
    const struct position *position;
    struct due move, update;
    enum update_method method;
    const struct pod_change *change; /* what its update does to a live pod; or NULL */
    bool has_jobs;                   /* Jobs run between its old pod and its new one */
    bool respelled;                  /* its update leads to the pod that it has */
    bool repair;                     /* its update is due, and replaces what has never worked */
};

struct verdicts {
    const struct view *view;
    const struct positions *positions;
    LIST(struct verdict);
    struct wait moves_wait; /* why no move at all may start */
    int64_t epoch_ms;       /* the start of the window or trigger that moves belong to */
};

struct verdict_list {
    LIST(struct verdict *);
};

/* A copy for a later stage to revise. */
NONNULL_RESULT struct verdicts *verdicts_copy(const struct verdicts *verdicts);

/* Into the order of restarts: those that have begun, then by updatePriority, then the higher id. */
void verdicts_sort(struct verdict_list *list);

/* Likewise, but a server that only moves does not get ahead, and so out of a partition. */
void verdicts_sort_for_partition(struct verdict_list *list);

static inline bool moves_now(const struct verdict *verdict)
{
    return verdict->move.need == NEED_NOW;
}

static inline bool updates_now(const struct verdict *verdict)
{
    return verdict->update.need == NEED_NOW;
}

static inline void verdict_put_off_update(struct verdict *verdict, struct wait why)
{
    verdict->update = (struct due){NEED_LATER, why};
    verdict->repair = false;
}

/* The template of its next pod, or NULL. */
static inline const struct template *next_template(const struct view *view,
                                                   const struct verdict *verdict)
{
    return updates_now(verdict) ? view->current : verdict->draft->template;
}

/* A rolling move goes through the Eviction API, so that disruption budgets hold. */
static inline enum verb stop_verb(const struct intent *intent)
{
    return intent->move && !intent_is_recreate(intent) ? DO_EVICT_POD : DO_DELETE;
}

/* The standing refusal of the stop that a draft intends, or NULL; and the wait that it makes. */
const struct refusal *stop_refusal(const struct context *cx, const struct draft *draft);
struct wait stop_refused_wait(const struct context *cx, const struct refusal *refusal);
