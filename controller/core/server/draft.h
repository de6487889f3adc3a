/* A server's GameServer as it is to be stored. Drafts are the one thing that several stages change;
 * outside this folder, by the transitions below alone. A draft that differs from what is stored
 * becomes a write, and whatever cannot be undone waits until the cache shows that write. */
#pragma once

#include "controller/core/set/admit.h"

/* What a server's probes have found that its GameServer does not show yet. */
enum news {
    NEWS_NONE,
    NEWS_WAITING,  /* nothing depends on it, and it is left for a later plan */
    NEWS_ROUTINE,  /* nothing depends on it, and the draft has it */
    NEWS_PRESSING, /* the draft has it, and it changes opsState, networkDisabled or a hook's label
                    */
};

struct draft {
    const struct server *server;
    const struct server_record *record;
    const struct template *template; /* of the record's revision; NULL if that is lost */
    struct server_spec spec;
    struct pairs labels, annotations;
    struct events events; /* recorded once the draft is stored */
    enum news news;
    bool wants_ports; /* it has taken an update, and its host ports are to follow */
    bool stopping;    /* a stop of its pod is unconfirmed, or is in this plan */
};

struct drafts {
    LIST(struct draft);
    struct wait opening_wait; /* why no more servers open */
    bool out_of_budget;       /* more would open but for the plan's budget */
    bool results_wait;        /* more probe results would be stored but for it */
    bool pods_first; /* so many pods await a node that new servers' other writes stand back */
    bool many_open;  /* many servers have no GameServer yet */
};

/* A draft that changes nothing. */
struct draft draft_of(const struct server *server);

/* Whether the server is neither closing nor stopped by the spec. */
static inline bool draft_is_in_service(const struct draft *draft)
{
    return !draft->record->closing && !draft->record->stopped &&
           draft->server->presence != PRESENCE_RETIRED;
}

/* Whether it is meant to have a pod, once its data is ready for that. */
static inline bool draft_should_run(const struct draft *draft)
{
    return draft_is_in_service(draft) && !server_is_merging(draft->server) &&
           !draft->server->by_hand;
}

static inline bool draft_was_stopped(const struct draft *draft)
{
    return !draft->server->live &&
           (draft->record->stopped || server_stored(draft->server)->stopped);
}

/* Whether a write is under way whose outcome would change what we decide for the server. */
static inline bool draft_is_busy(const struct draft *draft)
{
    return draft->server->recording || draft->server->creating || draft->stopping;
}

/* WAIT_ALLOCATED or WAIT_MAINTAINING if its opsState asks that it be left where it is. */
enum wait_reason draft_occupation(const struct draft *draft);

/* Whether its GameServer shows the draft's intent for the draft's pod, with no write under way. */
bool draft_intent_is_stored(const struct draft *draft);

/* Its home, or "slot 2"; NULL if it has neither. */
const char *seat_name(const struct view *view, const struct seat *seat);

/* Its life: it opens on `template`; and it closes, stops or starts as the view says. */
void draft_open(const struct view *view, struct draft *draft, const struct template *template);
void draft_follow_ids(const struct view *view, struct draft *draft);

/* Takes from the history what a server without a GameServer has no other record of. */
void draft_recall(const struct view *view, struct draft *draft);

/* What its next pod is made from. An update is a revision with the accepted shards, its pool's
 * overrides and, later, its host ports. */
void draft_take_revision(const struct view *view, struct draft *draft,
                         const struct template *template);
void draft_take_update(const struct view *view, struct draft *draft,
                       const struct template *template);
void draft_take_ports(const struct view *view, struct draft *draft, struct network_ports ports);
void draft_take_service_shards(const struct view *view, struct draft *draft);

/* Where it runs. A seat brings its pool's overrides, and a move is a seat that it can come back
 * from. Relabelling keeps the home and the overrides, and changes the pool or the slot. */
void draft_take_seat(const struct view *view, struct draft *draft, struct seat seat);
void draft_take_move(const struct view *view, struct draft *draft, struct seat seat);
void draft_relabel_seat(const struct view *view, struct draft *draft, const char *pool,
                        int32_t slot);
void draft_note_ran_at_home(const struct view *view, struct draft *draft);
void draft_note_seat_failed(const struct view *view, struct draft *draft);
void draft_give_up_move(const struct view *view, struct draft *draft);

/* A kubelet has rejected its pod. NULL forgets all that have. */
void draft_note_rejection(const struct view *view, struct draft *draft, const char *node);

/* What a failed move has taught: see place/lesson.h. A NULL `target` forgets it. */
void draft_take_lesson(const struct view *view, struct draft *draft, const char *target,
                       const char *state, uint32_t tenants, uint32_t servers);

/* Its restart. The intent is carried out once its pod has ended; draft_next is a copy that has. */
void draft_intend(const struct view *view, struct draft *draft, struct intent intent);
void draft_carry_out_intent(const struct view *view, struct draft *draft);
NONNULL_RESULT const struct draft *draft_next(const struct view *view, const struct draft *draft);
void draft_join_recreate(const struct view *view, struct draft *draft);
void draft_note_stop(struct draft *draft);

/* Its stored operation. An intent begins one, and so do a merge and a Job by hand, whose steps
 * this follows. */
void draft_follow_operation(const struct view *view, struct draft *draft);

/* Gives a server without a pod the revision that its data or its Jobs call for. */
void draft_follow_data(const struct view *view, struct draft *draft);

/* What comes before its stop. A notice of 0, and a NULL digest, are none. `published` says that
 * players can see the notice or the drain, whose time runs from then. */
void draft_announce(const struct view *view, struct draft *draft, int64_t stop_ms, bool published);
void draft_drain(const struct view *view, struct draft *draft, bool draining, bool published);
void draft_note_pull(const struct view *view, struct draft *draft, const char *digest);

/* A GameServer outlives its pod, and with it a label that let that pod go. This puts the template's
 * value back, so that the next stop waits for a new save. */
void draft_rearm_hooks(const struct view *view, struct draft *draft);

/* The results of its service qualities that have been acted on. */
void draft_take_outcomes(const struct view *view, struct draft *draft, struct outcomes outcomes);

/* Its containers are about to restart for a hotfix. */
void draft_note_hotfix(const struct view *view, struct draft *draft);
