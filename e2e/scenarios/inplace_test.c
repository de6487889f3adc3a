#include "e2e/scenarios/fleet.h"
#include "e2e/scenarios/operations.h"

#define IDENTITIES "{.items[*].metadata.uid} {.items[*].status.podIP}"
#define POLICY(settings) "updateStrategy: {rollingUpdate: {podUpdatePolicy: " settings "}}"

static const char *containers(const char *game, const char *sidecar, const char *requests)
{
    return text("gameServerTemplate: {spec: {containers: [{name: game, image: '%s', resources: "
                "{requests: {%s}}}, {name: sidecar, image: '%s'}]}}",
                game, requests, sidecar);
}

static void wait_updated(void)
{
    wait_condition("Updated", "True", NULL, NULL);
    wait_condition("Ready", "True", NULL, NULL);
}

static void expect_restart_counts(const char *counts)
{
    expect_value(SERVER_PODS, "{.items[*].status.containerStatuses[*].restartCount}", counts);
}

SCENARIO(inplace, images_metadata_and_resources_keep_the_pod)
{
    add_nodes("n1-2");
    apply_set("replicas: 2\n" POLICY("InPlaceOnly") "\n%s",
              containers("game:1", "log:1", "cpu: 4, memory: 8Gi"));
    wait_ready(2);

    const char *identities = kubectl("get " SERVER_PODS " -o jsonpath='" IDENTITIES "'");

    patch_set("gameServerTemplate: {metadata: {labels: {season: two}, annotations: {note: hi}}}");
    wait_updated();
    wait_value("pod/g-1 gs/g-2", "{.items[*].metadata.labels.season}", "two two");
    expect_value("pod g-2", "{.metadata.annotations.note}", "hi");

    patch_set("%s", containers("game:1", "log:1", "cpu: 500m, memory: 2Gi"));
    wait_updated();
    wait_value(SERVER_PODS, "{.items[*].status.containerStatuses[0].resources.requests.cpu}",
               "500m 500m");
    expect_restart_counts("0 0 0 0");

    allow_stops("1 2");
    patch_set("%s", containers("game:1", "log:2", "cpu: 500m, memory: 2Gi"));
    wait_updated();
    expect_restart_counts("0 1 0 1");

    /* A resize cannot take a request away. */
    patch_set("%s", containers("game:1", "log:2", "cpu: 500m"));
    wait_condition("Updated", "False", "InPlaceImpossible", "InPlaceOnly");
    expect_quiet();
    expect_value(SERVER_PODS, IDENTITIES, identities);

    allow_stops("1 2");
    patch_set(POLICY("InPlaceIfPossible"));
    wait_updated();
    cr_assert_eq(creations("*"), 4);
}

SCENARIO(inplace, a_resize_that_the_cluster_refuses_follows_the_policy)
{
    add_nodes("n1");
    apply_set("replicas: 1\n" POLICY("InPlaceOnly") "\n%s", containers("game:1", "log:1", ""));
    wait_ready(1);

    /* The first request would change the pod's QoS class. */
    patch_set("%s", containers("game:1", "log:1", "cpu: 1"));
    wait_reason(1, "InPlaceImpossible", "");
    allow_stops("1");
    patch_set(POLICY("InPlaceIfPossible"));
    wait_updated();
    expect_value("pod g-1", "{.status.qosClass}", "Burstable");
}

SCENARIO(inplace, traffic_drains_first_and_a_broken_image_is_reverted)
{
    add_nodes("n1-2");
    apply_set("replicas: 2\n" POLICY(
        "InPlaceIfPossible, inPlaceUpdateStrategy: {gracePeriodSeconds: 3600}"));
    wait_ready(2);
    change_image("game:broken");
    wait_reason(2, "GracePeriod", "");
    wait_layout("n1: 1; n2: 2(unready)");
    wait_server_images("game:1 game:1");

    patch_set(POLICY("InPlaceIfPossible, inPlaceUpdateStrategy: {gracePeriodSeconds: 1}"));
    wait_server_images("game:1 game:broken");
    wait_value("pod g-2", "{.status.containerStatuses[0].state.waiting.reason}",
               "ImagePullBackOff");
    settle();
    expect_layout("n1: 1; n2: 2(unready)");

    change_image("game:1");
    wait_updated();
    expect_layout("n1: 1; n2: 2");
    expect_restart_counts("0 1");
    cr_assert_eq(creations("*"), 2);
}
