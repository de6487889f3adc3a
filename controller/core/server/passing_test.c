/* What a restart and an opening cost in writes, and that the writes left out are not missed. */
#include "controller/core/server/passing.h"
#include "controller/sim/story.h"

/* A pod takes the time of a start to run, and as long again to be Ready. */
#define SLOW "takes stops 4s; takes starts 3s"
#define ONE "nodes n1; start 1; replicas 1; "

static uint32_t writes_to_servers(const struct world *w)
{
    const uint32_t *applied = w->counts.applied;

    return applied[DO_CREATE_SERVER] + applied[DO_RECORD_SERVER] + applied[DO_SERVER_STATUS];
}

static const char *label_of(const struct world *w, int32_t id)
{
    return server_state_name(world_pod(w, id)->server->state_labels.state);
}

Test(passing, a_restart_writes_two_records_two_statuses_and_one_label)
{
    static const char *const causes[] = {"image 2", "nodes n4; trigger now"};

    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        WORLD(NINE "max-updating 9; max-moving 9");

        world_run(w, SLOW);

        uint32_t records = w->counts.applied[DO_RECORD_SERVER],
                 statuses = w->counts.applied[DO_SERVER_STATUS],
                 labels = w->counts.applied[DO_PATCH];

        world_run(w, "%s", causes[i]);
        world_advance(w, MINUTE_MS);
        expect_converged(w);

        int64_t stops = world_stops(w);

        expect_count(stops, i ? 6 : 9);
        expect_count(w->counts.applied[DO_RECORD_SERVER] - records, 2 * stops);
        expect_count(w->counts.applied[DO_PATCH] - labels, stops);
        /* A move's target is published first. */
        expect_count(w->counts.applied[DO_SERVER_STATUS] - statuses, (i ? 3 : 2) * stops);
    }
}

Test(passing, the_outage_is_shown_from_the_stop_and_dated)
{
    WORLD(ONE);

    world_advance(w, MINUTE_MS);

    int64_t stopped_ms = w->now_ms;

    world_run(w, SLOW "; image 2");
    expect_text(world_state(w, 1), "Deleting");
    expect_count(world_server(w, 1)->status.access, ACCESS_MAINTENANCE);
    world_advance(w, MINUTE_MS);

    const struct outages *stops = &world_server(w, 1)->status.last_stops;

    expect_count(stops->count, 1);
    expect_text(stops->at->reason, "Update");
    expect_count(stops->at->stopped_ms, stopped_ms);
    expect_count(stops->at->ready_ms, stopped_ms + 10 * SECOND_MS);
    expect_count(world_server(w, 1)->status.access, ACCESS_OPEN);
}

Test(passing, a_start_that_lasts_is_shown_and_then_recorded)
{
    WORLD(ONE);

    world_run(w, "takes stops 1s; takes starts 10s; image 2");
    world_advance(w, PASSING_MS);
    expect_text(world_state(w, 1), "Deleting");
    expect_text(label_of(w, 1), "Creating");
    world_advance(w, SECOND_MS);
    expect_text(world_state(w, 1), "NotReady");
    expect_text(label_of(w, 1), "NotReady");
    world_advance(w, MINUTE_MS);

    world_run(w, "takes starts 1h; image 3");
    world_advance(w, MINUTE_MS);
    expect_true(intent_exists(&world_server(w, 1)->record.intent));
    world_advance(w, MINUTE_MS);
    expect_text(world_server(w, 1)->record.pod, world_pod(w, 1)->meta.uid);
}

Test(passing, trouble_is_shown_and_recorded_at_once)
{
    WORLD(ONE);

    world_run(w, "image broken");
    expect_text(world_server(w, 1)->status.conditions[POD_NORMAL].reason, "ImagePullBackOff");
    expect_text(world_server(w, 1)->record.pod, world_pod(w, 1)->meta.uid);
}

