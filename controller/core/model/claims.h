/* The claims that come of volumeClaimTemplates. */
#pragma once

#include "controller/core/model/server.h"

const struct claim *claim_find(const struct context *cx, const char *claim_template,
                               const struct server *server);

/* Why a new pod cannot use a claim ("is being deleted"), or NULL. */
const char *claim_obstacle(const struct context *cx, const struct claim *claim);

/* Why neither a pod nor claims may be made from `template`: one of those is another set's. */
struct wait claims_conflict_wait(const struct context *cx, const struct server *server,
                                 const struct template *template);

/* Why a pod from `template` cannot be made yet: a claim is in the way, or its creation was refused.
 * A claim that is only missing is created with the pod, unless another set might make it first. */
struct wait claims_wait(const struct context *cx, const struct server *server,
                        const struct template *template);

/* Why a claim is not bound, or NULL if all are. `ret_reason` gets one word for it. */
const char *claims_trouble(const struct context *cx, const struct server *server,
                           const struct template *template, const char **ret_reason);

bool claims_lack_any(const struct context *cx, const struct server *server,
                     const struct template *template);

/* Whether an id has any claim of the spec's templates. */
bool claims_exist_for(const struct context *cx, int32_t id);
