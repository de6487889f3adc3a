/* Shards, risky edits and bad input. */
#include "controller/sim/story.h"

#define SHARDED NINE "shard DB 1 a b; "

static const char *env_of(const struct world *w, int32_t id)
{
    return world_pod(w, id)->server->record.shard_env;
}

Test(shard, value_depends_on_the_table_and_the_id_alone)
{
    WORLD(SHARDED "shard DB 6 x y z; shard LB 8 p; reserve 2");

    expect_text(env_of(w, 1), "DB=a");
    expect_text(env_of(w, 3), "DB=a");
    expect_text(env_of(w, 4), "DB=b");
    expect_text(env_of(w, 6), "DB=x");
    world_run(w, "merge 3 into 1 Now");
    world_run(w, "nodes n4; trigger now");
    expect_text(env_of(w, 4), "DB=b");
    expect_text(env_of(w, 10), "DB=y\nLB=p");
}

Test(shard, change_is_named_beside_another_risk)
{
    WORLD(SHARDED "max-change 2");

    world_run(w, "shard DB 1 a c; replicas 4");
    expect_within(message_of(w, SET_STALLED), "would close 5 servers");
    expect_within(message_of(w, SET_STALLED), "server 2 would change from DB=b to DB=c");
}

Test(shard, entry_for_future_ids_restarts_nobody)
{
    WORLD(SHARDED);

    world_run(w, "shard DB 10 c; replicas 10");
    expect_text(env_of(w, 10), "DB=c");
    expect_count(world_stops(w), 0);
    expect_converged(w);
}

Test(shard, change_halts_until_confirmed_and_then_rolls_to_just_those_servers)
{
    WORLD(SHARDED);

    world_run(w, "shard DB 1 a c; replicas 10");
    expect_text(world_condition(w, SET_STALLED), "True RiskyEdit");
    expect_within(message_of(w, SET_STALLED), "server 2 would change from DB=b to DB=c");
    expect_within(message_of(w, SET_STALLED), "gss.dev/confirm=2");
    world_run(w, "fail-pod 2; delete-server 4; crash");
    world_run(w, "delete-pod 4");
    expect_text(env_of(w, 2), "DB=b");
    expect_text(env_of(w, 4), "DB=b");
    expect_text(world_ready(w), "1-9");
    world_run(w, "confirm");
    expect_text(env_of(w, 2), "DB=c");
    expect_count(world_stops(w), 4);
    expect_converged(w);
}

Test(shard, confirmation_covers_one_generation)
{
    WORLD(SHARDED NIGHTLY);

    world_run(w, "shard DB 1 a c; confirm");
    world_run(w, "delete-pod 2");
    expect_text(env_of(w, 2), "DB=b");
    world_run(w, "shard DB 1 a d");
    expect_text(world_condition(w, SET_STALLED), "True RiskyEdit");
    world_run(w, "shard DB 1 a c");
    world_until(w, "02:00");
    expect_text(env_of(w, 2), "DB=c");
}

Test(shard, id_that_has_closed_is_still_guarded)
{
    WORLD(SHARDED);

    world_run(w, "replicas 5");
    world_run(w, "shard DB 8 c");
    expect_within(message_of(w, SET_STALLED), "server 8");
}

Test(shard, new_or_removed_name_is_a_change)
{
    WORLD(SHARDED);

    world_run(w, "shard LB 1 p");
    expect_within(message_of(w, SET_STALLED), "from no value to LB=p");
    w->spec.shards.count = 0;
    world_run(w, "apply");
    expect_within(message_of(w, SET_STALLED), "from DB=a to no value");
}

Test(shard, adopted_servers_are_guarded)
{
    WORLD(SHARDED);

    world_run(w, "delete-set orphan");
    world_run(w, "shard DB 1 b a");
    expect_text(world_condition(w, SET_STALLED), "True RiskyEdit");
    expect_count(world_stops(w), 0);
}

Test(guard, max_change_halts_a_large_edit)
{
    static const char *const cases[][2] = {
        {"replicas 6", "1-6"}, {"replicas 12", "1-12"}, {"reserve 1-3", "4-12"}};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WORLD(NINE "max-change 2");

        world_run(w, "%s", cases[i][0]);
        expect_text(world_condition(w, SET_STALLED), "True RiskyEdit");
        expect_text(world_ready(w), "1-9");
        world_run(w, "confirm");
        expect_text(world_ready(w), cases[i][1]);
    }
}

Test(guard, max_change_lets_a_small_edit_pass)
{
    WORLD(NINE "max-change 2");

    world_run(w, "replicas 1");
    world_run(w, "replicas 7");
    expect_text(world_ready(w), "1-7");
}

Test(guard, operators_own_edit_needs_no_second_confirmation)
{
    WORLD(NINE "max-change 2; reserve-ids");

    world_run(w, "priority 2 9; replicas 5");
    world_run(w, "confirm");
    expect_text(world_ready(w), "1,3-6");
}

Test(guard, bad_input_halts_all_but_the_replacing_of_pods)
{
    static const char *const faults[][2] = {{"error typo", "error -"},
                                            {"image invalid", "image v1"}};

    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        WORLD(NINE NIGHTLY);

        world_run(w, "%s; nodes n4; replicas 8; env new; merge 2 into 1", faults[i][0]);
        world_run(w, "delete-pod 4");
        world_until(w, "03:00");
        expect_text(world_condition(w, SET_STALLED), "True InvalidSpec");
        expect_within(world_events(w), "Warning InvalidSpec");
        expect_text(world_layout(w), NINE_DEALT);
        expect_text(ids_with_image(w, "game:v1"), "1-9");
        expect_count(world_stops(w), 0);
        world_run(w, "%s", faults[i][1]);
        expect_text(world_ready(w), "1,3-8");
        expect_converged(w);
    }
}

Test(guard, unreadable_placement_keeps_every_home)
{
    WORLD(NINE);

    w->spec.placement.broken = true;
    world_run(w, "error selector; delete-pod 5");
    expect_text(world_layout(w), NINE_DEALT);
    expect_text(world_condition(w, SET_BALANCED), "False SetHalted");
}

Test(guard, unreadable_record_is_left_alone)
{
    WORLD(SHARDED);
    uint32_t records = w->counts.applied[DO_RECORD_SET];

    world_set(w)->record = (struct set_record){0};
    world_set(w)->record_error = "the record is not JSON";
    world_run(w, "replicas 3; delete-pod 2");
    expect_text(world_condition(w, SET_STALLED), "True BadRecord");
    expect_text(world_ready(w), "1-9");
    expect_text(env_of(w, 2), "DB=b");
    expect_count(w->counts.applied[DO_RECORD_SET], records);
}

Test(guard, refused_bookkeeping_halts_and_recovers)
{
    static const enum verb verbs[] = {DO_RECORD_SET, DO_CREATE_REVISION};

    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        WORLD(NINE);

        w->cluster.refuse[verbs[i]] = "denied by policy";
        world_run(w, "image v2");
        expect_within(message_of(w, SET_STALLED), "denied by policy");
        expect_count(world_stops(w), 0);
        w->cluster.refuse[verbs[i]] = NULL;
        world_advance(w, MINUTE_MS);
        expect_converged(w);
    }
}

Test(shard, confirmation_does_not_survive_a_restore)
{
    WORLD(SHARDED);

    world_run(w, "confirm");
    world_run(w, "shard DB 1 b a");
    world_run(w, "restore");
    world_advance(w, MINUTE_MS);
    expect_text(world_condition(w, SET_STALLED), "True RiskyEdit");
    expect_text(world_set(w)->confirm, NULL);
}
