#include "controller/shell/write/render.h"

#include "controller/shell/manifest/patch.h"
#include "controller/shell/testing/objects.h"
#include "pkg/kube/client.h"

#define POD "/api/v1/namespaces/ns/pods/g-1"
#define SET "/apis/gss.dev/v1alpha1/namespaces/ns/gameserversets/g"
#define MIGRATE \
    "jobs: [{name: migrate, imageFrom: game," \
    " template: {spec: {template: {spec: {containers: [{name: m}]}}}}}]"

static struct cache cache;
static struct arena arena;
static const struct set *set;
static const struct object *pod;
static struct steps steps;
static cJSON *body; /* of the write */

static void set_up(void)
{
    set = given_set(&cache, GAME);
    pod = given_pod(&cache);
}

static void tear_down(void)
{
    cJSON_Delete(body);
    arena_done(&arena);
    cache_done(&cache);
}

TestSuite(render, .init = set_up, .fini = tear_down);

/* Renders an action on `target`, and checks its write's method, path without query, and type. */
static void expect_write(const struct object *target, struct action action, const char *line,
                         const char *type)
{
    action.target = target;
    action.kind = target->kind;
    action.name = target->name;
    steps = render_action(&arena, cache_find_index(&cache, "ns", "g"), &set->status, &action);

    const struct request_step *write = &steps.at[steps.count - 1];

    cr_expect_eq(write->kind, STEP_WRITE);
    cr_expect_str_eq(
        arena_format(&arena, "%s %.*s", write->method, (int)strcspn(write->path, "?"), write->path),
        line);
    cr_expect(text_equal(write->content_type, type) && !strstr(write->path, "dryRun"));
    cJSON_Delete(body);
    body = json_parse(write->body, strlen(write->body));
}

Test(render, a_removal_names_the_uid_and_never_a_grace_period)
{
    expect_write(pod, (struct action){.verb = DO_DELETE}, "DELETE " POD, NULL);
    expect_json(body, "", "{propagationPolicy: Background, preconditions: {uid: pod-uid}}");
    expect_write(pod, (struct action){.verb = DO_DELETE, .exact = true}, "DELETE " POD, NULL);
    expect_json(body, "preconditions", "{uid: pod-uid, resourceVersion: '8'}");
    expect_write(pod, (struct action){.verb = DO_EVICT_POD}, "POST " POD "/eviction", NULL);
    expect_json(body, "",
                "{apiVersion: policy/v1, kind: Eviction, metadata: {name: g-1},"
                " deleteOptions: {preconditions: {uid: pod-uid}}}");
    cr_expect_eq(steps.count, 1);
}

Test(render, a_status_is_replaced_whole_at_its_version)
{
    expect_write(&set->meta, (struct action){.verb = DO_SET_STATUS}, "PATCH " SET "/status",
                 KUBE_JSON_PATCH);
    expect_json(body->child, "", "{op: replace, path: /metadata/resourceVersion, value: '7'}");
    expect_json(body->child->next, "op", "add");
    expect_json(body->child->next, "path", "/status");
}

Test(render, a_sets_record_goes_with_its_retirements_and_spec_edits)
{
    struct retirement retired = {2, 1};
    struct set_record record = {.retired = ONE(retired)};
    struct range ids[] = {{1, 2}, {5, 7}, {INT32_MAX, INT32_MAX}};
    struct action action = {.verb = DO_RECORD_SET, .set_record = &record};

    expect_write(&set->meta, action, "PATCH " SET, KUBE_MERGE_PATCH);
    expect_json(body, "spec", NULL);
    expect_json(body, "metadata.resourceVersion", "'7'");
    expect_json(json_member(json_get(body, "metadata.annotations"), ANNOTATION_RETIRED), "",
                "'2:1'");
    action.replicas = &(uint32_t){0};
    action.reserved = &(struct ranges){.at = ids, .count = COUNT_OF(ids)};
    expect_write(&set->meta, action, "PATCH " SET, KUBE_MERGE_PATCH);
    expect_json(body, "spec", "{replicas: 0, reserveGameServerIds: [1, 2, 5-7, 2147483647]}");
}

