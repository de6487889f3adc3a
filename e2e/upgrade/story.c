#include "e2e/upgrade/story.h"

#include <fnmatch.h>

#include "e2e/harness/history.h"
#include "e2e/harness/internal.h"
#include "e2e/proxy/proxy.h"
#include "e2e/scenarios/operations.h"

/* Only a network with Services accepts it. */
#define SERVICE_SHARD \
    "- {name: balancer, serviceAnnotation: example.com/group, values: [lb-a, lb-b]}"

static const char *withheld_glob;
static bool has_withheld;

void open_realms(const char *nodes, const char *spec)
{
    add_nodes(nodes);
    apply_set("replicas: 5\n%s"
              "shards:\n"
              "- {name: db, env: DB_HOST, values: [db-a, db-b]}\n"
              "- {name: db, env: DB_HOST, fromId: 5, values: [db-c]}\n%s",
              spec, strstr(spec, HOST_PORTS) ? "" : SERVICE_SHARD);
    wait_server_ids("1 2 3 4 5");
    patch_set("{replicas: 4, merges: [{from: [2], into: 1, when: Now}]}");
    wait_server_ids("1 3 4 5");
    patch_set("merges: null");
    edit_server(3, "{\"containers\": [{\"name\": \"game\", \"image\": \"game:1-fix\"}]}");
    wait_value("pod g-3", "{.status.containerStatuses[0].image}", "game:1-fix");
    wait_condition("Ready", "True", NULL, NULL);
}

const char *story_namespace(const char *name)
{
    char *namespace = arena_strdup(&scenario.arena, name);

    for (char *at = namespace; (at = strchr(at, '_'));)
        *at = '-';
    return namespace;
}

static enum fate judge_write(void *data, const struct exchange *exchange)
{
    (void)data;
    if (!withheld_glob || !exchange->is_write ||
        fnmatch(withheld_glob, text("%s %s %s", exchange->method, exchange->target, exchange->body),
                0) != 0)
        return FATE_PASS;
    has_withheld = true;
    return FATE_HOLD;
}

void story_start_release(void)
{
    start_operator_with("", proxy_start());
    proxy_judge(judge_write, NULL);
}

void withhold(const char *glob)
{
    withheld_glob = glob;
}

static bool is_withheld(const void *data, struct buffer *seen)
{
    (void)data;
    (void)seen;
    return has_withheld;
}

void wait_withheld(void)
{
    wait_until(text("a write like %s", withheld_glob), is_withheld, NULL);
}

static void add_work(cJSON *work, const char *subject, const char *verb, int count)
{
    const char *key = text("%s %s", subject, verb);

    count += (int)json_int(work, key, 0);
    cJSON_DeleteItemFromObjectCaseSensitive(work, key);
    if (count)
        json_set_int(work, key, count);
}

/* Adds what the history holds to `work`, or with a `sign` of -1 takes it away. */
static void count_work(cJSON *work, int sign)
{
    monitor_check();
    EACH (item, history()) {
        const struct record *record = *item;

        if (record->set) {
            add_work(work, record->name, "stopped", sign * record->deleting);
            add_work(work, record->name, "created", sign);
            add_work(work, record->name, "restarted", sign * record->restarts);
        } else if (record->merging.count) {
            add_work(work, record->kind == KIND_JOB ? "Job" : "Job's pod", "created", sign);
        }
    }
}

cJSON *story_take_over(const struct upgrade_story *story)
{
    cJSON *work = cJSON_CreateObject();
    const cJSON *count;

    count_work(work, -1);
    forbid_stops();
    allow_stops(story->stops);
    start_operator_with("", "");
    /* Until it has had its turn, the statuses that `finish` waits for are the last operator's. */
    settle();
    story->finish();
    expect_quiet();
    count_work(work, 1);

    cJSON_ArrayForEach (count, work)
        if (count->valueint > 1)
            fail("%s %d times", count->string, count->valueint);
    if (json_int(work, "Job created", 0) != story->jobs)
        fail("the work needs %d Jobs, and took %s", story->jobs, json_text(work));
    return work;
}
