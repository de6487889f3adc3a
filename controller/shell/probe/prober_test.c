#include "controller/shell/probe/prober.h"

#include "controller/shell/testing/objects.h"
#include "pkg/base/instant.h"
#include "pkg/base/log.h"
#include "pkg/kube/clock.h"
#include "pkg/testing/fixture.h"
#include "pkg/testing/wall_clock.h"

#define RUNNING "running: {startedAt: '2020-01-01T00:00:00Z'}"

static struct cache cache;
static struct recorder recorder;
static struct prober prober;
static struct mock *game;
static unsigned notices, looks;
static bool stale;
static FILE *log_stream;
static char *log_text;
static size_t log_size;

static void on_change(struct set_index *changed, bool urgent, void *data)
{
    (void)changed, (void)urgent, (void)data;
    notices++;
}

static bool is_current(void *data)
{
    (void)data;
    looks++;
    return !stale;
}

static void set_up(void)
{
    fixture_init();
    fixture_connect("{token: t}", NULL);
    game = mock_start(&fixture.loop, &(struct mock_options){0});
    cache.on_change = on_change;
    recorder.client = fixture.client;
    prober = (struct prober){fixture.client, &cache, &recorder, .is_current = is_current};
    prober_start(&prober);
    log_stream = open_memstream(&log_text, &log_size);
    log_set_stream(log_stream);
}

static void tear_down(void)
{
    prober_close(&prober);
    mock_close(game);
    fixture_done();
    recorder_done(&recorder);
    cache_done(&cache);
    log_set_stream(stderr);
    fclose(log_stream);
    free(log_text);
}

TestSuite(prober, .init = set_up, .fini = tear_down);

static struct set_index *set_index(void)
{
    return cache_find_index(&cache, "ns", "g");
}

/* The quality "idle", with a period far shorter than the CRD allows. */
static struct probe *given_quality(const char *members)
{
    const struct set *set =
        given_set(&cache, arena_format(&fixture.arena,
                                       GAME ", serviceQualities: [{name: idle, timeoutSeconds: 300,"
                                            " failureThreshold: 2, %s}]",
                                       members));

    set->spec.qualities.at[0].probe.period_ms = 2;
    return &set->spec.qualities.at[0].probe;
}

static struct probe *given_http(const char *path)
{
    return given_quality(
        arena_format(&fixture.arena, "httpGet: {port: %d, path: %s}", game->port, path));
}

static void given_server(int id, const char *owner, const char *container_id, const char *state)
{
    given(
        &cache, KIND_POD,
        arena_format(&fixture.arena,
                     "{metadata: {name: g-%d, namespace: ns, uid: pod-%d, labels: {gss.dev/set: g,"
                     " gss.dev/id: '%d'}, ownerReferences: [%s]},"
                     " spec: {nodeName: n1, containers: [{name: game, image: a}]},"
                     " status: {phase: Running, podIP: 127.0.0.1, containerStatuses:"
                     " [{name: game, containerID: %s, state: {%s}}]}}",
                     id, id, id, owner, container_id, state));
}

static void follow(void)
{
    prober_sync(&prober, set_index());
    notices = 0;
}

/* Answers one run, and waits until the prober has taken the answer in. */
static void answer(int status, const char *body)
{
    mock_reply(mock_next(game), status, "", body);
    RUN_UNTIL(&fixture.loop, game->taken < game->requests.count);
}

static void expect_result(bool state, const char *output, unsigned notices_so_far)
{
    const struct probe_result *result = set_index()->results;

    cr_assert(result && !result->next);
    cr_expect(result->id == 1 && text_equal(result->quality, "idle") &&
              text_equal(result->pod_uid, "pod-1"));
    cr_expect(result->state == state && text_equal(result->output, output), "%s", result->output);
    cr_expect_eq(notices, notices_so_far);
}

static const struct probe_stats *stats_now(void)
{
    return prober_stats(&prober, set_index(), &fixture.arena).at;
}

static void let_pass(unsigned runs)
{
    unsigned until = looks + runs;

    RUN_UNTIL(&fixture.loop, looks >= until);
}

