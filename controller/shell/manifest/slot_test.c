#include "controller/shell/manifest/slot.h"

#include "controller/shell/testing/objects.h"

#define OWN_SLOT \
    "labelSelector: {matchLabels: {app: a}," \
    " matchExpressions: [{key: gss.dev/slot, operator: In, values: ['2']}]}"
#define OTHER_SLOTS \
    "labelSelector: {matchLabels: {app: a}, matchExpressions: [" \
    "{key: gss.dev/slot, operator: Exists}, {key: gss.dev/slot, operator: NotIn, values: ['2']}]}"

Test(slot, a_pod_prefers_its_own_slot_and_avoids_the_others)
{
    CLEANUP(json_release) cJSON *spec = cJSON_CreateObject();

    slot_add_affinity(spec, &(struct slot_params){.workload = PAIRS({"app", "a"}), .slot = 2});
    expect_json(spec, "affinity",
                "{podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100,"
                " podAffinityTerm: {topologyKey: kubernetes.io/hostname, " OWN_SLOT "}}]},"
                " podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 10,"
                " podAffinityTerm: {topologyKey: kubernetes.io/hostname, " OTHER_SLOTS "}}]}}");
}

Test(slot, a_required_spread_follows_the_users_own_terms)
{
    CLEANUP(json_release)
    cJSON *spec =
        from_yaml("affinity: {podAntiAffinity:"
                  " {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: rack}]}}");

    slot_add_affinity(spec, &(struct slot_params){PAIRS({"app", "a"}), 2, "zone", true});
    expect_json(spec, "affinity.podAntiAffinity",
                "requiredDuringSchedulingIgnoredDuringExecution:"
                " [{topologyKey: rack}, {topologyKey: zone, " OTHER_SLOTS "}]");
    expect_json(spec, "affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution", NULL);
}
