#include "controller/sim/history.h"
#include "controller/sim/story.h"

static uint64_t digest_of_seed(unsigned seed)
{
    CLEANUP(story_end) struct world *w = world_empty();

    w->digest = HASH_START;
    history_play(w, seed);
    return w->digest;
}

Test(digest, follows_from_the_seed)
{
    cr_assert_eq(digest_of_seed(7), digest_of_seed(7));
    cr_assert_neq(digest_of_seed(7), digest_of_seed(8));
}

Test(digest, changes_no_history)
{
    CLEANUP(story_end) struct world *plain = world_empty(), *digested = world_empty();

    digested->digest = HASH_START;
    history_play(plain, 7);
    history_play(digested, 7);
    cr_assert_eq(plain->random.state, digested->random.state);
    cr_assert_eq(plain->counts.sent, digested->counts.sent);
}

/* Each of these changes a plan in a way that no promise notices. */
static void reword_a_log_line(struct world *w, struct plan *plan)
{
    (void)w;
    EACH (action, plan->actions)
        if ((*action)->moves)
            (*action)->why = "another reason";
}

static void drop_an_event(struct world *w, struct plan *plan)
{
    (void)w;
    EACH (action, plan->actions)
        if ((*action)->moves)
            (*action)->events.count = 0;
}

static void swap_two_actions(struct world *w, struct plan *plan)
{
    (void)w;
    if (plan->actions.count > 1) {
        struct action *first = plan->actions.at[0];

        plan->actions.at[0] = plan->actions.at[1];
        plan->actions.at[1] = first;
    }
}

static void wake_later(struct world *w, struct plan *plan)
{
    (void)w;
    plan->wake_ms += plan->wake_ms != NEVER;
}

static void miscount_a_wait(struct world *w, struct plan *plan)
{
    (void)w;
    plan->tally.waits[WAIT_ROOM]++;
}

static uint64_t digest_of_rebalance(void (*saboteur)(struct world *w, struct plan *plan))
{
    WORLD(NINE NIGHTLY);

    w->digest = HASH_START;
    w->saboteur = saboteur;
    world_run(w, "nodes n4");
    world_until(w, "03:00");
    expect_count(world_stops(w), 6);
    return w->digest;
}

static void change_nothing(struct world *w, struct plan *plan)
{
    (void)w, (void)plan;
}

Test(digest, notices_what_the_promises_do_not)
{
    void (*const saboteurs[])(struct world *, struct plan *) = {
        reword_a_log_line, drop_an_event, swap_two_actions, wake_later, miscount_a_wait};
    uint64_t plain = digest_of_rebalance(change_nothing);

    cr_assert_eq(digest_of_rebalance(change_nothing), plain);
    for (size_t i = 0; i < COUNT_OF(saboteurs); i++)
        cr_expect_neq(digest_of_rebalance(saboteurs[i]), plain, "saboteur %zu", i);
}
