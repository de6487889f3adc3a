/* prePull. */
#include "controller/sim/story_night.h"

#define PULLING SIX NIGHTLY "pre-pull; "

/* The nodes that have a pod of prePull, as "n1 n2". */
static const char *pulling_on(struct world *w)
{
    const char *nodes = "";

    STORED (struct sim_pod, pod, w, KIND_POD)
        if (pod->pod.pull)
            nodes = arena_format(&w->arena, "%s%s%s", nodes, *nodes ? " " : "",
                                 pod->template.node_name);
    return nodes;
}

Test(pull, one_pod_a_node_at_the_edit_and_again_before_the_window)
{
    WORLD(PULLING "pulls 5m");

    world_run(w, "image v2");
    expect_count(w->counts.applied[DO_CREATE_PULL], 3);
    expect_text(step_of(w, 1), "Update Pull");
    world_until(w, "00:59");
    expect_text(pulling_on(w), "");
    expect_text(world_wait(w, 1), "WindowClosed");
    world_until(w, "01:01");
    expect_count(w->counts.applied[DO_CREATE_PULL], 6);
    world_until(w, "02:00");
    expect_count(w->counts.applied[DO_CREATE_PULL], 6);
    expect_converged(w);
}

Test(pull, mistyped_tag_stops_nobody)
{
    static const char *const stories[] = {"update Rolling", "update Recreate",
                                          "pod-update InPlaceIfPossible"};

    for (size_t i = 0; i < COUNT_OF(stories); i++) {
        WORLD(PULLING "notice 5m; %s", stories[i]);

        world_run(w, "image broken");
        expect_within(why_of(w, 2), "node n2 cannot pull image game:broken");
        world_until(w, "02:30");
        world_run(w, "delete-pod 3");
        expect_text(ids_with_image(w, "game:v1"), "1-6");
        expect_count(shown_for(w, 2)->stop_ms, 0);
        expect_count(world_stops(w), 0);
        world_run(w, "image v2");
        world_until(w, "03:00");
        expect_text(pulling_on(w), "");
        expect_converged(w);
    }
}

Test(pull, mistyped_image_of_a_job_stops_nobody)
{
    WORLD(PULLING "when Now");

    world_run(w, "job backup Update own=tool:broken; image v2");
    expect_count(count_waiting(w, "ImagePull"), 6);
    expect_count(world_stops(w), 0);
}

Test(pull, move_pulls_on_its_target)
{
    WORLD(PULLING "policy MinimalMoves; pulls 5m");

    world_run(w, "nodes n4; trigger now");
    expect_text(pulling_on(w), "n4");
    expect_count(world_stops(w), 0);
    world_advance(w, 6 * MINUTE_MS);
    expect_converged(w);
}

Test(pull, change_without_a_new_image_pulls_nothing)
{
    WORLD(PULLING "when Now");

    world_run(w, "env new");
    expect_count(w->counts.applied[DO_CREATE_PULL], 0);
    expect_converged(w);
}

Test(pull, pod_that_is_refused_or_finds_no_room_is_skipped_with_a_warning)
{
    static const char *const stories[] = {"refuse-job-pods", "nodes n1 n2 n3 pods=2"};

    for (size_t i = 0; i < COUNT_OF(stories); i++) {
        WORLD(PULLING "when Now; %s", stories[i]);

        world_run(w, "image v2");
        world_advance(w, 5 * MINUTE_MS);
        expect_within(world_events(w), "Warning PullSkipped: g-6");
        expect_converged(w);
    }
}

Test(pull, pod_that_takes_the_last_room_on_the_target_is_seen_through)
{
    WORLD("nodes n1 pods=2; replicas 2; pre-pull; pulls 2m");

    world_run(w, "nodes n2 pods=1; trigger now");
    world_advance(w, 5 * MINUTE_MS);
    expect_count(w->counts.applied[DO_CREATE_PULL], 1);
    expect_count(world_stops(w), 1);
    expect_converged(w);
}

Test(pull, slow_pull_comes_to_be_a_hold)
{
    WORLD(PULLING "when Now; pulls 40m");

    world_run(w, "image v2");
    world_advance(w, 31 * MINUTE_MS);
    expect_within(why_of(w, 6), "for over 30m");
    world_advance(w, 10 * MINUTE_MS);
    expect_converged(w);
}
