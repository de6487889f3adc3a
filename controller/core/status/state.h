/* The state of a server, as its pod's labels and its GameServer's status show it. */
#pragma once

#include "controller/core/operate/operation.h"

enum server_state state_of(const struct set_spec *spec, const struct operation *op);

/* For a server with a live pod: its lifecycle, and whether READINESS_GATE lets it be Ready then. */
enum lifecycle lifecycle_of(const struct set_spec *spec, const struct operation *op);
bool gate_is_open(const struct set_spec *spec, const struct operation *op,
                  enum lifecycle lifecycle);
