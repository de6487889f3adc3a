#include "controller/shell/manifest/manifest.h"
#include "controller/shell/testing/objects.h"

#define RESTRICTED "securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}"
#define IDLE \
    "command: [/gss-pull-only], resources: {requests: {cpu: 10m, memory: 32Mi}," \
    " limits: {cpu: 10m, memory: 32Mi}}"

Test(manifest_pull, it_pulls_as_the_server_would_and_takes_nothing_of_the_game)
{
    CLEANUP(cache_done) struct cache cache = {0};
    const struct set *set = given_set(
        &cache,
        "gameServerTemplate: {metadata: {labels: {app: game}}, spec: {serviceAccountName: s,"
        " securityContext: {runAsNonRoot: true}, priorityClassName: high, hostNetwork: true,"
        " imagePullSecrets: [{name: studio}], tolerations: [{key: game}], volumes: [{name: v}],"
        " initContainers: [{name: init, image: 'i:2', securityContext: {runAsUser: 7}}],"
        " containers: [{name: game, image: 'g:2', imagePullPolicy: Always, args: [a], " RESTRICTED
        ","
        " ports: [{containerPort: 7, hostPort: 7}], resources: {limits: {cpu: 8}}}]}},"
        " jobs: [{name: a, template: {spec: {template: {spec: {serviceAccountName: s,"
        " imagePullSecrets: [{name: tools}], containers: [{name: a, image: tool, imagePullPolicy: "
        "Never},"
        " {name: b, image: 'g:2', imagePullPolicy: Never}]}}}}},"
        " {name: b, template: {spec: {template: {spec: {serviceAccountName: s,"
        " imagePullSecrets: [{name: unused}], containers: [{name: a, image: other}]}}}}}]");
    struct pull_params params = {"n1", &set->spec.template,
                                 "{\"tolerations\":[{\"key\":\"cold\"}]}",
                                 PAIRS({"g:2", "game"}, {"i:2", "init"}, {"tool", ""})};
    CLEANUP(json_release) cJSON *pod = manifest_pull(set, "g-pull-1", &params);

    expect_json(pod, "metadata",
                "{name: g-pull-1, ownerReferences: [" OUR_OWNER "], labels: {gss.dev/pull-set: g,"
                " velero.io/exclude-from-backup: 'true', sidecar.istio.io/inject: 'false'}}");
    expect_json(
        pod, "spec",
        "{serviceAccountName: s, securityContext: {runAsNonRoot: true}, restartPolicy: Never,"
        " terminationGracePeriodSeconds: 1, automountServiceAccountToken: false,"
        " enableServiceLinks: false, tolerations: [{key: game}, {key: cold}],"
        " imagePullSecrets: [{name: studio}, {name: tools}], containers: ["
        " {name: gss-pull-0, image: 'g:2', imagePullPolicy: Always, " RESTRICTED ", " IDLE "},"
        " {name: gss-pull-1, image: 'i:2', securityContext: {runAsUser: 7}, " IDLE "},"
        " {name: gss-pull-2, image: tool, imagePullPolicy: Never, " RESTRICTED ", " IDLE "}],"
        " affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution:"
        " {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: "
        "[n1]}]}]}}}}");
}
