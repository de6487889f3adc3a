#include "controller/shell/manifest/slot.h"

#define PREFERRED "preferredDuringSchedulingIgnoredDuringExecution"
#define REQUIRED "requiredDuringSchedulingIgnoredDuringExecution"

/* The scheduler stretches these scores over its whole range, so only their ratio counts. Were they
 * equal, an empty node would stand halfway to the slot's own, and the default spreading of a
 * workload's pods would make up the rest: a slot would take the node that another needs. */
enum {
    OWN_WEIGHT = 100,
    OTHERS_WEIGHT = 10,
    REQUIRED_WEIGHT = 0
};

static void add_slot_test(cJSON *term, const char *comparison, const char *value)
{
    cJSON *test = json_append_object(json_array_at(term, "labelSelector.matchExpressions"));

    json_set_string(test, "key", LABEL_SLOT);
    json_set_string(test, "operator", comparison);
    if (value)
        cJSON_AddItemToArray(json_array_at(test, "values"), cJSON_CreateString(value));
}

/* A new term that selects the whole workload. */
static cJSON *add_term(cJSON *affinity, const struct slot_params *params, int weight)
{
    bool required = weight == REQUIRED_WEIGHT;
    cJSON *term = json_append_object(json_array_at(affinity, required ? REQUIRED : PREFERRED));

    if (!required) {
        json_set_int(term, "weight", weight);
        term = json_object_at(term, "podAffinityTerm");
    }
    json_set_string(term, "topologyKey", text_or(params->topology_key, LABEL_HOSTNAME));
    EACH (label, params->workload)
        json_set_string(json_object_at(term, "labelSelector.matchLabels"), label->key,
                        label->value);
    return term;
}

void slot_add_affinity(cJSON *pod_spec, const struct slot_params *params)
{
    CLEANUP(release) char *slot = xformat("%d", params->slot);
    cJSON *own = add_term(json_object_at(pod_spec, "affinity.podAffinity"), params, OWN_WEIGHT);
    cJSON *others = add_term(json_object_at(pod_spec, "affinity.podAntiAffinity"), params,
                             params->required ? REQUIRED_WEIGHT : OTHERS_WEIGHT);

    add_slot_test(own, "In", slot);
    /* NotIn alone would also match the pods that have no slot yet. */
    add_slot_test(others, "Exists", NULL);
    add_slot_test(others, "NotIn", slot);
}
