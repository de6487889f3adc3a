#include "crd/codec/testing.h"

TestSuite(codec_pod, .fini = release_kept);

#define NEW_YEAR "'2027-01-01T00:00:00Z'"
#define NEW_YEAR_MS 1798761600000

static const struct pod *pod_of(const char *spec, const char *status)
{
    return decode(KIND_POD, SAY("{metadata: {name: g-1, labels: {gss.dev/set: g, gss.dev/id: '1'}},"
                                " spec: {%s}, status: {%s}}",
                                spec, status));
}

Test(codec_pod, only_its_labels_and_its_name_make_it_a_servers)
{
    static const struct {
        const char *name, *labels, *set, *job;
        int32_t id;
    } cases[] = {
        {"g-1", "gss.dev/set: g, gss.dev/id: '1'", "g", NULL, 1},
        {"g-1-debug", "gss.dev/set: g, gss.dev/id: '1'", NULL, NULL, NO_ID},
        {"g-01", "gss.dev/set: g, gss.dev/id: '01'", NULL, NULL, NO_ID},
        {"g--1", "gss.dev/set: g, gss.dev/id: '-1'", NULL, NULL, NO_ID},
        {"g-1", "gss.dev/set: g", NULL, NULL, NO_ID},
        {"g-1", "gss.dev/id: '1'", NULL, NULL, NO_ID},
        {"m-x", "gss.dev/merge-set: g, gss.dev/merge-job: m, gss.dev/id: '1'", "g", "m", NO_ID},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct pod *pod = decode(KIND_POD, SAY("metadata: {name: %s, uid: u, labels: {%s}}",
                                                     cases[i].name, cases[i].labels));

        expect_text(pod->meta.set, cases[i].set);
        expect_text(pod->meta.uid, cases[i].set ? "u" : NULL);
        expect_text(pod->job, cases[i].job);
        cr_expect_eq(pod->meta.id, cases[i].id, "case %zu", i);
        cr_expect_eq(pod->server != NULL, cases[i].id != NO_ID, "case %zu", i);
    }
}

Test(codec_pod, metadata)
{
    const struct pod *pod = decode(
        KIND_POD,
        "metadata: {name: g-1, finalizers: [a/b], labels: {gss.dev/set: g, gss.dev/id: '1',"
        "  apps.kubernetes.io/pod-index: '1', statefulset.kubernetes.io/pod-name: g-1, app: game,"
        "  controller-revision-hash: r, gss.dev/slot: '2', gss.dev/gs-state: PreDelete,"
        "  gss.dev/lifecycle-state: PreparingDelete, gss.dev/gs-opsState: Kill,"
        "  gss.dev/gs-delete-priority: '3', gss.dev/gs-update-priority: '4',"
        "  gss.dev/network-disabled: 'true'},"
        " annotations: {gss.dev/record: '{\"home\":\"n1\"}', gs-sync/a: b, other: c,"
        "  gss.dev/hotfixes: game=g2, gss.dev/replacing: game=id, "
        "  gss.dev/gs-updating-containers: game}}");
    const struct server_pod *server = pod->server;
    const struct state_labels *labels = &server->state_labels;

    expect_pairs(server->labels, "app=game,gss.dev/slot=2");
    expect_pairs(server->annotations, "gs-sync/a=b");
    expect_pairs(server->hotfixes, "game=g2");
    expect_pairs(server->replacing, "game=id");
    expect_text(SAY("%s %s %s %s", server->revision, server->updating, server->record.seat.home,
                    labels->ops_state),
                "r game n1 Kill");
    cr_expect(server->has_record && strings_contain(&server->finalizers, "a/b"));
    cr_expect(labels->state == STATE_PRE_DELETE && labels->lifecycle == LIFECYCLE_PREPARING_DELETE);
    cr_expect(labels->deletion_priority == 3 && labels->update_priority == 4);
    cr_expect(labels->network_disabled);
}

Test(codec_pod, a_resize_holds_the_larger_amount_but_shows_the_new_size)
{
    const struct pod *pod =
        pod_of("nodeName: n1, containers: [{name: game, resources: {requests: {cpu: 1, memory: 3},"
               " limits: {cpu: 5, memory: 6}}}], initContainers: [{name: a, restartPolicy: Always,"
               " resources: {requests: {cpu: 100m, example.com/gpu: 1}}}]",
               "containerStatuses: [{name: game, resources: {requests: {cpu: 2, memory: 1}}}],"
               " initContainerStatuses: [{name: a, allocatedResources: {cpu: 200m}}]");
    const struct amounts *amounts = &pod->demand.amounts;
    const struct size size = {1000, 5000, 3000, 6000};

    cr_expect_eq(amounts_get(amounts, "cpu"), 2200);
    cr_expect_eq(amounts_get(amounts, "memory"), 3000);
    cr_expect_eq(amounts_get(amounts, "example.com/gpu"), 1000);
    cr_expect_eq(amounts_get(amounts, "pods"), 1000);
    cr_assert_eq(pod->server->containers.count, 2);
    cr_expect_arr_eq(&pod->server->containers.at->size, &size, sizeof size);
}

