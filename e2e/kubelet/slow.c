/* Pods that take time to start and to end. */
#include <stdlib.h>

#include "e2e/kubelet/kubelet.h"
#include "e2e/kubelet/steering.h"
#include "pkg/base/text.h"

struct slow_pod {
    char *uid;
    char *text; /* the pod as last seen, while its timer runs */
    bool ending;
    uv_timer_t timer;
    UT_hash_handle hh;
};

static void on_closed(uv_handle_t *timer)
{
    struct slow_pod *slow = CONTAINER_OF(timer, struct slow_pod, timer);

    free(slow->uid);
    free(slow->text);
    free(slow);
}

void slow_forget(struct kubelet *kubelet, const char *uid)
{
    struct slow_pod *slow;

    HASH_FIND_STR(kubelet->slow_pods, uid, slow);
    if (!slow)
        return;
    HASH_DEL(kubelet->slow_pods, slow);
    uv_close((uv_handle_t *)&slow->timer, on_closed);
}

void slow_forget_all(struct kubelet *kubelet)
{
    while (kubelet->slow_pods)
        slow_forget(kubelet, kubelet->slow_pods->uid);
}

static void on_due(uv_timer_t *timer)
{
    struct slow_pod *slow = CONTAINER_OF(timer, struct slow_pod, timer);
    CLEANUP(release) char *text = slow->text;
    CLEANUP(json_release) cJSON *pod = json_parse(text, strlen(text));

    slow->text = NULL;
    on_pod(timer->data, pod, false);
}

bool slow_is_waiting(struct kubelet *kubelet, const cJSON *pod)
{
    const cJSON *takes = json_member(json_get(pod, "metadata.annotations"), TAKES_MS);
    const char *uid = json_string(pod, "metadata.uid");
    bool ending = json_get(pod, "metadata.deletionTimestamp");
    struct slow_pod *slow;
    int64_t delay_ms;

    if (text_to_int(text_or(cJSON_GetStringValue(takes), ""), 1, INT32_MAX, &delay_ms) < 0)
        return false;
    HASH_FIND_STR(kubelet->slow_pods, uid, slow);

    bool begins = !slow || slow->ending != ending;

    if (!slow) {
        slow = xcalloc(1, sizeof *slow);
        slow->uid = xstrdup(uid);
        uv_timer_init(kube_client_loop(kubelet->client), &slow->timer);
        slow->timer.data = kubelet;
        HASH_ADD_KEYPTR(hh, kubelet->slow_pods, slow->uid, strlen(uid), slow);
    }
    slow->ending = ending;
    if (begins)
        uv_timer_start(&slow->timer, on_due, (uint64_t)delay_ms, 0);
    else if (!slow->text)
        return false;
    free(slow->text);
    slow->text = json_print(pod);
    return true;
}
