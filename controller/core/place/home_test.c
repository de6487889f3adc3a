/* Homes, and what becomes of a server whose home fails it. */
#include "controller/sim/story.h"

#define TEN "nodes n1 n2 n3 n4 n5 n6 n7 n8 n9 n10; start 1; "

static const char *const policies[] = {"Modulo", "MinimalMoves"};

Test(home, scaling_continues_the_deal)
{
    for (size_t i = 0; i < COUNT_OF(policies); i++) {
        WORLD(NINE "policy %s", policies[i]);

        expect_text(world_layout(w), NINE_DEALT);
        world_run(w, "replicas 12");
        expect_text(world_layout(w), "n1: 1 4 7 10; n2: 2 5 8 11; n3: 3 6 9 12");
        expect_count(world_stops(w), 0);
    }
}

Test(home, new_node_takes_the_next_opening)
{
    for (size_t i = 0; i < COUNT_OF(policies); i++) {
        WORLD(NINE "policy %s", policies[i]);

        world_run(w, "nodes n4; replicas 13");
        expect_text(world_layout(w), "n1: 1 4 7 11; n2: 2 5 8 12; n3: 3 6 9 13; n4: 10");
        expect_count(world_stops(w), 0);
    }
}

Test(home, servers_of_a_deleted_node_spread_at_once)
{
    for (size_t i = 0; i < COUNT_OF(policies); i++) {
        WORLD(NINE "policy %s", policies[i]);

        world_run(w, "remove n2");
        expect_text(world_layout(w), "n1: 1 2 4 7 8; n3: 3 5 6 9");
        expect_count(world_stops(w), 0);
    }
}

Test(home, nodes_are_in_natural_order)
{
    WORLD("nodes n10 n2 n1; replicas 3");

    expect_text(world_layout(w), "n1: 0; n2: 1; n10: 2");
}

Test(home, losing_one_node_of_ten_keeps_load_and_spread)
{
    WORLD(TEN "replicas 100");

    world_run(w, "remove n4");
    expect_text(world_ready(w), "1-100");
    expect_count(neighbours_together(w), 0);
    for (int node = 1; node <= 10; node++)
        expect_true(count_on(w, arena_format(&w->arena, "n%d", node)) <= 12);
}

Test(home, is_sticky)
{
    WORLD(NINE);

    world_run(w, "nodes n4; delete-pod 2; fail-pod 6; delete-server 7; crash");
    world_run(w, "delete-pod 7; image v2");
    expect_text(world_layout(w), NINE_DEALT);
    expect_text(world_ready(w), "1-9");
}

Test(home, failed_over_server_returns_only_in_a_window)
{
    WORLD(NINE NIGHTLY);

    world_run(w, "drain n2");
    world_run(w, "uncordon n2; delete-pod 5");
    world_until(w, "01:59");
    expect_text(world_layout(w), "n1: 1 2 4 7 8; n3: 3 5 6 9");
    world_until(w, "02:00");
    expect_text(world_layout(w), NINE_DEALT);
}

Test(home, refilled_gap_goes_away_from_its_neighbours)
{
    WORLD(NINE);

    world_run(w, "reserve 5; replicas 8");
    world_run(w, "reserve -; replicas 9");
    expect_text(world_layout(w), NINE_DEALT);
}

Test(home, cordoned_node_keeps_its_place_for_a_while)
{
    WORLD(NINE);

    world_run(w, "cordon n1; replicas 10");
    expect_text(node_of(w, 10), "n2");
    world_advance(w, 10 * MINUTE_MS);
    world_run(w, "crash");
    world_advance(w, 5 * MINUTE_MS - 1);
    expect_count(status_of(w)->counts.pool_size, 3);
    world_advance(w, 1);
    expect_count(status_of(w)->counts.pool_size, 2);
    expect_count(world_stops(w), 0);
}

Test(home, pool_follows_selectors_and_taints)
{
    WORLD("nodes n1 n2 n3 n4 pool=game; nodes n2 n3 n4 n5 disk=ssd; taint n3 dedicated; "
          "select pool=game; node-selector disk=ssd; replicas 4");

    expect_text(world_layout(w), "n2: 0 2; n4: 1 3");
    world_run(w, "untaint n3 dedicated");
    expect_count(status_of(w)->counts.pool_size, 3);
}

