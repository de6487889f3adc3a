/* Moves that cannot be expected to succeed are held, and those that fail go back. */
#include "controller/sim/story.h"

/* Servers 2, 5 and 8 are to go from n2 to n9. */
#define POOLED "nodes n1 n2 n3 pool=game; select pool=game; start 1; replicas 9; "
#define REPLACED "nodes n2 pool=old; nodes n9 pool=game; "
#define MOVED "n1: 1 4 7; n3: 3 6 9; n9: 2 5 8"

static void check_hold(const char *founding, const char *obstacle, const char *reason,
                       const char *remedy)
{
    WORLD(POOLED "%s", founding);

    world_run(w, REPLACED "%s; trigger now", obstacle);
    world_advance(w, 5 * MINUTE_MS);
    expect_count(world_stops(w), 0);
    expect_text(world_wait(w, 5), reason);
    expect_text(phase_of(w), "Held");
    expect_text(world_condition(w, SET_BALANCED), arena_format(&w->arena, "False %s", reason));
    expect_within(world_events(w), arena_format(&w->arena, "Warning %s", reason));
    world_run(w, "%s", remedy);
    world_advance(w, 30 * SECOND_MS);
    expect_true(count_on(w, "n9"));
    world_advance(w, MINUTE_MS);
    expect_text(world_layout(w), MOVED);
    expect_count(world_stops(w), 3);
}

Test(hold, each_obstacle_stops_nobody_until_it_goes)
{
    check_hold("", "cordon n9", "TargetUnavailable", "uncordon n9");
    check_hold("", "cut-off n9", "TargetUnavailable", "revive n9");
    check_hold("", "tenant n9 63500", "NoRoom", "tenant n9 -");
    check_hold("", "budget 9", "DisruptionBudget", "budget 8");
    check_hold("", "quota", "Refused", "quota -");
    check_hold("", "ops 2 Allocated; ops 5 Allocated; ops 8 Allocated", "Allocated",
               "ops 2 None; ops 5 None; ops 8 None");
    check_hold("", "ops 2 Maintaining; ops 5 Maintaining; ops 8 Maintaining", "Maintaining",
               "ops 2 None; ops 5 None; ops 8 None");
}

Test(hold, host_port_in_use_on_the_target)
{
    WORLD("nodes n1 pool=game; select pool=game; replicas 1; host-port 7777");

    world_run(w, "nodes n1 pool=old; nodes n2 pool=game; tenant n2 100 7777; trigger now");
    expect_text(world_wait(w, 0), "HostPortInUse");
    expect_within(why_of(w, 0), "7777");
    world_run(w, "tenant n2 -");
    expect_text(world_layout(w), "n2: 0");
}

Test(hold, room_is_not_promised_twice)
{
    WORLD(POOLED "max-moving 3; takes stops 10s");

    world_run(w, REPLACED "nodes n9 cpu=2000; trigger now");
    world_advance(w, 5 * MINUTE_MS);
    expect_count(world_stops(w), 2);
    expect_count(count_waiting(w, "NoRoom"), 1);
    expect_text(world_ready(w), "1-9");
}

Test(hold, nobody_is_moved_beside_a_held_server)
{
    for (int32_t id = 1; id <= 9; id++) {
        WORLD(NINE);

        world_run(w, "ops %d Allocated; nodes n4; trigger now", id);
        expect_count(world_life(w, id)->stops, 0);
        expect_count(neighbours_together(w), 0);
        world_run(w, "ops %d None", id);
        world_advance(w, MINUTE_MS);
        expect_text(groups_of(w), "{1 5 9} {2 6} {3 7} {4 8}");
    }
}

Test(hold, chain_through_full_nodes_is_ordered)
{
    WORLD("nodes n1 n2 n3 cpu=3000; start 1; replicas 9; takes stops 10s; takes starts 5s");

    world_advance(w, MINUTE_MS);
    world_run(w, "nodes n4 cpu=3000; trigger now");
    world_advance(w, 10 * MINUTE_MS);
    expect_text(groups_of(w), "{1 5 9} {2 6} {3 7} {4 8}");
    expect_count(world_stops(w), 6);
}

#define SWAP \
    "nodes a1 pool=a cpu=1000; nodes b1 pool=b cpu=1000; replicas 2; pool a 0 pool=a; " \
    "pool b 1 pool=b; "

Test(hold, swap_between_full_nodes_needs_recreate)
{
    WORLD(SWAP);

    world_run(w, "pool a 1 pool=a; pool b 0 pool=b; trigger now");
    expect_count(count_waiting(w, "NoRoom"), 2);
    expect_count(world_stops(w), 0);
    world_run(w, "strategy Recreate");
    expect_text(world_layout(w), "a1: 1; b1: 0");
}

