/* Two replicas and the Lease between them. */
#include <signal.h>
#include <uv.h>

#include "e2e/harness/replicas.h"
#include "pkg/base/text.h"

#define HANDOVER_MS 5000

SCENARIO_WITHOUT_OPERATOR(leader, the_other_replica_finishes_a_killed_leaders_rebalance)
{
    struct replicas pair = start_replicas();

    add_nodes("n1-3");
    apply_set("{replicas: 9, maintenance: {rebalance: {maxUnavailable: 2}}}");
    wait_layout("n1: 1 4 7; n2: 2 5 8; n3: 3 6 9");
    add_nodes("n4");
    wait_status("misplacedReplicas", "6");

    /* The first two moves get as far as a pod that does not start. */
    steer_nodes("n1-4", "hold-start");
    allow_some_stops(6);
    open_window();
    wait_status("rebalance.phase", "Running");
    wait_status("readyReplicas", "7");
    process_signal(pair.leader, SIGKILL);
    process_wait(pair.leader);
    cr_assert_eq(deletions("*"), 2);

    steer_nodes("n1-4", "");
    wait_groups("{1 5 9} {2 6} {3 7} {4 8}");
    wait_status("rebalance.phase", "Balanced");
    cr_assert_eq(deletions("*"), 6);
    for (int id = 1; id <= 9; id++)
        cr_assert_leq(deletions(text("%d", id)), 1);
    stop_replica(pair.standby);
}

static int64_t hand_over_ms(struct replicas *pair)
{
    uint64_t began = uv_hrtime();

    process_signal(pair->leader, SIGTERM);
    wait_output(pair->standby, BECAME_LEADER);

    int64_t taken_ms = (int64_t)((uv_hrtime() - began) / 1000000);

    cr_assert_eq(process_wait(pair->leader), 0);
    pair->leader = pair->standby;
    pair->standby = start_replica();
    return taken_ms;
}

/* A busy machine may stretch one handover, so the best of a few counts. None would pass if the
 * Lease were left to expire, which takes 13 s at the least. */
SCENARIO_WITHOUT_OPERATOR(leader, a_terminated_leader_hands_over_within_five_seconds)
{
    struct replicas pair = start_replicas();
    int64_t taken_ms = INT64_MAX;

    add_nodes("n1-2");
    apply_set("replicas: 2");
    wait_layout("n1: 1; n2: 2");
    for (int tries = 0; tries < 4 && taken_ms > HANDOVER_MS; tries++)
        taken_ms = hand_over_ms(&pair);
    cr_assert_leq(taken_ms, HANDOVER_MS);

    patch_set("replicas: 3");
    wait_layout("n1: 1 3; n2: 2");
    cr_assert_eq(creations("*"), 3);
    stop_replica(pair.standby);
    stop_replica(pair.leader);
}

/* It wakes with work to do and a Lease that it last saw as its own. */
SCENARIO_WITHOUT_OPERATOR(leader, a_leader_that_was_frozen_writes_nothing_more)
{
    struct replicas pair = start_replicas();

    add_nodes("n1-2");
    apply_set("replicas: 2");
    wait_layout("n1: 1; n2: 2");
    process_freeze(pair.leader);
    wait_output(pair.standby, BECAME_LEADER);
    process_signal(pair.standby, SIGKILL);
    process_wait(pair.standby);

    patch_set("replicas: 3");
    process_signal(pair.leader, SIGCONT);
    cr_assert_eq(process_wait(pair.leader), 1);
    expect_contains(process_output(pair.leader), "lost the Lease");
    expect_value("gss g", "{.status.observedGeneration}", "1");
    expect_layout("n1: 1; n2: 2");
}
