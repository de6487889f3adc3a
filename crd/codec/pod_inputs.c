/* What a pod's containers take from the downward API once, as they start. */
#include "crd/codec/parts.h"

struct finder {
    struct arena *arena;
    const cJSON *spec, *container;
    struct pod_inputs inputs;
};

static void add(struct finder *finder, struct pod_input input)
{
    input.container = text_or(copy_string(finder->arena, finder->container, "name"), "");
    if (input.source == INPUT_RESOURCE && !*text_or(input.of, ""))
        input.of = input.container;
    *PUSH(finder->arena, finder->inputs) = input;
}

/* `path` is `map` for all of it, or as in metadata.labels['key']. */
static void add_map(struct finder *finder, const char *path, const char *map,
                    enum input_source source)
{
    if (!text_starts(path, map))
        return;

    const char *rest = path + strlen(map);
    size_t length = strlen(rest), marks = strlen("['']");

    add(finder,
        (struct pod_input){
            .source = source,
            .key = length > marks ? arena_strndup(finder->arena, rest + 2, length - marks) : NULL});
}

/* A variable's valueFrom and a downward API volume's item have these members in common. */
static void add_reference(struct finder *finder, const cJSON *reference)
{
    const char *path = text_or(json_string(reference, "fieldRef.fieldPath"), "");
    const cJSON *resource = json_member(reference, "resourceFieldRef");

    add_map(finder, path, "metadata.labels", INPUT_LABEL);
    add_map(finder, path, "metadata.annotations", INPUT_ANNOTATION);
    if (json_string(resource, "resource"))
        add(finder,
            (struct pod_input){.source = INPUT_RESOURCE,
                               .key = copy_string(finder->arena, resource, "resource"),
                               .of = copy_string(finder->arena, resource, "containerName")});
}

/* The files at or under `sub_path`; every file if that is NULL. */
static void add_files(struct finder *finder, const cJSON *source, const char *sub_path)
{
    const cJSON *item;

    cJSON_ArrayForEach (item, json_get(source, "downwardAPI.items")) {
        const char *path = text_or(json_string(item, "path"), "");

        if (!sub_path || (text_starts(path, sub_path) && strchr("/", path[strlen(sub_path)])))
            add_reference(finder, item);
    }
}

/* The kubelet keeps a volume's files up to date, but a mount by subPath never sees that. */
static void add_mount(struct finder *finder, const cJSON *mount)
{
    const char *sub_path = text_or(json_string(mount, "subPath"), "");

    if (!*sub_path && !*text_or(json_string(mount, "subPathExpr"), ""))
        return;

    const cJSON *source, *volume = json_find(json_member(finder->spec, "volumes"), "name",
                                             text_or(json_string(mount, "name"), ""));

    add_files(finder, volume, *sub_path ? sub_path : NULL);
    cJSON_ArrayForEach (source, json_get(volume, "projected.sources"))
        add_files(finder, source, *sub_path ? sub_path : NULL);
}

struct pod_inputs pod_inputs_decode(struct arena *arena, const cJSON *pod_spec)
{
    static const char *const lists[] = {"containers", "initContainers"};
    struct finder finder = {.arena = arena, .spec = pod_spec};
    const cJSON *item;

    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        cJSON_ArrayForEach (finder.container, json_member(pod_spec, lists[i])) {
            cJSON_ArrayForEach (item, json_member(finder.container, "env"))
                add_reference(&finder, json_member(item, "valueFrom"));
            cJSON_ArrayForEach (item, json_member(finder.container, "volumeMounts"))
                add_mount(&finder, item);
        }
    }
    return finder.inputs;
}

static void note_shown(struct field field, void *data)
{
    static const char map[] = "metadata.annotations";
    const char *path = cJSON_GetStringValue(field.json);

    if (!path || !text_equal(field.key, "fieldPath") || !text_starts(path, map))
        return;
    for (size_t i = 0; i < REALM_ANNOTATION_COUNT; i++)
        if (text_equal(path, map) ||
            text_equal(path, arena_format(&field.reader->scratch, "%s['%s']", map,
                                          realm_annotation_keys[i])))
            *(uint8_t *)data |= 1u << i;
}

uint8_t pod_inputs_shown(struct field pod_spec)
{
    uint8_t shows = 0;

    field_walk(pod_spec, note_shown, &shows);
    return shows;
}
