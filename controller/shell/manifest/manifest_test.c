#include "controller/shell/manifest/manifest.h"

#include "controller/shell/testing/objects.h"

#define WITH_CLAIMS(claims) \
    "gameServerTemplate: {spec: {containers: [{name: game, image: g}]}," \
    " volumeClaimTemplates: [" claims "]}"

Test(manifest, a_claim_follows_the_present_claim_template_if_there_is_one)
{
    CLEANUP(cache_done) struct cache cache = {0}, earlier = {0};
    const struct set *old =
        given_set(&earlier, WITH_CLAIMS("{metadata: {name: data}, spec: {storageClassName: old}},"
                                        "{metadata: {name: logs}, spec: {storageClassName: old}}"));
    const struct set *set = given_set(
        &cache, WITH_CLAIMS("{metadata: {name: data, labels: {backup: daily}, annotations: {a: b}},"
                            " spec: {storageClassName: new}}"));
    CLEANUP(json_release)
    cJSON *data = manifest_claim(set, &old->spec.template, "data", "data-g-2", 2, false);
    CLEANUP(json_release)
    cJSON *logs = manifest_claim(set, &old->spec.template, "logs", "logs-g-2", 2, true);

    expect_json(data, "",
                "{apiVersion: v1, kind: PersistentVolumeClaim, spec: {storageClassName: new},"
                " metadata: {name: data-g-2, annotations: {a: b},"
                " labels: {backup: daily, gss.dev/set: g, gss.dev/id: '2'}}}");
    expect_json(logs, "spec", "storageClassName: old");
    expect_json(logs, "metadata.ownerReferences", "[" OUR_OWNER "]");
}

Test(manifest, a_game_server_reads_back_as_it_was_ordered)
{
    CLEANUP(cache_done) struct cache cache = {0};
    struct server_record record = EMPTY_RECORD;
    struct server_spec spec = {.ops_state = OPS_MAINTAINING, .update_priority = 3};
    struct action action = {
        .name = "g-2", .id = 2, .record = &record, .spec = &spec, .labels = PAIRS({"app", "a"})};

    record.seat.home = "n1";

    CLEANUP(json_release) cJSON *doc = manifest_server(given_set(&cache, GAME), &action);
    struct game_server *read = (struct game_server *)object_decode(KIND_SERVER, doc);

    cr_expect(read->meta.id == 2 && text_equal(read->meta.set, "g"));
    cr_expect(read->meta.owned_by_a_set && text_equal(read->meta.owner, "set-uid"));
    cr_expect(server_record_equal(&read->record, &record) && server_spec_equal(&read->spec, &spec));
    cr_expect(pairs_equal(&read->labels, &action.labels));
    object_free(&read->meta);
}

Test(manifest, a_revision_is_escaped_as_go_would_and_reads_back_the_same)
{
    CLEANUP(cache_done) struct cache cache = {0};
    const struct set *set = given_set(
        &cache,
        "gameServerTemplate: {spec: {containers: [{name: a, image: a, args: ['<a&&b>']}]}}");
    CLEANUP(json_release) cJSON *doc = manifest_revision(set, "g-abc", 3);
    CLEANUP(release) char *text = json_print(doc);
    CLEANUP(json_release) cJSON *sent = json_parse(text, strlen(text));
    struct revision *read = (struct revision *)object_decode(KIND_REVISION, sent);

    cr_expect(strstr(text, "\\u003ca\\u0026\\u0026b\\u003e"), "%s", text);
    cr_expect(read->number == 3 && text_equal(read->meta.set, "g"));
    cr_expect_str_eq(read->template.json, set->spec.template.json);
    cr_expect_str_eq(read->template.hash, set->spec.template.hash);
    object_free(&read->meta);
}

Test(manifest, the_headless_service_names_servers_that_are_not_ready)
{
    CLEANUP(cache_done) struct cache cache = {0};
    CLEANUP(json_release) cJSON *doc = manifest_headless(given_set(&cache, GAME), "realms");

    expect_json(doc, "metadata",
                "{name: realms, labels: {gss.dev/set: g}, ownerReferences: [" OUR_OWNER "]}");
    expect_json(doc, "spec",
                "{clusterIP: None, publishNotReadyAddresses: true, selector: {gss.dev/set: g}}");
}

