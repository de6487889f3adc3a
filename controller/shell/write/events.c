#include "controller/shell/write/events.h"

#include <inttypes.h>
#include <stdlib.h>

#include "pkg/base/instant.h"
#include "pkg/base/log.h"
#include "pkg/kube/clock.h"

#define SOURCE "gss-operator"
#define LONGEST_MESSAGE 1024

/* A token bucket, kept as the time at which it will be full again. */
struct topic {
    uint64_t key;
    int64_t full_ms;
    UT_hash_handle hh;
};

void recorder_done(struct recorder *recorder)
{
    struct topic *topic = recorder->topics;

    HASH_CLEAR(hh, recorder->topics);
    while (topic) {
        struct topic *next = topic->hh.next;

        free(topic);
        topic = next;
    }
}

static struct topic *touch_topic(struct recorder *recorder, uint64_t key)
{
    struct topic *topic;

    HASH_FIND(hh, recorder->topics, &key, sizeof key, topic);
    if (!topic && HASH_COUNT(recorder->topics) >= EVENT_TOPICS) {
        topic = recorder->topics;
        topic->full_ms = 0;
    }
    if (topic)
        HASH_DEL(recorder->topics, topic);
    else
        topic = xcalloc(1, sizeof *topic);
    topic->key = key;
    HASH_ADD(hh, recorder->topics, key, sizeof key, topic);
    return topic;
}

bool recorder_admit(struct recorder *recorder, const char *uid, const char *reason, int64_t now_ms)
{
    struct topic *topic = touch_topic(recorder, hash_text(hash_text(HASH_START, uid), reason));
    bool repeat = topic->full_ms > now_ms;
    int64_t full_ms = MAX(topic->full_ms, now_ms) + EVENT_REFILL_MS;

    if (recorder->backlog >= (repeat ? EVENT_BACKLOG / 2 : EVENT_BACKLOG) ||
        full_ms > now_ms + EVENT_BURST * EVENT_REFILL_MS)
        return false;
    topic->full_ms = full_ms;
    return true;
}

static char *event_text(const char *namespace, const struct object *object,
                        const struct event *event, int64_t now_ns)
{
    CLEANUP(arena_done) struct arena arena = {0};
    CLEANUP(json_release) cJSON *doc = cJSON_CreateObject();
    cJSON *involved = json_object_at(doc, "involvedObject");
    const char *now = instant_format(&arena, now_ns / 1000000, 0);

    json_set_string(doc, "apiVersion", "v1");
    json_set_string(doc, "kind", "Event");
    json_set_string(json_object_at(doc, "metadata"), "name",
                    arena_format(&arena, "%s.%" PRIx64, object->name, (uint64_t)now_ns));
    json_set_string(involved, "apiVersion", API_VERSION);
    json_set_string(involved, "kind", kind_name(object->kind));
    json_set_string(involved, "namespace", namespace);
    json_set_string(involved, "name", object->name);
    json_set_string(involved, "uid", object->uid);
    json_set_string(doc, "type", event->warning ? "Warning" : "Normal");
    json_set_string(doc, "reason", event->reason);
    json_set_string(doc, "message",
                    text_printable(&arena, text_or(event->message, ""), LONGEST_MESSAGE));
    json_set_string(json_object_at(doc, "source"), "component", SOURCE);
    json_set_string(doc, "reportingComponent", SOURCE);
    json_set_string(doc, "firstTimestamp", now);
    json_set_string(doc, "lastTimestamp", now);
    json_set_int(doc, "count", 1);
    return json_print(doc);
}

static void on_recorded(void *data, const struct kube_response *response)
{
    ((struct recorder *)data)->backlog--;
    if (response->error)
        log_debug("an Event was not recorded", "cause", response->message);
}

bool recorder_send(struct recorder *recorder, const char *namespace, const struct object *object,
                   const struct event *event)
{
    if (!recorder_admit(recorder, object->uid, event->reason, clock_steady_ms()))
        return false;

    int64_t now_ns = clock_ns(CLOCK_REALTIME);

    recorder->last_name = now_ns + (now_ns == recorder->last_name);

    CLEANUP(release) char *body = event_text(namespace, object, event, recorder->last_name);
    CLEANUP(release) char *path = kube_path(&kube_events, namespace, NULL, NULL);
    struct kube_request request = {
        .method = "POST",
        .path = path,
        .body = body,
        .accept = KUBE_ACCEPT_METADATA,
        .priority = KUBE_BACKGROUND,
        .on_done = on_recorded,
        .data = recorder,
    };

    recorder->backlog++;
    kube_send(recorder->client, &request);
    return true;
}
