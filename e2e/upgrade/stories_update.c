/* Sets in the middle of an update. In both, 1 waits for its turn and 3 has only its intent. */
#include "e2e/scenarios/fleet.h"
#include "e2e/scenarios/operations.h"
#include "e2e/upgrade/story.h"

#define WITH_SIDECAR(image) TEMPLATE("", GAME ", {name: log, image: '" image "'}")

static void finish_update(void)
{
    /* 3, 4 and 5 use up maxUnavailable. */
    wait_reason(1, "MaxUnavailable", "");
    allow_stops("1");
    steer_nodes("n3-5", "");
    wait_status("updatedReadyReplicas", "4");
    wait_condition("Ready", "True", NULL, NULL);
    expect_layout(ONE_ON_EACH_NODE);
}

/* In a window. 4 is terminating, and 5 has its new pod, which is not Ready. */
static void begin_replacing(void)
{
    open_realms("n1-5", TEMPLATE("", GAME) HOST_PORTS);
    close_window();
    patch_set(TEMPLATE("", GAME_WITH_ARGS) "updateStrategy: {rollingUpdate: {maxUnavailable: 3}}");
    steer_nodes("n3-4", "hold-termination");
    steer_nodes("n5", "hold-start");
    withhold("DELETE */pods/g-3*");
    open_window();
    wait_withheld();
    wait_layout("n1: 1; n3: 3; n4: 4(terminating); n5: 5(pending)");
}

const struct upgrade_story update_replacing = {begin_replacing, "3", 0, finish_update};

/* 3 is drained. The kubelet has yet to see the new image of 4, and that of 5 cannot get Ready. */
static void begin_in_place(void)
{
    open_realms("n1-5", WITH_SIDECAR("log:1") HOST_PORTS
                "updateStrategy: {rollingUpdate: {maxUnavailable: 3, podUpdatePolicy: InPlaceOnly, "
                "inPlaceUpdateStrategy: {gracePeriodSeconds: 1}}}\n");
    steer_nodes("n3 n5", "never-ready");
    steer_nodes("n4", "dead");
    wait_layout("n1: 1; n3: 3(unready); n4: 4; n5: 5(unready)");
    withhold("PATCH */pods/g-3*log:2*");
    patch_set(WITH_SIDECAR("log:2"));
    wait_withheld();
    wait_value(SERVER_PODS, "{.items[*].spec.containers[1].image}", "log:1 log:1 log:2 log:2");
    wait_value("pod g-5", "{.status.containerStatuses[1].image}", "log:2");
}

const struct upgrade_story update_in_place = {begin_in_place, "4", 0, finish_update};
