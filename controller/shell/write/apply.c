#include "controller/shell/write/apply.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>

#include "controller/shell/manifest/patch.h"
#include "controller/shell/write/answer.h"
#include "controller/shell/write/render.h"
#include "crd/codec/codec.h"
#include "pkg/base/log.h"
#include "pkg/kube/clock.h"
#include "pkg/net/url.h"

/* Stopping a server is only right for the state that the plan saw. These limit how long the request
 * may wait in the queue, and how long its dry run may take. */
#define STOP_QUEUE_MS (2 * SECOND_MS)
#define STOP_DRY_RUN_MS (15 * SECOND_MS)
/* The longest that the API server works on a request unless it is given a timeout. */
#define SERVER_TIMEOUT_MS MINUTE_MS

/* One action, from its first request to its last answer. */
struct delivery {
    struct arena arena;
    struct applier *applier;
    struct write *write;
    struct steps steps;
    uint32_t current;
    int64_t expires_ms; /* its plan's */

    enum urgency urgency;
    enum owner_change owner;
    bool moves, release;
    const char *why;
    const char *ops_state; /* of the server that it stops, when that was decided */
    struct events events;
    struct measures measures;
    struct resources freed;
    uint32_t companions;
    const char *admission; /* that the revision has so far */
};

static void log_end(const struct delivery *delivery, const struct write_result *result)
{
    static const char *const words[] = {
        [WRITE_APPLIED] = "wrote",
        [WRITE_UNCHANGED] = "a write changed nothing",
        [WRITE_OUTDATED] = "a write was out of date",
        [WRITE_UNKNOWN] = "a write's outcome is unknown",
        [WRITE_DROPPED] = "a write was dropped",
        [WRITE_REFUSED] = "a write was refused",
    };
    const struct write *write = delivery->write;
    bool applied = result->end == WRITE_APPLIED || result->end == WRITE_UNCHANGED;
    enum log_level level = LOG_LEVEL_DEBUG;

    if (result->end == WRITE_APPLIED && (write->stops || write->urgent || delivery->events.count))
        level = LOG_LEVEL_INFO;
    if (result->end == WRITE_UNKNOWN ||
        (result->end == WRITE_REFUSED && !text_equal(write->refusal.message, result->message)))
        level = LOG_LEVEL_WARN;
    LOG_AT(level, words[result->end], "set", write->index->key, "verb", verb_name(write->verb),
           "kind", kind_name(write->kind), "name", write->name, "why", delivery->why, "cause",
           applied ? NULL : result->message);
}

static const struct game_server *find_server(const struct cache *cache,
                                             const struct set_index *index, int32_t id)
{
    CLEANUP(arena_done) struct arena arena = {0};
    const char *name = name_of_server(&arena, index->name, id);

    return id == NO_ID ? NULL : cache_get(cache, KIND_SERVER, index->namespace, name);
}

static const char *ops_state_of(const struct delivery *delivery)
{
    const struct write *write = delivery->write;
    const struct game_server *server =
        find_server(delivery->applier->cache, write->index, write->id);

    return server ? server->spec.ops_state : NULL;
}

static void record_events(const struct delivery *delivery)
{
    struct applier *applier = delivery->applier;
    const struct set_index *index = delivery->write->index;

    EACH (event, delivery->events) {
        const struct game_server *server = find_server(applier->cache, index, event->id);
        bool told = index->set &&
                    recorder_send(&applier->recorder, index->namespace, &index->set->meta, event);

        /* The stops of a large rollout are all alike, and each is in its status.lastStops. */
        if (server && (told || event->warning || !delivery->write->stops))
            recorder_send(&applier->recorder, index->namespace, &server->meta, event);
    }
}

static void finish(struct delivery *delivery, struct write_result result)
{
    struct applier *applier = delivery->applier;
    struct finished_write finished = {delivery->write->index, delivery->urgency, delivery->moves,
                                      result.end, .by_budget = result.by_budget};

    log_end(delivery, &result);
    if (result.end == WRITE_APPLIED) {
        record_events(delivery);
        finished.measures = delivery->measures;
    }
    write_finish(applier->cache, delivery->write, &result, clock_wall_ms());
    applier->on_finished(applier->data, &finished);
    arena_done(&delivery->arena);
    free(delivery);
}

/* Each of these reads a preliminary answer, and gives WRITE_APPLIED if the delivery may go on. */

