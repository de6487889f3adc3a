#include "controller/shell/operator.h"

#include <errno.h>

#include "controller/informer/kinds.h"
#include "pkg/base/log.h"
#include "pkg/kube/clock.h"
#include "pkg/kube/sync.h"
#include "pkg/testing/fixture.h"
#include "pkg/testing/wall_clock.h"

#define EMPTY_LIST "{'metadata':{'resourceVersion':'1'},'items':[]}"
#define NEW_SET \
    "{'type':'ADDED','object':{'metadata':{'name':'g','namespace':'ns','uid':'u','generation':1," \
    "'resourceVersion':'2'},'spec':{%s'replicas':1,'gameServerTemplate':" \
    "{'spec':{'containers':[{'name':'game','image':'game:1'}]}}}}}\n"

static struct options options = {.namespace = "ns", .host_ports = {8000, 9000}};
static struct gss_operator op;
static struct mock_request *lists[KIND_COUNT], *watches[KIND_COUNT];
static char *log_text;
static size_t log_size;
static FILE *log_stream;

/* What the verifier's checks find. They are answered as they come, and next_request skips them. */
static struct {
    int revision;
    int object; /* the version of whichever is asked for; zero if it is missing */
    int by_get; /* the same for a get */
    int status; /* zero holds the answers back for good */
    unsigned checks;
    uint32_t seen;
    uv_prepare_t server;
} etcd = {.revision = 100, .object = 2, .by_get = 2, .status = 200};

static bool is_check(const struct mock_request *request)
{
    return text_equal(request->method, "GET") &&
           (strstr(request->target, "fieldSelector=metadata.name") ||
            text_equal(request->target, "/apis/gss.dev/v1alpha1/namespaces/ns/gameserversets/g"));
}

static void answer_check(struct mock_request *request)
{
    bool by_get = !strchr(request->target, '?');
    const char *object =
        fixture_json("{'metadata':{'resourceVersion':'%d'}}", by_get ? etcd.by_get : etcd.object);
    const char *list = fixture_json("{'metadata':{'resourceVersion':'%d'},'items':[%s]}",
                                    etcd.revision, etcd.object ? object : "");

    etcd.checks++;
    if (etcd.status && mock_is_open(request))
        mock_reply(request, etcd.status, "", by_get ? object : list);
}

static void answer_checks(uv_prepare_t *server)
{
    (void)server;
    for (; etcd.seen < fixture.mock->requests.count; etcd.seen++)
        if (is_check(fixture.mock->requests.at[etcd.seen]))
            answer_check(fixture.mock->requests.at[etcd.seen]);
}

static struct mock_request *next_request(void)
{
    struct mock_request *request;

    while (is_check(request = mock_next(fixture.mock)))
        continue;
    return request;
}

static void set_up(void)
{
    fixture_init();
    uv_prepare_init(&fixture.loop, &etcd.server);
    uv_prepare_start(&etcd.server, answer_checks);
    fixture_connect("{token: t}", NULL);
    log_stream = open_memstream(&log_text, &log_size);
    log_set_stream(log_stream);
}

static void tear_down(void)
{
    uv_close((uv_handle_t *)&etcd.server, NULL);
    fixture_done();
    log_set_stream(stderr);
    fclose(log_stream);
    free(log_text);
}

TestSuite(gss_operator, .init = set_up, .fini = tear_down);

static bool has_logged(const char *part)
{
    fflush(log_stream);
    return strstr(log_text, part);
}

static void stop(void)
{
    operator_stop(&op, "the test is over");
    RUN_UNTIL(&fixture.loop, !op.client);
}

/* Takes one GET, and files it as a list or a watch of its kind. */
static void take_read(void)
{
    struct mock_request *request = next_request();

    cr_assert_str_eq(request->method, "GET", "%s %s", request->method, request->target);
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        if (strstr(request->target,
                   arena_format(&fixture.arena, "/%s?", kind_resource(kind)->plural)))
            (strstr(request->target, "watch=true") ? watches : lists)[kind] = request;
}

