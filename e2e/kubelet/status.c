#include "e2e/kubelet/status.h"

#include <stdio.h>

#include "e2e/kubelet/steering.h"
#include "pkg/base/text.h"

/* One pod's step from its present status to the next. */
struct step {
    const cJSON *pod;
    const struct surroundings *around;
    cJSON *status;
    unsigned steering; /* with the words of all its images */
    unsigned common;   /* without them */
    bool ending;
    int exit_code;
};

bool pod_has_ended(const cJSON *pod)
{
    const char *phase = json_string(pod, "status.phase");

    return text_equal(phase, "Succeeded") || text_equal(phase, "Failed");
}

static unsigned container_steering(const struct step *step, const cJSON *container)
{
    const char *tag = strrchr(text_or(json_string(container, "image"), ""), ':');

    return step->common | (tag && !(step->common & STEER_RELEASE) ? steering_parse(tag + 1) : 0);
}

static void read_steering(struct step *step)
{
    const cJSON *container, *annotations = json_get(step->pod, "metadata.annotations");
    const cJSON *id = json_member(json_get(step->pod, "metadata.labels"), "gss.dev/id");

    step->common = steering_parse_for(cJSON_GetStringValue(json_member(annotations, STEER)),
                                      cJSON_GetStringValue(id));
    if (!(step->common & STEER_RELEASE))
        step->common |= step->around->node_steering;
    cJSON_ArrayForEach (container, json_get(step->pod, "spec.containers"))
        step->steering |= container_steering(step, container);
}

/* A pod is seen to run before it ends by itself. */
static void decide_ending(struct step *step)
{
    bool running = text_equal(json_string(step->pod, "status.phase"), "Running");
    bool of_job = json_find(json_get(step->pod, "metadata.ownerReferences"), "kind", "Job");

    if (json_get(step->pod, "metadata.deletionTimestamp")) {
        step->ending = true;
        step->exit_code = running && !of_job ? 0 : 143;
    } else if (running && (step->steering & STEER_FAIL)) {
        step->ending = true;
        step->exit_code = 1;
    } else {
        step->ending = running && of_job && !(step->steering & STEER_HOLD_JOB);
    }
}

static cJSON *enter_state(cJSON *status, const char *state)
{
    json_set(status, "state", cJSON_CreateObject());
    return json_object_at(json_member(status, "state"), state);
}

static void start_container(const struct step *step, cJSON *status)
{
    int64_t restarts =
        json_string(status, "containerID") ? json_int(status, "restartCount", 0) + 1 : 0;
    CLEANUP(release)
    char *id = xformat("sim://%s-%s-%d", json_string(step->pod, "metadata.uid"),
                       json_string(status, "name"), (int)restarts);

    json_set_string(status, "containerID", id);
    json_set_int(status, "restartCount", restarts);
    json_set_string(enter_state(status, "running"), "startedAt", step->around->now);
}

static void end_container(const struct step *step, cJSON *status, int exit_code)
{
    cJSON *state = enter_state(status, "terminated");

    json_set_int(state, "exitCode", exit_code);
    json_set_string(state, "reason", exit_code ? "Error" : "Completed");
    json_set_string(state, "finishedAt", step->around->now);
}

static void fail_to_pull(cJSON *status)
{
    bool again = json_get(status, "state.waiting");

    json_set_string(enter_state(status, "waiting"), "reason",
                    again ? "ImagePullBackOff" : "ErrImagePull");
}

/* No image has the command of prePull's pods. The container is made, and cannot be started. */
static bool lacks_its_command(const cJSON *spec)
{
    return text_equal(cJSON_GetStringValue(cJSON_GetArrayItem(json_member(spec, "command"), 0)),
                      "/gss-pull-only");
}

static void fail_to_start(const struct step *step, cJSON *status)
{
    start_container(step, status);
    end_container(step, status, 128);
    json_set_string(json_get(status, "state.terminated"), "reason", "StartError");
}

static bool any_is_resized(const cJSON *specs, const cJSON *statuses)
{
    const cJSON *spec;

    cJSON_ArrayForEach (spec, specs) {
        const cJSON *has =
            json_member(json_find(statuses, "name", json_string(spec, "name")), "resources");

        if (has && !cJSON_Compare(has, json_member(spec, "resources"), true))
            return true;
    }
    return false;
}

/* Why the pod's resize is not carried out, or NULL. */
static const char *resize_answer(const struct step *step)
{
    const cJSON *pod = step->pod;

    if (!(step->steering & (STEER_INFEASIBLE | STEER_DEFERRED)) ||
        !(any_is_resized(json_get(pod, "spec.containers"),
                         json_get(pod, "status.containerStatuses")) ||
          any_is_resized(json_get(pod, "spec.initContainers"),
                         json_get(pod, "status.initContainerStatuses"))))
        return NULL;
    return step->steering & STEER_INFEASIBLE ? "Infeasible" : "Deferred";
}