static struct write_result take_lists(struct delivery *delivery, const cJSON *list)
{
    const struct write *write = delivery->write;
    const cJSON *item = cJSON_GetArrayItem(json_member(list, "items"), 0);

    if (!text_equal(json_string(item, "metadata.resourceVersion"), write->version))
        return (struct write_result){WRITE_OUTDATED, .message = "it has changed or gone"};

    struct request_step *step = &delivery->steps.at[delivery->steps.count - 1];
    struct set set = {.meta = {.name = write->index->name, .uid = write->set_uid}};
    CLEANUP(json_release) cJSON *patch = json_parse(step->body, strlen(step->body));

    patch_add_lists(patch, text_equal(step->content_type, KUBE_STRATEGIC_PATCH),
                    json_member(item, "metadata"), &set, delivery->owner, delivery->release);

    CLEANUP(release) char *body = json_print(patch);

    step->body = arena_strdup(&delivery->arena, body);
    return (struct write_result){.end = WRITE_APPLIED};
}

static struct write_result check_set(const struct delivery *delivery, const cJSON *set)
{
    if (text_equal(json_string(set, "metadata.uid"), delivery->write->set_uid) &&
        !json_get(set, "metadata.deletionTimestamp"))
        return (struct write_result){.end = WRITE_APPLIED};
    return (struct write_result){WRITE_REFUSED, 409, .message = "the set is being deleted"};
}

/* Recheck a stop after its dry run: meanwhile the user may have edited the set, or the server may
 * have been allocated to players. */
static struct write_result check_stop(const struct delivery *delivery)
{
    const struct write *write = delivery->write;
    const struct set *set = write->index->set;
    const struct observer *observer = delivery->applier->observer;

    if (!write->stops ||
        (set && set->generation == write->generation && text_equal(set->meta.uid, write->set_uid) &&
         text_equal(ops_state_of(delivery), delivery->ops_state) &&
         (!observer || observer_is_current(observer))))
        return (struct write_result){.end = WRITE_APPLIED};
    return (struct write_result){WRITE_DROPPED, .message = "its plan is no longer current"};
}

static struct write_result take_images(struct delivery *delivery,
                                       const struct kube_response *response)
{
    struct request_step *step = &delivery->steps.at[delivery->steps.count - 1];
    CLEANUP(json_release) cJSON *pod = json_parse(response->body, response->body_length);
    CLEANUP(json_release) cJSON *patch = json_parse(step->body, strlen(step->body));

    patch_take_images(patch, pod);

    CLEANUP(release) char *body = json_print(patch);

    step->body = arena_strdup(&delivery->arena, body);
    return check_stop(delivery);
}

/* A pod that is refused shows nothing, and holds up nothing here: the dry run before a stop judges
 * the real one. */
static struct write_result take_trial(struct delivery *delivery, const struct request_step *step,
                                      const struct kube_response *response)
{
    struct request_step *write = &delivery->steps.at[delivery->steps.count - 1];
    bool shrunk = step->kind == STEP_TRY_SHRUNK_POD;

    if (response->error && !refusal_is_final(&(struct refusal){.status = response->status}))
        return answer_to_preliminary(&delivery->arena, response, step->part);
    if (!shrunk && answer_exceeds_quota(response))
        return (struct write_result){.end = WRITE_APPLIED};
    delivery->current += !shrunk;

    CLEANUP(json_release) cJSON *sent = json_parse(step->body, strlen(step->body));
    CLEANUP(json_release)
    cJSON *made = response->error ? NULL : json_parse(response->body, response->body_length);
    const char *text = admission_encode(&delivery->arena, sent, made, shrunk, delivery->admission);

    if (text_equal(text, delivery->admission))
        return (struct write_result){.end = WRITE_UNCHANGED};
    write->body = render_admission(&delivery->arena, write->body, text);
    return (struct write_result){.end = WRITE_APPLIED};
}

static struct write_result take_preliminary(struct delivery *delivery,
                                            const struct request_step *step,
                                            const struct kube_response *response)
{
    /* A quota that is full says nothing against the spec. */
    const struct resources *freed =
        delivery->write->verb == DO_CHECK_SPEC ? NULL : &delivery->freed;

    if (step->kind == STEP_TRY_POD || step->kind == STEP_TRY_SHRUNK_POD)
        return take_trial(delivery, step, response);
    if (step->kind == STEP_DRY_RUN &&
        answer_passes_dry_run(response, freed, 1 + delivery->companions))
        return check_stop(delivery);
    if (step->kind == STEP_READ_IMAGES && !response->error)
        return take_images(delivery, response);
    /* A full quota, or a webhook that is down, must not keep a hotfix from a running pod. */
    if (step->optional && response->status && response->error != -EBUSY)
        return check_stop(delivery);
    if (response->error)
        return answer_to_preliminary(&delivery->arena, response, step->part);

    CLEANUP(json_release) cJSON *doc = json_parse(response->body, response->body_length);

    return step->kind == STEP_READ_SET ? check_set(delivery, doc) : take_lists(delivery, doc);
}