static void expect_warning(const char *part)
{
    struct mock_request *event = mock_next(fixture.mock);

    cr_expect_str_eq(event->target, "/api/v1/namespaces/ns/events");
    expect_holds(event->body, "\"type\":\"Warning\",\"reason\":\"ProbeNotRun\"");
    expect_holds(event->body, part);
    cr_expect_null(set_index()->results);
}

Test(prober, only_a_change_of_the_settled_result_is_announced)
{
    given_http("/a");
    given_server(1, OUR_OWNER, "c1", RUNNING);
    follow();
    answer(500, "down");
    cr_expect_null(set_index()->results);
    answer(200, "idle\n");
    answer(200, "idle");
    expect_result(true, "idle", 1);
    answer(200, "busy");
    answer(500, "down");
    expect_result(true, "busy", 2);
    answer(500, "down");
    expect_result(false, "down", 3);
}

Test(prober, a_result_lasts_as_long_as_its_container_and_its_probe)
{
    given_http("/a");
    given_server(1, OUR_OWNER, "c1", RUNNING);
    follow();
    answer(200, "one");
    given_http("/a");
    given_server(1, OUR_OWNER, "c1", RUNNING);
    follow();
    expect_result(true, "one", 0);

    given_server(1, OUR_OWNER, "c2", RUNNING);
    follow();
    cr_expect_null(set_index()->results);
    answer(200, "too late");
    answer(200, "two");
    expect_result(true, "two", 1);

    given_http("/b");
    follow();
    cr_expect_null(set_index()->results);
    answer(200, "too late");
    cr_expect_str_eq(game->requests.at[game->taken]->target, "/b");
    answer(200, "three");

    cache_remove(&cache, KIND_SET, "ns", "g");
    cache_remove(&cache, KIND_POD, "ns", "g-1");
    follow();
    cr_expect(set_index_is_empty(set_index()) && !prober.sets);
}

Test(prober, a_set_without_qualities_costs_nothing)
{
    given_set(&cache, GAME);
    given_server(1, OUR_OWNER, "c1", RUNNING);
    follow();
    cr_expect(!prober.sets && !prober.tools.http && !prober.tools.sockets);
}

Test(prober, nothing_is_sent_to_anothers_pod_before_the_delay_or_from_a_stale_cache)
{
    given_http("/a");
    given_server(1, OUR_OWNER, "c1", RUNNING);
    given_server(2, "", "c2", RUNNING);
    stale = true;
    follow();
    let_pass(5);
    cr_expect_eq(game->connection_count, 0);

    given_http("/a")->initial_delay_ms = HOUR_MS;
    given_server(3, OUR_OWNER, "c3", "running: {startedAt: '2200-01-01T00:00:00Z'}");
    stale = false;
    follow();
    for (int i = 0; i < 5; i++)
        answer(200, "up");
    expect_result(true, "up", 1);
    cr_expect_eq(prober.pools[POOL_NETWORK].running, 1);
}

Test(prober, a_clock_that_is_ahead_does_not_cancel_the_delay)
{
    const char *now = instant_format(&fixture.arena, clock_wall_ms(), 0);

    given_http("/a")->initial_delay_ms = HOUR_MS;
    given_server(1, OUR_OWNER, "c1", RUNNING);
    follow();
    wall_clock_skew(30 * DAY_MS / SECOND_MS);
    given_server(2, OUR_OWNER, "c2",
                 arena_format(&fixture.arena, "running: {startedAt: '%s'}", now));
    follow();
    wall_clock_skew(0);
    for (int i = 0; i < 5; i++)
        answer(200, "up");
    expect_result(true, "up", 1);
    cr_expect_eq(prober.pools[POOL_NETWORK].running, 1);
}

Test(prober, a_stopped_container_is_not_a_failure_and_is_reported_once)
{
    given_http("/a");
    given_server(1, OUR_OWNER, "c1", "waiting: {reason: CrashLoopBackOff}");
    follow();
    let_pass(10);
    expect_warning("idle could not be run on g-1, so its last result stands: its container is not");
    fflush(log_stream);
    cr_expect(log_size && strchr(log_text, '\n') == log_text + log_size - 1, "%s", log_text);
    cr_expect(recorder.backlog == 1 && game->connection_count == 0);
    cr_expect_eq(stats_now()->runs[PROBE_NOT_RUN], 0);
}

