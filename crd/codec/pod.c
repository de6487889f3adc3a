/* A pod. Most are other people's, and of those only what the scheduler reads is kept. */
#include "crd/codec/parts.h"

static const cJSON *status_of(const cJSON *doc, const struct container *container)
{
    const char *list =
        container->role == ROLE_MAIN ? "status.containerStatuses" : "status.initContainerStatuses";

    return json_find(json_get(doc, list), "name", container->name);
}

/* The kubelet may still hold what a resize has taken out of the spec. As for the scheduler, the
 * spec of a resize that is infeasible does not count. */
static void raise_to_held(struct arena *scratch, const cJSON *status, bool infeasible,
                          struct container *container)
{
    struct amounts actual = amounts_decode(scratch, json_get(status, "resources.requests"));
    struct amounts allocated = amounts_decode(scratch, json_member(status, "allocatedResources"));

    if (infeasible && json_member(status, "resources"))
        container->resources = (struct resources){0};
    amounts_raise(scratch, &container->resources.requests, &actual);
    amounts_raise(scratch, &container->resources.requests, &allocated);
}

static struct amounts keep_amounts(struct arena *arena, struct amounts amounts)
{
    struct amounts kept = {0};

    if (amounts.count)
        RESERVE(arena, kept, amounts.count);
    EACH (amount, amounts)
        *PUSH(arena, kept) = (struct amount){resource_name(arena, amount->name), amount->milli};
    return kept;
}

static void read_claims(const cJSON *doc, struct pod *pod)
{
    struct arena *arena = &pod->meta.arena;
    const cJSON *volumes = json_get(doc, "spec.volumes"), *volume;
    uint32_t count = 0;

    cJSON_ArrayForEach (volume, volumes)
        count += json_member(volume, "persistentVolumeClaim") || json_member(volume, "ephemeral");
    if (count)
        RESERVE(arena, pod->claims, count);
    cJSON_ArrayForEach (volume, volumes) {
        const char *claim = copy_string(arena, volume, "persistentVolumeClaim.claimName");

        if (!claim && json_member(volume, "ephemeral"))
            claim = arena_format(arena, "%s-%s", pod->meta.name,
                                 text_or(json_string(volume, "name"), ""));
        if (claim)
            *PUSH(arena, pod->claims) = claim;
    }
}

/* Changes `containers`, which live in `scratch`. */
static void read_demand(struct arena *scratch, const cJSON *doc, struct containers *containers,
                        struct pod *pod)
{
    struct arena *arena = &pod->meta.arena;
    const cJSON *spec = json_member(doc, "spec");
    struct resources whole = resources_decode(scratch, json_member(spec, "resources"));
    struct amounts overhead = amounts_decode(scratch, json_member(spec, "overhead"));
    bool infeasible = pod_resize_is_infeasible(doc);

    EACH (container, *containers)
        raise_to_held(scratch, status_of(doc, container), infeasible, container);
    pod->demand.amounts =
        keep_amounts(arena, containers_demand(scratch, containers, &whole, &overhead));
    pod->limits = keep_amounts(arena, containers_limits(scratch, containers, &whole, &overhead));
    pod->demand.ports = host_ports_decode(arena, spec);
}

/* Runtimes report "nginx" as "docker.io/library/nginx:latest". */
static const char *short_image(struct arena *scratch, const char *image)
{
    static const char *const prefixes[] = {"index.docker.io/", "docker.io/", "library/"};

    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts(image, prefixes[i]))
            image += strlen(prefixes[i]);
    return text_ends(image, ":latest")
               ? arena_strndup(scratch, image, strlen(image) - strlen(":latest"))
               : image;
}

static bool runs_image(struct arena *scratch, const cJSON *status, const char *image)
{
    const char *named = text_or(json_string(status, "image"), "");
    const char *digest = image ? strchr(image, '@') : NULL;

    if (!image || !json_get(status, "state.running"))
        return false;
    if (digest)
        return text_ends(named, digest) ||
               text_ends(text_or(json_string(status, "imageID"), ""), digest);
    return text_equal(short_image(scratch, named), short_image(scratch, image));
}

