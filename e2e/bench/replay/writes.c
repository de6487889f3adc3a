/* The writes that a converged set needs: patches, and lost pods made anew. Any other is refused. */
#include "e2e/bench/replay/replay.h"
#include "pkg/base/text.h"
#include "pkg/kube/reflector.h"

/* A strategic patch is taken as a merge patch, which differs only in lists. */
static void merge(cJSON *object, const cJSON *patch)
{
    for (const cJSON *member = patch->child; member; member = member->next) {
        if (cJSON_IsNull(member)) {
            cJSON_DeleteItemFromObjectCaseSensitive(object, member->string);
        } else if (cJSON_IsObject(member)) {
            if (!cJSON_IsObject(json_member(object, member->string)))
                json_set(object, member->string, cJSON_CreateObject());
            merge(json_member(object, member->string), member);
        } else {
            json_set(object, member->string, cJSON_Duplicate(member, true));
        }
    }
}

/* The operator's JSON Patches only set whole members of objects. */
static void set_members(cJSON *object, const cJSON *operations)
{
    for (const cJSON *each = operations->child; each; each = each->next) {
        CLEANUP(release) char *path = xstrdup(text_or(json_string(each, "path"), ""));
        char *rest = path + (*path == '/'), *key = strsep(&rest, "/");
        cJSON *parent = object;

        for (; rest; key = strsep(&rest, "/"))
            parent = json_object_at(parent, key);
        json_set(parent, key, cJSON_Duplicate(json_get(each, "value"), true));
    }
}

static int patch_item(struct table *table, struct item *item, const cJSON *body)
{
    CLEANUP(json_release) cJSON *object = store_parse(item);

    if (cJSON_IsArray(body))
        set_members(object, body);
    else
        merge(object, body);
    if (reflector_version_of(object) != item->version)
        return 409;
    store_commit(table, item, "MODIFIED", object);
    return 200;
}

/* The new pod is at once on its old node, and Ready. */
static int replace_pod(struct table *table, struct item *item, const cJSON *body)
{
    CLEANUP(json_release) cJSON *pod = store_parse(item);
    CLEANUP(release) char *uid = xformat("00000000-0000-4000-8000-%012x", store.writes);
    cJSON *metadata = json_object_at(pod, "metadata");

    json_set_string(metadata, "uid", uid);
    json_set(metadata, "labels", cJSON_Duplicate(json_get(body, "metadata.labels"), true));
    json_set(metadata, "annotations",
             cJSON_Duplicate(json_get(body, "metadata.annotations"), true));
    store_commit(table, item, "ADDED", pod);
    return 201;
}

static int apply(const struct request *request, const cJSON *body, struct buffer *out)
{
    struct table *table = store_table(request->resource);
    const char *name = *request->name ? request->name : json_string(body, "metadata.name");
    struct item *item = store_find(
        table, arena_format(request->arena, "%s/%s", request->namespace, text_or(name, "")));
    int status = 501;

    store.writes++;
    if (*http_parameter(request, "dryRun") || text_equal(request->resource, "events")) {
        buffer_puts(out, request->body);
        return 201;
    }
    if (item && body && text_equal(request->method, "PATCH"))
        status = item->gone ? 404 : patch_item(table, item, body);
    else if (item && text_equal(request->resource, "pods") && !*request->name)
        status = item->gone ? replace_pod(table, item, body) : 409;
    if (status < 300)
        store_print(item, out);
    else
        buffer_printf(out, "{\"kind\":\"Status\",\"code\":%d}", status);
    return status;
}

void api_write(const struct request *request)
{
    CLEANUP(json_release) cJSON *body = json_parse(request->body, strlen(request->body));
    CLEANUP(buffer_done) struct buffer out = {0};

    pthread_mutex_lock(&store.lock);

    int status = apply(request, body, &out);

    pthread_mutex_unlock(&store.lock);
    http_reply(request, status, buffer_text(&out));
}
