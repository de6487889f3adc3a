#include "controller/shell/runner/stats.h"

#include "controller/shell/testing/objects.h"

static struct cache cache;
static struct set_stats stats;

static void set_up(void)
{
    given_set(&cache, GAME);
}

static void tear_down(void)
{
    set_stats_done(&stats);
    cache_done(&cache);
}

TestSuite(set_stats, .init = set_up, .fini = tear_down);

/* The plan is freed at once, so that ASan catches what borrows from it. */
static void keep_plan_with(const char *entry)
{
    CLEANUP(plan_done) struct plan plan = {0};
    const char *name = arena_strdup(&plan.arena, entry);

    *PUSH(&plan.arena, plan.tally.jobs) = (struct job_tally){name, 2, 1};
    counters_set(&plan.arena, &plan.tally.counters, arena_strdup(&plan.arena, "online"), 7);
    set_stats_keep(&stats, cache_find_index(&cache, "ns", "g"), &plan);
}

Test(set_stats, totals_outlast_plans_and_go_with_their_entry)
{
    keep_plan_with("backup");
    set_stats_count(&stats, &(struct measure){MEASURED_JOB_SUCCESS, "backup", 1500});
    set_stats_count(&stats, &(struct measure){MEASURED_JOB_SUCCESS, "backup", 500});
    set_stats_count(&stats, &(struct measure){MEASURED_JOB_FAILURE, "backup", 0});
    set_stats_count(&stats, &(struct measure){MEASURED_JOB_FAILURE, "gone", 0});
    keep_plan_with("backup");
    cr_assert_eq(stats.jobs.count, 1);
    cr_expect(stats.jobs.at->successes.count == 2 && stats.jobs.at->successes.seconds == 2);
    cr_expect(stats.jobs.at->failures.count == 1 && stats.jobs.at->tally.running == 2);
    cr_expect_eq(counters_find(&stats.tally.counters, "online")->value, 7);
    keep_plan_with("migrate");
    cr_assert_eq(stats.jobs.count, 1);
    cr_expect(text_equal(stats.jobs.at->tally.name, "migrate") && !stats.jobs.at->successes.count);
}

Test(set_stats, a_reason_that_is_not_ours_makes_no_series)
{
    set_stats_count(&stats, &(struct measure){MEASURED_OUTAGE, "Gremlins", 3000});
    keep_plan_with("backup");
    cr_expect(stats.outages[0].count == 1 && stats.outages[0].seconds == 3);
    cr_expect_str_eq(outage_reasons[0], "Unknown");
    for (const char *const *type = operation_type_names + 1; *type; type++)
        cr_expect(text_index(outage_reasons, OUTAGE_REASON_COUNT, *type), "%s", *type);
}

static void given_job(int second, const char *owner, const char *condition)
{
    CLEANUP(release)
    char *yaml = xformat("{metadata: {name: j%d, namespace: ns, ownerReferences: [%s],"
                         " creationTimestamp: '1970-01-01T00:00:0%dZ', labels: {gss.dev/set: g,"
                         " gss.dev/id: '1', gss.dev/job: backup}},"
                         " status: {conditions: [{type: %s, status: 'True'}]}}",
                         second, owner, second, condition);

    given(&cache, KIND_JOB, yaml);
}

Test(set_stats, only_our_unfinished_jobs_count_as_running_long)
{
    given_job(1, OUR_OWNER, "Complete");
    given_job(2, OUR_OWNER, "Failed");
    given_job(3, "", "Suspended");
    keep_plan_with("backup");
    cr_expect_eq(stats.jobs.at->running_since_ms, 0);
    given_job(5, OUR_OWNER, "Suspended");
    given_job(4, OUR_OWNER, "Suspended");
    given_job(6, OUR_OWNER, "Suspended");
    keep_plan_with("backup");
    cr_expect_eq(stats.jobs.at->running_since_ms, 4000);
}
