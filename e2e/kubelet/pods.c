/* Runs the pods that are bound to a node, and finishes their deletions. */
#include <time.h>

#include "e2e/kubelet/kubelet.h"
#include "e2e/kubelet/status.h"
#include "e2e/kubelet/steering.h"

/* A kubelet judges a pod once, before it has started anything of it. */
static cJSON *rejection(const struct node *node, const cJSON *pod, const char *now)
{
    if (!(node->steering & STEER_REJECT) || json_string(pod, "status.startTime"))
        return NULL;

    cJSON *status = cJSON_CreateObject();

    json_set_string(status, "phase", "Failed");
    json_set_string(status, "reason", "TopologyAffinityError");
    json_set_string(status, "message",
                    "Pod was rejected: Resources cannot be allocated with Topology locality");
    json_set_string(status, "startTime", now);
    return status;
}

static void report_status(struct kubelet *kubelet, const struct node *node, const cJSON *pod)
{
    char now[32];

    strftime(now, sizeof now, "%FT%TZ", gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    if (!json_string(pod, "status.podIP"))
        kubelet->addresses_given++;

    struct surroundings around = {.node_steering = node->steering,
                                  .host_ip = node->ip,
                                  .now = now,
                                  .address_number = kubelet->addresses_given,
                                  .slow = slow_is_waiting(kubelet, pod)};
    cJSON *status = rejection(node, pod, now);

    if (!status)
        status = pod_next_status(pod, &around);
    if (!status)
        return;

    cJSON *patch = cJSON_CreateObject();

    json_set(patch, "status", status);
    kubelet_write(kubelet, "PATCH", &kube_pods, pod, "status", patch);
}

void on_pod(void *data, cJSON *pod, bool deleted)
{
    struct kubelet *kubelet = data;
    const struct node *node =
        deleted ? NULL : nodes_find(kubelet, json_string(pod, "spec.nodeName"));

    if (deleted)
        slow_forget(kubelet, json_string(pod, "metadata.uid"));
    if (!node || (node->steering & STEER_DEAD))
        return;

    /* Like a real kubelet, it reports that a deleted pod has ended before it removes it. */
    if (!pod_has_ended(pod)) {
        report_status(kubelet, node, pod);
    } else if (json_int(pod, "metadata.deletionGracePeriodSeconds", 0) > 0) {
        cJSON *options = cJSON_CreateObject();

        json_set_int(options, "gracePeriodSeconds", 0);
        kubelet_write(kubelet, "DELETE", &kube_pods, pod, NULL, options);
    }
}
