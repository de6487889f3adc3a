/* One process that plays the kubelet of every node, and a volume provisioner.
 *
 * It remembers nodes and slow pods, and nothing else. Each write answers one watch event and is
 * conditional on that version of the object, so a conflict only means that another event is on its
 * way. Whatever else needs a second look (a failed write, a node that was steered) lists everything
 * again. */
#pragma once

#include <uthash.h>

#include "pkg/kube/reflector.h"

#define ZONE_LABEL "topology.kubernetes.io/zone"
#define HOSTNAME_LABEL "kubernetes.io/hostname"

struct node {
    char *name, *uid;
    char *ip;
    char *zone, *hostname; /* its labels, or NULL */
    unsigned steering;
    bool exists;
    bool missed; /* something was passed over while it did not exist */
    UT_hash_handle hh;
};

struct kubelet {
    struct kube_client *client;
    struct reflector *node_watch, *pod_watch, *claim_watch, *volume_watch;
    struct node *nodes;
    struct slow_pod *slow_pods;
    uint32_t addresses_given;
    uv_timer_t second_look, heartbeat;
};

/* Sends `body` for this version of `object`, which is NULL for a POST, and frees `body`. */
void kubelet_write(struct kubelet *kubelet, const char *method,
                   const struct kube_resource *resource, const cJSON *object,
                   const char *subresource, cJSON *body);

void kubelet_look_again(struct kubelet *kubelet, uint64_t delay_ms);

/* NULL if there is no such node; everything is looked at again once there is. */
const struct node *nodes_find(struct kubelet *kubelet, const char *name);
/* Renews the Lease of every node that is not dead. A failure is left to the next time. */
void nodes_renew_leases(struct kubelet *kubelet);
void nodes_free(struct kubelet *kubelet);

/* Whether a pod with TAKES_MS has yet to start, or to end. If so, on_pod gets it again in time. */
bool slow_is_waiting(struct kubelet *kubelet, const cJSON *pod);
void slow_forget(struct kubelet *kubelet, const char *uid);
void slow_forget_all(struct kubelet *kubelet);

/* Reflector callbacks, whose data is the kubelet. */
void on_node(void *data, cJSON *object, bool deleted);
void on_pod(void *data, cJSON *pod, bool deleted);
void on_claim(void *data, cJSON *claim, bool deleted);
void on_volume(void *data, cJSON *volume, bool deleted);
