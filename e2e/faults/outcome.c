#include "e2e/faults/outcome.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "crd/types/names.h"
#include "e2e/harness/history.h"
#include "e2e/harness/internal.h"

#define HASH_GLOB "[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]"

/* The keys whose values differ between two runs without faults. */
static bool is_incidental(const char *key)
{
    static const char *const globs[] = {
        "uid",
        "*-uid",
        "pod",
        "resourceVersion",
        "managedFields",
        "generation",
        "*Timestamp",
        "*Time",
        "*At",
        "ip",
        "podIP",
        "containerID",
        "volumeName",
        ANNOTATION_CHECKED,
        "serial",
        "jobUid",
        "pulled",
        "since",
        ANNOTATION_JOBS_CHECKED,
        ANNOTATION_JOB_CHECKED,
    };

    for (size_t i = 0; i < COUNT_OF(globs); i++)
        if (fnmatch(globs[i], key, 0) == 0)
            return true;
    return false;
}

static const char *with_set_as_g(struct arena *arena, const char *line)
{
    CLEANUP(buffer_done) struct buffer out = {0};

    for (const char *at; (at = strstr(line, scenario.set)); line = at + strlen(scenario.set))
        buffer_printf(&out, "%.*sg", (int)(at - line), line);
    buffer_puts(&out, line);
    return buffer_keep(&out, arena);
}

/* The names of spec.jobs' Jobs and of prePull's pods end in a hash of the set's uid, and a Job's
 * pod has a random suffix. */
static const char *without_suffix(struct arena *arena, const char *name)
{
    static const struct {
        const char *glob;
        int words;
    } endings[] = {
        {"*pods[ /]*-merge-*", 1},
        {"*pods[ /]*-pull-*", 1},
        {"*pods[ /]*-[0-9]*-" HASH_GLOB "-?????", 2},
        {"*-[0-9]*-" HASH_GLOB, 1},
    };

    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (fnmatch(endings[i].glob, name, 0) != 0)
            continue;

        char *stem = arena_strdup(arena, name);

        for (int word = 0; word < endings[i].words; word++)
            *strrchr(stem, '-') = '\0';
        return arena_format(arena, "%s-*", stem);
    }
    return name;
}

static void add_line(struct arena *arena, struct strings *lines, const char *line)
{
    *PUSH(arena, *lines) = with_set_as_g(arena, line);
}

