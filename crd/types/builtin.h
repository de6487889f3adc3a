/* Kubernetes' own kinds, reduced to what the operator reads. */
#pragma once

#include "crd/types/claim.h"
#include "crd/types/quota.h"
#include "crd/types/ranges.h"
#include "crd/types/server.h"

struct node {
    struct object meta;
    struct pairs labels;
    struct taints taints;
    struct amounts allocatable;
    struct strings addresses; /* its external ones, or else its internal ones; DNS names first */
    bool cordoned;
    bool keeps_sidecars; /* its kubelet is too old to restart a sidecar whose image has changed */
    enum truth ready;
    int64_t ready_since_ms; /* when `ready` last changed */

    /* The cache's own. */
    uint32_t index; /* in natural order */
    const struct node_requests *requests;
};

enum phase {
    PHASE_PENDING,
    PHASE_RUNNING,
    PHASE_SUCCEEDED,
    PHASE_FAILED,
    PHASE_UNKNOWN
};

/* LABEL_LIFECYCLE, with the values that OpenKruise gives its own. No label is Normal. */
enum lifecycle {
    LIFECYCLE_NORMAL,
    LIFECYCLE_PREPARING_NORMAL,
    LIFECYCLE_PREPARING_UPDATE,
    LIFECYCLE_UPDATING,
    LIFECYCLE_UPDATED,
    LIFECYCLE_PREPARING_DELETE,
};

const char *lifecycle_name(enum lifecycle state);
enum lifecycle lifecycle_from_name(const char *name);

/* The labels of a pod that repeat its GameServer's state. They are decoded, as every pod has them.
 */
struct state_labels {
    enum server_state state;
    enum lifecycle lifecycle;
    const char *ops_state;
    int32_t deletion_priority, update_priority;
    bool network_disabled;
};

/* The two resources that can be resized, in thousandths; 0 where there is none. */
struct size {
    int64_t cpu_request, cpu_limit, memory_request, memory_limit;
};

struct size size_of(const struct resources *resources);

/* A container that runs as long as its pod: a main one, or a sidecar. */
struct pod_container {
    const char *name;
    const char *image; /* in its spec, as admission left it */
    const char *id;    /* containerID */
    enum role role;
    bool runs_image; /* it is running, and its status names the image in its spec */
    bool running;
    uint8_t resize_restarts;
    int64_t started_ms; /* if it is running */
    struct size size;   /* in its spec */
};

enum input_source {
    INPUT_LABEL,
    INPUT_ANNOTATION,
    INPUT_RESOURCE
};

/* What a container takes from the downward API once, as it starts: a variable, or a file that it
 * mounts by subPath. */
struct pod_input {
    const char *container; /* of any role */
    enum input_source source;
    const char *key; /* NULL for every label or annotation; for a resource, as "limits.cpu" */
    const char *of;  /* the container whose resource it is */
};

struct pod_inputs {
    LIST(struct pod_input);
};

/* How far the kubelet is with the sizes in a pod's spec. */
enum resize_state {
    RESIZE_DONE,
    RESIZE_UNDER_WAY, /* or not yet seen by the kubelet */
    RESIZE_DEFERRED,  /* the kubelet may take it up at any time */
    RESIZE_INFEASIBLE
};

/* What only a server's pod has. */
struct server_pod {
    const char *revision;        /* LABEL_REVISION */
    struct server_record record; /* as it was made, if it `has_record` */
    struct state_labels state_labels;
    struct pairs labels;      /* all but those of `state_labels` and those that name the pod */
    struct pairs annotations; /* those with SYNC_PREFIX, and REALM_ANNOTATIONS */
    struct pairs hotfixes, replacing; /* ANNOTATION_HOTFIXES, ANNOTATION_REPLACING */
    struct pairs resizing;            /* ANNOTATION_RESIZING */
    const char *updating;             /* ANNOTATION_UPDATING */
    struct strings finalizers;
    struct {
        LIST(struct pod_container);
    } containers;              /* each role in the pod's own order */
    struct strings init_order; /* the names of all its init containers, sidecars too */
    struct pod_inputs inputs;
    uint64_t overrides_meaning; /* of the overrides in `record`, as for a named pool */
    const char *ip;

    const struct record_fault *record_fault; /* why its record could not be read */

    bool has_record;
    bool nominated; /* the scheduler is making room for it, or is about to bind it */
    bool applied;   /* somebody may manage fields of it by server-side apply */
    bool rejected;  /* the kubelet has failed it, and none of its containers ever ran */
    bool evicted;   /* it was, or is about to be, by a drain, a preemption or its kubelet */
    bool restoring; /* a backup tool's init container is bringing its data back */
    bool ready;
    bool was_ready; /* it is not, but has been */
    bool has_gate;  /* READINESS_GATE is among its readinessGates */
    enum truth gate;
    int64_t ready_since_ms;
    int64_t bound_ms;           /* when it was scheduled, if that is known */
    int64_t unschedulable_ms;   /* since when PodScheduled is False, unless a gate is the reason */
    const char *resize_pending; /* why the kubelet has not carried out a resize */
    enum resize_state resize;

    /* Why it is not Ready, from the scheduler, a waiting container or the pod's status. */
    const char *reason, *message;
};

/* How far a pod of prePull is. */
struct pull {
    enum pull_state {
        PULL_UNDER_WAY,
        PULL_DONE,
        PULL_FAILED, /* the kubelet cannot get an image, and goes on trying */
        PULL_UNSCHEDULABLE,
        PULL_REJECTED, /* the pod has ended without its images */
    } state;
    const char *message; /* of the last three */
};

