/* The mutating webhook's handler, and its own watch on nodes: every replica answers, and only the
 * leader has the operator's cache. */
#pragma once

#include "controller/informer/informer.h"
#include "controller/shell/serve/admit.h"
#include "pkg/net/server.h"

/* All zeroes is one that has not started. */
struct webhook {
    struct informer informer;
    struct cache nodes;
    bool listed; /* at least once; a stale list then serves better than none */
    bool failing;
    uint64_t verdicts[VERDICT_COUNT];
};

void webhook_start(struct webhook *webhook, struct kube_client *client);
void webhook_done(struct webhook *webhook);

/* Answers an AdmissionReview, and anything else with 400. */
void webhook_answer(struct webhook *webhook, const struct http_incoming *request,
                    struct http_reply *reply);
