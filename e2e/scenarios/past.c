#include "e2e/scenarios/past.h"

#include "e2e/harness/history.h"
#include "e2e/harness/internal.h"

struct wanted_merges {
    const char *phases, *part;
    const char **messages;
};

static bool merges_are(const void *data, struct buffer *seen)
{
    const struct wanted_merges *wanted = data;
    CLEANUP(json_release) cJSON *set = api_get(api_path(&set_resource, scenario.set));
    CLEANUP(buffer_done) struct buffer phases = {0};
    CLEANUP(buffer_done) struct buffer messages = {0};
    const cJSON *merge;

    cJSON_ArrayForEach (merge, json_get(set, "status.merges")) {
        buffer_separate(&phases, " ");
        buffer_puts(&phases, text_or(json_string(merge, "phase"), ""));
        buffer_separate(&messages, " ; ");
        buffer_puts(&messages, text_or(json_string(merge, "message"), ""));
    }
    *wanted->messages = without_node_prefix(buffer_text(&messages));
    buffer_printf(seen, "%s: %s", buffer_text(&phases), *wanted->messages);
    return json_int(set, "status.observedGeneration", 0) ==
               json_int(set, "metadata.generation", -1) &&
           text_equal(buffer_text(&phases), wanted->phases) &&
           strstr(*wanted->messages, wanted->part);
}

const char *wait_merges(const char *phases, const char *part)
{
    const char *messages = "";

    wait_until(text("the merges to be \"%s\", saying \"%s\"", phases, part), merges_are,
               &(struct wanted_merges){phases, part, &messages});
    return messages;
}

static bool one_job_pod_runs(const void *data, struct buffer *seen)
{
    int running = 0;

    (void)data;
    EACH (pod, history())
        running += (*pod)->merging.count > 0 && (*pod)->running && !(*pod)->deleting;
    buffer_printf(seen, "%d", running);
    return running == 1;
}

void wait_job_running(void)
{
    monitor_check();
    wait_until("one pod of a merge Job to run", one_job_pod_runs, NULL);
}

void answer(const char *message, const char *word)
{
    for (const char *at = message; (at = strstr(at, "kubectl annotate ")); at++) {
        const char *end = strstr(at, " ; ");
        const char *command = end ? text("%.*s", (int)(end - at), at) : at;

        if (strstr(command, text("=%s-", word))) {
            kubectl("%s", command + strlen("kubectl "));
            return;
        }
    }
    fail("no command answers \"%s\" in: %s", word, message);
}

void follow_stall(const char *reason, const char *part)
{
    follow_advice(wait_condition("Stalled", "True", reason, part));
}

static bool servers_are(const void *data, struct buffer *seen)
{
    const struct strings *names = data;
    CLEANUP(json_release)
    cJSON *list = api_get(
        text("%s?labelSelector=gss.dev/set%%3D%s", api_path(&server_resource, NULL), scenario.set));
    const cJSON *item;
    uint32_t wanted = 0, others = 0;

    cJSON_ArrayForEach (item, json_member(list, "items")) {
        const char *name = json_string(item, "metadata.name");

        buffer_printf(seen, "%s ", name);
        *(strings_contain(names, name) ? &wanted : &others) += 1;
    }
    return wanted == names->count && others == 0;
}

void wait_open(const char *ids)
{
    struct strings names = pod_names(ids);

    wait_until(text("the GameServers %s", ids), servers_are, &names);
    wait_ready((int)names.count);
    wait_condition("Ready", "True", NULL, NULL);
    wait_until(text("the GameServers to stay %s", ids), servers_are, &names);
}

void delete_set(void)
{
    allow_stops("*");
    api_must("DELETE", api_path(&set_resource, scenario.set), NULL);
    wait_set_gone();
    forbid_stops();
}

void lose_everything(void)
{
    delete_set();
    allow_claim_deletions(text("*-%s-*", scenario.set));
    api_try("DELETE", api_path(&history_resource, scenario.set), NULL, NULL);
    kubectl("delete pvc,controllerrevisions -l gss.dev/set=%s", scenario.set);
}