static void answer_list(enum kind kind, int status, const char *body)
{
    while (!lists[kind])
        take_read();
    mock_reply(lists[kind], status, "", fixture_json("%s", body));
    lists[kind] = NULL;
}

static void serve(enum kind kind)
{
    watches[kind] = NULL;
    answer_list(kind, 200, EMPTY_LIST);
    while (!watches[kind])
        take_read();
    mock_stream(watches[kind]);
}

static bool is_always_watched(enum kind kind)
{
    return EVERY_KIND & KIND_BIT(kind);
}

static void start_and_serve_all_but(enum kind held)
{
    operator_start(&op, &fixture.loop, &options, &fixture.config);
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        if (kind != held && is_always_watched(kind))
            serve(kind);
}

/* `members` of its spec each end with a comma. */
static void add_set(const char *members)
{
    mock_chunk(watches[KIND_SET], fixture_json(NEW_SET, members));
}

static void expect_a_new_set_to_wait_for(enum kind kind)
{
    add_set("");
    RUN_UNTIL(&fixture.loop, op.runner.paused);
    cr_expect_eq(op.stats.reconciles.count, 0);
    answer_list(kind, 200, EMPTY_LIST);
    RUN_UNTIL(&fixture.loop, op.stats.reconciles.count);
    cr_expect(runner_set_stats(cache_find_index(&op.cache, "ns", "g")));
}

Test(gss_operator, nothing_is_planned_until_every_kind_is_listed)
{
    start_and_serve_all_but(KIND_POD);
    expect_a_new_set_to_wait_for(KIND_POD);
    stop();
    cr_expect_not(op.failed);
}

Test(gss_operator, nothing_is_planned_while_a_watch_is_broken)
{
    start_and_serve_all_but(KIND_COUNT);
    mock_chunk(watches[KIND_NODE], fixture_json("{'type':'ERROR','object':{'code':500}}\n"));
    RUN_UNTIL(&fixture.loop, !observer_is_current(&op.observer));
    expect_a_new_set_to_wait_for(KIND_NODE);
    stop();
}

Test(gss_operator, it_watches_one_namespace_and_only_its_own_jobs)
{
    start_and_serve_all_but(KIND_COUNT);
    cr_expect(text_starts(watches[KIND_POD]->target, "/api/v1/namespaces/ns/pods?"));
    cr_expect(text_starts(watches[KIND_NODE]->target, "/api/v1/nodes?"));
    cr_expect_not(strstr(watches[KIND_POD]->target, "labelSelector"));
    expect_holds(watches[KIND_JOB]->target, "labelSelector=gss.dev%2Fset");
    stop();
}

Test(gss_operator, a_missing_crd_or_permission_is_explained_and_tried_again)
{
    start_and_serve_all_but(KIND_SET);
    answer_list(KIND_SET, 404, "404 page not found");
    RUN_UNTIL(&fixture.loop, has_logged("kubectl apply -k crd"));
    answer_list(KIND_SET, 403, "{'message':'gameserversets is forbidden'}");
    RUN_UNTIL(&fixture.loop, has_logged("kubectl apply -k deploy/rbac"));
    serve(KIND_SET);
    cr_expect(observer_has_listed(&op.observer) && has_logged("gameserversets is forbidden"));
    stop();
}

static unsigned times_logged(const char *part)
{
    unsigned count = 0;

    fflush(log_stream);
    for (const char *at = log_text; (at = strstr(at, part)); at++)
        count++;
    return count;
}

#define GOING_ON "going on without it"
#define ONE_INGRESS \
    "{'metadata':{'resourceVersion':'1'},'items':[{'metadata':{'name':'g-0','namespace':'ns'}}]}"

/* No kind is optional in the table, so these tests make one so before its first answer. */
static void start_with_optional(enum kind kind)
{
    start_and_serve_all_but(kind);
    op.observer.informers[kind].optional = true;
}

