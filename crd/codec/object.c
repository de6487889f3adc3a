/* What every object has, and which decoder reads the rest. */
#include <stdio.h>

#include "crd/codec/parts.h"

static bool is_answer(const char *key)
{
    return text_starts(key, ANNOTATION_ANSWER);
}

void set_decode(const cJSON *doc, struct object *object)
{
    struct set *set = (struct set *)object;
    struct arena *arena = &object->arena;

    set->namespace = arena_strndup(arena, object->key, (size_t)(object->name - object->key - 1));
    set->generation = json_int(doc, "metadata.generation", 1);
    set->trigger = arena_strdup(arena, annotation_of(doc, ANNOTATION_REBALANCE));
    set->confirm = arena_strdup(arena, annotation_of(doc, ANNOTATION_CONFIRM));
    set->checked = arena_strdup(arena, annotation_of(doc, ANNOTATION_CHECKED));
    set->answers = copy_pairs(arena, json_get(doc, "metadata.annotations"), is_answer);
    set->request = request_decode(arena, annotation_of(doc, ANNOTATION_REQUEST));
    spec_decode(doc, set);
    set_record_decode(doc, set);
    set_status_decode(arena, doc, &set->status);
}

#define DECODER(symbol, type, ...) [symbol] = {sizeof(struct type), type##_decode},
static const struct {
    size_t size;
    void (*decode)(const cJSON *doc, struct object *object);
} kinds[] = {KINDS(DECODER)};

static void read_set_and_id(const cJSON *doc, struct object *object)
{
    const char *set = label_of(doc, LABEL_SET);
    int32_t id = id_from(label_of(doc, LABEL_ID));

    /* A copy of a server's pod, such as `kubectl debug` makes, is not that server. */
    if (object->kind == KIND_POD && !name_is_of_server(object->name, set, id)) {
        set = text_or(label_of(doc, LABEL_MERGE_SET),
                      text_or(label_of(doc, LABEL_JOB_SET), label_of(doc, LABEL_PULL_SET)));
        id = NO_ID;
    }
    object->set = arena_strdup(&object->arena, set);
    object->id = id;
    object->leftover = set && label_of(doc, LABEL_MERGED_INTO);
}

static void read_owner(const cJSON *metadata, struct object *object)
{
    const cJSON *owner;

    cJSON_ArrayForEach (owner, json_member(metadata, "ownerReferences")) {
        if (!json_bool(owner, "controller", false))
            continue;
        object->owner = copy_string(&object->arena, owner, "uid");
        object->owned_by_a_set =
            text_equal(json_string(owner, "kind"), kind_name(KIND_SET)) &&
            text_starts(text_or(json_string(owner, "apiVersion"), ""), API_GROUP "/");
    }
}

/* What a plain object of each kind points to, so that it is one piece of memory. */
static size_t room_for(enum kind kind, const cJSON *doc)
{
    if (kind == KIND_POD && label_of(doc, LABEL_ID))
        return sizeof(struct server_pod) + 440;
    return kind == KIND_SERVER ? 300 : kind == KIND_POD ? 128 : 96;
}

static const char *namespace_of(enum kind kind, const cJSON *metadata)
{
    const char *given = json_string(metadata, "namespace");

    if (!kind_is_namespaced(kind))
        return NULL;
    return given && *given ? given : "default";
}

struct object *object_decode(enum kind kind, const cJSON *doc)
{
    const cJSON *metadata = json_member(doc, "metadata");
    const char *name = json_string(metadata, "name");
    const char *namespace = namespace_of(kind, metadata);

    if (!name || !*name)
        return NULL;

    struct object *object =
        object_new_with_room(kind, kinds[kind].size, room_for(kind, doc), namespace, name);

    if (kind == KIND_SET || kind == KIND_HISTORY)
        object->set = object->name;
    else if (namespace)
        read_set_and_id(doc, object);
    if (kind != KIND_POD || object->set) {
        object->uid = copy_string(&object->arena, metadata, "uid");
        read_owner(metadata, object);
    }
    object->version = copy_string(&object->arena, metadata, "resourceVersion");
    object->created_ms = instant_at(metadata, "creationTimestamp");
    object->deleted_ms = instant_at(metadata, "deletionTimestamp");
    kinds[kind].decode(doc, object);
    return object;
}
