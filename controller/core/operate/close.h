/* Taking down a server that is stopped, scaled away or merged away. */
#pragma once

#include "controller/core/operate/work.h"

struct wait close_server(struct work *work, struct operation *op);
