#include "controller/sim/story.h"

#define TWO_ZONES "nodes n1 zone=a pool=old; nodes n2 zone=b pool=old; topology zone; start 1; "

Test(seat, a_server_leaves_a_retired_node_though_its_zone_stays)
{
    struct world *w = world_new(TWO_ZONES "replicas 4; select pool=old; window 02:00 2h");

    world_run(w, "nodes n3 zone=a pool=new; nodes n4 zone=b pool=new; select pool=new");
    cr_assert_str_eq(world_wait(w, 1), "WindowClosed");
    world_until(w, "02:30");
    cr_assert_str_eq(world_layout(w), "n3: 1 3; n4: 2 4");
    cr_assert_eq(world_stops(w), 4);
    cr_assert_null(world_unconverged(w));
    world_free(w);
}

Test(seat, a_server_moves_to_a_named_pool_within_its_zone)
{
    struct world *w = world_new(TWO_ZONES "replicas 3; window 02:00 2h");

    world_run(w, "nodes n3 zone=a pool=cold; pool cold 3 pool=cold");
    world_until(w, "02:30");
    cr_assert_str_eq(world_layout(w), "n1: 1; n2: 2; n3: 3");
    cr_assert_eq(world_stops(w), 1);
    world_free(w);
}

Test(seat, a_pool_without_nodes_is_not_called_balanced)
{
    struct world *w = world_new("nodes n1 n2; start 1; replicas 3; window 02:00 2h");

    world_run(w, "pool cold 3 pool=cold");
    world_until(w, "02:30");
    cr_assert_str_eq(world_condition(w, SET_BALANCED), "False EmptyPool");
    cr_assert_eq(world_stops(w), 0);
    world_run(w, "nodes n3 pool=cold");
    world_until(w, "02:40");
    cr_assert_null(world_unconverged(w));
    world_free(w);
}

#define ZONAL "select pool=game; claim data; storage zonal; replicas 1; "
#define COLD_ZONE "nodes c1 zone=c pool=cold; pool cold 0 pool=cold; "

Test(seat, a_server_opens_in_the_pool_that_reaches_its_data)
{
    WORLD("nodes n1 zone=a pool=game; " ZONAL);

    world_run(w, "replicas 0");
    world_run(w, COLD_ZONE "replicas 1");
    expect_text(world_layout(w), "n1: 0");
    expect_text(world_condition(w, SET_BALANCED), "True LimitedByData");
}

Test(seat, a_pod_without_a_home_follows_its_data_to_another_pool)
{
    static const char *const methods[] = {"slots -", "slots"};

    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        WORLD("nodes n1 zone=a pool=game; " ZONAL "%s", methods[i]);

        world_run(w, "replicas 0; remove n1");
        world_run(w, COLD_ZONE "replicas 1");
        expect_text(world_layout(w), "pending: 0");
        world_run(w, "nodes n2 zone=a pool=game; tenant n2 64000");
        world_advance(w, 10 * MINUTE_MS);
        world_run(w, "tenant n2 -");
        expect_text(world_layout(w), "n2: 0");
    }
}

Test(seat, a_pod_tied_to_a_node_outside_its_pool_waits_in_peace)
{
    WORLD("nodes n1 zone=a pool=game; " ZONAL "storage local; topology zone");

    world_run(w, "nodes c1 zone=a pool=cold; pool cold 0 pool=cold 250");
    world_run(w, "drain n1");
    world_advance(w, HOUR_MS);
    expect_text(world_wait(w, 0), "TiedByData");
    expect_count(world_life(w, 0)->creations, 2);
    world_run(w, "uncordon n1");
    expect_text(world_layout(w), "n1: 0");
}

Test(seat, pod_that_has_yet_to_land_is_not_restarted_for_a_pool_that_shares_its_zone)
{
    WORLD("nodes n1 zone=a pool=game; select pool=game; topology zone; replicas 1");

    world_run(w, "hold scheduler; delete-pod 0");
    world_run(w, "hold stops; nodes n6 zone=a pool=cold; pool cold 0 pool=cold 250");
    world_run(w, "release scheduler stops");
    expect_count(world_life(w, 0)->creations, 2);
    expect_text(world_layout(w), "n1: 0");
}
