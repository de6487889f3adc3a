#include "e2e/harness/games.h"

#include "e2e/harness/internal.h"
#include "pkg/net/server.h"

struct game {
    const char *name;
    const char *answer;
    struct game_log log;
    const char *version; /* of its GameServer */

    /* Of its present pod. */
    struct http_server *listener;
    bool closed, empty;
};

static struct {
    LIST(struct game *);
} games;

/* Holds the port, so that the kernel gives it to nobody else at that address. */
static struct http_server *reservation;
static struct reflector *pod_watch, *server_watch;

static struct game *game_named(const char *name)
{
    EACH (game, games)
        if (text_equal((*game)->name, name))
            return *game;

    struct game *game = NEW(&scenario.arena, struct game);

    *game = (struct game){text("%s", name), .log = {.steps = "", .access = "", .pod_access = ""}};
    return *PUSH(&scenario.arena, games) = game;
}

static void on_census(void *data, const struct http_incoming *request, struct http_reply *reply)
{
    struct game *game = data;

    (void)request;
    game->empty = game->closed && !game->answer;
    buffer_puts(&reply->body,
                text_or(game->answer, game->empty ? "{\"online\": 0}" : "{\"online\": 5}"));
}

static struct http_server *listen_at(const char *address, struct game *game)
{
    static const struct http_route route = {.path = "/census", .handle = on_census};
    struct http_server_options options = {address, &route, .route_count = 1, .data = game};
    CLEANUP(buffer_done) struct buffer error = {0};
    struct http_server *listener = NULL;

    if (http_server_start(&scenario.loop, &options, &listener, &error) < 0)
        monitor_report("a game cannot listen: %s", buffer_text(&error));
    return listener;
}

static void note(const char **trail, const char *word)
{
    word = text_or(word, "-");
    if (!**trail)
        *trail = text("%s", word);
    else if (!text_equal(*trail, word) && !text_ends(*trail, text(" %s", word)))
        *trail = text("%s %s", *trail, word);
}

static const char *annotation(const cJSON *pod, const char *key)
{
    return cJSON_GetStringValue(json_member(json_get(pod, "metadata.annotations"), key));
}

/* 0 for NULL. */
static int64_t instant_of(const char *written)
{
    struct tm fields = {0};

    return written && strptime(written, "%FT%TZ", &fields) ? timegm(&fields) * SECOND_MS : 0;
}

static void note_stop(struct game *game, const cJSON *pod)
{
    int64_t stop_at_ms = instant_of(annotation(pod, "gss.dev/stop-at"));
    int64_t deleted_ms = instant_of(json_string(pod, "metadata.deletionTimestamp"));

    if (stop_at_ms)
        game->log.stop_at_ms = stop_at_ms;
    if (deleted_ms && game->listener) {
        game->log.stopped_ms =
            deleted_ms - json_int(pod, "metadata.deletionGracePeriodSeconds", 0) * SECOND_MS;
        game->log.was_empty = game->empty;
    }
}

static void on_pod(void *data, cJSON *pod, bool deleted)
{
    (void)data;
    if (!json_member(json_get(pod, "metadata.labels"), "gss.dev/set"))
        return;

    struct game *game = game_named(json_string(pod, "metadata.name"));
    const char *address = json_string(pod, "status.podIP");

    note(&game->log.pod_access, annotation(pod, "gss.dev/access"));
    note_stop(game, pod);
    game->closed = text_equal(annotation(pod, "gss.dev/access"), "Maintenance");
    if (deleted || json_get(pod, "metadata.deletionTimestamp")) {
        http_server_close(game->listener);
        game->listener = NULL;
        game->empty = false;
    } else if (!game->listener && address && text_starts(address, "127.")) {
        game->listener = listen_at(text("%s:%d", address, http_server_port(reservation)), game);
    }
}

static void on_server(void *data, cJSON *server, bool deleted)
{
    struct game *game = game_named(json_string(server, "metadata.name"));

    (void)data;
    (void)deleted;
    game->version = text("%s", json_string(server, "metadata.resourceVersion"));
    note(&game->log.steps, json_string(server, "status.operation.step"));
    note(&game->log.access, json_string(server, "status.access"));
}

static struct reflector *follow(const struct kube_resource *resource,
                                void (*on_object)(void *, cJSON *, bool))
{
    return reflector_start(scenario.client,
                           &(struct reflector_options){
                               .query = {.resource = resource, .namespace = scenario.namespace},
                               .on_object = on_object,
                               .relist_ms = DAY_MS});
}

const char *games_start(void)
{
    reservation = listen_at("127.0.0.1:0", game_named(""));
    monitor_raise();
    pod_watch = follow(&kube_pods, on_pod);
    server_watch = follow(&server_resource, on_server);
    return text("serviceQualities: [{name: census, counters: true, periodSeconds: 1, "
                "timeoutSeconds: 10, httpGet: {port: %d, path: /census}}]\n",
                http_server_port(reservation));
}

void games_close(void)
{
    reflector_close(pod_watch);
    reflector_close(server_watch);
    http_server_close(reservation);
    EACH (game, games)
        http_server_close((*game)->listener);
}

void game_answers(int id, const char *answer)
{
    game_named(text("%s-%d", scenario.set, id))->answer = answer;
}

static bool is_current(const void *data, struct buffer *seen)
{
    const struct game *game = data;
    CLEANUP(json_release) cJSON *server = api_get(api_path(&server_resource, game->name));

    (void)seen;
    return text_equal(game->version, json_string(server, "metadata.resourceVersion"));
}

struct game_log game_log(int id)
{
    const struct game *game = game_named(text("%s-%d", scenario.set, id));

    run_until("the watch on GameServers to catch up", is_current, game);
    return game->log;
}

void games_forget(void)
{
    EACH (game, games)
        (*game)->log = (struct game_log){.steps = "", .access = "", .pod_access = ""};
}
