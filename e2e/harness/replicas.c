#include "e2e/harness/replicas.h"

#include <signal.h>

#include "e2e/harness/internal.h"

struct wanted_output {
    const struct process *process;
    const char *part;
};

static bool has_output(const void *data, struct buffer *seen)
{
    const struct wanted_output *wanted = data;

    buffer_puts(seen, process_output(wanted->process));
    return strstr(buffer_text(seen), wanted->part) != NULL;
}

void wait_output(struct process *process, const char *part)
{
    run_until(text("\"%s\" from a process", part), has_output,
              &(struct wanted_output){process, part});
}

struct process *start_replica(void)
{
    struct process *replica =
        process_start("\"$GSS_OPERATOR\" --kubeconfig \"$GSS_CLUSTER/operator.kubeconfig\" "
                      "--namespace \"$NS\" --leader-elect --leader-election-namespace \"$NS\"");

    wait_output(replica, "waiting for the Lease");
    return replica;
}

void stop_replica(struct process *replica)
{
    process_signal(replica, SIGTERM);

    int status = process_wait(replica);

    if (status != 0)
        fail("a replica answered SIGTERM with exit status %d:\n%s", status,
             process_output(replica));
}

void grant_lease(void)
{
    kubectl("-n gss-system get role gss-operator-lease -o yaml | "
            "sed '/^  namespace:/d; /^  resourceVersion:/d' | kubectl -n \"$NS\" create -f -");
    kubectl("create rolebinding lease --role gss-operator-lease "
            "--serviceaccount gss-system:gss-operator");
}

struct replicas start_replicas(void)
{
    struct replicas pair;

    grant_lease();
    pair.leader = start_replica();
    wait_output(pair.leader, BECAME_LEADER);
    pair.standby = start_replica();
    return pair;
}