Test(prober, an_unreachable_node_is_not_a_failure)
{
    given_http("/a");
    given(&cache, KIND_NODE,
          "{metadata: {name: n1}, status: {conditions: [{type: Ready, status: Unknown}]}}");
    given_server(1, OUR_OWNER, "c1", RUNNING);
    follow();
    expect_warning("its node is unreachable");
}

Test(prober, a_denied_exec_names_the_grant_and_is_tried_again)
{
    given_quality("exec: {command: [check]}")->failure_threshold = 1;
    given_server(1, OUR_OWNER, "c1", RUNNING);
    follow();
    mock_reply(mock_next(fixture.mock), 403, "", "forbidden");
    RUN_UNTIL(&fixture.loop, recorder.backlog);
    stale = true;
    expect_warning("kubectl apply -k deploy/exec");
    cr_expect_geq(stats_now()->runs[PROBE_NOT_RUN], 1);
    stale = false;

    struct mock_request *peer = mock_next(fixture.mock);

    expect_holds(peer->target,
                 "/pods/g-1/exec?stdout=true&stderr=true&container=game&command=check");
    mock_upgrade(peer, "v4.channel.k8s.io");
    mock_frame(peer, MOCK_MESSAGE, "\3{\"status\":\"Success\"}");
    mock_frame(peer, MOCK_CLOSE, "");
    RUN_UNTIL(&fixture.loop, notices);
    expect_result(true, "", 1);
}

Test(prober, no_more_run_than_a_set_may_and_the_rest_follow)
{
    prober.pools[POOL_NETWORK].limit_per_lane = 2;
    given_http("/a");
    for (int id = 1; id <= 5; id++)
        given_server(id, OUR_OWNER, "c", RUNNING);
    follow();
    mock_next(game); /* it hangs */
    for (unsigned answered = 0; notices < 4; answered++) {
        answer(200, "up");
        cr_assert(game->connection_count <= answered + 3 && answered < 100);
    }
}

Test(prober, a_probe_that_timed_out_leaves_the_room_to_others)
{
    given_http("/a")->timeout_ms = 20;
    given_server(1, OUR_OWNER, "c1", RUNNING);
    follow();
    RUN_UNTIL(&fixture.loop, notices && prober.pools[POOL_NETWORK_HUNG].running);
    cr_expect_eq(prober.pools[POOL_NETWORK].running, 0);
    expect_result(false, "", 1);
}

Test(prober, an_exec_runs_in_the_named_container_while_another_is_down)
{
    given_set(&cache, "gameServerTemplate: {spec: {containers: [{name: game, image: a},"
                      " {name: agent, image: b}]}}, serviceQualities: [{name: idle,"
                      " containerName: agent, timeoutSeconds: 300, exec: {command: [check, -q]}}]")
        ->spec.qualities.at->probe.period_ms = 2;
    given(&cache, KIND_POD,
          "{metadata: {name: g-1, namespace: ns, uid: pod-1, labels: {gss.dev/set: g,"
          " gss.dev/id: '1'}, ownerReferences: [" OUR_OWNER "]},"
          " spec: {nodeName: n1, containers: [{name: game, image: a}, {name: agent, image: b}]},"
          " status: {phase: Running, podIP: 127.0.0.1, containerStatuses:"
          " [{name: game, containerID: c1, state: {waiting: {reason: CrashLoopBackOff}}},"
          " {name: agent, containerID: c2, state: {" RUNNING "}}]}}");
    follow();
    expect_holds(mock_next(fixture.mock)->target, "&container=agent&command=check&command=-q");
}

static void given_census(bool counters)
{
    given_quality(arena_format(&fixture.arena, "counters: %s, httpGet: {port: %d}",
                               counters ? "true" : "false", game->port));
    given_server(1, OUR_OWNER, "c1", RUNNING);
    follow();
}

static void expect_online(double value, unsigned notices_so_far)
{
    const struct probe_result *result = set_index()->results;
    const struct counter *online = counters_find(&result->counters, "online");

    cr_assert(online && !result->fault, "%s", result->fault);
    cr_expect_eq(online->value, value);
    cr_expect_eq(notices, notices_so_far);
}

