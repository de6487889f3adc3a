#include "controller/shell/probe/rules.h"

#include <criterion/criterion.h>

static struct probe probe = {
    .initial_delay_ms = 10000, .period_ms = 3000, .success_threshold = 2, .failure_threshold = 3};

Test(probe_rules, an_outcome_settles_only_after_enough_runs_in_a_row)
{
    const char *runs = "ff+ffff+f+++f", *settled = ".....!!...!!.";
    struct probe_streak streak = {0};

    for (size_t i = 0; runs[i]; i++)
        cr_expect_eq(probe_streak_add(&streak, &probe, runs[i] == '+'), settled[i] == '!',
                     "run %zu", i);
}

Test(probe_rules, the_initial_delay_counts_from_the_containers_start)
{
    cr_expect_eq(probe_first_wait_ms(&probe, 0, 0, 0), 10000);
    cr_expect_eq(probe_first_wait_ms(&probe, 4000, 0, 0), 6000);
    cr_expect_eq(probe_first_wait_ms(&probe, DAY_MS, 0, 0), 0);
    cr_expect_eq(probe_first_wait_ms(&probe, -DAY_MS, 0, 0), 10000, "the node's clock is ahead");
    probe.period_ms = DAY_MS;
    cr_expect_eq(probe_first_wait_ms(&probe, DAY_MS, 1u << 31, 0), 30000);
}

Test(probe_rules, servers_are_spread_evenly_over_the_period)
{
    unsigned due[30] = {0};

    for (int32_t id = 0; id < 9000; id++)
        due[probe_first_wait_ms(&probe, DAY_MS, 12345, id) / 100]++;
    for (size_t i = 0; i < COUNT_OF(due); i++)
        cr_expect(due[i] >= 295 && due[i] <= 305, "%u in part %zu", due[i], i);
}

Test(probe_rules, a_late_probe_keeps_its_phase_and_skips_what_it_missed)
{
    cr_expect_eq(probe_next_due_ms(&probe, 100, 100), 3100);
    cr_expect_eq(probe_next_due_ms(&probe, 100, 3099), 3100);
    cr_expect_eq(probe_next_due_ms(&probe, 100, 3100), 6100);
    cr_expect_eq(probe_next_due_ms(&probe, 100, 60000), 60100);
    cr_expect(!probe_is_late(&probe, 30000) && probe_is_late(&probe, 30001));
}

Test(probe_rules, a_command_that_keeps_hanging_is_started_ever_less_often)
{
    cr_expect_eq(probe_rest_ms(&probe, 2), 0, "the failure has yet to settle");
    cr_expect_eq(probe_rest_ms(&probe, 3), 3000);
    cr_expect_eq(probe_rest_ms(&probe, 5), 12000);
    cr_expect_eq(probe_rest_ms(&probe, UINT32_MAX), 5 * MINUTE_MS);
}

Test(probe_rules, output_is_one_short_printable_line)
{
    CLEANUP(arena_done) struct arena arena = {0};
    static const char raw[] = "a|b\r\n\0\033[1m中\n";

    cr_expect_str_eq(probe_clean_output(&arena, raw, sizeof raw - 1), "ab??[1m中");
    cr_expect_str_eq(probe_clean_output(&arena, NULL, 0), "");
    cr_expect_eq(strlen(probe_clean_output(&arena, arena_format(&arena, "%0999d", 0), 999)),
                 MAX_PROBE_OUTPUT);
}

Test(probe_rules, a_lasting_trouble_is_news_once_and_recalled_before_its_event_expires)
{
    struct probe_troubles troubles = {0};

    for (int64_t minute = 0; minute <= 90; minute++) {
        enum probe_report wanted = minute % 30 ? REPORT_NOTHING : REPORT_REMINDER;

        cr_expect_eq(probe_troubles_note(&troubles, TROUBLE_STOPPED, minute * MINUTE_MS),
                     minute ? wanted : REPORT_NEWS);
        cr_expect_eq(probe_troubles_note(&troubles, TROUBLE_NONE, minute * MINUTE_MS),
                     REPORT_NOTHING);
    }
    cr_expect_eq(probe_troubles_note(&troubles, TROUBLE_OTHER, 91 * MINUTE_MS), REPORT_NEWS);
    cr_expect_eq(probe_troubles_note(&troubles, TROUBLE_STOPPED, DAY_MS), REPORT_NEWS);
    cr_expect_eq(troubles.paused_until_ms, 0, "one server's trouble pauses no other");
}

Test(probe_rules, a_denial_pauses_all_for_longer_each_time_until_a_run_works)
{
    static const int64_t pauses[] = {1000, 2000, 4000, 8000, 16000, 16000};
    struct probe_troubles troubles = {0};

    for (size_t i = 0; i < COUNT_OF(pauses); i++) {
        int64_t now_ms = troubles.paused_until_ms;

        probe_troubles_note(&troubles, TROUBLE_DENIED, now_ms);
        probe_troubles_note(&troubles, TROUBLE_DENIED, now_ms + 1);
        cr_expect_eq(troubles.paused_until_ms, now_ms + pauses[i]);
    }
    probe_troubles_note(&troubles, TROUBLE_NONE, 40000);
    cr_expect_eq(troubles.paused_until_ms, 0);
}
