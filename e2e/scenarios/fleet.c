#include "e2e/scenarios/fleet.h"

#include <stdlib.h>

#include "e2e/harness/history.h"
#include "e2e/harness/internal.h"

void leave_pool(const char *node)
{
    kubectl("label node %s pool-", node);
}

struct wanted_reason {
    const char *path, *reason, *part;
};

static bool gives_reason(const void *data, struct buffer *seen)
{
    const struct wanted_reason *wanted = data;
    CLEANUP(json_release) cJSON *server = api_get(wanted->path);
    const char *reason = text_or(json_string(server, "status.waiting.reason"), "");
    const char *message =
        without_node_prefix(text_or(json_string(server, "status.waiting.message"), ""));

    buffer_printf(seen, "%s: %s", reason, message);
    return text_equal(reason, wanted->reason) && strstr(message, wanted->part);
}

void wait_reason(int id, const char *reason, const char *part)
{
    const char *name = text("%s-%d", scenario.set, id);

    wait_until(text("%s to wait for %s, saying \"%s\"", name, reason, part), gives_reason,
               &(struct wanted_reason){api_path(&server_resource, name), reason, part});
}

void wait_balanced(int count)
{
    wait_status("rebalance.phase", "Balanced");
    wait_ready(count);
}

void wait_event(const char *reason, const char *part)
{
    wait_value_contains(text("events --field-selector reason=%s", reason), "{.items[*].message}",
                        part);
}

void add_tenant(const char *name, const char *node, const char *spec)
{
    apply_yaml("{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: {nodeName: %s, %s}}", name,
               node, spec);
}

static bool is_gone(const void *path, struct buffer *seen)
{
    CLEANUP(json_release) cJSON *object = api_get(path);

    (void)seen;
    return !object;
}

void remove_tenant(const char *name)
{
    api_must("DELETE", api_path(&kube_pods, name), NULL);
    wait_until(text("%s to end", name), is_gone, api_path(&kube_pods, name));
}

struct seating seating(void)
{
    struct seating result = {0};

    monitor_check();
    EACH (each, history()) {
        const struct record *pod = *each;

        if (pod->gone || !pod->node || !text_equal(pod->set, scenario.set))
            continue;

        int node = (int)strtol(pod->node + 1, NULL, 10);

        if (pod->id >= FLEET_LIMIT || node >= FLEET_LIMIT)
            fail("%s on %s is past FLEET_LIMIT", pod->name, pod->node);
        result.node_of[pod->id] = node;
        result.nodes_used += !result.load[node]++;
        result.highest_load = MAX(result.highest_load, result.load[node]);
    }
    return result;
}

void expect_spread(int last, int consecutive)
{
    struct seating now = seating();

    for (int id = 1; id <= last; id++)
        for (int near = MAX(1, id - consecutive + 1); near < id; near++)
            if (now.node_of[near] == now.node_of[id])
                fail("%d and %d are together: %s", near, id, layout());
}

void expect_nobody_stopped_twice(int last)
{
    int stops[FLEET_LIMIT] = {0};

    monitor_check();
    EACH (pod, history())
        if (text_equal((*pod)->set, scenario.set) && (*pod)->deleting &&
            (*pod)->id <= MIN(last, FLEET_LIMIT - 1) && stops[(*pod)->id]++)
            fail("%s was stopped twice", (*pod)->name);
}
