/* What a user asks through the plugin is done once, or refused with the reason. */
#include "controller/sim/story_night.h"

#define RUNNING SIX NIGHT_JOBS NIGHTLY

Test(requests, job_by_hand_stops_the_realm_and_starts_it_as_testing)
{
    WORLD(RUNNING "notice 1m; drains 1m; players 20s; takes jobs 1m; ask new");

    world_run(w, "ask run 3 restore");
    expect_text(step_of(w, 3), "Job Announce");
    expect_text(access_to(w, 3), "Open");
    world_advance(w, 70 * SECOND_MS);
    expect_text(step_of(w, 3), "Job Drain");
    world_advance(w, 30 * SECOND_MS);
    expect_text(step_of(w, 3), "Job Jobs");
    world_advance(w, MINUTE_MS);
    expect_text(step_of(w, 3), "Job Test");
    expect_text(shown_for(w, 3)->last_stops.at->reason, "Job");
    world_run(w, "ask reopen 3");
    expect_text(access_to(w, 3), "Open");
    expect_text(step_of(w, 3), "");
    expect_count(w->counts.tasks_run, 1);
}

Test(requests, one_that_comes_back_does_nothing)
{
    WORLD(RUNNING "ask new");

    world_tell(w, "ask run 3 restore");

    const struct request *request = world_set(w)->request;

    for (int copy = 0; copy < 3; copy++) {
        world_set(w)->request = request;
        world_changed(w, world_set(w));
        world_settle(w);
        world_steps(w, copy ? "delete-set" : "crash", "apply");
    }
    expect_text(jobs_of(w, 3), "restore");
    expect_within(world_events(w), "Warning RequestIgnored");
}

Test(requests, one_that_waited_for_the_operator_lapses)
{
    WORLD(RUNNING "ask new");

    world_run(w, "crash 2h; ask run 3 restore");
    world_advance(w, 3 * HOUR_MS);
    expect_within(refusal_of(w), "more than an hour");
    expect_count(world_stops(w), 0);
}

Test(requests, job_by_hand_that_is_held_lapses)
{
    WORLD(RUNNING "refuse-job-pods; ask new");

    world_run(w, "ask run 3 restore");
    expect_text(world_wait(w, 3), "JobRefused");
    world_advance(w, 61 * MINUTE_MS);
    world_run(w, "refuse-job-pods -");
    world_advance(w, MINUTE_MS);
    expect_within(world_events(w), "Warning JobLapsed");
    expect_count(world_stops(w), 0);
}

Test(requests, skip_calls_a_job_by_hand_off)
{
    WORLD(RUNNING "notice 10m; ask new");

    world_steps(w, "ask run 3 restore", "ask skip 3");
    world_advance(w, HOUR_MS);
    expect_count(world_stops(w), 0);
    expect_text(step_of(w, 3), "");
    expect_text(access_to(w, 3), "Open");
}

Test(requests, each_refusal_names_its_cause_and_does_nothing)
{
    static const char *const cases[][2] = {
        {"run 3 nothing", "no entry nothing"},
        {"run 3,9 restore", "no server 9"},
        {"run 3 restore v9", "no revision v9"},
        {"run 1-60 restore", "at most 50"},
        {"run 6 restore", "still at its Job backup"},
        {"retry 2", "no Job of server 2 has failed"},
        {"skip 6", "has not ended"},
        {"new", "has a past"},
        {"reopen", "names no server"},
    };
    WORLD(RUNNING "when Now; hold jobs; ask new");

    world_run(w, "image v2");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        world_run(w, "ask %s", cases[i][0]);
        expect_within(refusal_of(w), cases[i][1]);
    }
    expect_count(world_stops(w), 1);
    expect_count(w->counts.tasks_run, 1);
}

Test(requests, job_by_hand_leaves_a_failure_standing)
{
    WORLD(SIX "job backup Update; job inspect; fail-job backup 6; ask new");

    world_steps(w, "image v2", "ask run 6 inspect");
    expect_text(jobs_of(w, 6), "backup inspect");
    expect_text(world_wait(w, 6), "JobFailed");
}

Test(requests, failed_merge_can_be_restored_by_hand_before_it_is_given_up)
{
    WORLD(SIX "job restore; merge-job; jobs fail");

    world_steps(w, "merge 2 into 1 Now", "jobs succeed; hold jobs; ask run 1,2 restore",
                "give-up 2");
    expect_text(world_ready(w), "3-6");
    world_run(w, "release jobs");
    expect_text(world_ready(w), "1-6");
    expect_text(access_to(w, 2), "Testing");
}
