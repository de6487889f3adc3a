#include "controller/shell/write/apply.h"

#include "controller/shell/testing/objects.h"
#include "pkg/kube/clock.h"
#include "pkg/testing/fixture.h"
#include "pkg/testing/wall_clock.h"

#define METADATA(version) "{'items':[{'metadata':{'resourceVersion':'" version "'}}]}"

static struct cache cache;
static struct observer observer; /* never started, so never current */
static struct applier applier;
static struct plan plan;
static struct action action;
static struct server_record record;
static struct pod_params replacement;
static struct finished_write finished;
static unsigned backups; /* measures of that name */

static void on_finished(void *data, const struct finished_write *write)
{
    *(struct finished_write *)data = *write;
    EACH (measure, write->measures)
        backups += text_equal(measure->name, "backup");
}

static void set_up(void)
{
    fixture_init();
    fixture_connect("{token: t}", NULL);
    applier = (struct applier){fixture.client, &cache,   &observer, {.client = fixture.client},
                               on_finished,    &finished};
    record = EMPTY_RECORD;
    replacement = (struct pod_params){.id = 1,
                                      .name = "g-1",
                                      .record = &record,
                                      .template = &given_set(&cache, GAME)->spec.template};
    action = (struct action){.kind = KIND_POD, .name = "g-1", .id = 1, .target = given_pod(&cache)};
}

static void tear_down(void)
{
    fixture_done();
    recorder_done(&applier.recorder);
    cache_done(&cache);
}

TestSuite(apply, .init = set_up, .fini = tear_down);

static void send_action(enum verb verb)
{
    action.verb = verb;
    applier_send(&applier, cache_find_index(&cache, "ns", "g"), &plan, &action);
}

static const char *answer(const char *method, const char *target, int status, const char *body)
{
    struct mock_request *request = mock_next(fixture.mock);

    cr_assert_str_eq(request->method, method);
    expect_holds(request->target, target);
    mock_reply(request, status, "", fixture_json("%s", body));
    return request->body;
}

/* It ends so, with no request beyond those that were answered. */
static const struct write *expect_end(enum write_end end)
{
    RUN_UNTIL(&fixture.loop, finished.index);
    cr_expect_eq(finished.end, end);
    cr_expect_eq(kube_client_backlog(fixture.client), 0);
    cr_expect_eq(fixture.mock->requests.count, fixture.mock->taken);
    return writes_find(&cache, KIND_POD, "ns", "g-1");
}

Test(apply, a_pod_stays_if_its_replacement_would_be_refused)
{
    struct event event = {.reason = "Moved", .id = NO_ID};

    action.pod = &replacement;
    action.events = (struct events)ONE(event);
    send_action(DO_EVICT_POD);
    answer("POST", "dryRun=All", 403, "{'message':'violates PodSecurity'}");
    cr_expect_str_eq(expect_end(WRITE_REFUSED)->refusal.message,
                     "the replacement pod would be refused: violates PodSecurity");
}

static void send_stop_freeing(int64_t cpu)
{
    static struct amount freed;

    freed = (struct amount){"cpu", cpu};
    action.pod = &replacement;
    action.freed.requests = (struct amounts)ONE(freed);
    send_action(DO_EVICT_POD);
    answer("POST", "dryRun=All", 403,
           "{'message':'exceeded quota: team, requested: requests.cpu=2, used: requests.cpu=3, "
           "limited: requests.cpu=3'}");
}

Test(apply, a_pod_stays_if_its_replacement_would_not_fit_the_quota)
{
    send_stop_freeing(1000);
    expect_holds(expect_end(WRITE_REFUSED)->refusal.message, "exceeded quota: team");
}

Test(apply, a_pod_goes_if_it_frees_the_quota_that_its_replacement_needs)
{
    send_stop_freeing(2000);
    answer("POST", "/eviction", 201, "{}");
    expect_end(WRITE_APPLIED);
}

Test(apply, pods_that_stop_together_share_what_they_free)
{
    action.companions = 2;
    send_stop_freeing(3000);
    expect_end(WRITE_REFUSED);
}

#define MADE(more) \
    "{'metadata':{},'spec':{" more "'affinity':{'nodeAffinity':{" \
    "'requiredDuringSchedulingIgnoredDuringExecution':{'nodeSelectorTerms':[{'matchFields':[" \
    "{'key':'metadata.name','operator':'In','values':['" SAMPLE_NODE "']}]}]}}}}}"

static void send_trial(void)
{
    const struct revision *revision = given(
        &cache, KIND_REVISION,
        "{metadata: {name: g-a, namespace: ns, uid: r, resourceVersion: '9', labels: {gss.dev/set: "
        "g}, annotations: {gss.dev/admission: '{}'}}, data: {spec: {containers: [{name: game, "
        "image: a, resources: {requests: {cpu: 2}}}]}}}");

    action = (struct action){.kind = KIND_REVISION,
                             .name = "g-a",
                             .id = NO_ID,
                             .target = &revision->meta,
                             .template = &revision->template};
    send_action(DO_TRY_POD);
}