static void step_container(const struct step *step, const cJSON *spec, cJSON *status, bool one_off)
{
    unsigned steering = container_steering(step, spec);
    const char *image = json_string(spec, "image");

    if (json_get(status, "state.terminated"))
        return;

    if (step->ending)
        end_container(step, status, step->exit_code);
    else if (step->around->slow && !json_get(status, "state.running"))
        json_set_string(enter_state(status, "waiting"), "reason", "ContainerCreating");
    else if (steering & STEER_BROKEN)
        fail_to_pull(status);
    else if (lacks_its_command(spec))
        fail_to_start(step, status);
    else if (one_off)
        end_container(step, status, 0);
    else if (!json_get(status, "state.running") || !text_equal(json_string(status, "image"), image))
        start_container(step, status);

    bool running = json_get(status, "state.running");
    CLEANUP(release) char *image_id = xformat("sim://%s", image);

    json_set_string(status, "image", image);
    json_set_string(status, "imageID", json_get(status, "state.waiting") ? "" : image_id);
    json_set_int(status, "restartCount", json_int(status, "restartCount", 0));
    json_set_bool(status, "started", running);
    json_set_bool(status, "ready", running && !(steering & STEER_NEVER_READY));
    /* Even if empty: the API server refuses a resize unless the first container reports some. */
    if (running && !resize_answer(step)) {
        json_set(status, "resources", cJSON_Duplicate(json_get(spec, "resources"), true));
        json_set(status, "allocatedResources",
                 cJSON_Duplicate(json_get(spec, "resources.requests"), true));
    }
}

static cJSON *find_or_add(cJSON *array, const char *key, const char *value)
{
    cJSON *item = json_find(array, key, value);

    if (!item) {
        item = json_append_object(array);
        json_set_string(item, key, value);
    }
    return item;
}

static void step_containers(const struct step *step, bool init)
{
    const cJSON *spec;

    cJSON_ArrayForEach (spec,
                        json_get(step->pod, init ? "spec.initContainers" : "spec.containers")) {
        cJSON *all =
            json_array_at(step->status, init ? "initContainerStatuses" : "containerStatuses");
        bool one_off = init && !text_equal(json_string(spec, "restartPolicy"), "Always");

        step_container(step, spec, find_or_add(all, "name", json_string(spec, "name")), one_off);
    }
}

static bool all_containers(const struct step *step, const char *flag)
{
    const cJSON *status;

    cJSON_ArrayForEach (status, json_get(step->status, "containerStatuses"))
        if (!json_bool(status, flag, false))
            return false;
    return true;
}

static bool all_have_ended(const struct step *step)
{
    const cJSON *status;

    cJSON_ArrayForEach (status, json_get(step->status, "containerStatuses"))
        if (!json_get(status, "state.terminated"))
            return false;
    return true;
}

static bool gates_are_open(const struct step *step)
{
    const cJSON *gate, *conditions = json_get(step->status, "conditions");

    cJSON_ArrayForEach (gate, json_get(step->pod, "spec.readinessGates")) {
        const cJSON *condition = json_find(conditions, "type", json_string(gate, "conditionType"));

        if (!text_equal(json_string(condition, "status"), "True"))
            return false;
    }
    return true;
}

static void set_condition(const struct step *step, const char *type, bool holds)
{
    cJSON *condition = find_or_add(json_array_at(step->status, "conditions"), "type", type);
    const char *value = holds ? "True" : "False";

    if (text_equal(json_string(condition, "status"), value))
        return;
    json_set_string(condition, "status", value);
    json_set_string(condition, "lastTransitionTime", step->around->now);
}

static void report_resize(const struct step *step)
{
    cJSON *conditions = json_array_at(step->status, "conditions");
    const char *answer = resize_answer(step);

    if (answer)
        set_condition(step, "PodResizePending", true);

    cJSON *pending = json_find(conditions, "type", "PodResizePending");

    if (answer) {
        json_set_string(pending, "reason", answer);
        json_set_int(pending, "observedGeneration", json_int(step->pod, "metadata.generation", 1));
    } else {
        cJSON_Delete(cJSON_DetachItemViaPointer(conditions, pending));
    }
}

static void assign_addresses(const struct step *step)
{
    uint32_t n = step->around->address_number;
    char ip[16];

    if (json_string(step->status, "podIP"))
        return;
    if (step->steering & STEER_ENDPOINT_IP)
        snprintf(ip, sizeof ip, "198.%u.%u.%u", 18 + (n >> 16 & 1), n >> 8 & 255, n & 255);
    else
        snprintf(ip, sizeof ip, "127.%u.%u.%u", 64 + (n >> 16 & 63), n >> 8 & 255, n & 255);

    bool on_host = json_bool(step->pod, "spec.hostNetwork", false);

    json_set_string(step->status, "podIP", on_host ? step->around->host_ip : ip);
    json_set_string(step->status, "hostIP", step->around->host_ip);
    json_set_string(step->status, "startTime", step->around->now);
}

static bool is_held(const struct step *step)
{
    if (json_get(step->pod, "metadata.deletionTimestamp"))
        return (step->steering & STEER_HOLD_TERMINATION) || step->around->slow;
    return (step->steering & STEER_HOLD_START) && !json_string(step->pod, "status.startTime");
}

cJSON *pod_next_status(const cJSON *pod, const struct surroundings *around)
{
    struct step step = {.pod = pod, .around = around};

    read_steering(&step);
    if (pod_has_ended(pod) || is_held(&step))
        return NULL;

    decide_ending(&step);
    step.status = cJSON_Duplicate(json_get(pod, "status"), true);
    assign_addresses(&step);
    step_containers(&step, true);
    step_containers(&step, false);

    if (step.ending)
        json_set_string(step.status, "phase", step.exit_code ? "Failed" : "Succeeded");
    else if (all_have_ended(&step))
        json_set_string(step.status, "phase", "Failed");
    else if (all_containers(&step, "started"))
        json_set_string(step.status, "phase", "Running");
    report_resize(&step);
    set_condition(&step, "Initialized", true);
    set_condition(&step, "ContainersReady", all_containers(&step, "ready"));
    set_condition(&step, "Ready", all_containers(&step, "ready") && gates_are_open(&step));

    if (!cJSON_Compare(step.status, json_get(pod, "status"), true))
        return step.status;
    cJSON_Delete(step.status);
    return NULL;
}