Test(codec_pod, anybodys_pod_holds_its_host_ports)
{
    const struct pod *pod =
        decode(KIND_POD,
               "{metadata: {name: web}, status: {phase: Failed}, spec: {nodeName: n1, containers:"
               " [{ports: [{containerPort: 1}, {hostPort: 2, hostIP: 0.0.0.0},"
               " {hostPort: 2, hostIP: 10.0.0.1}, {hostPort: 2, hostIP: 10.0.0.2}]}]}}");
    const struct host_port *ports = pod->demand.ports.at;

    expect_text(pod->node, "n1");
    cr_expect_eq(pod->phase, PHASE_FAILED);
    cr_assert_eq(pod->demand.ports.count, 3);
    cr_expect(host_ports_clash(&ports[0], &ports[1]) && !host_ports_clash(&ports[1], &ports[2]));
}

Test(codec_pod, an_image_is_known_by_the_runtimes_name_for_it)
{
    static const struct {
        const char *spec, *status;
        bool runs;
    } cases[] = {
        {"game", "image: 'docker.io/library/game:latest'", true},
        {"a/game:2", "image: 'docker.io/a/game:2'", true},
        {"r.test:5000/game", "image: 'r.test:5000/game:latest'", true},
        {"game:2@sha256:ab", "image: 'sha256:ff', imageID: 'r/game@sha256:ab'", true},
        {"game@sha256:ab", "image: game, imageID: 'r/game@sha256:cd'", false},
        {"game:2", "image: 'docker.io/library/game:1'", false},
        {"game:2", "image: 'r.test/game:2'", false},
        {"game:2", "image: 'game:2', state: {waiting: {}}", false},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct pod_container *container =
            pod_of(
                SAY("containers: [{name: game, image: '%s'}]", cases[i].spec),
                SAY("containerStatuses: [{name: game, containerID: c, state: {running: {}}, %s}]",
                    cases[i].status))
                ->server->containers.at;

        cr_expect_eq(container->runs_image, cases[i].runs, "case %zu", i);
        expect_text(container->id, "c");
    }
}

#define ON(node) "{matchFields: [{key: metadata.name, operator: In, values: [" node "]}]}"

static const char *pin_of(const char *terms, const char *node)
{
    return pod_of(SAY("nodeName: '%s', affinity: {nodeAffinity: {"
                      "requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [%s]}}}",
                      node, terms),
                  "")
        ->pin;
}

Test(codec_pod, a_pin_is_one_node_in_every_term)
{
    expect_text(pin_of(ON("n1") "," ON("n1"), ""), "n1");
    expect_text(pin_of(ON("n1"), "n1"), NULL);
    expect_text(pin_of(ON("n1") "," ON("n2"), ""), NULL);
    expect_text(pin_of(ON("n1") ", {matchExpressions: [{key: a, operator: Exists}]}", ""), NULL);
}

Test(codec_pod, readiness)
{
    const struct server_pod *server =
        pod_of("readinessGates: [{conditionType: gss.dev/ready}]",
               "podIP: 10.0.0.1, conditions: [{type: gss.dev/ready, status: 'False'},"
               " {type: Ready, status: 'True', lastTransitionTime: " NEW_YEAR "}]")
            ->server;

    cr_expect(server->ready && server->has_gate && server->gate == TRUTH_FALSE);
    cr_expect_eq(server->ready_since_ms, NEW_YEAR_MS);
    expect_text(server->ip, "10.0.0.1");
}

#define UNSCHEDULED(reason) \
    "conditions: [{type: PodScheduled, status: 'False', reason: " reason ", message: m," \
    " lastTransitionTime: " NEW_YEAR "}]"
#define WAITING(reason) "[{state: {waiting: {reason: " reason ", message: m}}}]"

Test(codec_pod, why_it_is_not_ready)
{
    static const struct {
        const char *status, *reason;
        int64_t unschedulable_ms;
    } cases[] = {
        {UNSCHEDULED("Unschedulable"), "Unschedulable", NEW_YEAR_MS},
        {UNSCHEDULED("SchedulingGated"), "SchedulingGated", 0},
        {"reason: Evicted, message: m, containerStatuses: " WAITING("Other"), "Evicted", 0},
        {"containerStatuses: " WAITING("CrashLoopBackOff"), "CrashLoopBackOff", 0},
        {"initContainerStatuses: " WAITING("ErrImagePull"), "ErrImagePull", 0},
        {"containerStatuses: " WAITING("PodInitializing"), NULL, 0},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct server_pod *server = pod_of("", cases[i].status)->server;

        expect_text(server->reason, cases[i].reason);
        expect_text(server->message, cases[i].reason ? "m" : NULL);
        cr_expect_eq(server->unschedulable_ms, cases[i].unschedulable_ms, "case %zu", i);
    }
}

