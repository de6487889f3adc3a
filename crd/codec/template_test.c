#include "crd/codec/canonical.h"
#include "crd/codec/testing.h"

TestSuite(codec_template, .fini = release_kept);

static const struct template *template(const char *members)
{
    return &good_spec(SAY("gameServerTemplate: {%s}", members))->template;
}

#define PLAIN "spec: {" GAME "}"
#define CLAIM(name, size) \
    "volumeClaimTemplates: [{metadata: {name: " name \
    "}, spec: {resources: {requests: {storage: " size "}}}}]"
#define RICH \
    "metadata: {labels: {b: '1', a: 合服}}, " CLAIM( \
        "data", "1Gi") ", spec: {volumes: [{name: tmp, " \
                       "emptyDir: {}}], terminationGracePeriodSeconds: 600, containers: [{name: " \
                       "game, image: g, " \
                       "args: [\"a\\n<b>\"], resources: {requests: {cpu: 0.5}}, stdin: false}]}"

/* If one of these changes, an upgrade of the operator restarts every server. */
Test(codec_template, golden_revisions)
{
    expect_text(template(PLAIN)->json,
                "{\"spec\":{\"containers\":[{\"image\":\"game:1\",\"name\":\"game\"}]}}");
    expect_text(template(PLAIN)->hash, "p75r2zzhgf");
    expect_text(
        template(RICH)->json,
        "{\"metadata\":{\"labels\":{\"a\":\"合服\",\"b\":\"1\"}},\"spec\":{\"containers\":[{"
        "\"args\":[\"a\\n<b>\"],\"image\":\"g\",\"name\":\"game\",\"resources\":{"
        "\"requests\":{\"cpu\":0.5}},\"stdin\":false}],\"terminationGracePeriodSeconds\":"
        "600,\"volumes\":[{\"emptyDir\":{},\"name\":\"tmp\"}]},\"volumeClaimTemplates\":[{"
        "\"metadata\":{\"name\":\"data\"},\"spec\":{\"resources\":{\"requests\":{"
        "\"storage\":\"1Gi\"}}}}]}");
    expect_text(template(RICH)->hash, "4v6zbvr7lt");
}

Test(codec_template, spelling_does_not_change_the_revision)
{
    static const char *const same[] = {
        "spec: {containers: [{image: 'game:1', name: game}]}",
        "spec: {containers: [{name: game, image: 'game:1', args: null}], nodeName: null}",
        "spec: {containers: [{name: game, image: 'game:1', env: [], resources: {limits: {}}}]}",
        PLAIN ", metadata: {creationTimestamp: null, labels: {}}, volumeClaimTemplates: []",
        PLAIN ", reclaimPolicy: Delete",
        PLAIN ", reclaimPolicy: Cascade",
    };

    for (size_t i = 0; i < COUNT_OF(same); i++) {
        expect_text(template(same[i])->hash, template(PLAIN)->hash);
        expect_text(template(same[i])->json, template(PLAIN)->json);
    }
}

Test(codec_template, a_claim_counts_by_its_name_alone)
{
    const struct template *small = template(PLAIN "," CLAIM("data", "1Gi"));
    const struct template *large = template(PLAIN "," CLAIM("data", "2Gi"));
    const struct template *other = template(PLAIN "," CLAIM("logs", "1Gi"));

    expect_text(large->hash, small->hash);
    cr_expect_str_neq(large->json, small->json);
    cr_expect_str_neq(other->hash, small->hash);
    cr_expect_neq(other->shape, small->shape);
}

#define CONTAINER(text) "spec: {containers: [{name: game, image: 'game:1', " text "}]}"

Test(codec_template, the_shape_leaves_out_what_changes_in_place)
{
    static const struct {
        const char *members;
        bool in_place;
    } cases[] = {
        {CONTAINER("image: 'game:2'"), true},
        {CONTAINER("resources: {requests: {cpu: 1}, limits: {memory: 1Gi}}"), true},
        {PLAIN ", metadata: {labels: {a: b}, annotations: {c: ''}}", true},
        {CONTAINER("resources: {limits: {ephemeral-storage: 1Gi}}"), false},
        {CONTAINER("env: [{name: A}]"), false},
        {"spec: {" GAME ", initContainers: [{name: init, image: a}]}", false},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct template *changed = template(cases[i].members), *plain = template(PLAIN);

        cr_expect_str_neq(changed->hash, plain->hash, "%s", cases[i].members);
        cr_expect_eq(changed->shape == plain->shape, cases[i].in_place, "%s", cases[i].members);
    }
}

