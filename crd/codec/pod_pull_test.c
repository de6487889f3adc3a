#include "crd/codec/testing.h"

TestSuite(codec_pull, .fini = release_kept);

#define WAITS(reason) "state: {waiting: {reason: " reason "}}"
#define NOT_STARTED "containerID: 'containerd://1', state: {terminated: {reason: StartError}}"

/* Its first image is there, and admission has added a container that never gets its own. */
static const struct pull *pull_of(const char *second, const char *status)
{
    const struct pod *pod = decode(
        KIND_POD,
        SAY("{metadata: {name: p, labels: {gss.dev/pull-set: g}}, spec: {containers: ["
            "{name: gss-pull-0, image: a}, {name: gss-pull-1, image: 'b:typo'}, {name: mesh}]},"
            " status: {containerStatuses: [{name: mesh, " WAITS(
                "ErrImagePull") "},"
                                " {name: gss-pull-1, %s}, {name: gss-pull-0, " NOT_STARTED
                                "}], %s}}",
            second, status));

    cr_assert(text_equal(pod->meta.set, "g") && !pod->server && !pod->job);
    return pod->pull;
}

Test(codec_pull, the_kubelets_reason_says_which_side_of_the_pull_it_is_on)
{
    static const struct {
        const char *container;
        enum pull_state state;
    } cases[] = {
        {"", PULL_UNDER_WAY},
        {WAITS("ContainerCreating"), PULL_UNDER_WAY},
        {WAITS("PodInitializing"), PULL_UNDER_WAY},
        {WAITS("ErrImagePull"), PULL_FAILED},
        {WAITS("ImagePullBackOff"), PULL_FAILED},
        {WAITS("InvalidImageName"), PULL_FAILED},
        {WAITS("ErrImageNeverPull"), PULL_FAILED},
        {WAITS("ImageInspectError"), PULL_FAILED},
        {WAITS("RegistryUnavailable"), PULL_FAILED},
        {WAITS("SignatureValidationFailed"), PULL_FAILED},
        {WAITS("CreateContainerConfigError"), PULL_DONE},
        {WAITS("PreCreateHookError"), PULL_DONE},
        {WAITS("CreateContainerError"), PULL_DONE},
        {WAITS("RunContainerError"), PULL_DONE},
        {NOT_STARTED, PULL_DONE},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct pull *pull = pull_of(cases[i].container, "phase: Pending");

        cr_expect_eq(pull->state, cases[i].state, "%s", cases[i].container);
        expect_text(pull->message, cases[i].state == PULL_FAILED ? "b:typo" : NULL);
    }
}

Test(codec_pull, a_failed_pod_has_done_its_work_only_if_each_container_was_made)
{
    const struct pull *evicted = pull_of("state: {terminated: {reason: ContainerStatusUnknown}}",
                                         "phase: Failed, message: low on disk");
    const struct pull *unplaced =
        pull_of("", "conditions: [{type: PodScheduled, status: 'False', message: Too many pods}]");

    cr_expect_eq(pull_of(NOT_STARTED, "phase: Failed")->state, PULL_DONE);
    cr_expect(evicted->state == PULL_REJECTED && text_equal(evicted->message, "low on disk"));
    cr_expect(unplaced->state == PULL_UNSCHEDULABLE &&
              text_equal(unplaced->message, "Too many pods"));
}
