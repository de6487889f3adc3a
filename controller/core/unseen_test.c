/* What happens between two looks at the cluster, or while one kind's cache is behind. */
#include "controller/sim/story.h"

static void run_a_pod_unseen(struct world *w)
{
    world_run(w, "lag pods 1m; hold scheduler; replicas 1");
    world_advance(w, 10 * SECOND_MS);
    world_run(w, "lag pods 0s");
    world_advance(w, MINUTE_MS);
    world_run(w, "crash 1m; release scheduler");
    expect_text(node_of(w, 0), "n1");
}

Test(unseen, pod_that_came_and_went_leaves_its_host_path_data_on_its_home)
{
    static const char *const stories[][2] = {{"drain n1", "uncordon n1"},
                                             {"remove n1", "nodes n1"}};

    for (size_t i = 0; i < COUNT_OF(stories); i++) {
        WORLD("nodes n1 n2; host-path; replicas 0");

        run_a_pod_unseen(w);
        world_run(w, "%s", stories[i][0]);
        world_advance(w, 10 * MINUTE_MS);
        expect_text(world_layout(w), "pending: 0");
        expect_within(why_of(w, 0), "its data is on node n1");
        world_run(w, "%s", stories[i][1]);
        expect_text(world_layout(w), "n1: 0");
    }
}

Test(unseen, closing_server_that_loses_its_game_server_closes_nobody_else)
{
    static const char *const stories[][2] = {
        {"delete-server 3", ""},
        {"delete-server 3; max-updating 2", ""},
        {"error mistake; delete-server 3", "error -"},
    };

    for (size_t i = 0; i < COUNT_OF(stories); i++) {
        WORLD(NINE "claim data; delete-claims scaled; hold stops");

        world_run(w, "ops 3 WaitToBeDeleted; replicas 8");
        world_run(w, "%s", stories[i][0]);
        world_run(w, "%s", stories[i][1]);
        world_run(w, "release stops");
        expect_text(world_ready(w), "1,2,4-9");
        expect_count(world_stops(w), 1);
    }
}

Test(unseen, pod_that_was_ending_already_also_says_that_it_closes)
{
    WORLD(NINE "claim data; delete-claims scaled; hold stops");

    world_run(w, "delete-pod 3");
    world_run(w, "ops 3 WaitToBeDeleted; replicas 8");
    world_run(w, "delete-server 3");
    world_run(w, "release stops");
    expect_text(world_ready(w), "1,2,4-9");
}

Test(unseen, ending_pod_without_a_game_server_is_not_taken_for_closing)
{
    WORLD(NINE "claim data; delete-claims scaled; hold stops");

    world_run(w, "ops 1 Allocated; ops 3 WaitToBeDeleted");
    world_run(w, "delete-pod 1");
    world_tell(w, "replicas 8");
    world_step(w);
    world_run(w, "delete-server 1");
    world_run(w, "release stops");
    expect_text(world_ready(w), "1,2,4-9");
}

Test(unseen, pod_stops_saying_that_it_closes_if_its_game_server_does_not)
{
    WORLD(NINE);

    pod_of(w, 3)->server.record.closing = true;
    world_changed(w, world_pod(w, 3));
    world_settle(w);
    world_run(w, "delete-server 3");
    expect_count(world_stops(w), 0);
    expect_converged(w);
}

Test(unseen, among_ending_pods_without_game_servers_the_one_that_was_marked_closes)
{
    WORLD(NINE "hold stops");

    world_run(w, "ops 3 WaitToBeDeleted");
    world_run(w, "replicas 8");
    world_run(w, "delete-pod 9; delete-server 9; delete-server 3");
    world_run(w, "release stops");
    expect_text(world_ready(w), "1,2,4-9");
}

