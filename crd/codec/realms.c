/* What a set's record has of its servers' data and Jobs, and the requests that change it. */
#include "crd/codec/parts.h"
#include "crd/types/syntax.h"
#include "pkg/base/buffer.h"
#include "pkg/base/instant.h"

enum {
    MAX_GROUPS = 4096,
    MAX_WORD = 63, /* a revision, or the name of an entry or of a Job */
    MAX_REQUEST = 128 * 1024,
};

#define MAX_NUMBER (INT64_C(1) << 48)

static void put_groups(cJSON *object, const char *key, const struct id_groups *groups)
{
    EACH (group, *groups) {
        cJSON *entry = json_append_object(json_array_at(object, key));

        json_set_string(entry, "key", group->key);
        id_text_put(entry, "ids", group->ids);
    }
}

static struct id_groups groups_read(struct field list)
{
    struct id_groups groups = {0};

    EACH_FIELD (entry, field_list(list, MAX_GROUPS)) {
        struct id_group group = {field_text(field_required(field_at(entry, "key")), MAX_WORD),
                                 id_text_read(field_at(entry, "ids"))};

        if (group.key && group.ids.count)
            *PUSH(list.reader->arena, groups) = group;
    }
    return groups;
}

static void put_task(cJSON *entry, const struct task *task)
{
    json_set_int(entry, "id", task->id);
    json_set_string(entry, "for", occasion_names[task->occasion]);
    json_set_string(entry, "from", task->from);
    json_set_string(entry, "to", task->to);
    if (task->done.count)
        json_set(entry, "done", cJSON_CreateStringArray(task->done.at, (int)task->done.count));
    json_set_string(entry, "entry", task->entry);
    json_set_string(entry, "job", task->job);
    job_run_put(entry, &task->run);
    json_set_string(entry, "env", task->env);
    if (task->asked_ms)
        json_set_int(entry, "askedAt", task->asked_ms);
    if (task->touched)
        json_set_bool(entry, "touched", true);
}

static struct task task_read(struct field entry)
{
    struct task task = {.id = field_id(field_required(field_at(entry, "id")), 0)};

    task.occasion = field_choice(field_required(field_at(entry, "for")), occasion_names, 0);
    task.from = field_text(field_at(entry, "from"), MAX_WORD);
    task.to = field_text(field_at(entry, "to"), MAX_WORD);
    task.done = field_strings(field_at(entry, "done"), MAX_GROUPS);
    task.entry = field_text(field_at(entry, "entry"), MAX_WORD);
    task.job = field_text(field_at(entry, "job"), MAX_WORD);
    task.run = job_run_read(entry);
    task.env = field_text(field_at(entry, "env"), MAX_TASK_ENV);
    task.asked_ms = field_int(field_at(entry, "askedAt"), 0, MAX_NUMBER, 0);
    task.touched = field_bool(field_at(entry, "touched"), false);
    if (task.occasion == BY_HAND ? !task.entry : !task.to || (task.job && !task.entry))
        field_fault(entry, "lacks its entry or its revision");
    if (task.run.uid && !task.job)
        field_fault(entry, "has a Job's uid without its name");
    return task;
}

static struct tasks tasks_read(struct field list)
{
    struct tasks tasks = {0};

    EACH_FIELD (entry, field_list(list, 2 * MAX_TASKS)) {
        uint32_t faults = list.reader->faults;
        struct task task = task_read(entry);

        if (list.reader->faults == faults)
            *PUSH(list.reader->arena, tasks) = task;
    }
    tasks_sort(&tasks);
    for (uint32_t i = 1; i < tasks.count; i++)
        if (tasks.at[i].id == tasks.at[i - 1].id &&
            (tasks.at[i - 1].occasion != BY_HAND || tasks.at[i].occasion == BY_HAND))
            field_fault(list, "has server %d twice", tasks.at[i].id);
    return tasks;
}

void realms_put(cJSON *object, const char *key, struct realms realms)
{
    if (realms_equal(&realms, &(struct realms){0}))
        return;

    cJSON *doc = json_object_at(object, key);

    put_groups(doc, "data", &realms.data);
    put_groups(doc, "ran", &realms.ran);
    put_groups(doc, "barred", &realms.barred);
    id_text_put(doc, "oneWay", realms.one_way);
    id_text_put(doc, "unborn", realms.unborn);
    id_text_put(doc, "testing", realms.testing);
    id_text_put(doc, "unsure", realms.unsure);
    id_text_put(doc, "suspect", realms.suspect);
    EACH (task, realms.tasks)
        put_task(json_append_object(json_array_at(doc, "tasks")), task);
    if (realms.launched)
        json_set_bool(doc, "launched", true);
    if (realms.requests)
        json_set_int(doc, "requests", realms.requests);
    json_set_string(doc, "refusal", realms.refusal);
}

