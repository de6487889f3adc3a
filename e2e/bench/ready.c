#include <stdio.h>
#include <uthash.h>

#include "e2e/bench/tool.h"
#include "pkg/base/instant.h"
#include "pkg/base/text.h"
#include "pkg/kube/reflector.h"

struct seen {
    const char *name;
    UT_hash_handle hh;
};

struct counter {
    struct arena arena;
    struct reflector *reflector;
    struct seen *ready;
    uint32_t wanted;
    int64_t since_ms;
};

static void on_pod(void *data, cJSON *pod, bool deleted)
{
    struct counter *counter = data;
    const cJSON *condition = json_find(json_get(pod, "status.conditions"), "type", "Ready");
    const char *name = json_string(pod, "metadata.name");
    struct seen *seen;

    int64_t created_ms = 0;

    instant_parse(json_string(pod, "metadata.creationTimestamp"), &created_ms);
    HASH_FIND_STR(counter->ready, name, seen);
    if (seen || deleted || created_ms < counter->since_ms ||
        !text_equal(json_string(condition, "status"), "True"))
        return;
    seen = NEW(&counter->arena, struct seen);
    seen->name = arena_strdup(&counter->arena, name);
    HASH_ADD_KEYPTR(hh, counter->ready, seen->name, strlen(seen->name), seen);
    if (HASH_COUNT(counter->ready) == counter->wanted)
        reflector_close(counter->reflector);
}

static void on_error(void *data, int error, const char *message)
{
    (void)data;
    (void)error;
    fprintf(stderr, "bench-tool: %s\n", message);
}

static int await_ready(struct kube_client *client, char **args, int64_t since_ms)
{
    struct counter counter = {.wanted = tool_number(args[1]), .since_ms = since_ms};
    struct reflector_options options = {
        .query = {&kube_pods, args[0], .field_selector = "status.phase=Running"},
        .on_object = on_pod,
        .on_error = on_error,
        .data = &counter,
    };

    counter.reflector = reflector_start(client, &options);
    uv_run(kube_client_loop(client), UV_RUN_DEFAULT);
    HASH_CLEAR(hh, counter.ready);
    arena_done(&counter.arena);
    return 0;
}

int tool_ready(struct kube_client *client, char **args)
{
    return await_ready(client, args, 0);
}

int tool_renewed(struct kube_client *client, char **args)
{
    return await_ready(client, args, tool_number(args[2]) * SECOND_MS);
}