Test(codec_template, canonical_json_is_spelled_as_go_spells_it)
{
    expect_text(
        canonical_json(
            &kept.arena,
            yaml("{b: [1e3, -0.0, 0.1, 1e-5, 1.5e-7, 1e21, 9007199254740992, null, []], B: {}, "
                 "a: \"\\\"\\\\\\t\\x01\\x7f/é\", labelSelector: {}}")),
        "{\"B\":{},\"a\":\"\\\"\\\\\\t\\u0001\x7f/é\","
        "\"b\":[1000,0,0.1,0.00001,1.5e-7,1e+21,9007199254740992,null,[]],\"labelSelector\":{}}");
}

Test(codec_template, a_revision_reads_back_under_its_own_label)
{
    const struct template *original = template(RICH);
    const struct revision *revision = decode(
        KIND_REVISION,
        SAY("{metadata: {name: g-x, labels: {controller-revision-hash: x}}, revision: 7, data: %s}",
            original->json));

    cr_expect_eq(revision->number, 7);
    expect_text(revision->template.hash, "x");
    expect_text(revision->template.json, original->json);
    cr_expect_eq(revision->template.shape, original->shape);
    cr_expect(strings_equal(&revision->template.claim_templates, &original->claim_templates));
}

Test(codec_template, what_it_takes_from_a_node)
{
    const struct template *t = template(
        "spec: {hostNetwork: true, overhead: {cpu: 10m}, resources: {limits: {memory: 1Ki}},"
        "containers: [{name: game, image: a, resources: {requests: {cpu: 0.5}},"
        "  ports: [{containerPort: 7, protocol: UDP}],"
        "  resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]}],"
        "initContainers: [{name: init, image: a, ports: [{containerPort: 8}]},"
        "  {name: side, image: a, restartPolicy: Always, ports: [{containerPort: 9}]}]}");
    struct amounts demand = containers_demand(&kept.arena, &t->containers, &t->whole, &t->overhead);

    cr_expect_eq(amounts_get(&demand, "cpu"), 510);
    cr_expect_eq(amounts_get(&demand, "memory"), 1024000);
    cr_expect_eq(containers_find(&t->containers, "game")->resize_restarts, RESIZE_MEMORY);
    cr_expect_eq(containers_find(&t->containers, "init")->role, ROLE_INIT);
    cr_expect_eq(containers_find(&t->containers, "side")->role, ROLE_SIDECAR);
    cr_assert_eq(t->host_ports.count, 2);
    cr_expect(t->host_ports.at[0].port == 7 && t->host_ports.at[0].protocol == PROTOCOL_UDP);
    cr_expect_eq(t->host_ports.at[1].port, 9);
}

#define REQUIRING(terms) \
    "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: " \
    "{nodeSelectorTerms: " terms "}}}"
#define TERMS \
    "[{matchExpressions: [{key: cores, operator: Gt, values: ['8']}, {key: a, operator: Exists}]," \
    "matchFields: [{key: metadata.name, operator: NotIn, values: [n1]}]}, {}]"

Test(codec_template, which_nodes_it_accepts)
{
    const struct template *t =
        template("spec: {" GAME ", nodeName: n2, nodeSelector: {pool: game}, " REQUIRING(
            TERMS) ","
                   "tolerations: [{key: a, operator: Exists, effect: NoSchedule}]}");
    struct pairs labels = pairs_parse(&kept.arena, "pool=game");

    expect_text(t->node_name, "n2");
    cr_expect(selector_matches(&t->node_selector, &labels));
    cr_expect(!selector_matches(&t->node_selector, &(struct pairs){0}));
    cr_expect(tolerations_cover(&t->tolerations, &(struct taint){"a", "b", EFFECT_NO_SCHEDULE}));
    cr_expect(!tolerations_cover(&t->tolerations, &(struct taint){"a", "b", EFFECT_NO_EXECUTE}));
    expect_json(terms_encode(&t->affinity), TERMS);
}

