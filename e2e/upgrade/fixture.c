/* Capturing a fixture. */
#include "e2e/upgrade/fixture.h"

#include <stdlib.h>

#include "e2e/kubelet/steering.h"

static const struct kube_resource revisions = {"apps", "v1", "controllerrevisions", false};
static const struct kube_resource ingresses = {"networking.k8s.io", "v1", "ingresses", false};

/* Jobs come before pods, since a finished Job is run again to load it. */
const struct stored_kind stored_kinds[] = {
    {"Node", &kube_nodes},
    {"GameServerSet", &set_resource},
    {"ControllerRevision", &revisions},
    {"PersistentVolume", &kube_volumes},
    {"PersistentVolumeClaim", &kube_claims},
    {"Job", &kube_jobs},
    {"Pod", &kube_pods},
    {"GameServer", &server_resource},
    {"Service", &kube_services},
    {"Ingress", &ingresses},
    {NULL, NULL},
};

const char *object_name(const cJSON *object)
{
    return text_or(json_string(object, "metadata.name"), "");
}

const char *fixture_path(const char *story)
{
    if (!getenv("GSS_RELEASE"))
        fail("GSS_RELEASE is not set; run `make test-upgrade`");
    return text("%s/%s.yaml", getenv("GSS_RELEASE"), story);
}

bool stored_by_story(const struct stored_kind *kind, const cJSON *object)
{
    if (kind->resource == &kube_nodes)
        return text_starts(object_name(object), scenario.node_prefix);
    if (kind->resource == &kube_volumes)
        return text_equal(json_string(object, "spec.claimRef.namespace"), scenario.namespace);
    return !strstr(object_name(object), CANARY) &&
           !json_find(json_get(object, "metadata.ownerReferences"), "kind", "Job");
}

cJSON *stored_list(const struct stored_kind *kind)
{
    CLEANUP(json_release) cJSON *list = api_get(api_path(kind->resource, NULL));
    cJSON *objects = cJSON_CreateArray();
    const cJSON *item;

    cJSON_ArrayForEach (item, json_member(list, "items"))
        if (stored_by_story(kind, item))
            cJSON_AddItemToArray(objects, cJSON_Duplicate(item, true));
    return objects;
}

/* Leaves out what says nothing of the operator, and what cannot be loaded. */
static cJSON *document_of(const struct stored_kind *kind, const cJSON *object)
{
    static const char *const dropped[][2] = {
        {"metadata", "managedFields"},
        {"metadata", "resourceVersion"},
        {"metadata", "creationTimestamp"},
        {"metadata", "namespace"},
        {"metadata.annotations", "kubectl.kubernetes.io/last-applied-configuration"},
        {"metadata.annotations", STEER_SEEN},
        {"spec.claimRef", "resourceVersion"},
        {"status", "nodeInfo"},
        {"status", "daemonEndpoints"},
    };
    const struct kube_resource *resource = kind->resource;
    cJSON *document = cJSON_CreateObject();
    const cJSON *member;

    json_set_string(document, "apiVersion",
                    resource->group ? text("%s/%s", resource->group, resource->version)
                                    : resource->version);
    json_set_string(document, "kind", kind->name);
    cJSON_ArrayForEach (member, object)
        json_set(document, member->string, cJSON_Duplicate(member, true));
    for (size_t i = 0; i < COUNT_OF(dropped); i++)
        cJSON_DeleteItemFromObjectCaseSensitive(json_get(document, dropped[i][0]), dropped[i][1]);
    return document;
}

cJSON *fixture_capture(void)
{
    cJSON *documents = cJSON_CreateArray();

    json_set_string(json_append_object(documents), "capturedAt", timestamp(time(NULL)));
    for (const struct stored_kind *kind = stored_kinds; kind->name; kind++) {
        CLEANUP(json_release) cJSON *objects = stored_list(kind);
        const cJSON *object;

        cJSON_ArrayForEach (object, objects)
            cJSON_AddItemToArray(documents, document_of(kind, object));
    }
    return documents;
}
