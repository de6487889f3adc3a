/* method: Slot, where the scheduler chooses the nodes. */
#include "e2e/scenarios/fleet.h"

#define SLOTS "{.items[*].metadata.labels.gss\\.dev/slot}"

SCENARIO(slots, servers_of_one_slot_share_a_node_and_are_dealt_again_in_a_window)
{
    add_nodes("n1-3");
    settle();
    apply_set("{replicas: 9, placement: {method: Slot}}");
    wait_groups("{1 4 7} {2 5 8} {3 6 9}");
    expect_value("pods", SLOTS "{..matchFields}", "0 1 2 0 1 2 0 1 2");

    add_nodes("n4");
    wait_status("misplacedReplicas", "6");
    wait_value("gs g-4", "{.status.home}, {.status.target}", "slot 0, slot 3");
    allow_stops("4-9");
    open_window();
    wait_balanced(9);
    expect_value("pods", SLOTS, "0 1 2 3 0 1 2 3 0");
    wait_groups("{1 5 9} {2 6} {3 7} {4 8}");
}

SCENARIO(slots, a_required_slot_waits_for_a_node_of_its_own)
{
    add_nodes("n1-2");
    apply_set("{replicas: 3, placement: {method: Slot, modulus: 3, spread: {mode: Required}}}");
    wait_condition("Ready", "False", NULL, "2 of 3 servers are Ready; 1 Unschedulable");
    add_nodes("n3");
    wait_groups("{1} {2} {3}");

    add_nodes("n4");
    patch_set("replicas: 6");
    wait_ready(6);
    wait_status("poolSize", "4");
    wait_status("misplacedReplicas", "0");
    wait_groups("{1 4} {2 5} {3 6}");
}