Test(apply, a_trial_that_shows_nothing_new_writes_nothing)
{
    send_trial();
    expect_holds(answer("POST", "dryRun=All", 201, MADE("")), "\"name\":\"g-2147483648\"");
    expect_end(WRITE_UNCHANGED);
    cr_expect(writes_find(&cache, KIND_REVISION, "ns", "g-a")->passed_ms);
}

Test(apply, a_trial_that_a_quota_refuses_is_repeated_with_a_pod_that_asks_for_nothing)
{
    send_trial();
    answer("POST", "dryRun=All", 403, "{'message':'exceeded quota'}");
    expect_holds(answer("POST", "dryRun=All", 201, MADE("'priority':5,")), "{\"cpu\":\"0\"}");
    expect_holds(answer("PATCH", "/controllerrevisions/g-a", 200, "{}"),
                 "\"gss.dev/admission\":\"{\\\"priority\\\":5}\"");
    expect_end(WRITE_APPLIED);
}

Test(apply, a_trial_that_gets_no_answer_does_not_count)
{
    send_trial();
    answer("POST", "dryRun=All", 500, "{'message':'failed calling webhook'}");
    expect_end(WRITE_REFUSED);
    cr_expect_not(writes_find(&cache, KIND_REVISION, "ns", "g-a")->passed_ms);
}

static void send_new_image(bool unsure)
{
    static struct pair image = {"game", "game:2"};

    action.images = (struct pairs)ONE(image);
    action.images_as_in = &replacement;
    action.unsure = unsure;
    send_action(DO_PATCH);
}

Test(apply, an_image_is_sent_as_admission_would_give_it_to_a_new_pod)
{
    send_new_image(true);
    expect_holds(answer("POST", "dryRun=All", 201,
                        "{'spec':{'containers':[{'name':'proxy','image':'p'},"
                        "{'name':'game','image':'mirror/game:2'}]}}"),
                 "\"name\":\"g-1-next\"");
    expect_holds(answer("PATCH", "/pods/g-1", 200, "{}"),
                 "[{\"name\":\"game\",\"image\":\"mirror/game:2\"}]");
    expect_end(WRITE_APPLIED);
}

Test(apply, a_full_quota_does_not_hold_an_image_that_is_sure)
{
    send_new_image(false);
    answer("POST", "dryRun=All", 403, "{'message':'exceeded quota'}");
    expect_holds(answer("PATCH", "/pods/g-1", 200, "{}"), "\"image\":\"game:2\"");
    expect_end(WRITE_APPLIED);
}

Test(apply, an_image_that_is_unsure_waits_for_its_dry_run)
{
    send_new_image(true);
    answer("POST", "dryRun=All", 403, "{'message':'exceeded quota'}");
    expect_holds(expect_end(WRITE_REFUSED)->refusal.message, "admission rewrites its images");
}

Test(apply, an_event_follows_success_and_the_write_waits_for_the_watch)
{
    struct event event = {.reason = "Moved", .message = "to n2", .id = 1};

    given(&cache, KIND_SERVER, "metadata: {name: g-1, namespace: ns, uid: server-uid}");
    action.pod = &replacement;
    action.events = (struct events)ONE(event);
    send_action(DO_EVICT_POD);
    answer("POST", "dryRun=All", 409, "{'reason':'AlreadyExists'}");
    answer("POST", "/pods/g-1/eviction", 201, "{}");

    const char *one = answer("POST", "/ns/events", 201, "{}");
    const char *both =
        arena_format(&fixture.arena, "%s%s", one, answer("POST", "/ns/events", 201, "{}"));

    expect_holds(both, "\"uid\":\"set-uid\"");
    expect_holds(both, "\"uid\":\"server-uid\"");
    expect_holds(one, "\"message\":\"to n2\"");
    RUN_UNTIL(&fixture.loop, !applier.recorder.backlog);
    cr_expect(expect_end(WRITE_APPLIED)->unconfirmed);
}

Test(apply, a_stop_is_dropped_if_the_picture_is_stale_after_its_dry_run)
{
    action.pod = &replacement;
    action.stops = true;
    send_action(DO_DELETE);
    answer("POST", "dryRun=All", 201, "{}");
    cr_expect_null(expect_end(WRITE_DROPPED));
}

/* Begins a stop of g-1, whose dry run is still unanswered. */
static void begin_stop(void)
{
    given(&cache, KIND_SERVER, "metadata: {name: g-1, namespace: ns, resourceVersion: '1'}");
    applier.observer = NULL;
    action.pod = &replacement;
    action.stops = true;
    send_action(DO_DELETE);
}

