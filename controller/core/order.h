/* What a server's next pod is made from. */
#pragma once

#include "controller/core/pass.h"

/* From its drafts, which it copies. The server has a template. */
NONNULL_RESULT struct pod_params *order_for(struct pass *pass, const struct server *server);