/* What only the pod of a Job of spec.jobs has. */
struct task_pod {
    int32_t id;          /* its server's */
    const char *trouble; /* the scheduler's or the kubelet's reason that it does not run, or NULL */
};

/* A server's pod has LABEL_SET, LABEL_ID and the name that they make. Our other pods have
 * LABEL_MERGE_SET, LABEL_JOB_SET or LABEL_PULL_SET. For anybody else's, meta.set is NULL. */
struct pod {
    struct object meta;
    const char *node; /* spec.nodeName */
    /* The node that an unbound pod is nominated for; or that a server's is pinned to by name. */
    const char *pin;
    enum phase phase;
    bool gated;  /* a Job's pod that has SCHEDULING_GATE */
    bool copied; /* a Job's pod whose gate was lifted under another uid, as before a backup */
    struct demand demand; /* while a resize is under way, the larger of old and new */
    const char *job;      /* the name of its Job, if that is one of ours */
    const struct pull *pull;
    const struct task_pod *task;
    struct server_pod *server;
    struct amounts limits;
    struct strings claims; /* the names of those that it mounts */
    /* It may be NULL, and is for a pod that has ended. The cache replaces it with a shared one. */
    struct traits *traits;

    /* The cache's own. */
    struct pod *node_prev, *node_next, *kin_prev, *kin_next;
};

static inline bool pod_has_ended(const struct pod *pod)
{
    return pod->phase == PHASE_SUCCEEDED || pod->phase == PHASE_FAILED;
}

const struct pod_container *pod_container(const struct server_pod *pod, const char *name);

/* ANNOTATION_RESIZING also names the revision that the pod had, under a key that no container can
 * have. It reads as empty on a pod of another: a release that does not know it has left it there.
 */
#define RESIZING_REVISION "@revision"
struct pairs resizing_parse(struct arena *arena, const char *annotation, const char *revision);

/* Whether the containers that an update in place was replacing have all started anew. */
bool pod_update_has_finished(const struct server_pod *pod);

/* Whether what the scheduler says of an unbound pod is no judgement of its node: it has not seen a
 * claim or a volume yet, or has met an error of its own. */
bool pod_complaint_is_passing(const struct server_pod *pod);

struct claim {
    struct object meta;
    const char *volume;        /* spec.volumeName */
    const char *selected_node; /* where a volume is being provisioned for it */
    bool lost;                 /* phase Lost */
    bool as_is;                /* ANNOTATION_AS_IS */
    int32_t merged_into;       /* ANNOTATION_MERGED_INTO, or NO_ID */
    /* Its size is the larger of what it requests and what it has. */
    struct claim_request request;
};

struct volume {
    struct object meta;
    struct terms affinity; /* with the older zone and region labels folded in */
    bool host_path;        /* a hostPath volume, whose data stays on one node */
    const char *driver;    /* the CSI driver that attaches it, or NULL */
};

enum job_outcome {
    JOB_ACTIVE,
    JOB_COMPLETE,
    JOB_FAILED
};

struct job {
    struct object meta;
    enum job_outcome outcome;
    const char *message; /* of the Failed condition */
    int32_t active;      /* pods that are active, terminating or not yet counted */
    bool held;           /* it has FINALIZER_MERGE */
    bool gated;          /* its pods get SCHEDULING_GATE; those of the first release do not */
    bool expires;        /* it has a ttlSecondsAfterFinished, which admission may add */
    bool backed_up;      /* it lacks LABEL_NO_BACKUP */
    const char *entry;   /* LABEL_JOB; `meta.id` is then its server */
    const char *digest;  /* ANNOTATION_DIGEST */
    struct ranges from;  /* ANNOTATION_MERGED_FROM */
    int32_t into;        /* ANNOTATION_MERGED_INTO, or NO_ID */
};

/* Users may put our label on Jobs of their own. */
static inline bool job_is_ours(const struct job *job)
{
    return job->from.count || job->entry;
}

struct service_port {
    const char *name;
    uint16_t port, node_port;
    uint8_t protocol;
    uint16_t target; /* the game's own port */
};

/* Of one without LABEL_SET, only `meta` is kept. */
struct service {
    struct object meta;
    const char *digest;     /* ANNOTATION_DIGEST */
    const char *selects;    /* LABEL_POD_NAME in its selector */
    const char *closed_for; /* SELECTOR_DISABLED in its selector */
    bool publishes_not_ready;
    struct strings cluster_ips;
    struct strings balancers;       /* its load balancer's addresses or host names */
    struct strings annotation_keys; /* the annotations that we gave it */
    struct strings label_keys;      /* and the labels */
    struct strings setting_keys;    /* and the optional members of its spec */
    struct {
        LIST(struct service_port);
    } ports;
};

struct ingress {
    struct object meta;
    const char *digest;
    struct strings balancers, annotation_keys;
};

struct config_map {
    struct object meta;
    bool is_list;     /* it has ANNOTATION_SERVER_LIST; users may put our label on others */
    uint64_t content; /* hash_text of its SERVER_LIST_KEY */
};

struct disruption_budget {
    struct object meta;
    struct selector selector;
    bool needs_scale; /* it has a selector, and counts from its pods' owner's `replicas` */
};

/* A ValidatingWebhookConfiguration. */
struct webhooks {
    struct object meta;
    bool guards_sets; /* it has WEBHOOK_SET_GUARD */
};

struct csi_node {
    struct object meta;
    struct amounts limits; /* by driver, how many volumes it can attach to the node */
};

/* A Namespace. */
struct name_space {
    struct object meta;
    struct pairs labels;
};
