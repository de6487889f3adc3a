/* Giving a pod to each server that should run. */
#pragma once

#include "controller/core/operate/work.h"

/* Gives the host ports that are due to the servers that are down, or sets their `lacks_ports`. */
void start_give_ports(struct work *work);

/* Why its place or its host ports keep a server from starting. */
struct wait start_blocker(const struct context *cx, const struct operation *op);

/* Creates a missing pod, or sees to one that has ended or is Pending. See recreate_bars_starts. */
struct wait start_server(struct work *work, struct operation *op, bool barred);
