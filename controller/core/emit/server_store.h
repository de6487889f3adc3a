/* Storing a server's draft on its GameServer. */
#pragma once

#include "controller/core/emit/writer.h"

/* Creates or patches the GameServer, if it differs from the draft. */
void server_store_as(struct writer *writer, const struct operation *op, enum urgency urgency);

/* The same, urgently if a stop or a start waits on it, and not yet if it can wait. */
void server_store(struct writer *writer, const struct operation *op);