Test(passing, a_pod_that_is_lost_before_it_is_recorded_comes_back_as_it_was)
{
    WORLD(NINE "max-updating 9; max-moving 9");

    world_run(w, "takes stops 1s; takes starts 10s; nodes n4; trigger now; image 2");
    world_advance(w, 3 * SECOND_MS);

    const char *layout = world_layout(w);

    for (int id = 1; id <= 9; id++)
        expect_true(intent_exists(&world_server(w, id)->record.intent));
    world_run(w, "crash 5s; delete-pod 4; delete-pod 5; delete-pod 6");
    world_advance(w, MINUTE_MS);
    expect_text(world_layout(w), layout);
    expect_text(ids_with_image(w, "game:2"), "1-9");
    expect_count(world_stops(w), 9);
    expect_converged(w);
}

Test(passing, a_hotfix_that_comes_after_the_stop_does_not_lapse)
{
    for (int64_t after_ms = SECOND_MS; after_ms < 10 * SECOND_MS; after_ms += 5 * SECOND_MS) {
        WORLD(ONE);

        world_run(w, SLOW "; image 2");
        world_advance(w, after_ms);
        world_run(w, "hotfix 1 fix");
        world_advance(w, MINUTE_MS);
        expect_text(world_image(w, 1), "game:fix");
    }
}

Test(passing, a_trigger_is_spent_and_a_move_dated_while_the_last_pods_start)
{
    WORLD(NINE "max-moving 9");

    int64_t moved_ms = w->now_ms;

    world_run(w, "takes starts 5s; nodes n4; trigger now");
    expect_count(world_set(w)->record.trigger_ms, 0);
    world_advance(w, MINUTE_MS);
    for (int id = 1; id <= 9; id++)
        expect_count(world_server(w, id)->record.moved_ms, world_life(w, id)->stops ? moved_ms : 0);
}

Test(passing, a_long_queue_is_shown_once_it_has_lasted_and_a_short_one_at_once)
{
    for (uint32_t servers = MANY_SERVERS; servers <= MANY_SERVERS + 1; servers++) {
        WORLD("nodes n1 n2; replicas %u", servers);

        world_run(w, "hold stops; image 2");
        expect_count(count_waiting(w, "MaxUnavailable"), servers > MANY_SERVERS ? 0 : servers - 1);
        world_advance(w, PASSING_MS);
        expect_count(count_waiting(w, "MaxUnavailable"), servers - 1);
    }
}

Test(passing, a_large_opening_writes_each_server_twice_unless_its_pods_are_slow)
{
    WORLD("nodes n1 n2; replicas 0");

    world_run(w, "takes starts 5s; replicas 40");
    expect_text(world_ids(w), "");
    world_advance(w, 10 * SECOND_MS);
    expect_converged(w);
    expect_count(writes_to_servers(w), 80);

    world_run(w, "takes starts 10s; replicas 80");
    world_advance(w, PASSING_MS);
    expect_text(world_ids(w), "0-79");
    expect_text(world_state(w, 79), "NotReady");
}

Test(passing, a_hotfix_that_comes_while_the_stop_is_refused_lapses)
{
    WORLD(NINE "budget 9");

    world_run(w, "nodes n4; image 2; trigger now; max-updating 9; max-moving 9");
    expect_true(world_server(w, 9)->record.intent.plain);
    world_run(w, "hotfix 9 fix");
    world_run(w, "delete-pod 9");
    expect_text(world_image(w, 9), "game:2");
}

Test(passing, a_rollback_brings_a_lapsed_hotfix_back_in_the_same_restart)
{
    WORLD(ONE "image 1");

    world_steps(w, "hotfix 1 fix", "image 2", "hotfix 1 fix");
    expect_text(world_image(w, 1), "game:2");

    uint32_t stops = world_stops(w);

    world_run(w, SLOW "; image 1");
    world_advance(w, MINUTE_MS);
    expect_text(world_image(w, 1), "game:fix");
    expect_count(world_stops(w), stops + 1);
}

Test(passing, a_record_that_is_refused_makes_up_no_outage)
{
    WORLD(ONE);

    world_run(w, SLOW "; image 2");
    w->cluster.refuse[DO_RECORD_SERVER] = "a webhook is down";
    world_advance(w, MINUTE_MS);
    expect_text(world_state(w, 1), "Ready");
    expect_count(world_server(w, 1)->status.last_stops.count, 1);
}
