/* A GameServerSet's status, which stays small however many servers it has. */
#pragma once

#include "controller/core/status/server_status.h"

/* `sent` is by server, and `record` is the one that the plan stores. */
struct set_status set_status_of(const struct operations *operations, const struct sent *sent,
                                const struct set_record *record);
