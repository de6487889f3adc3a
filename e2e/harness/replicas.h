/* Operators that elect a leader, with a Lease in the scenario's namespace. For use in a
 * SCENARIO_WITHOUT_OPERATOR. */
#pragma once

#include "e2e/harness/harness.h"

#define BECAME_LEADER "became the leader"

struct replicas {
    struct process *leader, *standby;
};

/* Gives the operator's account the shipped role for the Lease, in the scenario's namespace. */
void grant_lease(void);

/* Grants that, and returns once one leads and the other waits. */
struct replicas start_replicas(void);

/* One more. Returns once it stands for election. */
struct process *start_replica(void);

/* It must answer SIGTERM with zero, which also shows that it leaked nothing. */
void stop_replica(struct process *replica);

void wait_output(struct process *process, const char *part);