Test(prober, counters_are_read_from_the_whole_result_and_only_new_values_are_announced)
{
    given_census(true);
    answer(200, fixture_json("{'payers': 2,\n%900s'online': 7}", ""));
    expect_online(7, 1);
    answer(200, fixture_json("{'online':7.0,'payers':2}"));
    expect_online(7, 1);
    answer(200, fixture_json("{'online':0,'payers':2}"));
    expect_online(0, 2);
}

Test(prober, a_reading_is_dated_by_the_start_of_its_run_and_a_failure_does_not_renew_it)
{
    given_census(true);
    answer(200, fixture_json("{'online':7}"));

    const struct probe_result *result = set_index()->results;
    int64_t first_ms = result->read_ms;

    cr_expect_leq(llabs(clock_wall_ms() - first_ms), MINUTE_MS);
    wall_clock_skew(HOUR_MS / SECOND_MS);
    answer(200, fixture_json("{'online':7}")); /* it began before the hour passed */
    cr_expect_lt(result->read_ms, first_ms + HOUR_MS / 2);
    answer(500, fixture_json("{'online':0}"));
    cr_expect_lt(result->read_ms, first_ms + HOUR_MS / 2);
    expect_online(7, 1);
    answer(200, fixture_json("{'online':7}"));
    cr_expect_geq(result->read_ms, first_ms + HOUR_MS);
    expect_online(7, 2); /* it had gone stale */
    wall_clock_skew(0);
}

Test(prober, a_fault_keeps_its_first_words_until_the_result_is_numbers_again)
{
    given_census(true);
    answer(200, fixture_json("{'online':7}"));

    const struct probe_result *result = set_index()->results;

    answer(200, "up 1s");
    answer(200, "up 2s");
    expect_holds(result->fault, "\"up 1s\" is not a JSON object of numbers");
    cr_expect(!result->counters.count && notices == 2);
    answer(200, fixture_json("{'online':7}%*s", MAX_COUNTERS_TEXT - 12, ""));
    expect_online(7, 3);
    answer(200, fixture_json("{'online':7}%5000s", "x"));
    expect_holds(result->fault, "longer than the limit of 1024 bytes");
}

Test(prober, switching_counters_on_or_off_starts_afresh)
{
    given_census(false);
    answer(200, fixture_json("{'online':7}"));
    cr_expect_eq(set_index()->results->read_ms, 0);
    given_census(true);
    cr_expect_null(set_index()->results);
    answer(200, "too late");
    answer(200, fixture_json("{'online':7}"));
    expect_online(7, 1);
    given_census(false);
    cr_expect_null(set_index()->results);
}

Test(prober, a_commands_standard_error_is_no_part_of_its_counters)
{
    given_quality("counters: true, exec: {command: [census]}");
    given_server(1, OUR_OWNER, "c1", RUNNING);
    follow();

    struct mock_request *peer = mock_next(fixture.mock);

    mock_upgrade(peer, "v4.channel.k8s.io");
    mock_frame(peer, MOCK_MESSAGE, "\2warning: no locale\n");
    mock_frame(peer, MOCK_MESSAGE, fixture_json("\1{'online':7}\n"));
    mock_frame(peer, MOCK_MESSAGE, fixture_json("\3{'status':'Success'}"));
    mock_frame(peer, MOCK_CLOSE, "");
    RUN_UNTIL(&fixture.loop, notices);
    expect_online(7, 1);
}

Test(prober, runs_are_counted_by_their_end_while_the_probe_lasts)
{
    given_census(true);
    answer(200, "{}");
    answer(200, "{}");
    answer(200, "[]");
    answer(500, "");
    cr_expect_str_eq(stats_now()->name, "idle");
    cr_expect_arr_eq(stats_now()->runs,
                     ((uint64_t[]){[PROBE_PASSED] = 2, [PROBE_FAILED] = 1, [PROBE_BAD_RESULT] = 1}),
                     sizeof stats_now()->runs);
    given_set(&cache, GAME);
    follow();
    cr_expect_null(stats_now());
}