static struct mock_request *next_watch(enum kind kind)
{
    watches[kind] = NULL;
    while (!watches[kind])
        take_read();
    return watches[kind];
}

/* The next list or watch. The writes for a new set, which take_read does not expect, are refused.
 */
static struct mock_request *next_read(void)
{
    struct mock_request *request;

    while (!text_equal((request = next_request())->method, "GET"))
        mock_reply(request, 403, "", "{}");
    return request;
}

Test(gss_operator, it_goes_on_without_an_optional_kind_until_that_appears)
{
    start_with_optional(KIND_INGRESS);
    cr_expect_not(observer_is_current(&op.observer), "the first answer is still awaited");
    answer_list(KIND_INGRESS, 404, "404 page not found");
    add_set("");
    RUN_UNTIL(&fixture.loop, op.stats.reconciles.count);
    cr_expect(has_logged("watching the cluster"));
    cr_expect(!cache_can_see(&op.cache, KIND_INGRESS) && cache_can_see(&op.cache, KIND_JOB));

    lists[KIND_INGRESS] = next_read();
    cr_expect(observer_is_current(&op.observer), "another attempt holds nothing up");
    answer_list(KIND_INGRESS, 403, "{'message':'ingresses is forbidden'}");
    lists[KIND_INGRESS] = next_read();
    answer_list(KIND_INGRESS, 200, ONE_INGRESS);
    mock_stream(next_read());
    RUN_UNTIL(&fixture.loop, cache_can_see(&op.cache, KIND_INGRESS));
    cr_expect(cache_get(&op.cache, KIND_INGRESS, "ns", "g-0"));
    cr_expect_eq(times_logged(GOING_ON), 1);
    cr_expect_eq(times_logged("can be watched now"), 1);
    cr_expect_not(has_logged("cannot watch the cluster"));
    stop();
}

Test(gss_operator, an_optional_kind_that_may_be_listed_but_not_watched_stays_unseen)
{
    start_with_optional(KIND_INGRESS);
    for (int attempt = 0; attempt < 2; attempt++) {
        answer_list(KIND_INGRESS, 200, ONE_INGRESS);

        struct mock_request *watch = next_watch(KIND_INGRESS);

        cr_expect_eq(cache_can_see(&op.cache, KIND_INGRESS), attempt == 0);
        mock_reply(watch, 403, "", "{}");
        RUN_UNTIL(&fixture.loop, !op.cache.tables[KIND_INGRESS]);
        cr_expect(!cache_can_see(&op.cache, KIND_INGRESS) && observer_is_current(&op.observer));
    }
    cr_expect_eq(times_logged(GOING_ON), 1);
    stop();
}

Test(gss_operator, an_outage_does_not_pass_for_a_missing_optional_kind)
{
    start_with_optional(KIND_INGRESS);
    answer_list(KIND_INGRESS, 500, "{}");
    RUN_UNTIL(&fixture.loop, has_logged("cannot watch the cluster"));
    cr_expect(cache_can_see(&op.cache, KIND_INGRESS));
    expect_a_new_set_to_wait_for(KIND_INGRESS);
    stop();
}

Test(gss_operator, config_maps_are_not_watched_for_a_set_without_a_server_list)
{
    start_and_serve_all_but(KIND_COUNT);
    add_set("");
    RUN_UNTIL(&fixture.loop, op.stats.reconciles.count);
    cr_expect(observer_has_listed(&op.observer) && observer_is_current(&op.observer));
    cr_expect_null(op.observer.informers[KIND_CONFIG_MAP].reflector);
    EACH (request, fixture.mock->requests)
        cr_expect_not(strstr((*request)->target, "configmaps"), "%s", (*request)->target);
    stop();
}

