/* How tests tell the simulated kubelet to misbehave.
 *
 * A pod follows the words, separated by commas or spaces, in its own STEER annotation and in its
 * node's. An image's tag steers as well: "game:broken", "merge:hold-job". In a pod's annotation,
 * "fail@7" counts only if its label gss.dev/id is 7, so one template can single servers out.
 *
 *     hold-start        the pod stays Pending
 *     hold-termination  a deleted pod goes on running
 *     hold-job          a Job's pod goes on running, where it would succeed at once
 *     never-ready       containers run but are not ready
 *     broken            the image cannot be pulled
 *     fail              the pod fails
 *     reject            on a node: new pods are turned away, with TopologyAffinityError
 *     infeasible        a resize is answered with Infeasible
 *     deferred          a resize is answered with Deferred
 *     release           on a pod: ignore the words of its node and images, except `dead`
 *     dead              on a node: nothing happens to its pods, and its Lease is not renewed
 *     endpoint-ip       the pod gets an address in 198.18.0.0/15, which an EndpointSlice accepts.
 *                       Others get a loopback address, so that no probe leaves the machine. */
#pragma once

#define STEER "sim.gss.dev/steer"

/* A pod with this annotation takes that many milliseconds to start, and as many to end. While it
 * starts, it is reported as ContainerCreating. */
#define TAKES_MS "sim.gss.dev/takes-ms"

/* The kubelet copies a node's STEER annotation to this one once it obeys it. */
#define STEER_SEEN "sim.gss.dev/steer-seen"

enum steering {
    STEER_HOLD_START = 1 << 0,
    STEER_HOLD_TERMINATION = 1 << 1,
    STEER_HOLD_JOB = 1 << 2,
    STEER_NEVER_READY = 1 << 3,
    STEER_BROKEN = 1 << 4,
    STEER_FAIL = 1 << 5,
    STEER_RELEASE = 1 << 6,
    STEER_DEAD = 1 << 7,
    STEER_ENDPOINT_IP = 1 << 8,
    STEER_REJECT = 1 << 9,
    STEER_INFEASIBLE = 1 << 10,
    STEER_DEFERRED = 1 << 11,
    STEER_UNKNOWN = 1 << 12 /* a word that is none of the above */
};

/* NULL has no words. */
unsigned steering_parse(const char *words);
/* Also takes the words that end in "@" and `id`, which may be NULL. */
unsigned steering_parse_for(const char *words, const char *id);
