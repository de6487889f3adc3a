/* Which ids exist. */
#pragma once

#include "controller/core/model/server.h"
#include "controller/core/model/set_draft.h"

/* Gives the servers that must close their `presence`, and fills `openings`. */
struct halt ids_choose(const struct context *cx, const struct set_record *record,
                       struct servers *servers, struct ranges *openings);

/* How many servers that choice closes whose records do not say so yet. */
uint32_t ids_newly_closing(const struct servers *servers);

/* For an edit that is accepted: notes the ids in the draft, with the edits to the spec that
 * opsState Kill and ReserveIds call for. `servers` includes the planned ones. */
void ids_record(const struct context *cx, const struct servers *servers, struct set_draft *draft);

/* Whether the spec wants an id not to run. */
bool ids_stop(const struct set_spec *spec, int32_t id);
