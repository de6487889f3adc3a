/* One reconcile of one set: the working state that the core's steps share. Private to the core.
 *
 * The steps edit drafts of the set's record and of each server's. A draft that differs from what
 * is stored becomes a write, and whatever cannot be undone waits until the cache shows it stored.
 */
#pragma once

#include "controller/core/reconcile.h"

/* Holds that depend on what we do not watch are looked at again this often. */
#define RECHECK_MS (30 * SECOND_MS)

/* Declares `id`, each member of a small set of ids in turn. `break` does not leave it. */
#define EACH_ID(id, ranges) \
    EACH (range_of_##id, ranges) \
        for (int64_t(id) = range_of_##id->first; (id) <= range_of_##id->last; (id)++)

/* A node, or a topology domain. */
struct place {
    const char *name;
    struct {
        LIST(const struct node *);
    } nodes;
};

struct servers {
    LIST(struct server *);
};

struct pool {
    const struct named_pool *named; /* NULL for the default pool */
    const char *name;               /* likewise */
    struct {
        LIST(struct place);
    } places;          /* in natural order */
    int32_t *place_of; /* by node index; -1 outside the pool */
    struct servers ranks;
    bool limited; /* data keeps it from the policy's exact layout */
};

/* The nodes that a server's data leaves open to it. Servers share these. */
struct tie {
    const uint64_t *nodes; /* by node index */
    const char *only;      /* its data is on this one node, which may have gone */
    const struct pool *pool;
    const uint64_t *places; /* of `pool`; NULL if none is open */
};

struct server {
    const char *name;
    const struct game_server *gs;
    const struct pod *pod;               /* its own, perhaps terminating or ended */
    const struct node *node;             /* that the pod is bound to */
    const struct object *predecessor;    /* a pod or GameServer of its name that is not ours */
    const struct probe_result **results; /* by quality, if any has one */
    int32_t id;

    /* From unconfirmed writes. */
    bool recording;  /* of its GameServer: `stored` is what that will hold */
    bool overriding; /* that write gives it container overrides */
    bool creating, stopping;

    bool live;      /* see live_pod */
    bool ready;     /* its pod is live and Ready */
    bool fresh;     /* it is opened in this pass */
    bool unborn;    /* it is to be opened, but not in this pass */
    bool leaving;   /* closing, retired, or chosen for that */
    bool reopening; /* its id is wanted again once it has closed */
    bool retired;
    bool frozen;   /* in a merge that has begun */
    bool in_merge; /* one that has not finished */
    bool tie_unknown;
    bool misplaced;

    const struct server_record *stored; /* NULL until it has been written somewhere */
    struct server_record record;        /* the draft; so are the next three */
    struct server_spec spec;
    struct pairs labels, annotations;
    struct events events;            /* told once the draft is stored */
    const struct template *template; /* of the draft's revision; NULL if that is lost */
    struct ranges merged;            /* the ids that it is the survivor of */

    struct pool *pool; /* the one that its id belongs to */
    uint32_t rank;
    int32_t place; /* in `pool`, or -1 */
    struct tie *tie;
    const char *tied_by;

    struct seat target;
    int32_t target_place;
    enum lifecycle preparing; /* what a stop wants its pod labelled; LIFECYCLE_NORMAL for none */
    bool may_move;            /* due, and nothing holds it */
    bool outdated;            /* its revision, shards or host ports */
    bool may_update;          /* likewise due */
    bool in_place;
    bool seamless;    /* its update restarts nothing */
    bool repair;      /* its update replaces what has never worked, so nobody is thrown out */
    bool wants_ports; /* it has taken an update, and its host ports are to follow */
    bool draining;    /* an update in place wants its pod marked as not Ready */

    struct wait wait; /* why it is not running, or not yet stopped */
    struct wait move_wait, update_wait, route_wait;
};

/* A merge that is listed, or has begun. */
struct merging {
    const struct merge *entry; /* NULL if it is no longer listed */
    struct ranges from;        /* the sources that are not yet retired */
    int32_t into;
    const char *job;
    enum merge_phase phase;
    const char *message;
    struct servers participants; /* those that exist, the target first */
    bool begun;
    bool abandonable; /* no Job is at work for it, or can be made */
};

struct memo;

struct pass {
    const struct snapshot *snapshot;
    const struct cache *cache;
    const struct set_index *index;
    const struct set *set;
    const struct set_spec *spec;
    struct plan *plan;
    struct arena *arena;
    int64_t now_ms;
    bool previewing;

    struct set_record record; /* the draft */
    struct events events;     /* told once it is stored */
    const uint32_t *replicas; /* edits to the spec that go with it */
    const struct ranges *reserved;

    const char *halt_reason, *halt; /* bad input, or a risky edit */
    const char *preparing;          /* what must be done before the spec is acted on */
    bool stuck;                     /* and that waits on others */
    bool checked;   /* the spec reads well, and the API server takes what is made from it */
    bool committed; /* the draft is what is stored */
    bool acting;    /* all is in order: servers may be opened, closed, moved and updated */

    struct {
        LIST(const struct revision *);
    } revisions;
    const struct template *current; /* the spec's, or while that is not accepted the latest */
    struct window_state window;

    struct {
        LIST(struct server);
    } servers; /* by id */
    struct ranges openings;
    struct {
        LIST(struct pool);
    } pools; /* the default one first; none if the placement is broken */
    struct {
        LIST(struct merging);
    } merges;
    bool merging;                  /* a merge is under way, and moves come after it */
    struct strings jobs_with_pods; /* the merge Jobs that have a pod that has not ended */
    bool rush;                     /* many pods are yet to be created or scheduled */
    struct wait opening_wait;      /* why no more servers are opened */

    struct wait rebalance_wait; /* why no move may start */
    int64_t epoch_ms;           /* the start of the window or trigger that moves belong to */
    bool unpublished;           /* some target is not yet on its GameServer */
    bool hooks_hold;            /* a Recreate has stopped nobody, as a hook has not let go */
    const char *limit;          /* what limits the layout */
    struct port_ledger *ports;

    struct {
        LIST(struct action);
    } chores;
    struct memo *memos;
    uint32_t urgent_left, bulk_left;
};

void pass_init(struct pass *pass, const struct snapshot *snapshot, struct plan *plan);
void pass_done(struct pass *pass);

#define SAY(pass, ...) ((const char *)arena_format((pass)->arena, __VA_ARGS__))

/* Whether this pass has the whole picture. If not, a write is about to give it, and what was
 * decided and said before is left as it is. */
static inline bool pass_is_settled(const struct pass *pass)
{
    return pass->acting || pass->halt || pass->stuck;
}

/* The first cause stands. */
void pass_halt(struct pass *pass, const char *reason, const char *message);
void pass_wake(struct pass *pass, int64_t at_ms);

/* Whether `at_ms` has come. If not, the set is woken then. */
bool pass_reached(struct pass *pass, int64_t at_ms);

/* Says that the set waits on something of others', and looks again in a while. */
void pass_watch(struct pass *pass);

/* A slot for something worked out once in this pass, NULL at first. */
void **pass_memo(struct pass *pass, uint64_t key);

/* Adds a copy of `action` to the plan and returns it, taking kind and name from the target if there
 * is one. Returns NULL if the object has a write planned or unconfirmed, if the same write was
 * refused a moment ago, or if the plan is full. */
struct action *pass_act(struct pass *pass, const struct action *action);

/* The same, for an action with a target that was found by walking an unordered list. These are
 * planned by pass_act_on_chores, in the order of their names. */
void pass_add_chore(struct pass *pass, const struct action *action);
void pass_act_on_chores(struct pass *pass);

/* Whether the plan has room for an action of that urgency. If not, it is marked as truncated. */
bool pass_has_room(struct pass *pass, enum urgency urgency);

/* The standing refusal of a write, or NULL. */
const struct refusal *pass_refusal(const struct pass *pass, enum kind kind, const char *name,
                                   enum verb verb);
bool pass_unconfirmed(const struct pass *pass, enum kind kind, const char *name);

/* An object in the set's namespace. */
const void *pass_get(const struct pass *pass, enum kind kind, const char *name);

/* Whether the set owns an object, or may adopt it. */
bool pass_owns(const struct pass *pass, const struct object *object);

void tell(struct pass *pass, struct events *events, bool warning, const char *reason,
          const char *message, int32_t id);

/* Text from the cluster, cut to fit a message. */
const char *excerpt(struct pass *pass, const char *text);