Test(render, images_keep_the_pods_order_and_null_removes_a_label)
{
    struct action action = {.verb = DO_PATCH,
                            .labels = PAIRS({"gone", NULL}),
                            .images = PAIRS({"agent", "a:2"}, {"init", "i:2"}, {"game", "g:2"})};

    expect_write(pod, action, "PATCH " POD, KUBE_STRATEGIC_PATCH);
    expect_json(body, "",
                "{metadata: {resourceVersion: '8', labels: {gone: null}, managedFields: [{}]},"
                " spec: {containers: [{name: game, image: 'g:2'}, {name: agent, image: 'a:2'}],"
                " initContainers: [{name: init, image: 'i:2'}]}}");
}

Test(render, a_pods_record_can_be_amended)
{
    struct server_record record = EMPTY_RECORD;

    record.closing = true;
    expect_write(pod, (struct action){.verb = DO_PATCH, .record = &record}, "PATCH " POD,
                 KUBE_MERGE_PATCH);

    CLEANUP(release) char *text = server_record_encode(&record);

    cr_expect_str_eq(annotation_of(body, ANNOTATION_RECORD), text);
}

Test(render, a_resize_keeps_the_pods_order)
{
    struct amount cpu = {"cpu", 500};
    struct container sizes[] = {{.name = "log", .resources.limits = ONE(cpu)},
                                {.name = "agent", .resources.requests = ONE(cpu)},
                                {.name = "game", .resources.limits = ONE(cpu)}};

    expect_write(pod,
                 (struct action){.verb = DO_RESIZE_POD, .containers = {.at = sizes, .count = 3}},
                 "PATCH " POD "/resize", KUBE_STRATEGIC_PATCH);
    expect_json(body, "",
                "{metadata: {resourceVersion: '8'}, spec: {containers: ["
                " {name: game, resources: {limits: {cpu: 500m}}},"
                " {name: agent, resources: {requests: {cpu: 500m}}}],"
                " initContainers: [{name: log, resources: {limits: {cpu: 500m}}}]}}");
}

Test(render, the_gate_is_one_condition_among_the_kubelets)
{
    expect_write(pod, (struct action){.verb = DO_GATE_POD}, "PATCH " POD "/status",
                 KUBE_STRATEGIC_PATCH);
    expect_json(body, "",
                "{metadata: {resourceVersion: '8'},"
                " status: {conditions: [{type: gss.dev/ready, status: 'False'}]}}");
}

Test(render, a_check_tries_each_part_of_the_spec_strictly)
{
    static const char *const parts[] = {"spec.gameServerTemplate",
                                        "spec.placement.pools[cold]",
                                        "spec.gameServerTemplate.volumeClaimTemplates[data]",
                                        "spec.mergeJob",
                                        "spec.jobs[migrate]",
                                        "spec.network"};

    set = given_set(
        &cache,
        "gameServerTemplate: {spec: {containers: [{name: game, image: g}]},"
        " volumeClaimTemplates: [{metadata: {name: data}, spec: {}}]},"
        " placement: {pools: [{name: plain, ids: [1], nodeSelector: {}},"
        " {name: cold, ids: [2], nodeSelector: {}, tolerations: [{key: cold}]}]},"
        " shards: [{name: db, env: DB, values: [db-a]}],"
        " mergeJob: {template: {spec: {template: {spec: {containers: [{name: m, image: m}]}}}}},"
        " " MIGRATE ", network: {networkType: Kubernetes-NodePort,"
        " networkConf: [{name: PortProtocols, value: 80/TCP}]}");
    expect_write(&set->meta, (struct action){.verb = DO_CHECK_SPEC}, "PATCH " SET,
                 KUBE_MERGE_PATCH);
    cr_assert_eq(steps.count, COUNT_OF(parts) + 1);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        cr_expect_str_eq(steps.at[i].part, parts[i]);
        cr_expect(text_ends(steps.at[i].path, "?fieldValidation=Strict&dryRun=All"));
    }
    cr_expect(strstr(steps.at[0].body, "db-a") && strstr(steps.at[1].body, "\"cold\""));
    cr_expect(text_equal(cJSON_GetStringValue(json_member(json_get(body, "metadata.annotations"),
                                                          ANNOTATION_CHECKED)),
                         set->spec.digest));
}

