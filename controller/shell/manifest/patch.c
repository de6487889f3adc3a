#include "controller/shell/manifest/patch.h"

#include "controller/shell/manifest/manifest.h"
#include "controller/shell/manifest/parts.h"
#include "crd/codec/codec.h"
#include "pkg/kube/client.h"

/* Setting the version gives a conflict if it is stale; a `test` would give 422. */
static cJSON *replacement(const struct action *action, const char *path, cJSON *value)
{
    cJSON *body = cJSON_CreateArray();

    json_append_operation(body, "replace", "/metadata/resourceVersion",
                          cJSON_CreateString(action->target->version));
    json_append_operation(body, "add", path, value);
    return body;
}

static struct patch replace_status(const struct action *action, cJSON *status)
{
    return (struct patch){replacement(action, "/status", status), KUBE_JSON_PATCH, "status"};
}

static void record_set(cJSON *body, const struct action *action)
{
    const struct set_record *record = action->set_record;

    part_annotate_with(body, ANNOTATION_RECORD, set_record_encode(record));
    if (record->retired.count)
        part_annotate_with(body, ANNOTATION_RETIRED, retirements_encode(&record->retired));
    else if (((const struct set *)action->target)->record.retired.count)
        part_set_or_null(json_object_at(body, "metadata.annotations"), ANNOTATION_RETIRED, NULL);
    if (action->replicas)
        json_set_int(json_object_at(body, "spec"), "replicas", *action->replicas);
    if (action->reserved)
        json_set(json_object_at(body, "spec"), "reserveGameServerIds",
                 ids_encode(action->reserved, IDS_RANGES_FROM_THREE));
}

static void change_container(cJSON *body, const char *list, const char *name,
                             const struct action *action)
{
    const struct container *resized = containers_find(&action->containers, name);
    const char *image = pairs_get(&action->images, name);

    if (!resized && !image)
        return;

    cJSON *container = json_append_object(json_array_at(body, list));

    json_set_string(container, "name", name);
    json_set_string(container, "image", image);
    if (resized)
        json_set(container, "resources", resources_encode(&resized->resources));
}

/* A strategic patch imposes its own order on a list, and the API server refuses a pod whose
 * containers change places. So they go in the pod's order, which admission may have changed. */
static void change_containers(cJSON *body, const struct action *action)
{
    const struct server_pod *pod = ((const struct pod *)action->target)->server;

    EACH (container, pod->containers)
        if (container->role == ROLE_MAIN)
            change_container(body, "spec.containers", container->name, action);
    EACH (name, pod->init_order)
        change_container(body, "spec.initContainers", *name, action);
}

void patch_take_images(cJSON *patch, const cJSON *pod)
{
    static const char *const lists[] = {"spec.containers", "spec.initContainers"};
    cJSON *container;

    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        cJSON_ArrayForEach (container, json_get(patch, lists[i])) {
            const cJSON *admitted =
                json_find(json_get(pod, lists[i]), "name", json_string(container, "name"));

            json_set_string(container, "image", json_string(admitted, "image"));
        }
    }
}

static void set_gate(cJSON *body, bool open)
{
    cJSON *condition = json_append_object(json_array_at(body, "status.conditions"));

    json_set_string(condition, "type", READINESS_GATE);
    json_set_string(condition, "status", open ? "True" : "False");
}

/* Other controllers' gates stay. */
static void lift_scheduling_gate(cJSON *body)
{
    cJSON *gate = json_append_object(json_array_at(body, "spec.schedulingGates"));

    json_set_string(gate, "name", SCHEDULING_GATE);
    json_set_string(gate, "$patch", "delete");
}

/* Tracking who set which field is over half the cost of a write to a pod. One empty entry ends it,
 * for this write and everybody's later ones, until somebody uses server-side apply on the pod. */
static void stop_tracking_fields(cJSON *body, const struct action *action)
{
    const struct server_pod *pod =
        action->kind == KIND_POD ? ((const struct pod *)action->target)->server : NULL;

    if (pod && !pod->applied)
        json_append_object(json_array_at(body, "metadata.managedFields"));
}

static cJSON *base_patch(const struct set *set, const struct action *action)
{
    if (action->verb == DO_WRITE_SERVICE)
        return manifest_service(set, action->name, action->id, action->service,
                                (const struct service *)action->target);
    if (action->verb == DO_WRITE_LIST)
        return manifest_list_content(action->text);
    if (action->verb == DO_POINT_SERVICE)
        return manifest_service_target(action->service);
    if (action->verb == DO_WRITE_INGRESS)
        return manifest_ingress(set, action->name, action->id, action->service,
                                (const struct ingress *)action->target);
    return cJSON_CreateObject();
}

