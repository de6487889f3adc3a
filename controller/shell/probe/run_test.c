#include "controller/shell/probe/run.h"

#include "pkg/testing/fixture.h"

static struct probe_tools tools;
static struct mock *game;
static struct probe probe;
static struct probe_outcome outcome; /* its text is NULL until the run ends */
static const char *command = "check";

static void set_up(void)
{
    fixture_init();
    fixture_connect("{token: secret}", NULL);
    tools.client = fixture.client;
    game = mock_start(&fixture.loop, &(struct mock_options){0});
    probe = (struct probe){
        .container = "game",
        .command = {.at = &command, .count = 1},
        .port = (uint16_t)game->port,
        .timeout_ms = HOUR_MS,
    };
}

static void tear_down(void)
{
    probe_tools_close(&tools);
    mock_close(game);
    fixture_done();
}

TestSuite(probe_run, .init = set_up, .fini = tear_down);

static void on_done(void *data, const struct probe_outcome *given)
{
    (void)data;
    outcome = *given;
    outcome.text = arena_strdup(&fixture.arena, given->text);
}

static void start(enum probe_type type)
{
    probe.type = type;
    outcome.text = NULL;
    probe_run_start(&tools, &probe, &(struct probe_target){"ns", "g-1", "127.0.0.1"}, on_done,
                    NULL);
}

static void expect_result(bool passed, const char *output)
{
    RUN_UNTIL(&fixture.loop, outcome.text);
    cr_expect(!outcome.trouble && outcome.passed == passed, "%s", outcome.text);
    cr_expect_str_eq(outcome.text, output);
}

static void expect_trouble(enum probe_trouble trouble, const char *cause)
{
    RUN_UNTIL(&fixture.loop, outcome.text);
    cr_expect_eq(outcome.trouble, trouble, "%s", outcome.text);
    expect_holds(outcome.text, cause);
}

static void exec_ends_with(const char *status)
{
    start(PROBE_EXEC);

    struct mock_request *peer = mock_next(fixture.mock);

    mock_upgrade(peer, "v4.channel.k8s.io");
    mock_frame(peer, MOCK_MESSAGE, "\2!\n");
    mock_frame(peer, MOCK_MESSAGE, "\1idle\n");
    mock_frame(peer, MOCK_MESSAGE, fixture_json("\3%s", status));
    mock_frame(peer, MOCK_CLOSE, "");
}

Test(probe_run, http_goes_straight_to_the_pod_with_no_credentials_and_follows_nothing)
{
    struct pair headers[] = {{"Host", "game.test"}, {"X-Empty", ""}};

    setenv("http_proxy", fixture.mock->url, 1);
    probe.headers = (struct pairs){.at = headers, .count = 2};
    probe.path = "/state?of=a b";
    start(PROBE_HTTP);

    struct mock_request *request = mock_next(game);

    cr_expect_str_eq(request->target, "/state?of=a%20b");
    cr_expect_str_eq(mock_header(request, "Host"), "game.test");
    expect_holds(request->head, "\r\nX-Empty:\r\n");
    cr_expect_null(mock_header(request, "Authorization"));
    mock_reply(request, 302, arena_format(&fixture.arena, "Location: %s\r\n", fixture.mock->url),
               "moved\n");
    expect_result(true, "moved");
    cr_expect_eq(fixture.mock->connection_count, 0);
}

Test(probe_run, https_takes_any_certificate_and_shows_none)
{
    probe.https = true;
    probe.port = (uint16_t)fixture.mock->port;
    start(PROBE_HTTP);

    struct mock_request *request = mock_next(fixture.mock);

    cr_expect_str_empty(request->client_name);
    mock_reply(request, 400, "", "full");
    expect_result(false, "full");
}

Test(probe_run, an_endless_body_is_cut_short)
{
    start(PROBE_HTTP);

    struct mock_request *request = mock_next(game);

    mock_stream(request);
    mock_chunk(request, arena_format(&fixture.arena, "%09999d", 0));
    expect_result(true, arena_format(&fixture.arena, "%0*d", MAX_PROBE_OUTPUT, 0));
}

Test(probe_run, a_game_that_hangs_or_hangs_up_fails)
{
    start(PROBE_TCP);
    expect_result(true, "");
    start(PROBE_HTTP);
    mock_hang_up(mock_next(game));
    expect_result(false, "");
    cr_expect_not(outcome.timed_out);
    probe.timeout_ms = 50;
    start(PROBE_HTTP);
    expect_result(false, "");
    cr_expect(outcome.timed_out && !outcome.abandoned);
}

Test(probe_run, only_an_exit_status_decides_an_exec)
{
    exec_ends_with("{'status':'Success'}");
    expect_result(true, "idle!");
    exec_ends_with("{'status':'Failure','reason':'NonZeroExitCode'}");
    expect_result(false, "idle!");
    exec_ends_with("{'status':'Failure','message':'no such file'}");
    expect_trouble(TROUBLE_OTHER, "no such file");
    exec_ends_with("");
    expect_trouble(TROUBLE_OTHER, "without an exit status");
}

Test(probe_run, the_api_servers_troubles_are_not_the_games)
{
    start(PROBE_EXEC);
    mock_reply(mock_next(fixture.mock), 403, "", "forbidden");
    expect_trouble(TROUBLE_DENIED, "forbidden");
    start(PROBE_EXEC);
    mock_reply(mock_next(fixture.mock), 500, "", "container not found");
    expect_trouble(TROUBLE_OTHER, "container not found");
    start(PROBE_EXEC);
    mock_hang_up(mock_next(fixture.mock));
    expect_trouble(TROUBLE_API_SERVER, "cannot reach the API server");
    probe.timeout_ms = 50;
    start(PROBE_EXEC);
    expect_trouble(TROUBLE_OTHER, "cannot reach the API server");
}

Test(probe_run, a_command_that_hangs_fails)
{
    /* On a busy machine the time may run out before the upgrade, which decides nothing. */
    probe.timeout_ms = 50;
    do {
        probe.timeout_ms *= 2;
        start(PROBE_EXEC);
        RUN_UNTIL(&fixture.loop,
                  outcome.text || fixture.mock->taken < fixture.mock->requests.count);
        while (fixture.mock->taken < fixture.mock->requests.count)
            mock_upgrade(mock_next(fixture.mock), "v4.channel.k8s.io");
        RUN_UNTIL(&fixture.loop, outcome.text);
    } while (outcome.trouble && probe.timeout_ms < 10 * SECOND_MS);
    expect_result(false, "");
    cr_expect(outcome.timed_out && outcome.abandoned);
}

/* Nothing is sent here: these only build and judge text. */
Test(probe_run, nothing_but_a_pods_address_can_be_a_target)
{
    static const char *const good[] = {"10.1.2.3", "127.0.0.2", "240.0.0.1", "fd00::7"};
    static const char *const bad[] = {
        NULL,          "",          "game.test", "10.1.2.3:80/", "0.0.0.0",
        "169.254.7.7", "224.0.0.1", "::",        "fe80::7",      "::ffff:10.1.2.3"};

    probe = (struct probe){.type = PROBE_HTTP, .port = 80, .path = "@other.test/\r\nA: b"};
    for (size_t i = 0; i < COUNT_OF(good); i++)
        cr_expect_null(probe_objection(&probe, &(struct probe_target){.ip = good[i]}));
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        cr_expect(probe_objection(&probe, &(struct probe_target){.ip = bad[i]}), "%s", bad[i]);
    cr_expect_str_eq(probe_url(&fixture.arena, &probe, "fd00::7"),
                     "http://[fd00::7]:80/@other.test/%0D%0AA:%20b");
}
