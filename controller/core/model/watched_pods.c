#include "controller/core/model/watched_pods.h"

static int compare_pods(const void *a, const void *b)
{
    return strcmp((*(const struct pod *const *)a)->meta.name,
                  (*(const struct pod *const *)b)->meta.name);
}

struct watched_pods watched_pods_of(const struct context *cx)
{
    struct watched_pods pods = {0};

    EACH_MEMBER (struct pod, pod, cx->index, KIND_POD) {
        if (pod->job && !pod_has_ended(pod))
            *PUSH(cx->arena, pods.of_jobs) = pod;
        if (pod->pull)
            *PUSH(cx->arena, pods.pulls) = pod;
        if (pod->server && strings_contain(&pod->server->finalizers, FINALIZER_DATA_NODE))
            *PUSH(cx->arena, pods.held) = pod;
    }
    SORT(pods.of_jobs, compare_pods);
    SORT(pods.pulls, compare_pods);
    SORT(pods.held, compare_pods);
    return pods;
}