static void read_containers(struct arena *scratch, const cJSON *doc,
                            const struct containers *containers, struct pod *pod)
{
    struct arena *arena = &pod->meta.arena;

    RESERVE(arena, pod->server->containers, containers->count);
    EACH (container, *containers) {
        const cJSON *status = status_of(doc, container);
        const char *name = arena_strdup(arena, container->name);

        if (container->role != ROLE_MAIN)
            *PUSH(arena, pod->server->init_order) = name;
        if (container->role != ROLE_INIT)
            *PUSH(arena, pod->server->containers) = (struct pod_container){
                .name = name,
                .image = arena_strdup(arena, container->image),
                .id = copy_string(arena, status, "containerID"),
                .role = container->role,
                .runs_image = runs_image(scratch, status, container->image),
                .running = json_get(status, "state.running"),
                .resize_restarts = container->resize_restarts,
                .started_ms = instant_at(status, "state.running.startedAt"),
                .size = size_of(&container->resources),
            };
    }
    pod->server->inputs = pod_inputs_decode(arena, json_member(doc, "spec"));
}

static const char *pin_of_term(const cJSON *term)
{
    const cJSON *field;

    cJSON_ArrayForEach (field, json_member(term, "matchFields")) {
        const cJSON *values = json_member(field, "values");

        if (text_equal(json_string(field, "operator"), "In") && cJSON_GetArraySize(values) == 1)
            return cJSON_GetStringValue(values->child);
    }
    return NULL;
}

static const char *pin_of(const cJSON *doc)
{
    const cJSON *term;
    const char *pin = NULL;

    cJSON_ArrayForEach (term, json_get(doc, "spec.affinity.nodeAffinity."
                                            "requiredDuringSchedulingIgnoredDuringExecution."
                                            "nodeSelectorTerms")) {
        const char *name = pin_of_term(term);

        if (!name || (pin && !text_equal(pin, name)))
            return NULL;
        pin = name;
    }
    return pin;
}

static bool is_plain_label(const char *key)
{
    static const char *const decoded[] = {
        NULL,
        LABEL_SET,
        LABEL_ID,
        LABEL_POD_INDEX,
        LABEL_POD_NAME,
        LABEL_REVISION,
        LABEL_STATE,
        LABEL_LIFECYCLE,
        LABEL_OPS_STATE,
        LABEL_DELETE_PRIORITY,
        LABEL_UPDATE_PRIORITY,
        LABEL_NETWORK_DISABLED,
    };

    return !text_index(decoded, COUNT_OF(decoded), key);
}

static bool is_synced(const char *key)
{
    return text_starts(key, SYNC_PREFIX) || is_realm_annotation(key);
}

static int32_t priority_of(const cJSON *doc, const char *label)
{
    int64_t value;

    if (text_to_int(text_or(label_of(doc, label), ""), INT32_MIN, INT32_MAX, &value) < 0)
        return 0;
    return (int32_t)value;
}

static void read_metadata(struct arena *arena, const cJSON *doc, struct server_pod *server)
{
    server->revision = arena_strdup(arena, label_of(doc, LABEL_REVISION));
    server->has_record = server_record_decode(arena, annotation_of(doc, ANNOTATION_RECORD),
                                              &server->record, &server->record_fault);
    server->state_labels = (struct state_labels){
        .state = server_state_from_name(label_of(doc, LABEL_STATE)),
        .lifecycle = lifecycle_from_name(label_of(doc, LABEL_LIFECYCLE)),
        .ops_state = arena_strdup(arena, label_of(doc, LABEL_OPS_STATE)),
        .deletion_priority = priority_of(doc, LABEL_DELETE_PRIORITY),
        .update_priority = priority_of(doc, LABEL_UPDATE_PRIORITY),
        .network_disabled = text_equal(label_of(doc, LABEL_NETWORK_DISABLED), "true"),
    };
    server->labels = copy_pairs(arena, json_get(doc, "metadata.labels"), is_plain_label);
    server->annotations = copy_pairs(arena, json_get(doc, "metadata.annotations"), is_synced);
    server->hotfixes = pairs_parse(arena, annotation_of(doc, ANNOTATION_HOTFIXES));
    server->replacing = pairs_parse(arena, annotation_of(doc, ANNOTATION_REPLACING));
    server->resizing =
        resizing_parse(arena, annotation_of(doc, ANNOTATION_RESIZING), server->revision);
    server->overrides_meaning = overrides_meaning(server->record.overrides);
    server->updating = arena_strdup(arena, annotation_of(doc, ANNOTATION_UPDATING));
    server->applied = json_get(doc, "metadata.managedFields");
    server->finalizers = copy_strings(arena, json_get(doc, "metadata.finalizers"));
}

