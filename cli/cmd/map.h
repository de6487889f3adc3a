/* Nodes and the servers on them. */
#pragma once

#include "cli/cluster/view.h"

/* {nodes: [{name, servers: [...]}]}. `places` adds the pool's nodes that have no server. */
NONNULL_RESULT cJSON *map_document(const struct view *view, const struct strings *places);

/* Wraps at the screen's width. `wide` adds each target. */
void map_print(struct screen *screen, const cJSON *document, bool wide);
