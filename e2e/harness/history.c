#include "e2e/harness/history.h"

#include <stdlib.h>

#include "e2e/harness/internal.h"

#define DIARY_LINES 80

static struct watch {
    enum kind kind;
    const char *noun;
    const struct kube_resource *resource;
    struct reflector *reflector;
} watches[] = {
    {KIND_POD, "pod", &kube_pods, NULL},
    {KIND_CLAIM, "claim", &kube_claims, NULL},
    {KIND_JOB, "job", &kube_jobs, NULL},
};

static struct records records;
static struct strings diary;
static void (*observer)(const struct record *before, const struct record *after);

struct records history(void)
{
    return records;
}

const char *record_state(const struct record *record)
{
    if (record->gone)
        return "gone";
    if (record->deleting)
        return "terminating";
    if (record->ended != NEVER)
        return "ended";
    if (record->kind != KIND_POD)
        return "created";
    if (!record->running)
        return "pending";
    return record->ready ? "ready" : "unready";
}

const char *history_diary(void)
{
    CLEANUP(buffer_done) struct buffer out = {0};

    for (uint32_t i = diary.count - MIN(diary.count, DIARY_LINES); i < diary.count; i++)
        buffer_puts(&out, diary.at[i]);
    return text("%s", buffer_text(&out));
}

static void publish(const struct record *before, const struct record *after)
{
    observer(before, after);
    if (before->uid && text_equal(record_state(before), record_state(after)) &&
        before->restarts == after->restarts)
        return;
    *PUSH(&scenario.arena, diary) =
        text("%s %s %s %s %s\n", timestamp(time(NULL)), watches[after->kind].noun, after->name,
             before->restarts == after->restarts ? record_state(after) : "restarted",
             text_or(after->node, ""));
}

static int64_t version_of(const cJSON *object)
{
    return strtoll(text_or(json_string(object, "metadata.resourceVersion"), "0"), NULL, 10);
}

static const char *label(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_member(json_get(object, "metadata.labels"), key));
}

static bool has_condition(const cJSON *object, const char *type)
{
    const cJSON *condition = json_find(json_get(object, "status.conditions"), "type", type);

    return text_equal(json_string(condition, "status"), "True");
}

/* The last, since a webhook may have put its own first. */
static const cJSON *own_container(const cJSON *object, const char *containers)
{
    const cJSON *all = json_get(object, containers);

    return cJSON_GetArrayItem(all, cJSON_GetArraySize(all) - 1);
}

static void read_participants(struct record *record, const cJSON *object, const char *containers)
{
    const cJSON *env = json_get(own_container(object, containers), "env");
    const char *from = json_string(json_find(env, "name", "GSS_MERGE_FROM"), "value");
    const char *into = json_string(json_find(env, "name", "GSS_MERGE_INTO"), "value");

    if (!from || !into)
        return;
    record->merging = split_words(text("%s,%s", from, into), ",");
    EACH (id, record->merging)
        *id = text("%s-%s", text_or(label(object, "gss.dev/set"), scenario.set), *id);
}

/* A StatefulSet's pods count as servers too. */
static void read_identity(struct record *record, const cJSON *pod)
{
    const char *index = label(pod, "apps.kubernetes.io/pod-index");
    const cJSON *owner = cJSON_GetArrayItem(json_get(pod, "metadata.ownerReferences"), 0);
    const char *image = text_or(json_string(own_container(pod, "spec.containers"), "image"), "");

    record->image = text("%s", strrchr(image, '/') ? strrchr(image, '/') + 1 : image);
    if (label(pod, "gss.dev/job-set")) {
        record->entry = arena_strdup(&scenario.arena, label(pod, "gss.dev/job"));
        record->works_for = text("%s-%s", label(pod, "gss.dev/job-set"), label(pod, "gss.dev/id"));
    }
    record->revision = arena_strdup(&scenario.arena, label(pod, "controller-revision-hash"));
    if (index && text_to_int(index, 0, INT32_MAX, &record->id) == 0)
        record->set = arena_strdup(&scenario.arena,
                                   text_or(label(pod, "gss.dev/set"), json_string(owner, "name")));
}

static struct record *add_record(enum kind kind, const cJSON *object)
{
    struct record *record = NEW(&scenario.arena, struct record);

    record->kind = kind;
    record->uid = text("%s", json_string(object, "metadata.uid"));
    record->name = text("%s", json_string(object, "metadata.name"));
    record->born = version_of(object);
    record->ended = NEVER;
    record->owner = arena_strdup(
        &scenario.arena,
        json_string(cJSON_GetArrayItem(json_get(object, "metadata.ownerReferences"), 0), "uid"));
    record->restored = label(object, RESTORED_LABEL);
    if (kind == KIND_POD)
        read_identity(record, object);
    read_participants(record, object,
                      kind == KIND_JOB ? "spec.template.spec.containers" : "spec.containers");
    *PUSH(&scenario.arena, records) = record;
    return record;
}

