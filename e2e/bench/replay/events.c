#include <unistd.h>

#include "e2e/bench/replay/replay.h"
#include "pkg/kube/clock.h"

/* In each second, 500 nodes report, 100 pods fail their readiness probe, 100 pass it again, and 50
 * are deleted and replaced. */
#define TICK_MS 20
#define HEARTBEATS 10
#define FAILURES 2
#define UNREADY_TICKS 100
/* A prime, so that the turns go over all series and meet no pod twice. */
#define STRIDE 7919

static void set_condition(cJSON *object, const char *type, const char *status, const char *stamp)
{
    cJSON *condition = json_find(json_get(object, "status.conditions"), "type", type);
    time_t now = time(NULL);
    struct tm civil;
    char text[32];

    strftime(text, sizeof text, "%FT%TZ", gmtime_r(&now, &civil));
    json_set_string(condition, "status", status);
    json_set_string(condition, stamp, text);
}

static void report_node(uint64_t turn)
{
    struct table *nodes = store_table("nodes");
    struct item *item = nodes->items.at[turn % nodes->items.count];
    CLEANUP(json_release) cJSON *node = store_parse(item);

    set_condition(node, "Ready", "True", "lastHeartbeatTime");
    store_commit(nodes, item, "MODIFIED", node);
}

static void set_ready(struct table *pods, struct item *item, bool ready)
{
    CLEANUP(json_release) cJSON *pod = store_parse(item);

    if (item->gone)
        return;
    set_condition(pod, "Ready", ready ? "True" : "False", "lastTransitionTime");
    set_condition(pod, "ContainersReady", ready ? "True" : "False", "lastTransitionTime");
    json_set_bool(cJSON_GetArrayItem(json_get(pod, "status.containerStatuses"), 0), "ready", ready);
    store_commit(pods, item, "MODIFIED", pod);
}

/* A server's pod is for the operator to replace. */
static void delete_pod(struct table *pods, struct item *item)
{
    if (item->gone)
        return;
    store_commit(pods, item, "DELETED", NULL);
    if (!store_find(store_table("gameservers"), item->key))
        store_commit(pods, store_extend(pods, item->series), "ADDED", NULL);
}

/* The pods of a tick: the first FAILURES fail, and the next is deleted. */
static struct item *pod_of(const struct table *pods, uint32_t count, int64_t tick, int place)
{
    return pods->items.at[(tick * (FAILURES + 1) + place) * STRIDE % count];
}

void events_play(int64_t seconds)
{
    int64_t began_ms = clock_steady_ms(), ticks = seconds * SECOND_MS / TICK_MS;
    uint32_t count = 0;

    for (int64_t tick = 0; tick < ticks; tick++) {
        usleep((useconds_t)MAX(began_ms + tick * TICK_MS - clock_steady_ms(), 0) * 1000);
        pthread_mutex_lock(&store.lock);

        struct table *pods = store_table("pods");

        count = count ? count : pods->items.count;
        for (int i = 0; i < HEARTBEATS; i++)
            report_node((uint64_t)(tick * HEARTBEATS + i));
        for (int i = 0; i < FAILURES; i++) {
            if (tick < ticks - UNREADY_TICKS)
                set_ready(pods, pod_of(pods, count, tick, i), false);
            if (tick >= UNREADY_TICKS)
                set_ready(pods, pod_of(pods, count, tick - UNREADY_TICKS, i), true);
        }
        delete_pod(pods, pod_of(pods, count, tick, FAILURES));
        pthread_mutex_unlock(&store.lock);
    }
}

void events_expire_pods(void)
{
    pthread_mutex_lock(&store.lock);
    store_table("pods")->expired = ++store.version;
    pthread_cond_broadcast(&store.changed);
    pthread_mutex_unlock(&store.lock);
}
