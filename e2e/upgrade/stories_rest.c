/* Sets with no work under way. A pod that is made later shows whether their records were read. */
#include "e2e/harness/internal.h"
#include "e2e/scenarios/fleet.h"
#include "e2e/scenarios/operations.h"
#include "e2e/upgrade/story.h"
#include "pkg/net/server.h"

#define COLD_POOL \
    "placement: {pools: [{name: cold, ids: ['1'], nodeSelector: {matchLabels: " \
    "{kubernetes.io/hostname: n1}}, containers: [{name: game, resources: " \
    "{requests: {cpu: 100m}}}]}]}\n"

/* 4 is stopped, and 5 has the new revision. The partition keeps 1 and 3 on the old one. */
static void begin_at_rest(void)
{
    open_realms("n1-5", TEMPLATE(DATA_CLAIM ",", GAME) HOST_PORTS MERGE_JOB("merge:1") COLD_POOL);
    patch_set(TEMPLATE(DATA_CLAIM ",", GAME_WITH_ARGS) "updateStrategy: {rollingUpdate: "
                                                       "{partition: 3}}");
    wait_status("updatedReadyReplicas", "1");
    set_ops_state(5, "Allocated");
    patch_set("stoppedIds: [4]");
    wait_server_state(4, "Stopped");
    fire_trigger();
    wait_status("rebalance.trigger", "trigger-1");
    close_window();
}

static void finish_at_rest(void)
{
    wait_condition("Ready", "True", NULL, NULL);
    delete_pods("1 3");
    patch_set("stoppedIds: null");
    wait_ready(4);
    wait_server_ids("1 3 4 5");
}

const struct upgrade_story at_rest = {begin_at_rest, "", 0, finish_at_rest};

/* The Service of 2 leads to 1, and that of 4 is closed to players. */
static void begin_node_ports(void)
{
    open_realms("n1-5",
                TEMPLATE("", GAME) "network: {networkType: Kubernetes-NodePort, "
                                   "networkConf: [{name: PortProtocols, value: 7777/UDP}]}\n");
    edit_server(4, "{\"networkDisabled\": true}");
    wait_value("service g-4", "{.spec.selector.gss\\.dev/svc-selector-disabled}", "g-4");
}

static void finish_node_ports(void)
{
    delete_pods("1");
    wait_layout(ONE_ON_EACH_NODE);
    wait_server_ids("1 3 4 5");
}

/* Node ports belong to the whole cluster, so no other story may use them. */
const struct upgrade_story node_ports = {begin_node_ports, "", 0, finish_node_ports};

/* The edit of its shards is not confirmed, so only the records have the values in force. */
static void begin_halted(void)
{
    open_realms("n1-5", TEMPLATE("", GAME) INGRESSES);
    patch_set("shards: [{name: db, env: DB_HOST, values: [db-z]}, "
              "{name: balancer, serviceAnnotation: example.com/group, values: [lb-z]}]");
    wait_condition("Stalled", "True", "RiskyEdit", NULL);
}

static void finish_halted(void)
{
    wait_condition("Stalled", "True", "RiskyEdit", "spec.shards");
    delete_pods("3");
    wait_layout(ONE_ON_EACH_NODE);
}

const struct upgrade_story halted = {begin_halted, "", 0, finish_halted};

static void on_players(void *data, const struct http_incoming *request, struct http_reply *reply)
{
    (void)data;
    (void)request;
    buffer_puts(&reply->body, "idle");
}

static void probe_after(int seconds, const struct http_server *game)
{
    patch_set("serviceQualities: [{name: players, httpGet: {port: %d, path: /players}, "
              "initialDelaySeconds: %d, periodSeconds: 1, timeoutSeconds: 30, "
              "serviceQualityAction: [{state: true, result: idle, opsState: WaitToBeDeleted}]}]",
              http_server_port(game), seconds);
    wait_observed();
}

/* The probe has fired, and an administrator has overruled it. No game listens after the capture, so
 * the probe is then put off for a day. */
static void begin_probed(void)
{
    static const struct http_route route = {.path = "/players", .handle = on_players};
    CLEANUP(buffer_done) struct buffer error = {0};
    struct http_server_options options = {.routes = &route, .route_count = 1};
    struct http_server *game = NULL;

    add_nodes("n1");
    apply_set("replicas: 1\n" TEMPLATE("", GAME));
    wait_server_ids("1");
    options.address = kubectl("get pod g-1 -o jsonpath='{.status.podIP}:0'");
    if (http_server_start(&scenario.loop, &options, &game, &error) < 0)
        fail("%s", buffer_text(&error));
    probe_after(0, game);
    wait_value("gs g-1", "{.spec.opsState}", "WaitToBeDeleted");
    probe_after(86400, game);
    http_server_close(game);
    set_ops_state(1, "Allocated");
}

static void finish_probed(void)
{
    wait_server_ids("1");
    expect_value("gs g-1", "{.spec.opsState} {.status.serviceQualitiesConditions[0].result}",
                 "Allocated idle");
}

const struct upgrade_story probed = {begin_probed, "", 0, finish_probed};
