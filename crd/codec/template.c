/* A gameServerTemplate, in a set or in a revision. */
#include <stdlib.h>

#include "crd/codec/canonical.h"
#include "crd/codec/parts.h"

enum {
    MAX_CLAIMS = 32,
    MAX_ENTRIES = 1024 /* of labels, annotations, tolerations, volumes or a container's ports */
};

static void check_containers(struct field list, struct strings *names)
{
    EACH_FIELD (item, field_list(list, MAX_CONTAINERS)) {
        struct field name = field_required(field_at(item, "name"));
        const char *text = field_name(name);

        if (text && strings_contain(names, text))
            field_refuse(name, "names two containers");
        *PUSH(&list.reader->scratch, *names) = text_or(text, "");
        field_peek(field_required(field_at(item, "image")), UNLIMITED);
        resources_check(field_at(item, "resources"));
        EACH_FIELD (port, field_list(field_at(item, "ports"), MAX_ENTRIES)) {
            field_int(field_required(field_at(port, "containerPort")), 1, UINT16_MAX, 0);
            field_int(field_at(port, "hostPort"), 0, UINT16_MAX, 0);
        }
    }
}

static bool is_bounded(const cJSON *containers)
{
    const cJSON *item;

    cJSON_ArrayForEach (item, containers)
        if (cJSON_GetArraySize(json_get(item, "resources.requests")) > MAX_RESOURCES ||
            cJSON_GetArraySize(json_get(item, "resources.limits")) > MAX_RESOURCES ||
            cJSON_GetArraySize(json_member(item, "ports")) > MAX_ENTRIES)
            return false;
    return cJSON_GetArraySize(containers) <= MAX_CONTAINERS;
}

/* Reads none if they are past a limit, since adding up their resources takes quadratic time. */
static void read_containers(struct field spec, struct template *template)
{
    struct arena *arena = spec.reader->arena;
    struct field containers = field_at(spec, "containers"), init = field_at(spec, "initContainers");
    struct strings names = {0};

    check_containers(containers, &names);
    if (!field_count(containers))
        field_fault(containers, "needs at least one container");
    check_containers(init, &names);
    if (!is_bounded(containers.json) || !is_bounded(init.json))
        return;
    template->containers = containers_decode(arena, spec.json);
    template->host_ports = host_ports_decode(arena, spec.json);
}

static void read_pod_resources(struct field spec, struct template *template)
{
    struct reader *reader = spec.reader;
    struct field whole = field_at(spec, "resources");
    uint32_t faults = reader->faults;

    resources_check(whole);
    if (reader->faults == faults)
        template->whole = resources_decode(reader->arena, whole.json);
    template->overhead =
        amounts_decode(reader->arena, field_map(field_at(spec, "overhead"), MAX_RESOURCES).json);
}

static bool read_nodes(struct field spec, struct template *template)
{
    uint32_t faults = spec.reader->faults;
    const char *node_name = field_text(field_at(spec, "nodeName"), UNLIMITED);
    struct field required = field_at(field_at(field_at(spec, "affinity"), "nodeAffinity"),
                                     "requiredDuringSchedulingIgnoredDuringExecution");

    template->node_name = node_name &&*node_name ? node_name : NULL;
    template->node_selector = match_labels_read(field_at(spec, "nodeSelector"));
    template->affinity = terms_read(field_at(required, "nodeSelectorTerms"));
    template->tolerations = tolerations_read(field_at(spec, "tolerations"), MAX_ENTRIES);
    return spec.reader->faults == faults;
}

const char *template_nodes_decode(struct arena *arena, const cJSON *pod_spec, struct template *ret)
{
    CLEANUP(reader_done) struct reader reader = {.arena = arena};

    read_nodes(field_open(reader_root(&reader, pod_spec, "spec")), ret);
    return reader.error;
}

static void read_claims(struct field claims, struct template *template)
{
    EACH_FIELD (claim, field_list(claims, MAX_CLAIMS)) {
        struct field name = field_at(field_at(field_open(claim), "metadata"), "name");
        const char *text = field_name(field_required(name));

        if (text && strings_contain(&template->claim_templates, text))
            field_refuse(name, "names two claims");
        else if (text)
            *PUSH(claims.reader->arena, template->claim_templates) = text;
    }
}

