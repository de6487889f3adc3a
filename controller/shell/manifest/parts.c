#include "controller/shell/manifest/parts.h"

#include <stdlib.h>

#include "crd/codec/codec.h"
#include "pkg/base/buffer.h"

#define REQUIRED "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution"

cJSON *part_object(enum kind kind, const struct set *set, const char *name, int32_t id,
                   const cJSON *template_metadata)
{
    static const char *const kept[] = {"labels", "annotations", "finalizers"};
    cJSON *doc = cJSON_CreateObject();

    json_set_string(doc, "apiVersion", kind_api_version(kind));
    json_set_string(doc, "kind", kind_name(kind));

    cJSON *metadata = json_object_at(doc, "metadata");

    json_set_string(metadata, "name", name);
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        json_set(metadata, kept[i], cJSON_Duplicate(json_member(template_metadata, kept[i]), true));
    part_label(doc, LABEL_SET, set->meta.name);
    if (id != NO_ID)
        part_label_int(doc, LABEL_ID, id);
    return doc;
}

void part_add_owner(cJSON *doc, const struct set *set)
{
    cJSON *owner = json_append_object(json_array_at(doc, "metadata.ownerReferences"));

    json_set_string(owner, "apiVersion", API_VERSION);
    json_set_string(owner, "kind", kind_name(KIND_SET));
    json_set_string(owner, "name", set->meta.name);
    json_set_string(owner, "uid", set->meta.uid);
    json_set_bool(owner, "controller", true);
    json_set_bool(owner, "blockOwnerDeletion", true);
}

void part_set_or_null(cJSON *object, const char *key, const char *value)
{
    json_set(object, key, value ? cJSON_CreateString(value) : cJSON_CreateNull());
}

void part_put_pairs(cJSON *doc, const char *path, const struct pairs *pairs, bool patch)
{
    cJSON *map = pairs->count ? json_object_at(doc, path) : NULL;

    EACH (pair, *pairs) {
        if (pair->value || patch)
            part_set_or_null(map, pair->key, pair->value);
        else
            cJSON_DeleteItemFromObjectCaseSensitive(map, pair->key);
    }
}

void part_label(cJSON *doc, const char *key, const char *value)
{
    json_set_string(json_object_at(doc, "metadata.labels"), key, value);
}

void part_label_int(cJSON *doc, const char *key, int64_t value)
{
    CLEANUP(release) char *text = xformat("%lld", (long long)value);

    part_label(doc, key, text);
}

void part_annotate(cJSON *doc, const char *key, const char *value)
{
    json_set_string(json_object_at(doc, "metadata.annotations"), key, value);
}

void part_annotate_with(cJSON *doc, const char *key, char *text)
{
    part_annotate(doc, key, text);
    free(text);
}

void part_forbid_eviction(cJSON *pod)
{
    static const struct pair marks[] = {
        {"cluster-autoscaler.kubernetes.io/safe-to-evict", "false"},
        {"karpenter.sh/do-not-disrupt", "true"},
    };

    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (!json_member(json_get(pod, "metadata.annotations"), marks[i].key))
            part_annotate(pod, marks[i].key, marks[i].value);
}

cJSON *part_container(const cJSON *pod_spec, const char *key, const char *value)
{
    cJSON *container = json_find(json_member(pod_spec, "containers"), key, value);

    return container ? container : json_find(json_member(pod_spec, "initContainers"), key, value);
}

/* The kubelet expands $(NAME) in a value, and reads $$ as $. */
static void add_variable(cJSON *list, const struct pair *variable)
{
    CLEANUP(buffer_done) struct buffer value = {0};
    cJSON *entry = json_append_object(list);

    for (const char *c = variable->value; *c; c++) {
        if (c[0] == '$' && (c[1] == '$' || c[1] == '('))
            buffer_puts(&value, "$");
        buffer_add(&value, c, 1);
    }
    json_set_string(entry, "name", variable->key);
    json_set_string(entry, "value", buffer_text(&value));
}

static void prepend_env(cJSON *containers, const struct pairs *env)
{
    cJSON *container;

    cJSON_ArrayForEach (container, containers) {
        cJSON *own = json_array_at(container, "env"), *all = cJSON_CreateArray();

        EACH (variable, *env)
            add_variable(all, variable);
        while (own->child)
            cJSON_AddItemToArray(all, cJSON_DetachItemViaPointer(own, own->child));
        json_set(container, "env", all);
    }
}

void part_prepend_env(cJSON *pod_spec, const struct pairs *env)
{
    prepend_env(json_member(pod_spec, "initContainers"), env);
    prepend_env(json_member(pod_spec, "containers"), env);
}

