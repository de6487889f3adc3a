/* Which ids exist. */
#pragma once

#include "controller/core/pass.h"

/* Marks the servers that must close and fills pass->openings. It changes no draft. */
void ids_choose(struct pass *pass);

/* Once the edit is accepted: notes the ids in the set's draft, and drafts the edits to the spec
 * that opsState Kill and ReserveIds call for. */
void ids_record(struct pass *pass);

/* Whether the spec wants it not to run. */
bool ids_stop(const struct pass *pass, int32_t id);

/* Once that is stored: drafts who is closing and who is stopped. */
void ids_apply(struct pass *pass);