Test(unseen, pod_on_a_node_that_is_not_yet_seen_keeps_its_pool)
{
    WORLD("nodes n1 n2 pool=game zone=a; select pool=game; claim data; storage zonal; replicas 2");

    world_run(w, "lag nodes 20s; nodes n6 pool=cold zone=a; pool cold 2 pool=cold 250; replicas 3");
    world_advance(w, 10 * MINUTE_MS);
    expect_text(node_of(w, 2), "n6");
    expect_count(world_stops(w), 0);
    expect_converged(w);
}

static void lose_records_with_a_node(struct world *w, struct plan *plan)
{
    uint32_t kept = 0;

    (void)w;
    EACH (action, plan->actions)
        if ((*action)->verb != DO_RECORD_SERVER || !(*action)->record->node)
            plan->actions.at[kept++] = *action;
    plan->actions.count = kept;
}

Test(unseen, server_that_is_stopped_as_its_node_is_first_seen_counts_as_down)
{
    WORLD("nodes n1 n2; replicas 4; max-updating 1; hold scheduler");

    w->saboteur = lose_records_with_a_node;
    world_run(w, "lag pods 5s; release scheduler; image broken");
    world_advance(w, MINUTE_MS);
    w->saboteur = NULL;
    world_run(w, "crash");
    world_advance(w, 10 * MINUTE_MS);
    expect_count(world_stops(w), 1);
}

Test(unseen, former_domain_is_not_taken_for_the_node_of_a_host_path)
{
    WORLD("nodes n1 n2 zone=a; topology zone; host-path; replicas 1");

    world_run(w, "quota; replicas 2");
    world_run(w, "topology -");
    world_run(w, "quota -");
    world_advance(w, 10 * MINUTE_MS);
    expect_text(world_ready(w), "0,1");
}

Test(unseen, survivor_closes_last_even_without_its_game_server)
{
    WORLD(NINE);

    world_run(w, "merge 2 into 1 Now");
    world_run(w, "hold stops; delete-pod 1");
    world_tell(w, "replicas 7");
    world_step(w);
    world_run(w, "delete-server 1");
    world_run(w, "release stops");
    expect_text(world_ready(w), "1,3-8");
}

static void lose_records_until_there_is_a_pod(struct world *w, struct plan *plan)
{
    if (!world_pod(w, 0))
        lose_records_with_a_node(w, plan);
}

Test(unseen, pod_remembers_where_its_data_is_if_its_game_server_was_never_told)
{
    WORLD("nodes n1 n2; host-path; replicas 0");

    run_a_pod_unseen(w);
    w->saboteur = lose_records_until_there_is_a_pod;
    world_run(w, "drain n1");
    world_advance(w, 10 * MINUTE_MS);
    expect_text(world_layout(w), "pending: 0");
    expect_within(why_of(w, 0), "its data is on node n1");
}

Test(unseen, pod_that_came_and_went_leaves_the_host_path_of_its_claim_on_its_home)
{
    WORLD("nodes n1 n2; claim data; replicas 0");

    run_a_pod_unseen(w);
    STORED (struct volume, volume, w, KIND_VOLUME) {
        volume->host_path = true;
        world_changed(w, volume);
    }
    world_run(w, "drain n1");
    world_advance(w, 10 * MINUTE_MS);
    expect_text(world_layout(w), "pending: 0");
    expect_within(why_of(w, 0), "its data is on node n1");
}

Test(unseen, pod_that_is_not_yet_seen_takes_its_room_in_the_pool_that_it_was_made_for)
{
    WORLD("nodes n1 pool=game zone=a cpu=1000; nodes n2 pool=cold zone=a;"
          "nodes n3 pool=game zone=b; select pool=game; topology zone; replicas 0");

    world_run(w, "lag pods 10s; replicas 1");
    world_run(w, "pool cold 0 pool=cold; replicas 2");
    world_advance(w, 10 * MINUTE_MS);
    expect_text(world_layout(w), "n1: 0; n3: 1");
    expect_count(world_life(w, 1)->creations, 1);
}