Test(manifest, a_merge_job_runs_once_with_each_servers_claims)
{
    CLEANUP(cache_done) struct cache cache = {0};
    const struct set *set =
        given_set(&cache, WITH_CLAIMS("{metadata: {name: data}, spec: {}},"
                                      "{metadata: {name: raw}, spec: {volumeMode: "
                                      "Block}}") ", mergeJob: {mountClaims: true, "
                                                 "template: {spec: {template: {"
                                                 "metadata: {labels: {gss.dev/set: g, "
                                                 "app: m}}, spec: {containers: [{name: "
                                                 "m, image: m}]}}}}}");
    struct range from = {2, 4};
    struct job_mount mounts[] = {{2, "data", "data-g-2"}, {1, "raw", "raw-g-1"}};
    struct job_params params = {
        ONE(from),    1, {.at = mounts, .count = 2}, PAIRS({"DB_HOST_2", "db-b"}), .node = "n1",
        .digest = "d"};
    CLEANUP(json_release) cJSON *job = manifest_job(set, "g-merge", &params);

    expect_json(
        job, "metadata",
        "{name: g-merge, labels: {gss.dev/set: g, velero.io/exclude-from-backup: 'true'},"
        " finalizers: [gss.dev/merge-outcome],"
        " annotations: {gss.dev/merged-from: '2,3,4', gss.dev/merged-into: '1', gss.dev/digest: d},"
        " ownerReferences: [" OUR_OWNER "]}");
    expect_json(job, "spec.backoffLimit", "0");
    expect_json(job, "spec.template.metadata",
                "{labels: {app: m, gss.dev/merge-set: g, gss.dev/merge-job: g-merge,"
                " velero.io/exclude-from-backup: 'true'}, annotations:"
                " {cluster-autoscaler.kubernetes.io/safe-to-evict: 'false',"
                " karpenter.sh/do-not-disrupt: 'true'}}");
    expect_json(job, "spec.template.spec",
                "{restartPolicy: Never, schedulingGates: [{name: gss.dev/job}],"
                " containers: [{name: m, image: m,"
                " env: [{name: GSS_SET, value: g}, {name: GSS_MERGE_FROM, value: '2,3,4'},"
                " {name: GSS_MERGE_INTO, value: '1'}, {name: DB_HOST_2, value: db-b}],"
                " volumeMounts: [{name: gss-merge-0, mountPath: /merge/2/data}],"
                " volumeDevices: [{name: gss-merge-1, devicePath: /merge/1/raw}]}],"
                " volumes: [{name: gss-merge-0, persistentVolumeClaim: {claimName: data-g-2}},"
                " {name: gss-merge-1, persistentVolumeClaim: {claimName: raw-g-1}}],"
                " affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution:"
                " {nodeSelectorTerms: [{matchFields:"
                " [{key: metadata.name, operator: In, values: [n1]}]}]}}}}");
}

Test(manifest, a_merge_job_keeps_the_users_own_retries)
{
    CLEANUP(cache_done) struct cache cache = {0};
    const struct set *set = given_set(
        &cache, GAME ", mergeJob: {template: {spec: {backoffLimit: 2, template:"
                     " {spec: {restartPolicy: OnFailure, containers: [{name: m, image: m}]}}}}}");
    struct range from = {2, 2};
    CLEANUP(json_release)
    cJSON *job = manifest_job(set, "g-merge", &(struct job_params){.from = ONE(from)});

    expect_json(job, "spec.backoffLimit", "2");
    expect_json(job, "spec.template.spec.restartPolicy", "OnFailure");
    expect_json(job, "spec.template.spec.affinity", NULL);
}

Test(manifest, a_merge_job_has_the_labels_and_annotations_of_its_template)
{
    CLEANUP(cache_done) struct cache cache = {0};
    const struct set *set = given_set(
        &cache, GAME ", mergeJob: {template: {metadata: {labels: {team: ops, gss.dev/set: other},"
                     " annotations: {note: hi}},"
                     " spec: {template: {spec: {containers: [{name: m, image: m}]}}}}}");
    struct range from = {2, 2};
    CLEANUP(json_release)
    cJSON *job = manifest_job(set, "g-merge", &(struct job_params){.from = ONE(from)});

    expect_json(job, "metadata.labels",
                "{team: ops, gss.dev/set: g, velero.io/exclude-from-backup: 'true'}");
    expect_json(job, "metadata.annotations.note", "hi");
}