/* The world's checks fail the test if a server is stopped for room that is not there. */
Test(hold, recreate_update_counts_on_no_room_of_a_server_that_is_up_to_date)
{
    WORLD("nodes n1 n2 pool=game pods=1; replicas 2; select pool=game; when Now; update Recreate");

    world_run(w, "only 0; image v2");
    world_run(w,
              "nodes n2 pool=old; nodes n3 pool=game; pool cold 0 pool=cold; nodes n3 pool=cold");
    world_run(w, "only -; trigger now");
    world_advance(w, 5 * MINUTE_MS);
    expect_text(world_layout(w), "n1: 1; n3: 0");
    expect_converged(w);
}

Test(hold, required_spread_forbids_a_move_into_a_breach)
{
    WORLD(POOLED NIGHTLY "spread 3 Required");

    world_run(w, "nodes n2 pool=old");
    world_until(w, "02:05");
    expect_text(world_layout(w), NINE_DEALT);
    expect_text(world_wait(w, 5), "Spread");
}

Test(hold, required_slots_need_a_node_of_their_own)
{
    WORLD(NINE NIGHTLY "slots; spread 2 Required");

    world_run(w, "slots 4");
    world_until(w, "02:05");
    expect_text(world_ready(w), "1-9");
    expect_text(world_wait(w, 4), "Spread");
}

Test(hold, room_that_a_slot_has_yet_to_leave_is_not_promised)
{
    WORLD("nodes n1 pool=game cpu=1000; nodes n2 pool=cold; select pool=game; slots; replicas 2;"
          "pool cold 1 pool=cold; max-moving 2; hook preDelete game/save");

    world_run(w, "priority 0 0 1");
    world_run(w, "hold hooks; pool cold 0 pool=cold; trigger now");
    expect_text(world_wait(w, 0), "LifecycleHook");
    expect_text(world_wait(w, 1), "NoRoom");
    world_run(w, "release hooks");
    expect_text(world_layout(w), "n1: 1; n2: 0");
    expect_converged(w);
}

Test(hold, failed_move_goes_back_once)
{
    WORLD(POOLED NIGHTLY "max-moving 1");

    world_run(w, REPLACED "hold scheduler");
    world_until(w, "02:00");
    world_run(w, "tenant n9 64000; release scheduler");
    world_advance(w, 30 * SECOND_MS);
    expect_text(world_layout(w), NINE_DEALT);
    expect_count(count_waiting(w, "MoveFailed"), 1);
    world_run(w, "tenant n9 -");
    world_until(w, "05:00");
    expect_count(world_stops(w), 3);
    expect_count(count_on(w, "n2"), 1);
    world_until(w, "02:00");
    expect_text(world_layout(w), MOVED);
}

Test(hold, move_whose_target_vanishes_goes_back)
{
    WORLD(POOLED "max-moving 1");

    world_run(w, REPLACED "hold stops; trigger now");
    world_advance(w, SECOND_MS);
    world_run(w, "remove n9");
    world_run(w, "release stops");
    expect_text(world_layout(w), NINE_DEALT);
    expect_count(world_stops(w), 1);
}

Test(hold, moved_pod_that_never_starts_goes_back)
{
    WORLD(POOLED "max-moving 1");

    world_run(w, REPLACED "hold starts; trigger now");
    expect_count(count_on(w, "n9"), 1);
    world_advance(w, 15 * MINUTE_MS);
    expect_text(world_layout(w), NINE_DEALT);
    expect_within(world_events(w), "Warning MoveFailed");
}

Test(hold, moved_pod_that_the_kubelet_rejects_goes_back)
{
    WORLD(POOLED "max-moving 1");

    world_run(w, REPLACED "hold starts; trigger now");
    world_run(w, "fail-pod 8");
    expect_text(world_layout(w), NINE_DEALT);
}

Test(hold, recreate_spares_a_server_whose_node_would_not_take_it_back)
{
    WORLD(POOLED "strategy Recreate");

    world_run(w, "tenant n1 64000; " REPLACED "trigger now");
    expect_text(world_layout(w), MOVED);
    expect_count(world_life(w, 1)->stops, 0);
    expect_count(world_stops(w), 6);
}

Test(hold, moved_pod_that_never_starts_is_still_updated_after_a_change_to_slots)
{
    WORLD("nodes n1; replicas 1");

    w->spec.placement.drop_after_ms = 0;
    world_run(w, "taint n1 retired; nodes n2; image broken; trigger now");
    expect_text(world_layout(w), "n2: 0");
    world_run(w, "slots");
    world_advance(w, 2 * HOUR_MS);
    world_run(w, "strategy Recreate; image v2; trigger again");
    expect_converged(w);
}

Test(hold, a_move_without_a_revision_is_held_when_its_update_is)
{
    WORLD("nodes n1 n2; replicas 6; strategy Recreate; update Recreate; " NIGHTLY);
    struct object *old = w->objects[KIND_REVISION];

    world_run(w, "image v2; nodes n3");
    store_remove(w, old);
    world_until(w, "01:59:50");
    world_run(w, "cordon n1");
    world_until(w, "02:01");
    expect_count(world_stops(w), 0);
    world_run(w, "uncordon n1");
    world_until(w, "03:00");
    expect_converged(w);
}