Test(gss_operator, a_server_list_without_its_grant_pauses_nothing)
{
    start_and_serve_all_but(KIND_COUNT);
    add_set("'serverList':{'configMap':'realms'},");
    lists[KIND_CONFIG_MAP] = next_read();
    expect_holds(lists[KIND_CONFIG_MAP]->target, "/api/v1/namespaces/ns/configmaps?");
    expect_holds(lists[KIND_CONFIG_MAP]->target, "labelSelector=gss.dev%2Fset");
    cr_expect(observer_is_current(&op.observer), "the first answer is not awaited");

    answer_list(KIND_CONFIG_MAP, 403, "{'message':'configmaps is forbidden'}");
    RUN_UNTIL(&fixture.loop, op.cache.denied & KIND_BIT(KIND_CONFIG_MAP));
    lists[KIND_CONFIG_MAP] = next_read();
    cr_expect(observer_is_current(&op.observer) && !op.runner.paused);

    answer_list(KIND_CONFIG_MAP, 200, EMPTY_LIST);
    mock_stream(next_read());
    RUN_UNTIL(&fixture.loop, cache_can_see(&op.cache, KIND_CONFIG_MAP));
    cr_expect_eq(op.cache.denied, 0);
    cr_expect_eq(times_logged(GOING_ON), 1);
    cr_expect_not(has_logged("cannot watch the cluster"));
    stop();
}

Test(gss_operator, an_index_goes_with_its_last_member)
{
    static const char event[] =
        "{'type':'%s','object':{'metadata':{'name':'data-g-1','namespace':'ns','uid':'u',"
        "'resourceVersion':'2','labels':{'gss.dev/set':'g','gss.dev/id':'1'}}}}\n";

    start_and_serve_all_but(KIND_COUNT);
    mock_chunk(watches[KIND_CLAIM], fixture_json(event, "ADDED"));
    RUN_UNTIL(&fixture.loop, op.stats.reconciles.count);
    cr_expect(op.cache.indexes);
    mock_chunk(watches[KIND_CLAIM], fixture_json(event, "DELETED"));
    RUN_UNTIL(&fixture.loop, !op.cache.indexes);
    stop();
}

Test(gss_operator, a_sets_pods_are_probed)
{
    struct mock *game = mock_start(&fixture.loop, &(struct mock_options){0});

    start_and_serve_all_but(KIND_COUNT);
    mock_chunk(watches[KIND_POD],
               fixture_json("{'type':'ADDED','object':{'metadata':{'name':'g-0','namespace':'ns',"
                            "'uid':'p','resourceVersion':'2','labels':{'gss.dev/set':'g',"
                            "'gss.dev/id':'0'},'ownerReferences':[{'uid':'u','controller':true}]},"
                            "'spec':{'containers':[{'name':'game'}]},'status':{'phase':'Running',"
                            "'podIP':'127.0.0.1','containerStatuses':[{'name':'game',"
                            "'containerID':'c','state':{'running':{}}}]}}}\n"));
    add_set(arena_format(&fixture.arena,
                         "'serviceQualities':[{'name':'q','initialDelaySeconds':0,"
                         "'periodSeconds':1,'timeoutSeconds':300,'httpGet':{'port':%d}}],",
                         game->port));
    mock_reply(mock_next(game), 200, "", "idle");
    RUN_UNTIL(&fixture.loop, cache_find_index(&op.cache, "ns", "g")->results);
    cr_expect_str_eq(cache_find_index(&op.cache, "ns", "g")->results->output, "idle");
    stop();
    mock_close(game);
}

#define WENT_BACK "gone back in time"
#define NODE_EVENT "{'type':'%s','object':{'metadata':{'name':'n1','resourceVersion':'%d'}}}\n"

static void start_with_a_node_at(int version)
{
    etcd.object = version;
    start_and_serve_all_but(KIND_COUNT);
    mock_chunk(watches[KIND_NODE], fixture_json(NODE_EVENT, "ADDED", version));
    RUN_UNTIL(&fixture.loop, op.cache.tables[KIND_NODE]);
}

/* As when an API server behind a load balancer shuts down: no error, and another takes over. */
static void end_a_watch_early(void)
{
    mock_chunk(watches[KIND_JOB], "");
    RUN_UNTIL(&fixture.loop, !observer_is_current(&op.observer));
}

