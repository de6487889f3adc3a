#include "controller/shell/observe.h"

#include <errno.h>

#include "controller/shell/clock.h"
#include "controller/shell/kinds.h"
#include "crd/codec/codec.h"
#include "pkg/base/log.h"

/* An outage fails every kind alike, and one line in this time is enough for them all. */
#define OUTAGE_LOG_MS (10 * SECOND_MS)

static const char *resource_name(const struct watched_kind *watched)
{
    return kind_resource(watched->kind)->plural;
}

static void on_list_begin(void *data)
{
    struct watched_kind *watched = data;

    cache_list_begin(watched->observer->cache, watched->kind);
}

void observe_object(struct cache *cache, enum kind kind, const cJSON *doc, bool deleted)
{
    const char *name = json_string(doc, "metadata.name");
    struct object *object = deleted ? NULL : object_decode(kind, doc);

    if (object)
        cache_put(cache, object);
    else if (name)
        cache_remove(cache, kind, json_string(doc, "metadata.namespace"), name);
}

static void on_object(void *data, cJSON *doc, bool deleted)
{
    struct watched_kind *watched = data;

    observe_object(watched->observer->cache, watched->kind, doc, deleted);
}

static void on_list_end(void *data)
{
    struct watched_kind *watched = data;
    struct observer *observer = watched->observer;
    bool had_listed = observer_has_listed(observer);

    cache_list_end(observer->cache, watched->kind);
    LOG_AT(watched->failing ? LOG_LEVEL_INFO : LOG_LEVEL_DEBUG, "listed", "resource",
           resource_name(watched), "count",
           LOG_INT(HASH_COUNT(observer->cache->tables[watched->kind])));
    watched->listed = true;
    watched->failing = false;
    if (!had_listed && observer_has_listed(observer))
        log_info("watching the cluster", "sets",
                 LOG_INT(HASH_COUNT(observer->cache->tables[KIND_SET])));
    observer->on_listed(observer->data);
}

static const char *cure_for(enum kind kind, int error)
{
    if (error == -ENOENT && (kind == KIND_SET || kind == KIND_SERVER))
        return "install the CRDs: kubectl apply -k crd";
    if (error == -EACCES)
        return "check the credentials, and let this account list and watch it: "
               "kubectl apply -k deploy/rbac";
    if (error == -ENOKEY)
        return "check the credentials in the kubeconfig";
    return "check that the API server is up and that the kubeconfig names it rightly";
}

static void on_error(void *data, int error, const char *message)
{
    struct watched_kind *watched = data;
    struct observer *observer = watched->observer;
    int64_t now_ms = clock_steady_ms();

    watched->failing = true;
    if (error != -ENOENT && error != -EACCES) {
        if (now_ms - observer->outage_logged_ms < OUTAGE_LOG_MS)
            return;
        observer->outage_logged_ms = now_ms;
    }
    log_error("cannot watch the cluster; changing nothing, and trying again", "resource",
              resource_name(watched), "cause", message, "cure", cure_for(watched->kind, error));
}

static struct kube_query query_for(enum kind kind, const char *namespace)
{
    return (struct kube_query){
        .resource = kind_resource(kind),
        .namespace = kind_is_namespaced(kind) ? namespace : NULL,
        .label_selector = kind_is_watched_by_label(kind) ? LABEL_SET : NULL,
    };
}

void observer_start(struct observer *observer)
{
    observer->outage_logged_ms = -OUTAGE_LOG_MS;
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        struct watched_kind *watched = &observer->kinds[kind];
        struct reflector_options options = {
            .query = query_for(kind, observer->namespace),
            .on_list_begin = on_list_begin,
            .on_object = on_object,
            .on_list_end = on_list_end,
            .on_error = on_error,
            .data = watched,
        };

        *watched = (struct watched_kind){.observer = observer, .kind = kind};
        watched->reflector = reflector_start(observer->client, &options);
    }
}

void observer_close(struct observer *observer)
{
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        reflector_close(observer->kinds[kind].reflector);
        observer->kinds[kind].reflector = NULL;
    }
}

static bool is_current(const struct watched_kind *watched)
{
    return watched->reflector && reflector_is_current(watched->reflector);
}

bool observer_is_current(const struct observer *observer)
{
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        if (!is_current(&observer->kinds[kind]))
            return false;
    return true;
}

bool observer_has_listed(const struct observer *observer)
{
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        if (!observer->kinds[kind].listed)
            return false;
    return true;
}

void observer_relist(struct observer *observer, unsigned kinds)
{
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        struct watched_kind *watched = &observer->kinds[kind];

        if (!(kinds & 1u << kind) || !is_current(watched))
            continue;
        log_warn("a write has not shown up in the watch; listing again", "resource",
                 resource_name(watched));
        reflector_relist(watched->reflector);
    }
}
