/* What the status of a pod of prePull says of its images. */
#include "crd/codec/parts.h"

/* The kubelet gives these reasons only while it lacks the image. */
static bool cannot_pull(const char *reason)
{
    static const char *const reasons[] = {
        NULL,
        "ErrImagePull",
        "ImagePullBackOff",
        "InvalidImageName",
        "ErrImageNeverPull",
        "ImageInspectError",
        "RegistryUnavailable",
        "SignatureValidationFailed",
    };

    return text_index(reasons, COUNT_OF(reasons), reason);
}

/* It makes a container, or fails to, only once it has the image. */
static bool has_image(const cJSON *status)
{
    const char *reason = text_or(json_string(status, "state.waiting.reason"), "");

    return *text_or(json_string(status, "containerID"), "") ||
           text_starts(reason, "CreateContainer") || text_equal(reason, "PreCreateHookError") ||
           text_equal(reason, "RunContainerError");
}

static struct pull pull_of(struct arena *arena, const cJSON *doc)
{
    const cJSON *container, *scheduled = find_condition(doc, "PodScheduled");
    const char *phase = json_string(doc, "status.phase");
    bool done = true;

    /* Admission may have added containers, which are not waited for. */
    cJSON_ArrayForEach (container, json_get(doc, "spec.containers")) {
        const char *name = text_or(json_string(container, "name"), "");
        const cJSON *status = json_find(json_get(doc, "status.containerStatuses"), "name", name);

        if (!text_starts(name, PULL_CONTAINER))
            continue;
        /* The kubelet's message takes turns between the error and its backoff. */
        if (cannot_pull(json_string(status, "state.waiting.reason")))
            return (struct pull){PULL_FAILED, copy_message(arena, container, "image")};
        done &= has_image(status);
    }
    if (done)
        return (struct pull){.state = PULL_DONE};
    if (text_equal(phase, "Failed") || text_equal(phase, "Succeeded"))
        return (struct pull){PULL_REJECTED, copy_message(arena, doc, "status.message")};
    if (truth_at(scheduled, "status") == TRUTH_FALSE)
        return (struct pull){PULL_UNSCHEDULABLE, copy_message(arena, scheduled, "message")};
    return (struct pull){.state = PULL_UNDER_WAY};
}

const struct pull *pull_decode(struct arena *arena, const cJSON *doc)
{
    struct pull pull = pull_of(arena, doc);

    return arena_copy(arena, &pull, sizeof pull);
}