static bool has_relisted_in_distrust(void)
{
    cr_assert_not(observer_is_current(&op.observer));
    return op.observer.verifier.relisting;
}

static void expect_every_kind_to_be_listed_again(void)
{
    RUN_UNTIL(&fixture.loop, has_relisted_in_distrust());
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        if (is_always_watched(kind))
            answer_list(kind, 200, EMPTY_LIST);
    RUN_UNTIL(&fixture.loop, observer_is_current(&op.observer));
    cr_expect_null(op.cache.tables[KIND_NODE]);
}

static void expect_trust_without_a_list(void)
{
    RUN_UNTIL(&fixture.loop, observer_is_current(&op.observer));

    unsigned count = 0;

    EACH (request, fixture.mock->requests)
        count += strstr((*request)->target, "limit=") != NULL;
    cr_expect_eq(count, __builtin_popcount(EVERY_KIND));
}

Test(gss_operator, a_revision_that_goes_back_is_noticed_while_every_watch_stays_open)
{
    start_and_serve_all_but(KIND_COUNT);
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        if (is_always_watched(kind))
            mock_chunk(watches[kind], fixture_json(NODE_EVENT, "BOOKMARK", 1100));
    RUN_UNTIL(&fixture.loop, has_logged(WENT_BACK));
    expect_every_kind_to_be_listed_again();
    stop();
}

Test(gss_operator, an_undone_change_is_noticed_after_the_revision_has_caught_up)
{
    start_with_a_node_at(50);
    etcd.object = 49;
    end_a_watch_early();
    expect_every_kind_to_be_listed_again();
    cr_expect(has_logged(WENT_BACK));
    stop();
}

Test(gss_operator, an_undone_deletion_is_noticed)
{
    start_with_a_node_at(50);
    mock_chunk(watches[KIND_NODE], fixture_json(NODE_EVENT, "DELETED", 60));
    RUN_UNTIL(&fixture.loop, !op.cache.tables[KIND_NODE]);
    end_a_watch_early();
    expect_every_kind_to_be_listed_again();
    stop();
}

Test(gss_operator, an_undone_creation_halts_the_operator_until_it_lists_again)
{
    start_with_a_node_at(50);
    etcd.object = 0;
    end_a_watch_early();
    RUN_UNTIL(&fixture.loop, op.observer.verifier.checks[KIND_NODE].behind_since_ms);
    op.observer.verifier.checks[KIND_NODE].behind_since_ms -= 20 * SECOND_MS;
    expect_every_kind_to_be_listed_again();
    stop();
}

Test(gss_operator, a_get_sees_past_an_api_servers_stale_cache)
{
    start_and_serve_all_but(KIND_COUNT);
    add_set("");
    RUN_UNTIL(&fixture.loop, op.cache.tables[KIND_SET]);
    etcd.by_get = 1;
    end_a_watch_early();
    RUN_UNTIL(&fixture.loop, has_relisted_in_distrust());
    stop();
}

Test(gss_operator, a_watch_that_only_lags_costs_no_list)
{
    start_with_a_node_at(50);
    etcd.object = 60;
    end_a_watch_early();
    RUN_UNTIL(&fixture.loop, op.observer.verifier.checks[KIND_NODE].behind_since_ms);
    cr_expect_not(observer_is_current(&op.observer));
    mock_chunk(watches[KIND_NODE], fixture_json(NODE_EVENT, "MODIFIED", 60));
    expect_trust_without_a_list();
    stop();
}

Test(gss_operator, a_check_without_an_answer_halts_the_operator_until_all_have_passed)
{
    start_with_a_node_at(50);
    etcd.status = 0;
    RUN_UNTIL(&fixture.loop, !observer_is_current(&op.observer));
    etcd.status = 200;
    expect_trust_without_a_list();
    cr_expect_gt(etcd.checks, __builtin_popcount(EVERY_KIND));
    stop();
}