static void send_step(struct delivery *delivery);

static void on_answer(void *data, const struct kube_response *response)
{
    struct delivery *delivery = data;
    const struct request_step *step = &delivery->steps.at[delivery->current++];

    if (step->kind == STEP_WRITE) {
        finish(delivery,
               answer_to_write(response, delivery->write->name, delivery->write->version));
        return;
    }

    struct write_result result = take_preliminary(delivery, step, response);

    if (result.end == WRITE_APPLIED)
        send_step(delivery);
    else
        finish(delivery, result);
}

/* A stop that was sent in time could still wait in the API server's own queues, or for a slow
 * admission webhook. So the server is told to give it up a second after its plan expires. */
static const char *path_of(struct delivery *delivery, const struct request_step *step)
{
    int64_t left_ms = delivery->expires_ms - clock_wall_ms();

    if (!delivery->write->stops || step->kind != STEP_WRITE || left_ms <= 0 ||
        left_ms > SERVER_TIMEOUT_MS)
        return step->path;

    CLEANUP(buffer_done) struct buffer path = {0};

    buffer_puts(&path, step->path);
    url_add_query(&path, "timeout",
                  arena_format(&delivery->arena, "%dms", (int)(left_ms + SECOND_MS)));
    return arena_strdup(&delivery->arena, path.data);
}

static void send_step(struct delivery *delivery)
{
    assert(delivery->current < delivery->steps.count); /* the last step is the write */

    static const enum kube_priority priorities[] = {
        [URGENT] = KUBE_URGENT, [BULK] = KUBE_NORMAL, [BACKGROUND] = KUBE_BACKGROUND};
    const struct request_step *step = &delivery->steps.at[delivery->current];
    bool stops = delivery->write->stops;
    struct kube_request request = {
        .method = step->method,
        .path = path_of(delivery, step),
        .body = step->body,
        .content_type = step->content_type,
        .accept = step->accept,
        .priority = priorities[delivery->urgency],
        .flow = delivery->write->index,
        .expires_ms = stops ? STOP_QUEUE_MS : 0,
        .not_after_ms = delivery->expires_ms,
        .timeout_ms = stops && step->kind != STEP_WRITE ? STOP_DRY_RUN_MS : 0,
        /* Once its dry run has passed, a stop jumps the queue. Behind other stops' dry runs it
           would expire. */
        .first = stops && delivery->current > 0,
        .on_done = on_answer,
        .data = delivery,
    };

    kube_send(delivery->applier->client, &request);
}

void applier_send(struct applier *applier, struct set_index *index, const struct plan *plan,
                  const struct action *action)
{
    struct delivery *delivery = xcalloc(1, sizeof *delivery);
    struct arena *arena = &delivery->arena;

    delivery->applier = applier;
    delivery->steps = render_action(arena, index, &plan->status, action);
    delivery->expires_ms = plan->expires_ms;
    delivery->urgency = action->urgency;
    delivery->owner = action->owner;
    delivery->moves = action->moves;
    delivery->release = action->release;
    delivery->why = arena_strdup(arena, action->why);
    EACH (event, action->events) {
        struct event copy = {event->warning, arena_strdup(arena, event->reason),
                             arena_strdup(arena, event->message), event->id};

        *PUSH(arena, delivery->events) = copy;
    }
    EACH (measure, action->measures) {
        struct measure copy = {measure->what, arena_strdup(arena, measure->name), measure->took_ms};

        *PUSH(arena, delivery->measures) = copy;
    }
    delivery->freed = (struct resources){amounts_copy(arena, &action->freed.requests),
                                         amounts_copy(arena, &action->freed.limits)};
    delivery->companions = action->companions;
    if (action->verb == DO_TRY_POD)
        delivery->admission = arena_strdup(arena, action->template->admission.text);
    delivery->write = write_begin(applier->cache, index, action);
    if (action->stops)
        delivery->ops_state = arena_strdup(arena, ops_state_of(delivery));
    send_step(delivery);
}