void part_add_claim_volume(cJSON *pod_spec, const char *volume, const char *claim)
{
    cJSON *volumes = json_array_at(pod_spec, "volumes");

    cJSON_Delete(cJSON_DetachItemViaPointer(volumes, json_find(volumes, "name", volume)));

    cJSON *entry = json_append_object(volumes);

    json_set_string(entry, "name", volume);
    json_set_string(json_object_at(entry, "persistentVolumeClaim"), "claimName", claim);
}

static void add_items(cJSON *to, const cJSON *from, const char *key)
{
    const cJSON *item;

    cJSON_ArrayForEach (item, json_member(from, key))
        cJSON_AddItemToArray(json_array_at(to, key), cJSON_Duplicate(item, true));
}

void part_add_tolerations(cJSON *pod_spec, const cJSON *from, const char *overrides)
{
    CLEANUP(json_release) cJSON *pool = part_parse(overrides);

    add_items(pod_spec, from, "tolerations");
    add_items(pod_spec, pool, "tolerations");
}

void part_add_pull_secrets(cJSON *pod_spec, const cJSON *from)
{
    const cJSON *secret;

    cJSON_ArrayForEach (secret, json_member(from, "imagePullSecrets"))
        if (!json_find(json_member(pod_spec, "imagePullSecrets"), "name",
                       text_or(json_string(secret, "name"), "")))
            cJSON_AddItemToArray(json_array_at(pod_spec, "imagePullSecrets"),
                                 cJSON_Duplicate(secret, true));
}

/* A later Kubernetes may give a term other members than matchExpressions and matchFields. */
static bool term_is_empty(const cJSON *term)
{
    const cJSON *member;

    cJSON_ArrayForEach (member, term)
        if (!cJSON_IsNull(member) && !(cJSON_IsArray(member) && !member->child))
            return false;
    return true;
}

/* An empty term matches nothing, so it must not gain requirements. It is left out, since the
 * scheduler takes its shortcut only if every term is pinned, unless no term would remain. */
static cJSON *combine_terms(const cJSON *these, const cJSON *those)
{
    cJSON *terms = cJSON_CreateArray();
    const cJSON *one, *other;

    cJSON_ArrayForEach (one, these) {
        cJSON_ArrayForEach (other, those) {
            if (term_is_empty(one) || term_is_empty(other))
                continue;

            cJSON *term = cJSON_Duplicate(one, true);

            add_items(term, other, "matchExpressions");
            add_items(term, other, "matchFields");
            cJSON_AddItemToArray(terms, term);
        }
    }
    if (!terms->child)
        json_append_object(terms);
    return terms;
}

static void narrow(cJSON *pod_spec, const struct terms *terms)
{
    if (!terms->count)
        return;

    CLEANUP(json_release) cJSON *ours = terms_encode(terms);
    cJSON *required = json_object_at(pod_spec, REQUIRED);
    const cJSON *theirs = json_member(required, "nodeSelectorTerms");

    json_set(required, "nodeSelectorTerms",
             cJSON_GetArraySize(theirs) ? combine_terms(theirs, ours)
                                        : cJSON_Duplicate(ours, true));
}

static void narrow_to_node(cJSON *pod_spec, const char *node)
{
    struct requirement name = {"metadata.name", OP_IN, {.at = &node, .count = 1}};
    struct term term = {.fields = {.at = &name, .count = 1}};

    if (node && *node)
        narrow(pod_spec, &(struct terms){.at = &term, .count = 1});
}

void part_confine(cJSON *pod_spec, const struct terms *terms)
{
    narrow(pod_spec, terms);
    narrow_to_node(pod_spec, json_string(pod_spec, "nodeName"));
    cJSON_DeleteItemFromObjectCaseSensitive(pod_spec, "nodeName");
}

void part_pin(cJSON *pod_spec, const char *node)
{
    narrow_to_node(pod_spec, node);
    part_confine(pod_spec, &(struct terms){0});
}

cJSON *part_parse(const char *json)
{
    cJSON *doc = json ? json_parse(json, strlen(json)) : NULL;

    return doc ? doc : cJSON_CreateObject();
}

cJSON *part_take(cJSON *parent, const char *key)
{
    return cJSON_DetachItemViaPointer(parent, json_object_at(parent, key));
}

cJSON *part_claim_template(const cJSON *template, const char *name)
{
    cJSON *claim;

    cJSON_ArrayForEach (claim, json_member(template, "volumeClaimTemplates"))
        if (text_equal(json_string(claim, "metadata.name"), name))
            return claim;
    return NULL;
}