struct patch patch_for(const struct set *set, const struct set_status *status,
                       const struct action *action)
{
    if (action->verb == DO_SET_STATUS)
        return replace_status(action, set_status_encode(set, status));
    if (action->verb == DO_SERVER_STATUS)
        return replace_status(action, server_status_encode(action->status));
    if (action->verb == DO_WRITE_HISTORY)
        return (struct patch){replacement(action, "/spec", past_encode(action->past)),
                              KUBE_JSON_PATCH, NULL};

    cJSON *body = base_patch(set, action);
    struct patch patch = {body, KUBE_MERGE_PATCH, NULL};

    json_set_string(json_object_at(body, "metadata"), "resourceVersion", action->target->version);
    part_put_pairs(body, "metadata.labels", &action->labels, true);
    part_put_pairs(body, "metadata.annotations", &action->annotations, true);
    if (action->record)
        part_annotate_with(body, ANNOTATION_RECORD, server_record_encode(action->record));
    switch (action->verb) {
    case DO_PATCH:
        stop_tracking_fields(body, action);
        break;
    case DO_CHECK_SPEC:
        part_annotate(body, ANNOTATION_CHECKED, set->spec.digest);
        break;
    case DO_TRY_POD:
        part_annotate(body, ANNOTATION_ADMISSION, "");
        break;
    case DO_RECORD_SET:
        record_set(body, action);
        break;
    case DO_RECORD_SERVER:
        if (action->spec)
            json_set(body, "spec", server_spec_encode(action->spec));
        break;
    case DO_RENUMBER_REVISION:
        json_set_int(body, "revision", action->number);
        break;
    case DO_RESIZE_POD:
        change_containers(body, action);
        return (struct patch){body, KUBE_STRATEGIC_PATCH, "resize"};
    case DO_GATE_POD:
        set_gate(body, action->gate);
        return (struct patch){body, KUBE_STRATEGIC_PATCH, "status"};
    case DO_UNGATE_POD:
        lift_scheduling_gate(body);
        return (struct patch){body, KUBE_STRATEGIC_PATCH, NULL};
    default:
        break;
    }
    if (action->images.count) {
        change_containers(body, action);
        patch.type = KUBE_STRATEGIC_PATCH;
    }
    return patch;
}

static bool is_a_set_named(const cJSON *owner, const char *name)
{
    return text_starts(text_or(json_string(owner, "apiVersion"), ""), API_GROUP "/") &&
           text_equal(json_string(owner, "kind"), kind_name(KIND_SET)) &&
           text_equal(json_string(owner, "name"), name);
}

void patch_add_lists(cJSON *patch, bool strategic, const cJSON *metadata, const struct set *set,
                     enum owner_change owner, bool release_finalizer)
{
    const cJSON *item;

    if (owner != OWNER_KEEP) {
        cJSON *owners = json_array_at(patch, "metadata.ownerReferences");

        cJSON_ArrayForEach (item, json_member(metadata, "ownerReferences"))
            if (!is_a_set_named(item, set->meta.name))
                cJSON_AddItemToArray(owners, cJSON_Duplicate(item, true));
        if (owner == OWNER_SET)
            part_add_owner(patch, set);
        if (strategic)
            json_set_string(json_append_object(owners), "$patch", "replace");
    }
    if (release_finalizer) {
        cJSON *finalizers = json_array_at(patch, "metadata.finalizers");

        cJSON_ArrayForEach (item, json_member(metadata, "finalizers"))
            if (!text_equal(cJSON_GetStringValue(item), FINALIZER_MERGE) &&
                !text_equal(cJSON_GetStringValue(item), FINALIZER_DATA_NODE))
                cJSON_AddItemToArray(finalizers, cJSON_Duplicate(item, true));
    }
}

cJSON *patch_removal(const struct action *action)
{
    cJSON *body = cJSON_CreateObject(), *options = body;

    if (action->verb == DO_EVICT_POD) {
        json_set_string(body, "apiVersion", "policy/v1");
        json_set_string(body, "kind", "Eviction");
        json_set_string(json_object_at(body, "metadata"), "name", action->name);
        options = json_object_at(body, "deleteOptions");
    } else {
        json_set_string(body, "propagationPolicy", "Background");
    }

    cJSON *preconditions = json_object_at(options, "preconditions");

    json_set_string(preconditions, "uid", action->target->uid);
    if (action->exact)
        json_set_string(preconditions, "resourceVersion", action->target->version);
    return body;
}
