/* What comes before a planned stop, and is called off with it:
 *
 *     check ──▶ pull ──▶ announce ──▶ (its turn, and its intent) ──▶ drain
 *
 * The first three need no turn, and begin ahead of the window. */
#pragma once

#include "controller/core/operate/work.h"

/* Takes those three as far as they go for every server, and gives each operation its `ahead`. */
void prelude_prepare(struct work *work);

/* Closes the realm to logins, and waits for its players to leave. */
struct wait prelude_drain(struct work *work, struct operation *op);

/* Opens the realms again whose drain nothing in this plan has asked for. */
void prelude_finish(struct work *work);