Test(render, others_owners_and_finalizers_stay)
{
#define BACKUP "{apiVersion: a.test/v1, kind: GameServerSet, name: g, uid: theirs}"
    CLEANUP(json_release)
    cJSON *metadata =
        from_yaml("{finalizers: [a.test/keep, gss.dev/merge-outcome], ownerReferences: [" BACKUP ","
                  " {apiVersion: gss.dev/v1alpha1, kind: GameServerSet, name: g, uid: earlier}]}");
    CLEANUP(json_release) cJSON *adopt = cJSON_CreateObject(), *let_go = cJSON_CreateObject();

    patch_add_lists(adopt, false, metadata, set, OWNER_SET, false);
    expect_json(adopt, "metadata", "ownerReferences: [" BACKUP ", " OUR_OWNER "]");
    patch_add_lists(let_go, false, metadata, set, OWNER_NONE, true);
    expect_json(let_go, "metadata", "{ownerReferences: [" BACKUP "], finalizers: [a.test/keep]}");
}

static struct task_params migration(const char *image)
{
    set = given_set(&cache, GAME ", " MIGRATE);
    return (struct task_params){
        1, "j", "d", set->spec.jobs.at, &set->spec.template, .image = image};
}

static void expect_dry_run(uint32_t step, const char *resource, const char *part)
{
    cr_assert_lt(step, steps.count);
    cr_expect(steps.at[step].kind == STEP_DRY_RUN && strstr(steps.at[step].path, resource) &&
                  text_ends(steps.at[step].path, "dryRun=All"),
              "%s", steps.at[step].path);
    cr_expect_str_eq(steps.at[step].part, part);
}

Test(render, a_stop_first_tries_its_jobs_their_pods_and_its_replacement)
{
    struct task_params task = migration("game:2");
    struct pod_params next = {1, "g-1", &set->spec.template, .record = &EMPTY_RECORD};
    struct action stop = {.verb = DO_EVICT_POD, .stops = true, .pod = &next, .tasks = ONE(task)};

    expect_write(pod, stop, "POST " POD "/eviction", NULL);
    cr_expect_eq(steps.count, 4);
    expect_dry_run(0, "/pods?", "the pod of spec.jobs[migrate] would be refused");
    expect_dry_run(1, "/jobs?", "spec.jobs[migrate] would be refused");
    expect_dry_run(2, "/pods?", "the replacement pod would be refused");
    cr_expect(strstr(steps.at[0].body, "game:2"));

    task.exists = true;
    expect_write(pod, (struct action){.verb = DO_CHECK_TASKS, .tasks = ONE(task)}, "PATCH " POD,
                 KUBE_MERGE_PATCH);
    cr_expect_eq(steps.count, 2);
    expect_dry_run(0, "/pods?", "the pod of spec.jobs[migrate] would be refused");
}

Test(render, a_job_whose_revision_lacks_its_container_is_refused_in_those_words)
{
    struct task_params task = migration("game:2");
    struct action create = {DO_CREATE_TASK, .kind = KIND_JOB, .name = "j", .tasks = ONE(task)};
    const struct set_index *index = cache_find_index(&cache, "ns", "g");

    cr_expect_eq(render_action(&arena, index, NULL, &create).count, 1);
    task.image = NULL;
    steps = render_action(&arena, index, NULL, &create);
    expect_dry_run(0, "/pods?",
                   "the pod of spec.jobs[migrate] (its imageFrom is game, and revision p75r2zzhgf "
                   "has no such container) would be refused");
}
