#include "e2e/scenarios/night.h"
#include "e2e/scenarios/serving.h"

#define LISTEN "--health-probe-bind-address 127.0.0.1:0 --metrics-bind-address 127.0.0.1:0"

static void wait_figure(int port, const char *name, const char *labels, int value)
{
    serving_wait(
        port, "/metrics",
        text("\n%s{namespace=\"%s\",set=\"g\"%s} %d\n", name, scenario_namespace(), labels, value));
}

static bool has_no_set(const void *port, struct buffer *seen)
{
    (void)seen;
    return !strstr(serving_get(*(const int *)port, "/metrics"), "set=\"g\"");
}

SCENARIO_WITH(metrics, follow_a_set_through_a_rebalance, start_operator_with("", LISTEN))
{
    int port = serving_port(NULL, "metrics");

    add_nodes("n1");
    apply_set("replicas: 2");
    wait_figure(port, "gss_servers", ",state=\"Ready\"", 2);
    wait_figure(port, "gss_servers_desired", "", 2);

    close_window();
    add_nodes("n2");
    wait_figure(port, "gss_pool_size", "", 2);
    wait_figure(port, "gss_servers_misplaced", "", 1);
    wait_figure(port, "gss_holds", ",reason=\"WindowClosed\"", 1);
    serving_wait(port, "/metrics", "\ngss_next_window_timestamp_seconds{");

    allow_some_stops(1);
    open_window();
    wait_groups("{1} {2}");
    wait_figure(port, "gss_moves_total", "", 1);
    wait_figure(port, "gss_servers_misplaced", "", 0);

    allow_stops("*");
    kubectl("delete gss g");
    wait_until("the set's series to go", has_no_set, &port);
}

SCENARIO_WITH(metrics, follow_a_migration_that_fails, start_operator_with("", LISTEN))
{
    int port = serving_port(NULL, "metrics");

    add_nodes("n1");
    apply_set(
        "lastId: 1\nmaintenance: {reopen: Manual}\njobs: [" BACKUP("") ", " MIGRATE("fail@1") "]");
    confirm_new();
    wait_figure(port, "gss_servers_by_access", ",access=\"Open\"", 1);

    allow_stops("1");
    change_image("game:2");
    wait_figure(port, "gss_jobs_failed", ",entry=\"migrate\"", 1);
    wait_figure(port, "gss_jobs_finished_total", ",entry=\"migrate\",result=\"failed\"", 1);
    wait_figure(port, "gss_stalled", "", 1);
    serving_wait(
        port, "/metrics",
        text("\ngss_down_since_timestamp_seconds{namespace=\"%s\",set=\"g\",planned=\"true\"}",
             scenario_namespace()));

    plugin("skip g 1 --yes");
    wait_figure(port, "gss_holds", ",reason=\"Reopen\"", 1);
    wait_figure(port, "gss_outages_total", ",planned=\"true\",reason=\"Update\"", 1);
    wait_figure(port, "gss_jobs_finished_total", ",entry=\"backup\",result=\"succeeded\"", 1);
    wait_figure(port, "gss_jobs_failed", ",entry=\"migrate\"", 0);
    cr_expect(!strstr(serving_get(port, "/metrics"), "\ngss_down_since_timestamp_seconds{"));
}

SCENARIO_WITH(metrics, counters_follow_each_reading_without_a_write,
              start_operator_with("", LISTEN))
{
    int port = serving_port(NULL, "metrics");

    add_nodes("n1");
    apply_set("replicas: 2\n%s", games_start());
    wait_value("gs g-1 g-2", "{.items[*].status.counters.online}", "5 5");
    settle();

    int writes = operator_writes("patch gameserver*");

    cr_assert_gt(writes, 0);
    for (int online = 6; online <= 7; online++) {
        game_answers(1, text("{\"online\": %d}", online));
        wait_figure(port, "gss_counters", ",counter=\"online\"", 5 + online);
    }
    settle();
    cr_expect_eq(operator_writes("patch gameserver*"), writes);

    game_answers(1, "up");
    wait_figure(port, "gss_servers_with_bad_counters", "", 1);
    wait_figure(port, "gss_counters", ",counter=\"online\"", 5);
}

SCENARIO_WITHOUT_OPERATOR(metrics, a_replica_that_stands_by_is_healthy_and_ready)
{
    serving_hold_lease();
    start_operator_with("", SERVING_ELECT LISTEN);

    int health = serving_port(NULL, "health"), port = serving_port(NULL, "metrics");

    cr_expect_str_eq(serving_get(health, "/healthz"), "ok\n200\n");
    cr_expect_str_eq(serving_get(health, "/readyz"), "ok\n200\n");
    expect_contains(serving_get(health, "/metrics"), "404\n");
    expect_contains(serving_get(port, "/metrics"), "{name=\"gss-operator\"} 0\n");

    kubectl("patch lease gss-operator --type merge -p '{\"spec\": {\"holderIdentity\": null}}'");
    serving_wait(port, "/metrics", "\nleader_election_master_status{name=\"gss-operator\"} 1\n");
    serving_wait(port, "/metrics", "\ngss_cache_current 1\n");
}

static void expect_no_start(const char *flags, const char *cause)
{
    struct process *process =
        process_start("\"$GSS_OPERATOR\" --kubeconfig \"$GSS_CLUSTER/operator.kubeconfig\" "
                      "--namespace \"$NS\" %s",
                      flags);

    cr_expect_eq(process_wait(process), 1, "%s", process_output(process));
    expect_contains(process_output(process), cause);
}

SCENARIO_WITH(metrics, a_listener_that_cannot_start_ends_the_operator,
              start_operator_with("", "--metrics-bind-address 127.0.0.1:0"))
{
    expect_no_start(
        text(LISTEN " --metrics-bind-address 127.0.0.1:%d", serving_port(NULL, "metrics")),
        "Address already in use");
    expect_no_start("--health-probe-bind-address 8081", "host:port");
    expect_no_start("--webhook-bind-address 127.0.0.1:0", "needs --webhook-cert-dir");
    expect_no_start("--webhook-bind-address 127.0.0.1:0 --webhook-cert-dir \"$GSS_CLUSTER/$NS\"",
                    "tls.crt: No such file");
    cr_expect(!strstr(operator_log(), "what=health") && !strstr(operator_log(), "what=webhook"));
}
