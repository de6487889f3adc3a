/* The pieces that manifests and patches share. */
#pragma once

#include "crd/types/set.h"
#include "pkg/json/json.h"

/* An object with its apiVersion, kind and name, labelled with the set and, unless it is NO_ID, the
 * id. It has the labels, annotations and finalizers of `template_metadata`, which may be NULL. */
NONNULL_RESULT cJSON *part_object(enum kind kind, const struct set *set, const char *name,
                                  int32_t id, const cJSON *template_metadata);

/* Appends a reference that makes the set the controller. */
void part_add_owner(cJSON *doc, const struct set *set);

/* A NULL value is JSON null, by which a merge patch removes a member. */
void part_set_or_null(cJSON *object, const char *key, const char *value);

/* Puts pairs into the map at `path`. A NULL value is null in a patch, and else removes its key. */
void part_put_pairs(cJSON *doc, const char *path, const struct pairs *pairs, bool patch);

void part_label(cJSON *doc, const char *key, const char *value);
void part_label_int(cJSON *doc, const char *key, int64_t value);
void part_annotate(cJSON *doc, const char *key, const char *value);

/* Takes `text` over. */
void part_annotate_with(cJSON *doc, const char *key, char *text);

/* Asks node autoscalers not to evict a pod, unless its annotations already say either way. */
void part_forbid_eviction(cJSON *pod);

/* A pod spec's first container, or else init container, whose `key` is `value`; or NULL. */
cJSON *part_container(const cJSON *pod_spec, const char *key, const char *value);

/* Puts variables ahead of each container's and init container's own. Their values stay literal. */
void part_prepend_env(cJSON *pod_spec, const struct pairs *env);

/* Gives a pod spec a volume for a claim, in place of any of that name. */
void part_add_claim_volume(cJSON *pod_spec, const char *volume, const char *claim);

/* Add to a pod spec what the spec `from` has. `overrides` is a named pool's, and may be NULL. */
void part_add_tolerations(cJSON *pod_spec, const cJSON *from, const char *overrides);
void part_add_pull_secrets(cJSON *pod_spec, const cJSON *from);

/* Narrows a pod spec's required node affinity: a node must also match one of `terms`, if there are
 * any. A nodeName becomes one more requirement, so that the scheduler has its say. */
void part_confine(cJSON *pod_spec, const struct terms *terms);

/* The same for one node by name, or for none if it is NULL. */
void part_pin(cJSON *pod_spec, const char *node);

/* Reads JSON that we stored. NULL, or what cannot be read, gives an empty object. */
NONNULL_RESULT cJSON *part_parse(const char *json);

/* Takes the object at `key` out of `parent`; an empty one if there is none. */
NONNULL_RESULT cJSON *part_take(cJSON *parent, const char *key);

/* The claim template of that name in a parsed template, or NULL. */
cJSON *part_claim_template(const cJSON *template, const char *name);