Test(codec_template, which_data_ties_it)
{
    static const struct {
        const char *host_path, *mount;
        bool writable;
    } cases[] = {
        {"path: /d", "name: v", true},
        {"path: /d, type: FileOrCreate", "name: v", true},
        {"path: /d", "name: v, readOnly: true", false},
        {"path: /d", "name: data", false},
        {"path: /d, type: Socket", "name: v", false},
        {"path: /d, type: CharDevice", "name: v", false},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct template *t = template(
            SAY("spec: {containers: [{name: game, image: a, volumeMounts: [{%s}]}], volumes: ["
                "{name: v, hostPath: {%s}}, {name: data, persistentVolumeClaim: {claimName: x}},"
                "{name: maps, persistentVolumeClaim: {claimName: shared}}]}," CLAIM("data", "1"),
                cases[i].mount, cases[i].host_path));

        cr_expect_eq(t->writable_host_path, cases[i].writable, "case %zu", i);
        cr_expect(t->shared_claims.count == 1 && strings_contain(&t->shared_claims, "shared"));
    }
}

static void expect_error(const cJSON *doc, const char *error)
{
    expect_text(((const struct set *)decode_doc(KIND_SET, doc))->spec.error,
                SAY("spec.gameServerTemplate.%s", error));
}

#define AFFINITY \
    "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[" \
    "0]"

Test(codec_template, faults_are_named)
{
    static const struct {
        const char *members, *error;
    } cases[] = {
        {"spec: {}", "spec.containers: needs at least one container"},
        {"spec: {containers: [{name: game}]}", "spec.containers[0].image: is required"},
        {"spec: {containers: {name: game}}", "spec.containers: an object is not a list"},
        {"spec: {" GAME ", initContainers: [{name: game}]}",
         "spec.initContainers[0].name: \"game\" names two containers"},
        {CONTAINER("resources: {limits: {memory: 2GB}}"),
         "spec.containers[0].resources.limits.memory: \"2GB\" is not an amount, such as 250m, 2 or "
         "512Mi"},
        {CONTAINER("ports: [{containerPort: 70000}]"),
         "spec.containers[0].ports[0].containerPort: 70000 is above the maximum, 65535"},
        {"spec: {" GAME ", restartPolicy: Never}",
         "spec.restartPolicy: \"Never\" is not one of Always"},
        {"spec: {" GAME ", activeDeadlineSeconds: 5}",
         "spec.activeDeadlineSeconds: is not supported: it would stop a server outside any window"},
        {PLAIN ", volumeClaimTemplates: [{}]",
         "volumeClaimTemplates[0].metadata.name: is required"},
        {PLAIN ", volumeClaimTemplates: [{metadata: {name: a}}, {metadata: {name: a}}]",
         "volumeClaimTemplates[1].metadata.name: \"a\" names two claims"},
        {"spec: {" GAME
         "," REQUIRING("[{matchExpressions: [{key: a, operator: Lt, values: [b]}]}]") "}",
         AFFINITY ".matchExpressions[0].values: must be one whole number with Lt"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_error(set_doc(SAY("gameServerTemplate: {%s}", cases[i].members)), cases[i].error);
}

Test(codec_template, what_is_past_a_limit_is_not_read)
{
    cJSON *doc = set_doc(""),
          *containers = json_get(doc, "spec.gameServerTemplate.spec.containers");

    for (int i = 0; i < 64; i++)
        json_append_object(containers);
    expect_error(doc, "spec.containers: has 65 entries, and the limit is 64");
    cr_expect_eq(((const struct set *)decode_doc(KIND_SET, doc))->spec.template.containers.count,
                 0);
}

static unsigned shown_by(const char *path)
{
    return template(SAY("spec: {" GAME ", volumes: [{name: v, projected: {sources: [{downwardAPI:"
                        " {items: [{path: p, fieldRef: {fieldPath: \"%s\"}}]}}]}}]}",
                        path))
        ->shows;
}

Test(codec_template, it_shows_only_the_annotations_that_it_reads)
{
    cr_expect_eq(template(PLAIN)->shows, 0);
    cr_expect_eq(shown_by("metadata.annotations"), (1u << REALM_ANNOTATION_COUNT) - 1);
    cr_expect_eq(shown_by("metadata.annotations['gss.dev/stop-at']"), 1u << SHOWS_STOP_AT);
    cr_expect_eq(shown_by("metadata.annotations['gss.dev/stop']"), 0);
    cr_expect_eq(shown_by("metadata.labels['gss.dev/access']"), 0);
    cr_expect_eq(
        template("spec: {containers: [{name: game, image: g, env: [{name: A, valueFrom:"
                 " {fieldRef: {fieldPath: \"metadata.annotations['gss.dev/address']\"}}}]}]}")
            ->shows,
        1u << SHOWS_ADDRESS);
}
