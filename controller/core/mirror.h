/* What a pod is told of its GameServer: labels that a game reads through the downward API, the
 * metadata under SYNC_PREFIX, and the readiness gate. */
#pragma once

#include "controller/core/pass.h"

enum server_state mirror_state(const struct pass *pass, const struct server *server);

/* Adds to the metadata of a pod that is about to be created. */
void mirror_new_pod(struct pass *pass, const struct server *server, enum lifecycle lifecycle,
                    struct pairs *labels, struct pairs *annotations);

/* Whether its pod's record and its GameServer's disagree on `closing`. */
bool mirror_closing_differs(const struct server *server);

/* Patches a live pod that differs. */
void mirror_server(struct pass *pass, const struct server *server);
