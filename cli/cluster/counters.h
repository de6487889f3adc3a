/* The counters that GameServers publish, for tables and documents. */
#pragma once

#include "cli/cluster/view.h"

struct counters counters_sum(struct arena *arena, const struct servers *servers);

/* {"online": 12} */
NONNULL_RESULT cJSON *counters_document(const struct counters *counters);

/* "online=12,payers=3" for such a document; NULL if it is empty. */
const char *counters_words(struct arena *arena, const cJSON *document);
