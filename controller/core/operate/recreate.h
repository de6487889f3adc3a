/* Recreate, for a rebalance or an update: every server stops, and only then does any start. */
#pragma once

#include "controller/core/operate/work.h"

struct recreate {
    struct verdict_list members; /* by id; none if no Recreate is due */
    struct wait ahead;           /* what keeps some member from its stop; the others wait with it */
    bool drained;                /* every member is */
    bool stored;                 /* every member's intent is */
    bool hooks_hold;             /* no member is stopped, as a hook has not let go of one */
    bool tried;                  /* every member's next pod has had its trial */
    struct wait wait;            /* what keeps one from it */
    const struct refund *refund; /* by all that stop */
};

/* Drafts the intents of a Recreate that is due, or calls off those of one that is not. */
struct recreate recreate_prepare(struct work *work);

/* Takes a member's next step. */
struct wait recreate_stop(struct work *work, const struct recreate *recreate, struct operation *op);

/* Whether the servers that a Recreate has stopped must still wait for the others. */
bool recreate_bars_starts(const struct operations *operations, const struct recreate *recreate);