Test(apply, a_stop_goes_on_after_a_change_that_does_not_bear_on_it)
{
    begin_stop();
    given(&cache, KIND_SERVER, "metadata: {name: g-1, namespace: ns, resourceVersion: '2'}");
    answer("POST", "dryRun=All", 201, "{}");
    answer("DELETE", "/pods/g-1", 200, "{}");
    expect_end(WRITE_APPLIED);
}

Test(apply, a_stop_is_dropped_if_the_server_is_allocated_during_its_dry_run)
{
    begin_stop();
    given(&cache, KIND_SERVER,
          "{metadata: {name: g-1, namespace: ns}, spec: {opsState: Allocated}}");
    answer("POST", "dryRun=All", 201, "{}");
    expect_end(WRITE_DROPPED);
}

Test(apply, a_stop_is_dropped_if_the_set_is_edited_during_its_dry_run)
{
    begin_stop();
    given(&cache, KIND_SET, "metadata: {name: g, namespace: ns, uid: set-uid, generation: 2}");
    answer("POST", "dryRun=All", 201, "{}");
    expect_end(WRITE_DROPPED);
}

Test(apply, a_stop_is_dropped_if_its_plan_expires_during_its_dry_run)
{
    plan.expires_ms = clock_wall_ms() + HOUR_MS;
    begin_stop();

    struct mock_request *dry_run = mock_next(fixture.mock);

    wall_clock_skew(3600);
    mock_reply(dry_run, 201, "", "{}");
    cr_expect_null(expect_end(WRITE_DROPPED));
}

Test(apply, any_write_is_dropped_if_its_plan_expires_while_it_is_queued)
{
    plan.expires_ms = clock_wall_ms() + HOUR_MS;
    pairs_set(&fixture.arena, &action.labels, LABEL_LIFECYCLE, "PreparingDelete");
    send_action(DO_PATCH);
    wall_clock_skew(3600);
    cr_expect_null(expect_end(WRITE_DROPPED));
}

Test(apply, the_api_server_is_told_when_to_give_up_a_late_stop)
{
    plan.expires_ms = clock_wall_ms() + 50 * SECOND_MS;
    begin_stop();
    answer("POST", "dryRun=All", 201, "{}");

    struct mock_request *stop = mock_next(fixture.mock);
    const char *timeout = strstr(stop->target, "timeout=");

    cr_assert(timeout, "%s", stop->target);
    cr_expect_leq(strtol(timeout + strlen("timeout="), NULL, 10), 51 * SECOND_MS);
    expect_holds(timeout, "ms");
}

Test(apply, a_living_set_adopts)
{
    action.owner = OWNER_SET;
    send_action(DO_PATCH);
    answer("GET", "/pods?fieldSelector=metadata.name%3Dg-1", 200, METADATA("8"));
    answer("GET", "/gameserversets/g", 200, "{'metadata':{'uid':'set-uid'}}");
    expect_holds(answer("PATCH", "/pods/g-1", 200, "{}"), "\"uid\":\"set-uid\"");
    expect_end(WRITE_APPLIED);
}

static void expect_no_adoption(const char *set)
{
    finished.index = NULL;
    action.owner = OWNER_SET;
    send_action(DO_PATCH);
    answer("GET", "/pods?", 200, METADATA("8"));
    answer("GET", "/gameserversets/g", 200, set);
    expect_end(WRITE_REFUSED);
}

Test(apply, a_dying_or_replaced_set_adopts_nothing)
{
    expect_no_adoption("{'metadata':{'uid':'set-uid','deletionTimestamp':'2027-01-01T00:00:00Z'}}");
    expect_no_adoption("{'metadata':{'uid':'another'}}");
}

Test(apply, owners_are_not_rewritten_from_another_version)
{
    action.owner = OWNER_NONE;
    send_action(DO_PATCH);
    answer("GET", "/pods?", 200, METADATA("9"));
    expect_end(WRITE_OUTDATED);
}

Test(apply, a_write_whose_answer_is_lost_stays_unconfirmed)
{
    send_action(DO_DELETE);
    mock_hang_up(mock_next(fixture.mock));
    cr_expect(expect_end(WRITE_UNKNOWN)->unconfirmed);
}

Test(apply, a_measure_counts_only_once_its_write_is_applied)
{
    char name[] = "backup";
    struct measure measure = {MEASURED_JOB_SUCCESS, name, 1};

    action.measures = (struct measures)ONE(measure);
    send_action(DO_PATCH);
    answer("PATCH", "/pods/g-1", 409, "{'reason':'Conflict'}");
    expect_end(WRITE_OUTDATED);
    cr_expect_eq(backups, 0);

    finished.index = NULL;
    action.name = "g-2";
    send_action(DO_PATCH);
    *name = '\0'; /* its plan has been freed */
    answer("PATCH", "/pods/g-2", 200, "{'metadata':{'resourceVersion':'9'}}");
    expect_end(WRITE_APPLIED);
    cr_expect_eq(backups, 1);
}
