#include "cli/cluster/night.h"

#include "pkg/base/instant.h"

const char *night_prelude(struct arena *arena, const struct night *night)
{
    const char *notice = words_span(arena, night->notice_ms);

    if (!night->drain_counter)
        return night->notice_ms ? arena_format(arena, "Each stop is announced %s ahead.", notice)
                                : NULL;
    return arena_format(
        arena, "Each stop %swaits up to %s for the counter %s to reach zero.",
        night->notice_ms ? arena_format(arena, "is announced %s ahead, and then ", notice) : "",
        words_span(arena, night->drain_timeout_ms), night->drain_counter);
}

const char *night_check_job(struct arena *arena, const struct set *set, const char *name)
{
    struct strings names = {0};

    if (spec_job(&set->spec, name))
        return NULL;
    EACH (entry, set->spec.jobs)
        *PUSH(arena, names) = entry->name;
    return arena_format(arena, "spec.jobs of %s has no entry \"%s\"; it has %s", set->meta.name,
                        name, names.count ? words_join(arena, &names, SIZE_MAX) : "none");
}

enum job_standing night_standing(const struct view *view, int32_t id)
{
    const struct realms *realms = &view->set->record.realms;
    const struct task *task = tasks_find(&realms->tasks, id);
    const struct game_server *server = view_server(view, id);
    struct wait wait = server ? server->status.wait : NO_WAIT;

    if (!task && ranges_contain(&realms->unsure, id))
        return wait.reason == WAIT_JOB_UNKNOWN ? UNKNOWN_JOBS : DOUBTED_JOBS;
    if (!task)
        return UNTROUBLED;
    if (task->run.failure)
        return task->run.failure == FAILURE_UNKNOWN ? UNKNOWN_JOBS : FAILED_JOB;
    if (task->run.uid)
        return UNTROUBLED;
    if (wait.reason == WAIT_JOB_FAILED && task->job && strstr(text_or(wait.message, ""), task->job))
        return STUCK_JOB;
    return task->occasion == BY_HAND && !task->done.count ? WAITING_JOB : UNTROUBLED;
}

struct ranges night_barred(struct arena *arena, const struct set *set,
                           const struct containers *containers)
{
    struct ranges ids = {0};

    EACH (container, *containers) {
        const char *digest = image_digest(arena, text_or(container->image, ""));

        EACH (group, set->record.realms.barred)
            if (text_equal(group->key, digest))
                ids = ranges_union(arena, &ids, &group->ids);
    }
    return ids;
}

struct strings night_jobs(struct arena *arena, const struct set_spec *spec, enum occasion occasion)
{
    struct strings names = {0};

    EACH (entry, spec->jobs)
        if (job_entry_is_for(entry, occasion))
            *PUSH(arena, names) = entry->name;
    return names;
}

const char *night_operation(struct arena *arena, const struct server_status *status)
{
    if (!status->operation.type)
        return NULL;
    return arena_format(arena, "%s/%s%s%s", operation_type_names[status->operation.type],
                        operation_step_names[status->operation.step], status->job ? "/" : "",
                        text_or(status->job, ""));
}

cJSON *night_operation_document(const struct server_status *status)
{
    CLEANUP(arena_done) struct arena arena = {0};

    if (!status->operation.type)
        return cJSON_CreateNull();

    cJSON *doc = cJSON_CreateObject();

    json_set_string(doc, "type", operation_type_names[status->operation.type]);
    json_set_string(doc, "step", operation_step_names[status->operation.step]);
    json_set_string(doc, "job", status->job);
    if (status->operation.since_ms)
        json_set_string(doc, "since", instant_format(&arena, status->operation.since_ms, 0));
    if (status->stop_ms)
        json_set_string(doc, "stopAt", instant_format(&arena, status->stop_ms, 0));
    return doc;
}
