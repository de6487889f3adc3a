/* A GameServer. */
#pragma once

#include "crd/types/network.h"
#include "crd/types/wait.h"

/* What users edit. */
struct server_spec {
    const char *ops_state; /* never NULL: OPS_NONE by default */
    int32_t deletion_priority, update_priority;
    bool network_disabled;
    struct containers containers; /* overrides */
};

enum {
    NO_SLOT = -1
};

/* Where a server belongs. */
struct seat {
    const char *home; /* a node, or a topology domain; NULL while its pod may land anywhere */
    const char *pool; /* the named pool that `home` is in */
    int32_t slot;     /* under method Slot, else NO_SLOT */
};

#define NO_SEAT ((struct seat){.slot = NO_SLOT})

/* How a server's pod is stopped. The values are the stored flags, so any that were stored survive.
 * In a Recreate nobody starts until everybody has stopped. */
enum {
    FLAG_IN_PLACE = 1,
    FLAG_TOGETHER = 2,
    FLAG_DOWNTIME = 4
};

enum restart_method {
    RESTART_ROLLING = 0,
    RESTART_IN_PLACE = FLAG_IN_PLACE,
    RESTART_RECREATE_UPDATE = FLAG_TOGETHER,
    RESTART_RECREATE_REBALANCE = FLAG_TOGETHER | FLAG_DOWNTIME,
};

/* Why the present pod is about to be stopped. It is stored first, so that the stop is understood
 * after a crash, and the server counts as unavailable from then on. */
struct intent {
    struct seat to;       /* NO_SEAT unless `move` */
    const char *revision; /* set if the server is to be updated */
    bool move;
    enum restart_method method;
    int64_t released_ms; /* when an update in place began its grace period */
};

/* The last result of a service quality that was acted on. */
struct outcome {
    const char *name, *result; /* `result` is never NULL */
    bool state;
    int64_t since_ms;
    int64_t fired_ms; /* when an action last fired */
};

struct outcomes {
    LIST(struct outcome);
};

/* ANNOTATION_RECORD: all that the operator remembers of a server. With the revision, it is enough
 * to make the pod again while the set's spec is broken. A pod carries the record that it was made
 * from, so a lost GameServer is rebuilt from its pod. */
struct server_record {
    struct seat seat;
    const char *node; /* where it last ran */
    const char *pod;  /* uid of the last pod seen, until that one ends */

    const char *revision;
    const char *shard_env;     /* lines of NAME=value */
    const char *shard_service; /* lines of annotation=value */
    const char *overrides;     /* its pool's {tolerations, containers}, as JSON */
    struct network_ports ports;
    const char *metadata; /* the revision whose labels and annotations the GameServer has */
    const char *scope;    /* digest of the constraint that an unpinned pod was given */

    struct intent intent;
    bool returnable;       /* it was moved, and has not yet run in its new seat */
    struct seat came_from; /* NO_SEAT unless `returnable` */
    int64_t moved_ms, returned_ms, downtime_ms;
    struct strings tried; /* homes where its pod stayed unschedulable */
    int32_t failures;     /* pods that failed in a row */

    bool stopped;
    bool closing;  /* its id is being scaled away; also written to its pod's record */
    bool together; /* it waits for the rest of a Recreate to stop */
    bool unproven; /* we restarted it, and it has not been Ready since */
    struct outcomes outcomes;
};

#define EMPTY_RECORD \
    ((struct server_record){.seat = NO_SEAT, .intent.to = NO_SEAT, .came_from = NO_SEAT})

#define SERVER_STATES(X) \
    X(STATE_UNKNOWN, "Unknown") \
    X(STATE_CREATING, "Creating") \
    X(STATE_READY, "Ready") \
    X(STATE_NOT_READY, "NotReady") \
    X(STATE_CRASH, "Crash") \
    X(STATE_PRE_UPDATE, "PreUpdate") \
    X(STATE_UPDATING, "Updating") \
    X(STATE_PRE_DELETE, "PreDelete") \
    X(STATE_DELETING, "Deleting") \
    X(STATE_STOPPED, "Stopped") \
    X(STATE_MERGING, "Merging")

#define STATE_ENUMERATOR(symbol, name) symbol,
enum server_state {
    SERVER_STATES(STATE_ENUMERATOR) STATE_COUNT
};

const char *server_state_name(enum server_state state);

/* STATE_UNKNOWN for a name that is unknown or NULL. */
enum server_state server_state_from_name(const char *name);

enum server_condition {
    POD_NORMAL,
    NODE_NORMAL,
    VOLUME_NORMAL,
    SERVER_CONDITION_COUNT
};

const char *server_condition_name(enum server_condition type);

struct network_status {
    enum network_type type;
    bool ready, disabled;
    struct addresses internal, external;
};

/* Shown to users, and derived from the rest. Only `target` is read back, as a hint. */
struct server_status {
    bool written;
    enum server_state state;
    int32_t id;
    const char *node, *home, *pool, *pod_ip, *revision;
    const char *target;     /* where the next rebalance would move it */
    const char *address;    /* the first external address and port */
    const char *merged_ids; /* "2,5" */
    const char *tied_by;    /* the data that limits where it may run */
    const char *overrides;  /* a summary of spec.containers */
    struct wait wait;
    struct condition conditions[SERVER_CONDITION_COUNT];
    struct network_status network;
    struct outcomes qualities;
};

struct game_server {
    struct object meta;
    struct pairs labels;      /* all but LABEL_SET and LABEL_ID */
    struct pairs annotations; /* all but ANNOTATION_RECORD and kubectl's last-applied one */
    struct server_spec spec;
    bool has_record; /* false if the annotation is missing or unreadable */
    struct server_record record;
    struct server_status status;
};

bool seat_equal(const struct seat *a, const struct seat *b);
#define NO_INTENT ((struct intent){.to = NO_SEAT})

bool intent_exists(const struct intent *intent);
bool intent_is_recreate(const struct intent *intent);
bool intent_equal(const struct intent *a, const struct intent *b);
bool server_spec_equal(const struct server_spec *a, const struct server_spec *b);
bool server_record_equal(const struct server_record *a, const struct server_record *b);
bool server_status_equal(const struct server_status *a, const struct server_status *b);

/* A copy that shares everything, with its lists borrowed (see BORROW). */
struct server_record server_record_borrow(const struct server_record *record);

/* A deep copy. */
struct server_record server_record_copy(struct arena *arena, const struct server_record *record);
