/* Loading a fixture. No operator runs meanwhile, but Kubernetes's own controllers do. */
#include "e2e/kubelet/steering.h"
#include "e2e/upgrade/fixture.h"

/* A field that today's CRDs have lost is an error, and is not dropped in silence. */
#define STRICT "?fieldValidation=Strict"

struct renewal {
    const char *old_uid, *new_uid;
};

static struct {
    LIST(struct renewal);
} renewals;

/* A volume is named after its claim's uid, and keeps that name. */
static const char *with_new_uids(const cJSON *value)
{
    char *json = arena_strdup(&scenario.arena, json_text(value));

    EACH (renewal, renewals)
        for (char *at = json; (at = strstr(at, renewal->old_uid)); at++)
            if (at - json < 4 || !text_starts(at - 4, "pvc-"))
                memcpy(at, renewal->new_uid, strlen(renewal->old_uid));
    return json;
}

static void drop(cJSON *object, const char *path, const char *key)
{
    cJSON_DeleteItemFromObjectCaseSensitive(json_get(object, path), key);
}

/* Takes out what the API server and the volume binder insist on deciding themselves. */
static cJSON *manifest_of(const cJSON *stored)
{
    cJSON *object = cJSON_Duplicate(stored, true);

    drop(object, "metadata", "uid");
    drop(object, "metadata", "deletionTimestamp");
    drop(object, "metadata", "deletionGracePeriodSeconds");
    drop(object, "metadata.annotations", "pv.kubernetes.io/bind-completed");
    drop(object, "spec.claimRef", "uid");
    if (!text_equal(json_string(object, "spec.clusterIP"), "None")) {
        drop(object, "spec", "clusterIP");
        drop(object, "spec", "clusterIPs");
    }
    if (text_equal(json_string(object, "kind"), "Job")) {
        drop(object, "spec", "selector");
        drop(object, "spec.template.metadata.labels", "controller-uid");
        drop(object, "spec.template.metadata.labels", "batch.kubernetes.io/controller-uid");
    }
    return object;
}

static void create(const struct kube_resource *resource, const cJSON *stored, const cJSON *manifest)
{
    CLEANUP(kube_result_done) struct kube_result result = {0};

    if (api_try("POST", text("%s" STRICT, api_path(resource, NULL)), with_new_uids(manifest),
                &result) < 0)
        fail("%s %s is refused: %s", resource->plural, object_name(stored),
             result.response.message);
    *PUSH(&scenario.arena, renewals) =
        (struct renewal){text("%s", json_string(stored, "metadata.uid")),
                         text("%s", json_string(result.json, "metadata.uid"))};
}

/* Only an edit of the spec raises a generation, so revisionHistoryLimit counts down to its value.
 */
static void create_set(const cJSON *stored, cJSON *manifest)
{
    int64_t limit = json_int(stored, "spec.revisionHistoryLimit", 0);
    int64_t edits = json_int(stored, "metadata.generation", 1) - 1;

    json_set_int(json_member(manifest, "spec"), "revisionHistoryLimit", limit + edits);
    create(&set_resource, stored, manifest);
    while (edits-- > 0)
        api_must("PATCH", api_path(&set_resource, object_name(stored)),
                 text("{\"spec\": {\"revisionHistoryLimit\": %d}}", (int)(limit + edits)));
}

/* An object's annotations and status may mention its own uid, which is only now known. */
static void complete(const struct kube_resource *resource, const cJSON *stored)
{
    const char *path = api_path(resource, object_name(stored));
    const cJSON *annotations = json_get(stored, "metadata.annotations");

    if (annotations)
        api_must("PATCH", path,
                 text("{\"metadata\": {\"annotations\": %s}}", with_new_uids(annotations)));
    if (json_get(stored, "status"))
        api_must("PATCH", text("%s/status" STRICT, path),
                 text("{\"status\": %s}", with_new_uids(json_get(stored, "status"))));
}

struct awaited {
    const struct kube_resource *resource;
    const cJSON *stored;
};

/* A claim's phase, or how far a Job has got. */
static const char *progress_of(const cJSON *object)
{
    const cJSON *conditions = json_get(object, "status.conditions");

    if (json_find(conditions, "type", "Complete"))
        return "Complete";
    if (json_find(conditions, "type", "Failed"))
        return "Failed";
    if (json_int(object, "status.ready", 0) > 0)
        return "Running";
    return text_or(json_string(object, "status.phase"), "Pending");
}

static bool has_caught_up(const void *data, struct buffer *seen)
{
    const struct awaited *awaited = data;
    CLEANUP(json_release)
    cJSON *live = api_get(api_path(awaited->resource, object_name(awaited->stored)));

    buffer_puts(seen, progress_of(live));
    return text_equal(buffer_text(seen), progress_of(awaited->stored));
}

static void load_object(const struct kube_resource *resource, const cJSON *stored)
{
    CLEANUP(json_release) cJSON *manifest = manifest_of(stored);

    if (resource == &set_resource)
        create_set(stored, manifest);
    else
        create(resource, stored, manifest);

    /* The statuses of claims and Jobs come from Kubernetes's controllers. */
    if (resource == &kube_claims || resource == &kube_jobs)
        wait_until(text("%s to be as it was captured", object_name(stored)), has_caught_up,
                   &(struct awaited){resource, stored});
    else if (resource == &set_resource || resource == &server_resource || resource == &kube_pods)
        complete(resource, stored);

    if (json_get(stored, "metadata.deletionTimestamp")) {
        allow_stops(object_name(stored));
        api_must("DELETE", api_path(resource, object_name(stored)), NULL);
    }
}

/* Steers each node by `words`, or for NULL as it was captured. */
static void steer_all(const cJSON *documents, const char *words)
{
    const cJSON *node;

    cJSON_ArrayForEach (node, documents) {
        const cJSON *captured = json_member(json_get(node, "metadata.annotations"), STEER);

        if (text_equal(json_string(node, "kind"), "Node"))
            steer_nodes(without_node_prefix(object_name(node)),
                        text_or(words, text_or(cJSON_GetStringValue(captured), "")));
    }
}

void fixture_load(const cJSON *documents)
{
    const cJSON *stored;

    for (const struct stored_kind *kind = stored_kinds; kind->name; kind++) {
        /* The kubelet would start a pod afresh before its captured status is written. */
        if (kind->resource == &kube_pods)
            steer_all(documents, "dead");
        cJSON_ArrayForEach (stored, documents)
            if (text_equal(json_string(stored, "kind"), kind->name))
                load_object(kind->resource, stored);
    }
    steer_all(documents, NULL);
}
