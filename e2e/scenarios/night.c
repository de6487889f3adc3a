#include "e2e/scenarios/night.h"

#include "e2e/harness/history.h"
#include "e2e/harness/internal.h"
#include "e2e/scenarios/serving.h"

static const char *run_for(const struct record *pod, const char *server)
{
    if (!pod->released)
        return NULL;
    if (pod->set && text_equal(pod->name, server))
        return pod->image;
    if (text_equal(pod->works_for, server))
        return pod->entry;
    return strings_contain(&pod->merging, server) ? "merge" : NULL;
}

struct wanted {
    const char *ids, *path, *value;
};

/* The monitor has seen to it that none of them overlap, so their births are in order. */
static bool runs_are(const void *data, struct buffer *seen)
{
    const struct wanted *wanted = data;
    struct strings names = pod_names(wanted->ids);

    EACH (name, names) {
        CLEANUP(buffer_done) struct buffer runs = {0};

        EACH (pod, history()) {
            if (!run_for(*pod, *name))
                continue;
            buffer_separate(&runs, " ");
            buffer_puts(&runs, run_for(*pod, *name));
        }
        if (!text_equal(buffer_text(&runs), wanted->value))
            buffer_printf(seen, "%s: %s; ", *name, buffer_text(&runs));
    }
    return !seen->length;
}

void expect_runs(const char *ids, const char *runs)
{
    CLEANUP(buffer_done) struct buffer seen = {0};

    monitor_check();
    if (!runs_are(&(struct wanted){ids, .value = runs}, &seen))
        fail("expected the runs %s\n  but they are %s", runs, buffer_text(&seen));
}

void wait_runs(const char *ids, const char *runs)
{
    monitor_check();
    wait_until(text("the runs of %s to be %s", ids, runs), runs_are,
               &(struct wanted){ids, .value = runs});
}

static bool is_run_of(const struct record *pod, const char *entry, const struct strings *servers)
{
    return pod->released && text_equal(pod->entry, entry) &&
           strings_contain(servers, pod->works_for);
}

int most_at_once(const char *entry, const char *ids)
{
    struct strings servers = pod_names(ids);
    int most = 0;

    monitor_check();
    EACH (pod, history()) {
        int count = 0;

        EACH (other, history())
            count += is_run_of(*other, entry, &servers) && (*other)->released <= (*pod)->released &&
                     (*pod)->released < (*other)->ended;
        most = MAX(most, count);
    }
    return most;
}

const char *job_pods(const char *entry, int id)
{
    return text("-l gss.dev/job-set=%s,gss.dev/job=%s,gss.dev/id=%d", scenario.set, entry, id);
}

static const struct record *latest_run(const char *entry, int id)
{
    struct strings server = pod_names(text("%d", id));
    const struct record *latest = NULL;

    EACH (pod, history())
        if (is_run_of(*pod, entry, &server))
            latest = *pod;
    return latest;
}

struct run {
    const char *entry;
    int id;
};

static bool is_running(const void *data, struct buffer *seen)
{
    const struct run *run = data;
    const struct record *pod = latest_run(run->entry, run->id);

    buffer_puts(seen, pod ? record_state(pod) : "no pod");
    return pod && pod->running;
}

const char *wait_job_pod(const char *entry, int id)
{
    wait_until(text("%s to run for %d", entry, id), is_running, &(struct run){entry, id});
    return latest_run(entry, id)->name;
}

const char *job_variable(const char *entry, int id, const char *name)
{
    monitor_check();

    const struct record *run = latest_run(entry, id);

    if (!run)
        fail("%s has not run for %d", entry, id);

    CLEANUP(json_release) cJSON *pod = api_get(api_path(&kube_pods, run->name));
    const cJSON *job = json_find(json_get(pod, "spec.containers"), "name", "job");
    const cJSON *variable = json_find(json_member(job, "env"), "name", name);

    if (!variable)
        fail("%s has no variable %s", run->name, name);
    return text("%s", text_or(json_string(variable, "value"), ""));
}

static const char *field_of(const char *name, const char *path)
{
    CLEANUP(json_release) cJSON *server = api_get(api_path(&server_resource, name));

    return text("%s", text_or(json_string(server, path), ""));
}

const char *server_field(int id, const char *path)
{
    return field_of(text("%s-%d", scenario.set, id), path);
}

static bool fields_are(const void *data, struct buffer *seen)
{
    const struct wanted *wanted = data;
    struct strings names = pod_names(wanted->ids);

    EACH (name, names) {
        const char *value = field_of(*name, wanted->path);

        if (!text_equal(value, wanted->value)) {
            buffer_printf(seen, "%s: \"%s\" (%s)", *name, value,
                          field_of(*name, "status.waiting.message"));
            return false;
        }
    }
    return true;
}

void wait_field(const char *ids, const char *path, const char *expected)
{
    wait_until(text("%s of %s to be \"%s\"", path, ids, expected), fields_are,
               &(struct wanted){ids, path, expected});
}

const char *plugin(const char *arguments)
{
    return serving_run(text("kubectl gss --namespace=\"$NS\" %s", arguments));
}

void follow_command(const char *message, const char *start, const char *flags)
{
    expect_contains(message, start);

    const char *command = strstr(message, start) + strlen("kubectl gss ");

    plugin(text("%.*s %s", (int)strcspn(command, ";"), command, flags));
}
