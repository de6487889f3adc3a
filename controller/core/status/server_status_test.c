/* What users read on the set and on each GameServer. */
#include "controller/sim/story.h"

Test(status, counts_what_is_there)
{
    WORLD(NINE NIGHTLY "min-ready 1m");
    const struct set_counts *counts = &status_of(w)->counts;

    expect_count(counts->available, 0);
    world_advance(w, MINUTE_MS);
    world_run(w, "stopped 1; sicken 2; ops 3 Maintaining; ops 4 WaitToBeDeleted; nodes n4");
    world_run(w, "image v2; replicas 10");
    expect_count(counts->replicas, 9);
    expect_count(counts->ready, 8);
    expect_count(counts->available, 7);
    expect_count(counts->updated, 1);
    expect_count(counts->stopped, 1);
    expect_count(counts->maintaining, 1);
    expect_count(counts->wait_to_be_deleted, 1);
    expect_count(counts->pool_size, 4);
    expect_count(status_of(w)->observed_generation, world_set(w)->generation);
    expect_text(status_of(w)->next_window, "2027-01-04T02:00:00Z");
}

Test(status, ready_is_false_for_as_long_as_an_edit_is_under_way)
{
    static const char *const cases[][2] = {
        {"replicas 10", "False ServersNotReady"}, {"replicas 8", "False Scaling"},
        {"image v2", "False Updating"},           {"nodes n4; trigger now", "False Rebalancing"},
        {"merge 2 into 1 Now", "False Merging"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WORLD(NINE);

        world_tell(w, "hold starts stops; %s", cases[i][0]);
        for (int turn = 0; turn < 20; turn++) {
            world_step(w);
            expect_true(world_set(w)->generation == 1 || status_of(w)->observed_generation == 1 ||
                        status_of(w)->conditions[SET_READY].status == TRUTH_FALSE);
        }
        expect_text(world_condition(w, SET_READY), cases[i][1]);
        expect_count(status_of(w)->conditions[SET_RECONCILING].status, TRUTH_TRUE);
        world_run(w, "release starts stops");
        expect_text(world_condition(w, SET_READY), "True AllReady");
    }
}

Test(status, converged_set_is_not_written_to)
{
    WORLD(NINE "claim data; network NodePort; shard DB 1 a b");
    uint32_t sent = w->counts.sent;

    world_run(w, "crash");
    world_advance(w, 7 * DAY_MS);
    expect_count(w->counts.sent, sent);
}

Test(status, condition_keeps_the_time_of_its_last_transition)
{
    WORLD(NINE);
    int64_t since_ms = w->now_ms;

    world_run(w, "sicken 1");
    world_advance(w, HOUR_MS);
    world_run(w, "sicken 2");
    expect_within(message_of(w, SET_READY), "7 of 9");
    expect_count(status_of(w)->conditions[SET_READY].since_ms, since_ms);
}

Test(status, server_shows_its_state_node_and_target)
{
    WORLD("nodes n1 pool=game; select pool=game; replicas 1; hold starts");
    const struct server_status *status = &world_server(w, 0)->status;

    expect_text(world_state(w, 0), "Creating");
    world_run(w, "release starts; nodes n1 pool=old; nodes n2 pool=game");
    expect_text(status->node, "n1");
    expect_text(status->target, "n2");
    world_run(w, "sicken 0; cordon n1");
    expect_text(world_state(w, 0), "NotReady");
    expect_count(world_pod(w, 0)->server->state_labels.state, STATE_NOT_READY);
    expect_text(status->conditions[POD_NORMAL].reason, "NotReady");
    expect_within(status->conditions[NODE_NORMAL].message, "cordoned");
}

Test(status, only_synced_metadata_reaches_the_pod)
{
    WORLD(NINE "label tier=gold");
    struct game_server *server = world_server(w, 2);

    pairs_set(&w->arena, &server->labels, "gs-sync/event", "on");
    pairs_set(&w->arena, &server->labels, "tier", "mine");
    world_changed(w, server);
    world_settle(w);
    expect_text(pairs_get(&pod_of(w, 2)->labels, "gs-sync/event"), "on");
    world_run(w, "image v2");
    expect_text(pairs_get(&pod_of(w, 2)->labels, "gs-sync/event"), "on");
    expect_text(pairs_get(&pod_of(w, 2)->labels, "tier"), "gold");
    expect_text(pairs_get(&server->labels, "tier"), "mine");
}

Test(status, game_server_has_the_annotations_of_the_template)
{
    WORLD(NINE);

    pairs_set(&w->arena, &w->spec.template.annotations, "note", "hi");
    world_run(w, "replicas 10");
    expect_text(pairs_get(&world_server(w, 1)->annotations, "note"), "hi");
    expect_text(pairs_get(&world_server(w, 10)->annotations, "note"), "hi");
}
