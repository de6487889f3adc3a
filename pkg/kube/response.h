/* What an HTTP answer from the API server means. The functions are private to pkg/kube. */
#pragma once

#include "pkg/base/arena.h"
#include "pkg/net/http_message.h"

enum kube_outcome {
    KUBE_APPLIED,
    KUBE_NOT_APPLIED, /* never sent, or refused with 3xx or 4xx */
    KUBE_UNKNOWN      /* sent, then a 5xx or no answer: it may have happened, or happen yet */
};

/* Borrowed for the callback. No string is NULL. */
struct kube_response {
    /* Zero for 2xx. With a status: -EINVAL 400 and 422, -EACCES 401 and 403, -ENOENT 404, -EEXIST
     * 409 AlreadyExists, -ESTALE any other 409 and 410, -EBUSY 429, else -EREMOTEIO.
     * Without: -ETIME expired in the queue, -EPERM stopped by the gate, -ENOKEY no credentials,
     * -ECANCELED client closed, or an error of struct http_response. */
    int error;
    enum kube_outcome outcome;
    int status; /* zero if no whole answer came */
    const char *body;
    size_t body_length;
    const char *reason;  /* of the Status, such as "Conflict" */
    const char *cause;   /* of the Status' first cause, such as "DisruptionBudget" */
    const char *message; /* the failure in words, safe to print */
    const char *warning; /* the Warning headers, safe to print */
};

/* The result borrows from `arena` and `answer`. `server` is named in messages. */
struct kube_response response_from_http(struct arena *arena, const struct http_response *answer,
                                        const char *server);

/* For a request that got no answer and was not sent. Borrows `message`. */
struct kube_response response_unsent(int error, const char *message);

/* The errno for a failing HTTP status, as kube_response lists them. */
int response_error(int status, const char *reason);
