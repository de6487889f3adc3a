#include "controller/shell/probe/pool.h"

#include <criterion/criterion.h>

static struct probe_pool pool = {.limit = 8, .limit_per_lane = 4};
static struct probe_lane lanes[5];
static struct probe_ticket tickets[5][10];

static void queue_up(int lane)
{
    lanes[lane].pool = &pool;
    for (size_t i = 0; i < COUNT_OF(tickets[0]); i++)
        probe_pool_join(&lanes[lane], &tickets[lane][i]);
}

/* The lanes of all that may start now, in order. */
static const char *take_all(void)
{
    static char order[64];
    size_t count = 0;

    for (struct probe_ticket *ticket; (ticket = probe_pool_take(&pool));)
        order[count++] = (char)('0' + (ticket->lane - lanes));
    order[count] = '\0';
    return order;
}

static void expect_to_start(const char *wanted)
{
    const char *order = take_all();

    cr_expect_str_eq(order, wanted, "%s started, not %s", order, wanted);
}

Test(probe_pool, busy_sets_leave_room_for_one_that_runs_nothing)
{
    queue_up(0);
    expect_to_start("0000");
    queue_up(1);
    expect_to_start("11");
    queue_up(2);
    queue_up(3);
    queue_up(4);
    expect_to_start("23");
    probe_pool_leave(&tickets[0][0]);
    expect_to_start("4");
    cr_expect_eq(pool.running, pool.limit);
}

Test(probe_pool, sets_take_turns_and_each_serves_its_oldest_first)
{
    queue_up(0);
    queue_up(1);
    expect_to_start("010101");
    probe_pool_leave(&tickets[1][0]);
    expect_to_start("0");
    cr_expect(tickets[0][3].running && !tickets[0][4].running);
    probe_pool_leave(&tickets[0][0]);
    expect_to_start("1");
}

Test(probe_pool, leaving_frees_all_that_was_held)
{
    queue_up(0);
    take_all();
    for (size_t i = 0; i < 2 * COUNT_OF(tickets[0]); i++)
        probe_pool_leave(&tickets[0][i / 2]);
    cr_expect(!pool.running && !pool.line && !lanes[0].running && !lanes[0].waiting);
}
