/* replay-server CLUSTER CERT KEY: enough of an API server for the operator. CLUSTER is what
 * cluster.jq prints. replay.sh steers it through the paths under /replay/. */
#include <signal.h>
#include <stdio.h>

#include "e2e/bench/replay/replay.h"
#include "pkg/base/file.h"
#include "pkg/base/log.h"
#include "pkg/base/text.h"

#define CLUSTER_BYTES ((size_t)64 << 20)

static bool load(const char *path)
{
    CLEANUP(buffer_done) struct buffer text = {0};

    if (file_read(path, CLUSTER_BYTES, &text) < 0)
        return false;

    CLEANUP(json_release) cJSON *cluster = json_parse(buffer_text(&text), text.length);
    const cJSON *all = json_get(cluster, "series");

    store.nodes = (uint32_t)json_int(cluster, "nodes", 1);
    store.tenants = (uint32_t)json_int(cluster, "tenants", 1);
    for (const cJSON *each = all ? all->child : NULL; each; each = each->next) {
        struct series *series = NEW(&store.arena, struct series);
        struct table *table = store_table(json_string(each, "resource"));

        series->key = arena_strdup(&store.arena, json_string(each, "key"));
        series->text = arena_strdup(&store.arena, json_string(each, "text"));
        series->group = (uint32_t)json_int(each, "group", 1);
        for (int64_t left = json_int(each, "count", 0); left > 0; left--)
            store_extend(table, series);
    }
    return all;
}

/* Returns the figure that the command asks for, or zero. */
static int64_t steer(const struct request *request, const char *command)
{
    if (text_equal(command, "poll"))
        pauses_start((int)http_number(request, "port"));
    if (text_equal(command, "play"))
        events_play(http_number(request, "seconds"));
    if (text_equal(command, "expire"))
        events_expire_pods();
    if (text_equal(command, "pause"))
        return pauses_take_ms();
    pthread_mutex_lock(&store.lock);

    unsigned writes = store.writes, lists = store_table("pods")->lists;

    pthread_mutex_unlock(&store.lock);
    return text_equal(command, "writes") ? writes : text_equal(command, "lists") ? lists : 0;
}

static const char *next_part(char **rest)
{
    return text_or(strsep(rest, "/"), "");
}

static void handle(struct request *request)
{
    char *rest = arena_strdup(request->arena, request->path + (*request->path == '/'));
    const char *root = next_part(&rest);

    if (text_equal(root, "replay")) {
        int64_t figure = steer(request, next_part(&rest));

        http_reply(request, 200, LOG_INT(figure));
        return;
    }
    if (text_equal(root, "apis"))
        next_part(&rest); /* the group */
    next_part(&rest);     /* the version */
    request->namespace = "";
    request->resource = next_part(&rest);
    if (text_equal(request->resource, "namespaces") && rest) {
        request->namespace = next_part(&rest);
        request->resource = next_part(&rest);
    }
    request->name = next_part(&rest);
    if (text_equal(request->method, "GET"))
        api_read(request);
    else
        api_write(request);
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    if (argc != 4 || !load(argv[1])) {
        fputs("usage: replay-server CLUSTER CERT KEY; see e2e/bench/replay.sh\n", stderr);
        return 2;
    }
    return http_serve(argv[2], argv[3], handle);
}
