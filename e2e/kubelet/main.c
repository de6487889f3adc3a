/* sim-kubelet: see kubelet.h, and steering.h for how to make it misbehave. */
#include <signal.h>

#include "e2e/kubelet/kubelet.h"
#include "pkg/base/log.h"
#include "pkg/base/text.h"

/* A sixth of the grace that cluster.sh gives a node. Most scenarios' nodes go before their first.
 */
#define HEARTBEAT_MS (20 * SECOND_MS)

static void on_watch_error(void *data, int error, const char *message)
{
    (void)data;
    (void)error;
    log_warn("watch failed", "error", message);
}

static struct reflector *watch(struct kubelet *kubelet, const struct kube_resource *resource,
                               const char *fields, void (*on_object)(void *, cJSON *, bool))
{
    struct reflector_options options = {.query = {.resource = resource, .field_selector = fields},
                                        .on_object = on_object,
                                        .on_error = on_watch_error,
                                        .data = kubelet};

    return reflector_start(kubelet->client, &options);
}

static void on_heartbeat(uv_timer_t *timer)
{
    nodes_renew_leases(CONTAINER_OF(timer, struct kubelet, heartbeat));
}

static void on_signal(uv_signal_t *handle, int number)
{
    struct kubelet *kubelet = handle->data;

    (void)number;
    reflector_close(kubelet->node_watch);
    reflector_close(kubelet->pod_watch);
    reflector_close(kubelet->claim_watch);
    reflector_close(kubelet->volume_watch);
    slow_forget_all(kubelet);
    kube_client_close(kubelet->client);
    uv_close((uv_handle_t *)&kubelet->second_look, NULL);
    uv_close((uv_handle_t *)&kubelet->heartbeat, NULL);
    uv_close((uv_handle_t *)handle, NULL);
}

static void run(uv_loop_t *loop, const struct kube_config *config, bool leases)
{
    struct kube_client_options options = {.user_agent = "sim-kubelet", .max_parallel = 16};
    struct kubelet kubelet = {.client = kube_client_new(loop, config, &options)};
    uv_signal_t terminate = {.data = &kubelet};

    uv_timer_init(loop, &kubelet.second_look);
    uv_timer_init(loop, &kubelet.heartbeat);
    if (leases)
        uv_timer_start(&kubelet.heartbeat, on_heartbeat, HEARTBEAT_MS, HEARTBEAT_MS);
    uv_signal_init(loop, &terminate);
    uv_signal_start(&terminate, on_signal, SIGTERM);
    kubelet.node_watch = watch(&kubelet, &kube_nodes, NULL, on_node);
    kubelet.pod_watch = watch(&kubelet, &kube_pods, "spec.nodeName!=", on_pod);
    kubelet.claim_watch = watch(&kubelet, &kube_claims, NULL, on_claim);
    kubelet.volume_watch = watch(&kubelet, &kube_volumes, NULL, on_volume);
    uv_run(loop, UV_RUN_DEFAULT);
    nodes_free(&kubelet);
}

int main(int argc, char **argv)
{
    CLEANUP(kube_config_done) struct kube_config config = {0};
    CLEANUP(buffer_done) struct buffer error = {0};
    bool leases = argc == 4 && text_equal(argv[3], "--leases");

    /* No default: on a real cluster it would falsify the status of every pod. */
    if (argc != 3 + leases || !text_equal(argv[1], "--kubeconfig") || !argv[2][0]) {
        fputs("usage: sim-kubelet --kubeconfig FILE [--leases]\n", stderr);
        return 2;
    }
    if (kube_config_load(&(struct kube_config_options){.kubeconfig = argv[2]}, &config, &error) <
        0) {
        log_error("cannot load the kubeconfig", "error", buffer_text(&error));
        return 1;
    }
    signal(SIGPIPE, SIG_IGN);
    run(uv_default_loop(), &config, leases);
    return uv_loop_close(uv_default_loop()) ? 1 : 0;
}
