#include <criterion/criterion.h>

#include "controller/sim/world.h"

Test(set_status, retrying_a_refused_eviction_changes_no_status)
{
    struct world *w = world_new("nodes n1 n2; start 1; replicas 3; budget 3");

    world_run(w, "nodes n3; trigger go");
    world_advance(w, MINUTE_MS);
    cr_assert_str_eq(world_wait(w, 3), "DisruptionBudget");

    uint32_t statuses = w->counts.applied[DO_SET_STATUS], sent = w->counts.sent;

    world_advance(w, 5 * MINUTE_MS);
    cr_assert_gt(w->counts.sent, sent);
    cr_assert_eq(w->counts.applied[DO_SET_STATUS], statuses);
    cr_assert_str_eq(world_condition(w, SET_READY), "True AllReady");
    world_free(w);
}

Test(set_status, a_move_under_way_is_not_held_by_the_room_that_it_takes)
{
    static const char *const strategies[] = {"Rolling", "Recreate"};

    for (size_t i = 0; i < COUNT_OF(strategies); i++) {
        struct world *w = world_new("nodes n1 pool=a; select pool=a; start 1; replicas 2; "
                                    "max-moving 2; strategy %s",
                                    strategies[i]);

        world_run(w, "nodes n2 pool=b cpu=2000; select pool=b");
        world_run(w, "lag pods 5s; trigger go");
        for (int second = 0; second < 60; second++) {
            cr_assert_str_neq(world_wait(w, 1), "NoRoom", "%s", strategies[i]);
            cr_assert_str_neq(world_wait(w, 2), "NoRoom", "%s", strategies[i]);
            world_advance(w, SECOND_MS);
        }
        cr_assert_str_eq(world_layout(w), "n2: 1 2");
        cr_assert_null(strstr(world_events(w), "NoRoom"), "%s", world_events(w));
        world_free(w);
    }
}