Test(home, pod_on_an_unreachable_node_is_waited_for)
{
    WORLD(NINE "window 00:00 4h");

    world_run(w, "cut-off n2");
    world_advance(w, HOUR_MS);
    expect_count(world_life(w, 2)->creations, 1);
    expect_text(world_wait(w, 2), "NodeUnreachable");
    expect_text(world_condition(w, SET_NODE_UNREACHABLE), "True NodeUnreachable");
    expect_within(message_of(w, SET_NODE_UNREACHABLE),
                  "kubectl taint node n2 node.kubernetes.io/out-of-service");
    expect_within(world_events(w), "Warning NodeUnreachable");
    world_run(w, "out-of-service n2");
    expect_text(world_ready(w), "1-9");
    expect_text(world_condition(w, SET_NODE_UNREACHABLE), "False AllReachable");
}

Test(home, unschedulable_pod_is_replaced_after_the_timeout)
{
    WORLD(NINE);

    world_run(w, "tenant n2 62000; delete-pod 5");
    world_advance(w, 29 * SECOND_MS);
    expect_text(world_wait(w, 5), "Unschedulable");
    expect_text(world_pod(w, 5)->pin, "n2");
    world_advance(w, SECOND_MS);
    expect_text(world_ready(w), "1-9");
    expect_within(world_events(w), "Warning Rehomed");
    expect_count(world_stops(w), 0);
}

Test(home, empty_pool_leaves_pods_to_an_autoscaler)
{
    WORLD("nodes n1; select pool=game; replicas 2");

    expect_text(world_layout(w), "pending: 0 1");
    expect_text(world_pod(w, 0)->pin, NULL);
    world_run(w, "nodes n2 pool=game");
    expect_text(world_layout(w), "n2: 0 1");
    expect_text(world_server(w, 0)->status.home, "n2");
}

Test(home, unpinned_pod_follows_a_corrected_selector)
{
    WORLD("nodes n1 pool=game; select pool=gmae; replicas 2");

    world_run(w, "select pool=game");
    expect_text(world_layout(w), "n1: 0 1");
}

Test(home, unpinned_pod_stays_out_of_named_pools)
{
    WORLD("nodes c1 pool=cold; pool cold 0 pool=cold; replicas 2");

    expect_text(world_layout(w), "c1: 0; pending: 1");
}

Test(home, required_spread_waits_where_preferred_gives_up)
{
    WORLD("nodes n1 n2; start 1; replicas 3; spread 3 Required");

    expect_text(world_ready(w), "1,2");
    expect_text(world_wait(w, 3), "Spread");
    world_run(w, "spread 3 Preferred");
    expect_text(world_layout(w), "n1: 1 3; n2: 2");
    world_run(w, "spread 3 Required; delete-pod 3");
    expect_text(world_layout(w), "n1: 1 3; n2: 2");
}

Test(home, required_spread_binds_an_unpinned_pod)
{
    WORLD("nodes n1; nodes n2 cpu=500; start 1; replicas 2; spread 2 Required");

    expect_text(world_layout(w), "n1: 1; pending: 2");
    world_run(w, "nodes n3");
    expect_text(world_layout(w), "n1: 1; n3: 2");
}

Test(home, host_path_ties_a_server_to_its_node)
{
    WORLD(NINE "host-path");

    world_run(w, "drain n2; nodes n4; trigger now");
    world_advance(w, HOUR_MS);
    expect_text(world_layout(w), "n1: 1 4 7; n3: 3 6 9; pending: 2 5 8");
    expect_text(world_wait(w, 2), "TiedByData");
    world_run(w, "uncordon n2");
    expect_text(world_layout(w), NINE_DEALT);
    expect_count(world_stops(w), 0);
}

Test(home, host_path_that_is_not_data_ties_nobody)
{
    WORLD(NINE "host-path");

    w->spec.placement.host_path_is_data = false;
    world_run(w, "apply; drain n2");
    expect_text(world_ready(w), "1-9");
}

Test(home, zonal_volume_keeps_a_failover_in_its_zone)
{
    WORLD("nodes n1 n3 zone=a; nodes n2 n4 zone=b; storage zonal; claim data; replicas 8");

    world_run(w, "remove n2");
    expect_text(world_layout(w), "n1: 0 4; n3: 2 6; n4: 1 3 5 7");
}

Test(home, reopened_id_goes_back_to_its_local_volume)
{
    WORLD(NINE "storage local; claim data; claim logs");

    world_run(w, "replicas 7");
    world_run(w, "nodes n4; replicas 9");
    expect_text(world_layout(w), NINE_DEALT);
}