Test(gss_operator, checks_that_are_forbidden_halt_nothing)
{
    start_with_a_node_at(50);
    etcd.status = 403;
    end_a_watch_early();
    expect_trust_without_a_list();
    stop();
}

#define JUMP_SECONDS (30 * DAY_MS / SECOND_MS)

/* A set whose first write stays unanswered, so that only the clock can have it planned again. */
Test(gss_operator, a_set_planned_while_the_clock_was_ahead_is_planned_again_when_it_returns)
{
    start_and_serve_all_but(KIND_COUNT);
    wall_clock_skew(JUMP_SECONDS);
    add_set("");
    RUN_UNTIL(&fixture.loop, op.stats.reconciles.count && !runner_depth(&op.runner));

    uint64_t plans = op.stats.reconciles.count;
    int64_t began_ms = clock_steady_ms();

    wall_clock_skew(0);
    RUN_UNTIL(&fixture.loop, op.stats.reconciles.count > plans);
    cr_expect_lt(clock_steady_ms() - began_ms, 20 * SECOND_MS);
    cr_expect_eq(times_logged("the clock has jumped"), 2);
    stop();
}

static const struct write *an_ended_write(void)
{
    for (const struct write *write = op.cache.indexes->writes; write; write = write->next)
        if (!write->in_flight)
            return write;
    return NULL;
}

Test(gss_operator, a_clock_that_jumps_ahead_makes_no_write_overdue)
{
    start_and_serve_all_but(KIND_COUNT);
    add_set("");
    while (!op.cache.indexes || !an_ended_write()) {
        mock_reply(next_request(), 200, "", "{}");
        RUN_UNTIL(&fixture.loop,
                  an_ended_write() || fixture.mock->taken < fixture.mock->requests.count);
    }
    cr_assert(an_ended_write()->unconfirmed);
    wall_clock_skew(JUMP_SECONDS);

    uint64_t sweep_ms = op.runner.sweep.due_ms;

    RUN_UNTIL(&fixture.loop, op.runner.sweep.due_ms != sweep_ms);
    cr_expect_not(has_logged("listing again"));
    stop();
}

static void stand_for_election(void)
{
    options.leader_elect = true;
    options.leader_election_namespace = "system";
    operator_start(&op, &fixture.loop, &options, &fixture.config);
}

/* A frozen leader may get to a write before the timer that tells it of the end of its term. */
Test(gss_operator, a_write_without_the_lease_is_withheld)
{
    CLEANUP(kube_result_done) struct kube_result result = {0};
    struct kube_request stop_pod = {.method = "DELETE", .path = "/api/v1/namespaces/ns/pods/g-0"};

    stand_for_election();
    cr_expect_eq(kube_send_sync(op.client, &stop_pod, &result), -EPERM);
    cr_expect_eq(result.response.outcome, KUBE_NOT_APPLIED);
    stop();
}

Test(gss_operator, a_follower_watches_nothing)
{
    stand_for_election();
    for (int round = 0; round < 2; round++) {
        struct mock_request *request = mock_next(fixture.mock);

        expect_holds(request->target, "/namespaces/system/leases/gss-operator");
        mock_reply(request, 200, "",
                   fixture_json("{'metadata':{'name':'gss-operator','resourceVersion':'%d'},'spec':"
                                "{'holderIdentity':'another','leaseDurationSeconds':3600}}",
                                round + 1));
    }
    cr_expect_not(op.leading);
    stop();
}

Test(gss_operator, a_costly_set_is_planned_less_often)
{
    cr_expect_eq(runner_pace_ms(0), 5);
    cr_expect_eq(runner_pace_ms(2000000), 600);
    cr_expect_eq(runner_pace_ms(50000000), 2000);
}

Test(gss_operator, only_a_costly_set_waits_when_it_is_urgent)
{
    cr_expect_eq(runner_gap_ms(900000), 0);
    cr_expect_eq(runner_gap_ms(10000000), 50);
    cr_expect_eq(runner_gap_ms(500000000), 1000);
}
