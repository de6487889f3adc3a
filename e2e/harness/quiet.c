/* Knowing, without a sleep, that the operator has had its turn.
 *
 * Sets reach the operator on one watch and are reconciled in that order. So once it has answered
 * a new, empty set, the canary, it has decided on every earlier edit. Its writes run in parallel
 * and may be overtaken by the canary's, hence several rounds. */
#include "controller/shell/runner/runner.h"
#include "e2e/harness/internal.h"
#include "pkg/kube/clock.h"

#define QUIET_ROUNDS 3

static void round_trip(void)
{
    static int rounds;
    const char *name = text(CANARY "-%d", ++rounds);

    if (!operator_is_running())
        fail("no operator is running that could settle");
    api_must("POST", api_path(&set_resource, NULL), set_manifest(name, "replicas: 0"));
    wait_observed_of(name);
    api_must("DELETE", api_path(&set_resource, name), NULL);
}

/* `data` is the time for which the operator may hold a write back. Only later rounds count. */
static bool stays_quiet(const void *data, struct buffer *seen)
{
    uint32_t before = audit_writes().count;
    int64_t due_ms = clock_steady_ms() + *(const int64_t *)data;

    for (int rounds = 0; rounds < QUIET_ROUNDS;) {
        rounds += clock_steady_ms() >= due_ms;
        round_trip();

        struct strings writes = audit_writes();

        if (writes.count > before) {
            buffer_puts(seen, writes.at[writes.count - 1]);
            return false;
        }
    }
    return true;
}

static void settle_past(int64_t held_ms)
{
    wait_until("the operator to stop writing", stays_quiet, &held_ms);
}

void settle(void)
{
    settle_past(0);
}

void expect_quiet(void)
{
    /* A status that this operator still holds back would be written by the next one. */
    settle_past(MINOR_STATUS_MS);

    uint32_t before = audit_writes().count;

    restart_operator();
    settle();

    struct strings writes = audit_writes();

    for (uint32_t i = before; i < writes.count; i++)
        if (!strstr(writes.at[i], " events "))
            monitor_report("the operator wrote to a converged set: %s", writes.at[i]);
    monitor_raise();
}