Test(home, topology_key_deals_by_domain)
{
    WORLD("nodes n1 n2 zone=a; nodes n3 zone=b; nodes n4; topology zone; replicas 4");

    expect_count(status_of(w)->counts.pool_size, 2);
    expect_text(world_server(w, 2)->status.home, "a");
    expect_text(node_of(w, 3), "n3");
    world_run(w, "drain n1");
    expect_text(world_layout(w), "n2: 0 2; n3: 1 3");
    world_run(w, "nodes n4 zone=c; trigger now");
    expect_text(groups_of(w), "{0 3} {1} {2}");
}

Test(home, slots_are_ranks_mod_the_modulus)
{
    WORLD(NINE "slots");

    expect_text(groups_of(w), "{1 4 7} {2 5 8} {3 6 9}");
    expect_text(world_server(w, 5)->status.home, "slot 1");
    expect_true(!pod_of(w, 5)->within.count);
    world_run(w, "nodes n4");
    expect_count(status_of(w)->counts.misplaced, 6);
    world_run(w, "slots 3");
    expect_count(status_of(w)->counts.misplaced, 0);
    world_run(w, "slots; trigger now");
    expect_text(world_server(w, 5)->status.home, "slot 0");
    expect_count(world_stops(w), 6);
    expect_converged(w);
}

Test(home, failing_pod_backs_off)
{
    WORLD(NINE);

    world_run(w, "fail-pod 4");
    expect_text(world_ready(w), "1-9");
    world_run(w, "fail-pod 4");
    expect_text(world_wait(w, 4), "FailureBackoff");
    expect_text(world_state(w, 4), "Crash");
    world_advance(w, MINUTE_MS);
    expect_text(world_layout(w), NINE_DEALT);
    expect_text(world_ready(w), "1-9");
}

Test(home, failed_pod_shows_the_refusal_that_keeps_it)
{
    WORLD(NINE);

    w->cluster.refuse[DO_RECORD_SERVER] = "denied by policy";
    world_tell(w, "fail-pod 4");
    world_advance(w, MINUTE_MS);
    expect_text(world_wait(w, 4), "Refused");
    w->cluster.refuse[DO_RECORD_SERVER] = NULL;
    world_advance(w, MINUTE_MS);
    expect_text(world_layout(w), NINE_DEALT);
    expect_text(world_ready(w), "1-9");
}

Test(home, lost_pod_does_not_wait_for_a_game_server_that_is_made_again)
{
    WORLD(NINE);

    world_tell(w, "lag servers 10s; takes stops 1s; delete-server 4");
    world_advance(w, 12 * SECOND_MS);
    world_tell(w, "delete-pod 4");
    world_advance(w, 6 * SECOND_MS);
    expect_text(world_layout(w), NINE_DEALT);
    expect_text(world_ready(w), "1-9");
}

Test(home, pool_follows_each_operator_of_its_selector)
{
    static const struct {
        enum comparison op;
        const char *value, *layout;
    } cases[] = {
        {OP_IN, "a", "n1: 0 1"},
        {OP_NOT_IN, "a", "n2: 0; n3: 1"},
        {OP_EXISTS, NULL, "n1: 0; n2: 1"},
        {OP_DOES_NOT_EXIST, NULL, "n3: 0 1"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WORLD("nodes n1 tier=a; nodes n2 tier=b; nodes n3; replicas 0");
        struct requirement *requirement = PUSH(&w->arena, w->spec.placement.selector);

        *requirement = (struct requirement){.key = "tier", .op = cases[i].op};
        if (cases[i].value)
            *PUSH(&w->arena, requirement->values) = cases[i].value;
        world_run(w, "replicas 2");
        expect_text(world_layout(w), cases[i].layout);
    }
}

Test(home, named_pool_has_only_the_nodes_whose_taints_it_tolerates)
{
    static const struct {
        struct toleration toleration;
        const char *layout;
    } cases[] = {
        {{.key = "tier", .value = "cold", .effect = EFFECT_NO_SCHEDULE}, "c1: 0"},
        {{.key = "tier", .value = "warm", .effect = EFFECT_NO_SCHEDULE}, "c2: 0"},
        {{.key = "tier", .value = "cold", .effect = EFFECT_NO_EXECUTE}, "c2: 0"},
        {{.key = "other", .any_value = true}, "c2: 0"},
        {{.any_value = true}, "c1: 0"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WORLD("nodes c1 c2 pool=cold; taint c1 tier; pool cold 0 pool=cold; replicas 0");

        world_node(w, "c1")->taints.at->value = "cold";
        world_changed(w, world_node(w, "c1"));
        *PUSH(&w->arena, w->spec.placement.pools.at->tolerations) = cases[i].toleration;
        world_run(w, "replicas 1");
        expect_text(world_layout(w), cases[i].layout);
    }
}
