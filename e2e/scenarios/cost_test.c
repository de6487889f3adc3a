/* What the operator costs the API server, counted in requests. */
#include "e2e/kubelet/steering.h"
#include "e2e/scenarios/fleet.h"
#include "e2e/scenarios/operations.h"

#define MANAGERS "{.metadata.managedFields[*].manager}"

SCENARIO(cost, an_update_takes_eight_requests_a_server_and_few_events)
{
    enum {
        SERVERS = 20
    };

    add_nodes("n1-2");
    apply_set("replicas: %d\nupdateStrategy: {rollingUpdate: {maxUnavailable: 100%%}}\n"
              "gameServerTemplate: {metadata: {annotations: {" TAKES_MS ": '500'}}, "
              "spec: {containers: [{name: game, image: 'game:1'}]}}",
              SERVERS);
    wait_ready(SERVERS);
    wait_condition("Ready", "True", NULL, NULL);
    settle();

    int records = operator_writes("patch gameservers g-*");
    int statuses = operator_writes("patch gameservers/status *");
    int pods = operator_writes("* pods g-[0-9]*"), events = operator_writes("create events *");

    allow_stops("1-20");
    change_image("game:2");
    wait_condition("Updated", "True", NULL, NULL);
    wait_value("gs", "{.items[?(@.status.access!=\"Open\")].kind}", "");
    settle();
    cr_assert_eq(deletions("*"), SERVERS);

    /* A write that lost a race, or a status on a slow machine, is one more. */
    records = operator_writes("patch gameservers g-*") - records;
    statuses = operator_writes("patch gameservers/status *") - statuses;
    pods = operator_writes("* pods g-[0-9]*") - pods;
    events = operator_writes("create events *") - events;
    cr_assert_leq(records + statuses + pods, 9 * SERVERS, "%d records, %d statuses, %d of pods",
                  records, statuses, pods);
    cr_assert(events >= 10 && events < 30, "%d Events", events);
}

SCENARIO(cost, fields_of_a_pod_are_tracked_only_if_somebody_applies_to_it)
{
    add_nodes("n1");
    steer_nodes("n1", "hold-start");
    apply_set("replicas: 2");
    wait_layout("n1: 1(pending) 2(pending)");
    kubectl("apply --server-side --field-manager mesh -f - <<END\n"
            "{apiVersion: v1, kind: Pod, metadata: {name: g-2, labels: {mesh: a}}}\nEND");
    steer_nodes("n1", "");
    wait_value("pods g-1 g-2", "{.items[*].metadata.labels.gss\\.dev/gs-state}", "Ready Ready");
    expect_value("pod g-1 --show-managed-fields", MANAGERS, "");
    wait_value_contains("pod g-2 --show-managed-fields", MANAGERS, "mesh");

    /* Its manager can still take its label away by leaving it out. */
    kubectl("apply --server-side --field-manager mesh -f - <<END\n"
            "{apiVersion: v1, kind: Pod, metadata: {name: g-2}}\nEND");
    expect_value("pod g-2", "{.metadata.labels.mesh}", "");
}