struct realms realms_read(struct field doc)
{
    struct realms realms = {0};

    realms.data = groups_read(field_at(doc, "data"));
    realms.ran = groups_read(field_at(doc, "ran"));
    realms.barred = groups_read(field_at(doc, "barred"));
    realms.one_way = id_text_read(field_at(doc, "oneWay"));
    realms.unborn = id_text_read(field_at(doc, "unborn"));
    realms.testing = id_text_read(field_at(doc, "testing"));
    realms.unsure = id_text_read(field_at(doc, "unsure"));
    realms.suspect = id_text_read(field_at(doc, "suspect"));
    realms.tasks = tasks_read(field_at(doc, "tasks"));
    realms.launched = field_bool(field_at(doc, "launched"), false);
    realms.requests = field_int(field_at(doc, "requests"), 0, MAX_NUMBER, 0);
    realms.refusal = field_text(field_at(doc, "refusal"), (size_t)4 * MAX_MESSAGE);
    return realms;
}

static const char *env_read(struct field map)
{
    CLEANUP(buffer_done) struct buffer lines = {0};

    EACH_FIELD (variable, field_map(map, MAX_TASK_ENV)) {
        const char *value = text_or(field_peek(variable, MAX_TASK_ENV), "");

        if (!syntax_is_env_name(variable.key))
            field_fault(map, "%s is not the name of a variable", field_quote(map, variable.key));
        else if (text_starts(variable.key, "GSS_"))
            field_fault(map, "%s is set by the operator", field_quote(map, variable.key));
        else if (!text_equal(value, text_printable(&map.reader->scratch, value, MAX_TASK_ENV)))
            field_refuse(variable, "has a control character");
        buffer_separate(&lines, "\n");
        buffer_printf(&lines, "%s=%s", variable.key, value);
    }
    if (lines.length > MAX_TASK_ENV)
        field_fault(map, "has %zu bytes, and the limit is %d", lines.length, MAX_TASK_ENV);
    return buffer_keep(&lines, map.reader->arena);
}

static int64_t instant_read(struct field field)
{
    int64_t ms = 0;

    if (instant_parse(field_peek(field, 64), &ms) < 0)
        field_refuse(field, "is not an RFC 3339 time");
    return ms;
}

const struct request *request_decode(struct arena *arena, const char *text)
{
    if (!text)
        return NULL;

    size_t length = strlen(text);
    CLEANUP(json_release) cJSON *json = length <= MAX_REQUEST ? json_parse(text, length) : NULL;
    CLEANUP(reader_done) struct reader reader = {.arena = arena};
    struct field doc = reader_root(&reader, json, ANNOTATION_REQUEST);
    struct request *request = NEW(arena, struct request);

    if (length > MAX_REQUEST)
        field_fault(doc, "has %zu bytes, and the limit is %d", length, MAX_REQUEST);
    else if (!json)
        field_fault(doc, "%s is not JSON", field_quote(doc, text));
    request->set_uid = field_text(field_required(field_at(doc, "uid")), 128);
    request->number = field_int(field_required(field_at(doc, "number")), 1, MAX_NUMBER, 0);
    request->at_ms = instant_read(field_required(field_at(doc, "at")));
    request->verb = field_choice(field_required(field_at(doc, "verb")), request_verb_names, 0);
    request->ids = id_text_read(field_at(doc, "ids"));
    request->job = field_text(field_at(doc, "job"), MAX_WORD);
    request->revision = field_text(field_at(doc, "revision"), MAX_WORD);
    request->env = env_read(field_at(doc, "set"));
    request->error = reader.error;
    return request;
}

char *request_encode(const struct request *request)
{
    CLEANUP(arena_done) struct arena arena = {0};
    CLEANUP(json_release) cJSON *doc = cJSON_CreateObject();
    struct pairs env = pairs_from_lines(&arena, request->env);

    json_set_string(doc, "uid", request->set_uid);
    json_set_int(doc, "number", request->number);
    json_set_string(doc, "at", instant_format(&arena, request->at_ms, 0));
    json_set_string(doc, "verb", request_verb_names[request->verb]);
    id_text_put(doc, "ids", request->ids);
    json_set_string(doc, "job", request->job);
    json_set_string(doc, "revision", request->revision);
    EACH (variable, env)
        json_set_string(json_object_at(doc, "set"), variable->key, variable->value);
    return json_print(doc);
}
