/* PersistentVolumeClaims, and the templates that they are made from. */
#include "crd/codec/parts.h"

static int64_t size_at(const cJSON *doc, const char *path)
{
    int64_t milli;

    return quantity_of(json_get(doc, path), &milli) == 0 ? milli : 0;
}

/* The same for the same modes, in any order. */
static uint16_t access_digest(const cJSON *modes)
{
    static const char *const names[] = {NULL, "ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany",
                                        "ReadWriteOncePod"};
    const cJSON *mode;
    uint16_t bits = 0;

    cJSON_ArrayForEach (mode, modes)
        bits |= 1u << text_index(names, COUNT_OF(names), cJSON_GetStringValue(mode));
    return bits;
}

static struct claim_request claim_request_decode(const cJSON *doc)
{
    /* Kubernetes still lets the older annotation win. */
    const char *class = text_or(annotation_of(doc, "volume.beta.kubernetes.io/storage-class"),
                                json_string(doc, "spec.storageClassName"));

    return (struct claim_request){
        .size = size_at(doc, "spec.resources.requests.storage"),
        .class_digest = class && *class ? (uint32_t)(hash_text(HASH_START, class) >> 32) | 1 : 0,
        .access_digest = access_digest(json_get(doc, "spec.accessModes")),
        .block = text_equal(json_string(doc, "spec.volumeMode"), "Block"),
    };
}

struct claim_templates claim_templates_decode(struct arena *arena, const cJSON *list)
{
    struct claim_templates templates = {0};
    const cJSON *item;

    cJSON_ArrayForEach (item, list) {
        const char *name = copy_string(arena, item, "metadata.name");

        if (name)
            *PUSH(arena, templates) = (struct claim_template){name, claim_request_decode(item)};
    }
    return templates;
}

void claim_decode(const cJSON *doc, struct object *object)
{
    struct claim *claim = (struct claim *)object;
    const char *volume = json_string(doc, "spec.volumeName");

    claim->volume = volume && *volume ? arena_strdup(&object->arena, volume) : NULL;
    claim->selected_node =
        arena_strdup(&object->arena, annotation_of(doc, "volume.kubernetes.io/selected-node"));
    claim->lost = text_equal(json_string(doc, "status.phase"), "Lost");
    claim->merged_into = id_from(annotation_of(doc, ANNOTATION_MERGED_INTO));
    claim->as_is = text_equal(annotation_of(doc, ANNOTATION_AS_IS), "true");
    claim->request = claim_request_decode(doc);

    int64_t capacity = size_at(doc, "status.capacity.storage");

    claim->request.size = MAX(claim->request.size, capacity);
}