/* PodInitializing says only that the cause is in another container. */
static const cJSON *first_waiting(const cJSON *statuses)
{
    const cJSON *status;

    cJSON_ArrayForEach (status, statuses) {
        const char *reason = json_string(status, "state.waiting.reason");

        if (reason && !text_equal(reason, "PodInitializing"))
            return json_get(status, "state.waiting");
    }
    return NULL;
}

/* Gives an object with a reason and a message, or NULL. */
static const cJSON *why_not_ready(const cJSON *doc, const cJSON *scheduled)
{
    const cJSON *status = json_member(doc, "status");

    if (json_string(status, "reason"))
        return status;
    if (truth_at(scheduled, "status") == TRUTH_FALSE)
        return scheduled;

    const cJSON *waiting = first_waiting(json_member(status, "initContainerStatuses"));

    return waiting ? waiting : first_waiting(json_member(status, "containerStatuses"));
}

/* Velero adds this init container to a pod that it restores, and writes the data into that pod's
 * volumes while the container waits. It had another name before Velero 1.10. */
static bool is_restoring(const cJSON *doc)
{
    static const char *const names[] = {"restore-wait", "restic-wait"};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const cJSON *status =
            json_find(json_get(doc, "status.initContainerStatuses"), "name", names[i]);

        if (json_find(json_get(doc, "spec.initContainers"), "name", names[i]) &&
            json_int(status, "state.terminated.exitCode", -1) != 0)
            return true;
    }
    return false;
}

/* A kubelet that evicts a pod or shuts down says nothing about that node's fitness for it. */
static bool was_rejected(const cJSON *doc)
{
    static const char *const lists[] = {"status.initContainerStatuses", "status.containerStatuses"};
    static const char *const other_ends[] = {NULL, "Evicted", "Terminated", "NodeShutdown"};
    const char *reason = json_string(doc, "status.reason");
    const cJSON *status;

    for (size_t i = 0; i < COUNT_OF(lists); i++)
        cJSON_ArrayForEach (status, json_get(doc, lists[i]))
            if (json_string(status, "containerID"))
                return false;
    return reason && !text_index(other_ends, COUNT_OF(other_ends), reason);
}

static void read_status(const cJSON *doc, struct pod *pod)
{
    struct arena *arena = &pod->meta.arena;
    struct server_pod *server = pod->server;
    const cJSON *ready = find_condition(doc, "Ready");
    const cJSON *scheduled = find_condition(doc, "PodScheduled");

    server->ip = copy_string(arena, doc, "status.podIP");
    server->ready = truth_at(ready, "status") == TRUTH_TRUE;
    server->ready_since_ms = instant_at(ready, "lastTransitionTime");
    server->has_gate =
        json_find(json_get(doc, "spec.readinessGates"), "conditionType", READINESS_GATE);
    server->gate = truth_at(find_condition(doc, READINESS_GATE), "status");
    pod_resize_decode(arena, doc, server);
    server->rejected = pod->node && pod->phase == PHASE_FAILED && was_rejected(doc);
    server->restoring = pod->phase == PHASE_PENDING && is_restoring(doc);
    server->evicted = truth_at(find_condition(doc, "DisruptionTarget"), "status") == TRUTH_TRUE ||
                      text_equal(json_string(doc, "status.reason"), "Evicted");
    if (pod->node && pod->phase == PHASE_PENDING)
        server->bound_ms = instant_at(scheduled, "lastTransitionTime");
    if (!pod->node && truth_at(scheduled, "status") == TRUTH_FALSE &&
        !text_equal(json_string(scheduled, "reason"), "SchedulingGated"))
        server->unschedulable_ms =
            MAX(instant_at(scheduled, "lastTransitionTime"), pod->meta.created_ms);
    if (!server->ready) {
        const cJSON *why = why_not_ready(doc, scheduled);
        int64_t start_ms = instant_at(doc, "status.startTime");

        /* A kubelet dates the first False with the pod's start, so a later one follows a True. */
        server->was_ready = start_ms && server->ready_since_ms > start_ms + 2 * SECOND_MS;
        server->reason = copy_message(arena, why, "reason");
        server->message = copy_message(arena, why, "message");
    }
}

