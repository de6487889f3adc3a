/* A pod of prePull. The kubelet pulls a container's image before it finds that the command is not
 * in it, so the game never runs. */
#include "controller/shell/manifest/manifest.h"
#include "controller/shell/manifest/parts.h"

#define NO_COMMAND "/gss-pull-only"

static void copy_member(cJSON *to, const cJSON *from, const char *key)
{
    json_set(to, key, cJSON_Duplicate(json_member(from, key), true));
}

/* The game's securityContext is known to pass the namespace's policies. */
static void add_container(cJSON *spec, const cJSON *server, const struct pair *image)
{
    static const char *const sides[] = {"resources.requests", "resources.limits"};
    const cJSON *games = json_member(server, "containers");
    const cJSON *own = part_container(server, "name", image->value);
    CLEANUP(release) char *cpu = xformat("%dm", PULL_MILLICORES);
    CLEANUP(release) char *memory = xformat("%dMi", (int)(PULL_BYTES >> 20));
    CLEANUP(release)
    char *name = xformat(PULL_CONTAINER "%d", cJSON_GetArraySize(json_member(spec, "containers")));
    cJSON *container = json_append_object(json_array_at(spec, "containers"));

    json_set_string(container, "name", name);
    json_set_string(container, "image", image->key);
    cJSON_AddItemToArray(json_array_at(container, "command"), cJSON_CreateString(NO_COMMAND));
    copy_member(container, own, "imagePullPolicy");
    copy_member(container, own ? own : cJSON_GetArrayItem(games, 0), "securityContext");
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        json_set_string(json_object_at(container, sides[i]), "cpu", cpu);
        json_set_string(json_object_at(container, sides[i]), "memory", memory);
    }
}

/* A Job's own image is pulled as the Job would pull it. Under the default policy, one that is only
 * ever loaded onto nodes would seem mistyped. */
static void pull_as_job(cJSON *spec, const struct job_entry *entry, const struct pairs *images)
{
    CLEANUP(json_release) cJSON *job = part_parse(entry->template);
    const cJSON *pod = json_get(job, "spec.template.spec");

    EACH (image, entry->images) {
        const char *games = pairs_get(images, *image);

        if (games)
            part_add_pull_secrets(spec, pod);
        if (games && !*games)
            copy_member(part_container(spec, "image", *image), part_container(pod, "image", *image),
                        "imagePullPolicy");
    }
}

cJSON *manifest_pull(const struct set *set, const char *name, const struct pull_params *params)
{
    static const char *const kept[] = {"serviceAccountName", "securityContext", "runtimeClassName",
                                       "schedulerName",      "nodeSelector",    "os",
                                       "hostUsers"};
    CLEANUP(json_release) cJSON *template = part_parse(params->template->json);
    const cJSON *server = json_member(template, "spec");
    cJSON *pod = part_object(KIND_POD, set, name, NO_ID, NULL), *spec = json_object_at(pod, "spec");

    cJSON_DeleteItemFromObjectCaseSensitive(json_get(pod, "metadata.labels"), LABEL_SET);
    part_label(pod, LABEL_PULL_SET, set->meta.name);
    part_label(pod, LABEL_NO_BACKUP, "true");
    part_label(pod, "sidecar.istio.io/inject", "false");
    part_add_owner(pod, set);
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        copy_member(spec, server, kept[i]);
    json_set_string(spec, "restartPolicy", "Never");
    json_set_int(spec, "terminationGracePeriodSeconds", 1);
    json_set_bool(spec, "automountServiceAccountToken", false);
    json_set_bool(spec, "enableServiceLinks", false);
    part_add_tolerations(spec, server, params->pool_overrides);
    part_add_pull_secrets(spec, server);
    EACH (image, params->images)
        add_container(spec, server, image);
    EACH (entry, set->spec.jobs)
        pull_as_job(spec, entry, &params->images);
    part_pin(spec, params->node);
    return pod;
}