static bool is_host_data(const cJSON *volume)
{
    const char *type = text_or(json_string(volume, "hostPath.type"), "");

    return json_member(volume, "hostPath") && !text_equal(type, "Socket") &&
           !text_ends(type, "Device");
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool writes_to_any(const cJSON *containers, const struct strings *sorted)
{
    const cJSON *container, *mount;

    cJSON_ArrayForEach (container, containers) {
        cJSON_ArrayForEach (mount, json_member(container, "volumeMounts")) {
            const char *name = text_or(json_string(mount, "name"), "");

            if (!json_bool(mount, "readOnly", false) &&
                bsearch(&name, sorted->at, sorted->count, sizeof name, compare_names))
                return true;
        }
    }
    return false;
}

static void read_volumes(struct field spec, struct template *template)
{
    struct arena *arena = spec.reader->arena;
    struct strings on_host = {0};

    EACH_FIELD (volume, field_list(field_at(spec, "volumes"), MAX_ENTRIES)) {
        const char *name = field_peek(field_required(field_at(volume, "name")), UNLIMITED);
        const char *claim = json_string(volume.json, "persistentVolumeClaim.claimName");

        if (!name || strings_contain(&template->claim_templates, name))
            continue;
        if (claim)
            *PUSH(arena, template->shared_claims) = arena_strdup(arena, claim);
        if (is_host_data(volume.json))
            *PUSH(&spec.reader->scratch, on_host) = name;
    }
    if (!on_host.count)
        return;
    qsort(on_host.at, on_host.count, sizeof *on_host.at, compare_names);
    template->writable_host_path =
        writes_to_any(json_member(spec.json, "containers"), &on_host) ||
        writes_to_any(json_member(spec.json, "initContainers"), &on_host);
}

static uint64_t hash_with_claims(const cJSON *value, const struct template *template)
{
    CLEANUP(arena_done) struct arena scratch = {0};
    uint64_t hash = hash_text(HASH_START, canonical_json(&scratch, value));

    EACH (claim, template->claim_templates)
        hash = hash_text(hash, *claim);
    return hash;
}

static void digest(struct arena *arena, const cJSON *source, struct template *template)
{
    static const char *const keys[] = {"metadata", "spec", "volumeClaimTemplates"};
    CLEANUP(json_release) cJSON *doc = cJSON_CreateObject();

    for (size_t i = 0; i < COUNT_OF(keys); i++)
        json_set(doc, keys[i], cJSON_Duplicate(json_member(source, keys[i]), true));
    template->json = canonical_json(arena, doc);

    cJSON_DeleteItemFromObjectCaseSensitive(doc, "volumeClaimTemplates");
    template->hash = canonical_digest(arena, hash_with_claims(doc, template));
    template_read_meaning(template);
}

bool template_read(struct field source, struct template *template)
{
    struct field metadata = field_open(field_at(source, "metadata"));
    struct field spec = field_open(field_required(field_at(source, "spec")));

    template->labels = field_pairs(field_at(metadata, "labels"), MAX_ENTRIES);
    template->annotations = field_pairs(field_at(metadata, "annotations"), MAX_ENTRIES);
    read_claims(field_at(source, "volumeClaimTemplates"), template);
    read_containers(spec, template);
    read_volumes(spec, template);
    read_pod_resources(spec, template);
    template->shows = pod_inputs_shown(spec);
    template->rules = pod_rules_decode(source.reader->arena, spec.json);
    template->priority_class = priority_class_of(source.reader->arena, spec.json);
    template->runtime_class = copy_string(source.reader->arena, spec.json, "runtimeClassName");
    CHOICE(field_at(spec, "restartPolicy"), "Always");
    field_unsupported(field_at(spec, "activeDeadlineSeconds"),
                      "it would stop a server outside any window");
    digest(source.reader->arena, source.json, template);
    return read_nodes(spec, template);
}

void revision_decode(const cJSON *doc, struct object *object)
{
    struct revision *revision = (struct revision *)object;
    CLEANUP(reader_done) struct reader reader = {.arena = &object->arena};

    /* Faults are passed over: its pods must come back even if a later release is stricter. */
    template_read(reader_root(&reader, json_member(doc, "data"), "data"), &revision->template);
    revision->template.hash = arena_strdup(&object->arena, label_of(doc, LABEL_REVISION));
    revision->template.admission =
        admission_decode(&object->arena, annotation_of(doc, ANNOTATION_ADMISSION));
    revision->number = json_int(doc, "revision", 0);
}