Test(codec_pod, why_a_resize_waits)
{
    static const struct pair cases[] = {
        {"conditions: [{type: PodResizePending, status: 'True', reason: Infeasible, message: m}]",
         "Infeasible: m"},
        {"conditions: [{type: PodResizeInProgress, status: 'True', reason: Error}]", "Error"},
        {"conditions: [{type: PodResizeInProgress, status: 'True'}]", NULL},
        {"resize: Deferred", "Deferred"},
        {"resize: InProgress", NULL},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(pod_of("", cases[i].key)->server->resize_pending, cases[i].value);
}

#define SIZED(cpu) "[{name: game, state: {running: {}}, resources: {requests: {cpu: " cpu "}}}]"
#define PENDING(reason) "conditions: [{type: PodResizePending, status: 'True', reason: " reason "}]"

Test(codec_pod, how_far_a_resize_is)
{
    static const struct {
        const char *status;
        enum resize_state state;
        int64_t cpu;
    } cases[] = {
        {"containerStatuses: " SIZED("2000m"), RESIZE_DONE, 2000},
        {"containerStatuses: [{name: game, state: {running: {}}}]", RESIZE_DONE, 2000},
        {"containerStatuses: " SIZED("1"), RESIZE_UNDER_WAY, 2000},
        {"observedGeneration: 1, containerStatuses: " SIZED("1"), RESIZE_UNDER_WAY, 2000},
        {"observedGeneration: 2, containerStatuses: " SIZED("1999m"), RESIZE_DONE, 2000},
        {"conditions: [{type: PodResizeInProgress, status: 'True'}]", RESIZE_UNDER_WAY, 2000},
        {PENDING("Deferred") ", containerStatuses: " SIZED("1"), RESIZE_DEFERRED, 2000},
        {PENDING("Preempting"), RESIZE_DEFERRED, 2000},
        {PENDING("Infeasible") ", containerStatuses: " SIZED("1"), RESIZE_INFEASIBLE, 1000},
        {PENDING("Infeasible, observedGeneration: 2"), RESIZE_INFEASIBLE, 2000},
        {PENDING("Infeasible, observedGeneration: 1"), RESIZE_UNDER_WAY, 2000},
        {"resize: Infeasible", RESIZE_INFEASIBLE, 2000},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct pod *pod = decode(
            KIND_POD,
            SAY("{metadata: {name: g-1, generation: 2, labels: {gss.dev/set: g, gss.dev/id: '1'}},"
                " spec: {containers: [{name: game, resources: {requests: {cpu: 2}}}]}, status: "
                "{%s}}",
                cases[i].status));

        cr_expect_eq(pod->server->resize, cases[i].state, "case %zu", i);
        cr_expect_eq(amounts_get(&pod->demand.amounts, "cpu"), cases[i].cpu, "case %zu", i);
    }
}

Test(codec_pod, what_containers_read_only_as_they_start)
{
    const struct pod *pod = pod_of(
        "containers: [{name: game, env: [{name: A, value: a},"
        " {name: B, valueFrom: {fieldRef: {fieldPath: metadata.name}}},"
        " {name: C, valueFrom: {fieldRef: {fieldPath: \"metadata.annotations['a.b/c']\"}}},"
        " {name: D, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}],"
        " volumeMounts: [{name: info, mountPath: /live}, {name: info, subPath: all}]}],"
        "initContainers: [{name: init, volumeMounts: [{name: both, subPathExpr: $(A)}]}],"
        "volumes: [{name: info, downwardAPI: {items: [{path: all, fieldRef: {fieldPath:"
        " metadata.labels}}, {path: allowed, fieldRef: {fieldPath: metadata.annotations}}]}},"
        " {name: both, projected: {sources: [{downwardAPI: {items: [{path: m, resourceFieldRef:"
        " {containerName: game, resource: limits.memory}}]}}]}}]",
        "");
    const char *all = "";

    EACH (input, pod->server->inputs)
        all = SAY("%s%s %d %s %s; ", all, input->container, input->source, text_or(input->key, "*"),
                  text_or(input->of, "-"));
    expect_text(all, "game 1 a.b/c -; game 2 limits.cpu game; game 0 * -; "
                     "init 2 limits.memory game; ");
}

Test(codec_pod, a_jobs_pod_names_its_job_its_server_and_its_trouble)
{
    const struct pod *pod = decode(
        KIND_POD, "{metadata: {name: j-x, labels: {gss.dev/job-set: g, gss.dev/id: '7',"
                  " batch.kubernetes.io/job-name: j}}, status: {phase: Pending, containerStatuses:"
                  " [{name: a, state: {waiting: {reason: ImagePullBackOff}}}]}}");

    cr_assert(pod->task && !pod->server && pod->meta.id == NO_ID);
    expect_text(SAY("%s %s %d %s", pod->meta.set, pod->job, pod->task->id, pod->task->trouble),
                "g j 7 ImagePullBackOff");
}

Test(codec_pod, an_eviction_is_told_from_a_deletion)
{
    cr_expect(pod_of("", "phase: Failed, reason: Evicted")->server->evicted);
    cr_expect(
        pod_of("", "conditions: [{type: DisruptionTarget, status: 'True'}]")->server->evicted);
    cr_expect(
        !pod_of("", "conditions: [{type: DisruptionTarget, status: 'False'}]")->server->evicted);
}