/* Each run's set has a name of its own. */
static bool hashes_set_name(const char *path)
{
    return text_starts(path, "jobs/") && text_ends(path, ANNOTATION_DIGEST);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void add_fields(struct arena *arena, struct strings *lines, const char *path,
                       const cJSON *value)
{
    CLEANUP(json_release) cJSON *record = NULL;
    const cJSON *child;
    int index = 0;

    if (text_ends(path, ANNOTATION_RECORD) && cJSON_IsString(value)) {
        record = json_parse(value->valuestring, strlen(value->valuestring));
        value = record;
    }
    if (value && !value->child) {
        CLEANUP(release) char *json = json_print(value);

        /* The API server names a token's volume at random. */
        if (!text_starts(json, "\"kube-api-access-") && !hashes_set_name(path))
            add_line(arena, lines,
                     arena_format(arena, "%s = %s", path,
                                  text_ends(path, "name")
                                      ? without_suffix(arena, text_or(value->valuestring, json))
                                      : json));
    }
    cJSON_ArrayForEach (child, value) {
        if (!child->string)
            add_fields(arena, lines, arena_format(arena, "%s[%d]", path, index++), child);
        else if (!is_incidental(child->string))
            add_fields(arena, lines, arena_format(arena, "%s.%s", path, child->string), child);
    }
}

static void add_members(struct arena *arena, struct strings *lines,
                        const struct kube_resource *resource)
{
    CLEANUP(json_release)
    cJSON *list = api_get(
        text("%s?labelSelector=" LABEL_SET "%%3D%s", api_path(resource, NULL), scenario.set));
    const cJSON *item;

    cJSON_ArrayForEach (item, json_member(list, "items"))
        add_fields(arena, lines,
                   arena_format(arena, "%s/%s", resource->plural,
                                without_suffix(arena, json_string(item, "metadata.name"))),
                   item);
}

/* Its dates differ from run to run, but not whether it has any. */
static void add_history(struct arena *arena, struct strings *lines)
{
    CLEANUP(json_release) cJSON *stored = api_get(api_path(&history_resource, scenario.set));

    add_fields(arena, lines, "history", stored);
    add_line(arena, lines,
             text("history: knows its own uid %d, has openings %d, has retirements %d",
                  text_equal(json_string(stored, "spec.uid"), json_string(stored, "metadata.uid")),
                  json_get(stored, "spec.openedAt") != NULL,
                  json_get(stored, "spec.retiredAt") != NULL));
}

const char *outcome_name_write(struct arena *arena, const struct exchange *exchange)
{
    if (!exchange->is_write || !strstr(exchange->target, scenario.namespace))
        return NULL;

    const char *path =
        strstr(exchange->target, scenario.namespace) + strlen(scenario.namespace) + 1;
    const char *name =
        arena_format(arena, "%s %.*s", exchange->method, (int)strcspn(path, "?"), path);

    if (!strchr(name, '/')) {
        CLEANUP(json_release) cJSON *body = json_parse(exchange->body, strlen(exchange->body));

        name = arena_format(arena, "%s %s", name, text_or(json_string(body, "metadata.name"), ""));
    }
    name = without_suffix(arena, name);
    return strstr(name, scenario.set) ? with_set_as_g(arena, name) : NULL;
}

static void add_creations_and_deletions(struct arena *arena, struct strings *lines)
{
    struct exchanges exchanges = proxy_exchanges();

    EACH (item, exchanges) {
        const struct exchange *exchange = *item;

        if (exchange->status / 100 != 2 ||
            !(text_equal(exchange->method, "POST") || text_equal(exchange->method, "DELETE")) ||
            !(strstr(exchange->target, scenario.set) || strstr(exchange->body, scenario.set)))
            continue;

        const char *name = outcome_name_write(arena, exchange);

        if (name)
            *PUSH(arena, *lines) = name;
    }
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

struct strings outcome_read(struct arena *arena)
{
    static const struct kube_resource *const members[] = {
        &server_resource, &revision_resource, &kube_pods, &kube_claims, &kube_services, &kube_jobs,
    };
    CLEANUP(json_release) cJSON *set = api_get(api_path(&set_resource, scenario.set));
    struct strings lines = {0};

    monitor_check();
    add_fields(arena, &lines, "set", set);
    add_line(arena, &lines, text("generation %d", (int)json_int(set, "metadata.generation", 0)));
    add_history(arena, &lines);
    for (size_t i = 0; i < COUNT_OF(members); i++)
        add_members(arena, &lines, members[i]);
    EACH (item, history()) {
        if (text_equal((*item)->set, scenario.set))
            add_line(arena, &lines,
                     text("a pod %s: %s, %d restarts", (*item)->name, record_state(*item),
                          (*item)->restarts));
        if ((*item)->released && (*item)->entry && text_starts((*item)->works_for, scenario.set))
            add_line(arena, &lines, text("a run of %s for %s", (*item)->entry, (*item)->works_for));
    }
    add_creations_and_deletions(arena, &lines);
    qsort(lines.at, lines.count, sizeof *lines.at, compare_lines);
    return lines;
}

bool outcome_equal(const struct strings *expected, const struct strings *actual,
                   struct buffer *report)
{
    for (uint32_t e = 0, a = 0; e < expected->count || a < actual->count;) {
        int order = e == expected->count ? 1
                    : a == actual->count ? -1
                                         : strcmp(expected->at[e], actual->at[a]);

        if (order < 0)
            buffer_printf(report, "\n    only without faults: %s", expected->at[e]);
        if (order > 0)
            buffer_printf(report, "\n    only with them:      %s", actual->at[a]);
        e += order <= 0;
        a += order >= 0;
    }
    return strings_equal(expected, actual);
}