static struct record *find_record(const cJSON *object)
{
    const char *uid = json_string(object, "metadata.uid");

    EACH (record, records) {
        if (text_equal((*record)->uid, uid))
            return *record;
    }
    return NULL;
}

static void read_pod(struct record *record, const cJSON *pod)
{
    const char *node = json_string(pod, "spec.nodeName");
    const cJSON *container;
    int64_t container_restarts = 0;

    if (node && !record->node)
        record->node = without_node_prefix(node);
    if (!record->released && !json_get(pod, "spec.schedulingGates"))
        record->released = version_of(pod);
    record->running = text_equal(json_string(pod, "status.phase"), "Running");
    record->ready = has_condition(pod, "Ready");
    cJSON_ArrayForEach (container, json_get(pod, "status.containerStatuses"))
        container_restarts += json_int(container, "restartCount", 0);
    record->restarts += container_restarts > record->container_restarts;
    record->container_restarts = container_restarts;
}

static bool has_finished(const cJSON *object)
{
    const char *phase = json_string(object, "status.phase");

    return text_equal(phase, "Succeeded") || text_equal(phase, "Failed") ||
           has_condition(object, "Complete") || has_condition(object, "Failed");
}

static void on_object(void *data, cJSON *object, bool deleted)
{
    const struct watch *watch = data;
    struct record *record = find_record(object);
    struct record before = record ? *record : (struct record){0};

    if (!record)
        record = add_record(watch->kind, object);
    if (record->kind == KIND_POD)
        read_pod(record, object);
    record->version = version_of(object);
    record->unlisted = false;
    record->gone = deleted;
    record->deleting = deleted || json_get(object, "metadata.deletionTimestamp");
    if (record->ended == NEVER && (deleted || has_finished(object)))
        record->ended = record->version;
    publish(&before, record);
}

static void on_list_begin(void *data)
{
    const struct watch *watch = data;

    EACH (record, records) {
        if ((*record)->kind == watch->kind)
            (*record)->unlisted = !(*record)->gone;
    }
}

/* What went while the watch was broken, as by a restart of the API server, is taken to have ended
 * in good order just after it was last seen. */
static void on_list_end(void *data)
{
    const struct watch *watch = data;

    EACH (item, records) {
        struct record *record = *item, before = *record;

        if (record->kind != watch->kind || !record->unlisted)
            continue;
        record->gone = record->deleting = true;
        record->running = record->unlisted = false;
        record->ended = MIN(record->ended, record->version);
        publish(&before, record);
    }
}

static bool is_current(const void *reflector, struct buffer *seen)
{
    (void)seen;
    return reflector_is_current(reflector);
}

void history_begin(void (*on_change)(const struct record *before, const struct record *after))
{
    observer = on_change;
    for (struct watch *watch = watches; watch < watches + COUNT_OF(watches); watch++) {
        struct reflector_options options = {
            .query = {.resource = watch->resource, .namespace = scenario.namespace},
            .on_list_begin = on_list_begin,
            .on_object = on_object,
            .on_list_end = on_list_end,
            .data = watch,
            .relist_ms = DAY_MS};

        watch->reflector = reflector_start(scenario.client, &options);
        run_until("the first list", is_current, watch->reflector);
    }
}

void history_close(void)
{
    for (size_t i = 0; i < COUNT_OF(watches); i++)
        reflector_close(watches[i].reflector);
}

struct listing {
    enum kind kind;
    const cJSON *list;
};

/* The watch has reached the list if it has shown anything later, or agrees with it. */
static bool has_reached(const void *data, struct buffer *seen)
{
    const struct listing *listing = data;
    const cJSON *item, *items = json_get(listing->list, "items");
    int present = 0;

    EACH (record, records) {
        if ((*record)->kind != listing->kind)
            continue;
        if ((*record)->version >= version_of(listing->list))
            return true;
        present += !(*record)->gone;
    }
    buffer_printf(seen, "%d objects, where the list has %d", present, cJSON_GetArraySize(items));
    if (present != cJSON_GetArraySize(items))
        return false;
    cJSON_ArrayForEach (item, items) {
        const struct record *record = find_record(item);

        if (!record || record->version < version_of(item))
            return false;
    }
    return true;
}

int64_t history_catch_up(void)
{
    int64_t moment = NEVER;

    for (const struct watch *watch = watches; watch < watches + COUNT_OF(watches); watch++) {
        CLEANUP(kube_result_done) struct kube_result result = {0};
        struct kube_request request = {
            .path = api_path(watch->resource, NULL),
            .accept = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"};

        if (kube_send_sync(scenario.client, &request, &result) < 0)
            fail("cannot list %s: %s", watch->resource->plural, result.response.message);
        run_until(text("the watch on %s to catch up", watch->resource->plural), has_reached,
                  &(struct listing){watch->kind, result.json});
        moment = MIN(moment, version_of(result.json));
    }
    return moment;
}
