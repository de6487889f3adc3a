/* Recreate, for a rebalance and for an update. */
#include "controller/sim/story.h"

#define RECREATE NINE "strategy Recreate; "

Test(downtime, all_stop_past_a_budget_before_any_starts)
{
    WORLD(RECREATE "budget 9; hold stops");

    world_run(w, "nodes n4; trigger now");
    expect_text(world_ready(w), "");
    expect_count(w->counts.applied[DO_CREATE_POD], 9);
    world_run(w, "release stops");
    expect_text(groups_of(w), "{1 5 9} {2 6} {3 7} {4 8}");
    expect_count(world_stops(w), 9);
    expect_converged(w);
}

Test(downtime, needs_a_move_that_can_go_ahead)
{
    WORLD(RECREATE "policy MinimalMoves");

    world_run(w, "trigger first");
    world_run(w, "nodes n4 cpu=500; trigger second");
    world_advance(w, 10 * MINUTE_MS);
    expect_count(world_stops(w), 0);
}

Test(downtime, waits_for_any_server_that_is_occupied)
{
    WORLD(RECREATE);

    world_run(w, "ops 1 Allocated; nodes n4; trigger now");
    expect_count(world_stops(w), 0);
    expect_text(world_condition(w, SET_BALANCED), "False Allocated");
    expect_within(message_of(w, SET_BALANCED), "g-1 is Allocated");
    world_run(w, "ops 1 None");
    expect_count(world_stops(w), 9);
}

Test(downtime, happens_once_in_a_window)
{
    WORLD(RECREATE NIGHTLY);

    world_run(w, "nodes n4");
    world_until(w, "02:10");
    world_run(w, "nodes n5");
    world_until(w, "03:00");
    expect_count(world_stops(w), 9);
    expect_text(world_condition(w, SET_BALANCED), "False AlreadyMoved");
}

Test(downtime, straggler_does_not_keep_the_others_down)
{
    WORLD(RECREATE "takes stops 10s");

    world_run(w, "nodes n4; trigger now");
    world_run(w, "cut-off n2");
    world_advance(w, 15 * SECOND_MS);
    expect_text(world_ready(w), "");
    expect_text(world_wait(w, 1), "FullDowntime");
    world_advance(w, 2 * MINUTE_MS);
    expect_text(world_ready(w), "1,3,4,6,7,9");
}

Test(downtime, one_hook_holds_everybody)
{
    WORLD(RECREATE "hook preDelete block=true; takes hooks 1m");

    world_run(w, "nodes n4; trigger now");
    expect_count(count_waiting(w, "LifecycleHook"), 9);
    expect_count(world_stops(w), 0);
    world_advance(w, MINUTE_MS);
    expect_count(world_stops(w), 9);
    expect_converged(w);
}

Test(downtime, carries_an_update_that_is_due)
{
    WORLD(RECREATE NIGHTLY);

    world_run(w, "nodes n4; image v2");
    world_until(w, "02:00");
    expect_count(world_stops(w), 9);
    expect_converged(w);
}

Test(downtime, update_never_runs_old_beside_new)
{
    WORLD(NINE "update Recreate; takes stops 10s");

    world_run(w, "image v2");
    expect_text(world_ready(w), "");
    expect_text(ids_with_image(w, "game:v2"), "");
    world_advance(w, 10 * SECOND_MS);
    expect_text(ids_with_image(w, "game:v2"), "1-9");
    expect_text(world_layout(w), NINE_DEALT);
}

Test(downtime, update_that_one_server_cannot_take_stops_nobody)
{
    WORLD(NINE "update Recreate");

    world_run(w, "cordon n2; image v2");
    expect_count(world_stops(w), 0);
    expect_within(why_of(w, 1), "all are updated together");
    world_run(w, "uncordon n2");
    expect_converged(w);
}

Test(downtime, pod_lost_while_hooks_hold_an_update_does_not_run_ahead)
{
    WORLD(NINE "update Recreate; hook preDelete block=true; hold hooks");

    world_run(w, "image v2");
    world_run(w, "delete-pod 4");
    expect_text(ids_with_image(w, "game:v2"), "");
    world_run(w, "release hooks");
    expect_converged(w);
}

Test(downtime, pod_lost_while_an_update_is_held_comes_back_old)
{
    WORLD(NINE "update Recreate");

    world_run(w, "cordon n2; image v2");
    world_run(w, "delete-pod 4");
    expect_text(ids_with_image(w, "game:v1"), "1-9");
}

Test(downtime, one_that_is_called_off_lets_those_that_are_down_start)
{
    WORLD(RECREATE "max-updating 1; hook preDelete game/save; hold hooks");

    world_run(w, "nodes n4; trigger now");
    world_run(w, "delete-pod 1; delete-pod 2; strategy Rolling; env new");
    world_run(w, "release hooks");
    world_advance(w, 2 * HOUR_MS);
    expect_text(world_ready(w), "1-9");
}