static void read_job(const cJSON *doc, struct pod *pod)
{
    struct arena *arena = &pod->meta.arena;
    const char *released = annotation_of(doc, ANNOTATION_RELEASED);
    int32_t id = label_of(doc, LABEL_JOB_SET) ? id_from(label_of(doc, LABEL_ID)) : NO_ID;

    pod->job = arena_strdup(
        arena, label_of(doc, id == NO_ID ? LABEL_MERGE_JOB : "batch.kubernetes.io/job-name"));
    if (id != NO_ID) {
        struct task_pod task = {
            id,
            copy_message(arena, why_not_ready(doc, find_condition(doc, "PodScheduled")), "reason")};

        pod->task = arena_copy(arena, &task, sizeof task);
    }
    pod->gated = json_find(json_get(doc, "spec.schedulingGates"), "name", SCHEDULING_GATE);
    pod->copied = released && !text_equal(released, pod->meta.uid);
}

void pod_decode(const cJSON *doc, struct object *object)
{
    static const char *const phases[] = {
        [PHASE_PENDING] = "Pending", [PHASE_RUNNING] = "Running", [PHASE_SUCCEEDED] = "Succeeded",
        [PHASE_FAILED] = "Failed",   [PHASE_UNKNOWN] = "Unknown",
    };
    CLEANUP(arena_done) struct arena scratch = {0};
    struct arena *arena = &object->arena;
    struct pod *pod = (struct pod *)object;
    const char *node = json_string(doc, "spec.nodeName");
    const char *phase = text_or(json_string(doc, "status.phase"), "");
    const char *nominee = json_string(doc, "status.nominatedNodeName");

    arena_reserve(&scratch, 1000);

    struct containers containers = containers_decode(&scratch, json_member(doc, "spec"));

    pod->node = node && *node ? arena_strdup(arena, node) : NULL;
    pod->phase = text_index(phases, COUNT_OF(phases), phase);
    /* A Pending pod counts as having no players, and a later Kubernetes' phase may have some. */
    if (pod->phase == PHASE_PENDING && *phase && !text_equal(phase, phases[PHASE_PENDING]))
        pod->phase = PHASE_UNKNOWN;
    pod->pin = !pod->node && nominee && *nominee ? arena_strdup(arena, nominee) : NULL;
    if (object->id != NO_ID) {
        pod->server = NEW(arena, struct server_pod);
        pod->server->nominated = pod->pin;
        if (!pod->node && !pod->pin)
            pod->pin = arena_strdup(arena, pin_of(doc));
        read_metadata(arena, doc, pod->server);
        read_containers(&scratch, doc, &containers, pod);
        read_status(doc, pod);
    } else if (label_of(doc, LABEL_PULL_SET)) {
        pod->pull = pull_decode(arena, doc);
    } else if (object->set) {
        read_job(doc, pod);
    }
    read_demand(&scratch, doc, &containers, pod);
    if (pod_has_ended(pod))
        return;
    read_claims(doc, pod);
    pod->traits = traits_decode(doc, pod);
}
