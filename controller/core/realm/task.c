#include "controller/core/realm/task.h"

#include <inttypes.h>

#include "controller/core/realm/images.h"
#include "crd/types/shard.h"

struct job_ref task_job(const struct context *cx, const struct watched_pods *pods,
                        const struct task *task)
{
    const struct job_entry *entry = cx->spec ? spec_job(cx->spec, task->entry) : NULL;
    struct job_ref ref = {cx, &pods->of_jobs, .name = task->job};

    if (entry) {
        uint64_t hash = hash_text(hash_text(HASH_START, entry->template), entry->image_from);

        ref.digest = FORMAT(cx, "%016" PRIx64, hash_text(hash_text(hash, task->job), task->to));
    }
    return ref;
}

void task_release(struct arena *arena, struct task *task, bool done)
{
    task->done = BORROW(task->done);
    if (done)
        *PUSH(arena, task->done) = task->entry;
    task->entry = task->occasion == BY_HAND ? task->entry : NULL;
    task->job = NULL;
    task->run = (struct job_run){0};
}

void tasks_remove(struct tasks *tasks, const struct task *task)
{
    size_t index = (size_t)(task - tasks->at);

    memmove(&tasks->at[index], task + 1, (--tasks->count - index) * sizeof *task);
}

static void observe_job(const struct context *cx, const struct watched_pods *pods,
                        struct set_draft *draft, struct task *task)
{
    struct job_ref ref = task_job(cx, pods, task);
    /* A Job's uid is taken in tasks_advance, together with what follows from its beginning. */
    enum job_news news =
        task->run.uid && !task->run.failure ? job_observe(&ref, &task->run) : JOB_HAS_NO_NEWS;

    if (news == JOB_HAS_NO_NEWS)
        return;
    *PUSH(cx->arena, draft->measures) = job_measure(&ref, &task->run, task->entry, news);
    if (news == JOB_HAS_SUCCEEDED) {
        add_event(cx, &draft->events, EVENT_NORMAL, "JobSucceeded", task->id, "Job %s is done",
                  task->job);
        return task_release(cx->arena, task, true);
    }
    task->run = (struct job_run){
        FAILURE_JOB,
        text_or(task->run.cause,
                FORMAT(cx, "Job %s was deleted before it had finished", task->job)),
        .uid = task->run.uid};
    add_event(cx, &draft->events, EVENT_WARNING, "JobFailed", task->id, "%s", task->run.cause);
}

void tasks_observe(const struct context *cx, const struct watched_pods *pods,
                   struct set_draft *draft)
{
    struct tasks *tasks = &draft->record.realms.tasks;

    *tasks = BORROW(*tasks);
    OWN(cx->arena, *tasks);
    EACH (task, *tasks)
        observe_job(cx, pods, draft, task);
}

const struct job_entry *task_next(const struct set_spec *spec, const struct task *task)
{
    if (task->occasion == BY_HAND)
        return task->done.count ? NULL : spec_job(spec, task->entry);
    EACH (entry, spec->jobs)
        if (job_entry_is_for(entry, task->occasion) && !strings_contain(&task->done, entry->name))
            return entry;
    return NULL;
}

static bool depends_on_revision(const struct job_entry *entry)
{
    return entry->one_way || entry->image_from;
}

void task_touch(const struct observed *observed, struct realms *realms, struct task *task,
                const struct job_entry *entry)
{
    const struct server *server = servers_find(&observed->servers, task->id);

    task->touched |= depends_on_revision(entry);
    if (entry->one_way && server)
        images_bar(observed, realms, server,
                   task->to ? observed_template(observed, task->to) : server->template);
}

void task_retarget(const struct context *cx, struct task *task, const char *to)
{
    struct strings done = {0};

    if (text_equal(task->to, to))
        return;
    /* A backup is not taken again, since the data may be half changed by now. */
    EACH (name, task->done) {
        const struct job_entry *entry = spec_job(cx->spec, *name);

        if (task->occasion != BEFORE_UPDATE || !entry || !depends_on_revision(entry))
            *PUSH(cx->arena, done) = *name;
    }
    task->done = done;
    task->to = to;
}

/* A Job that has its turn. */
struct turn {
    const struct job_entry *entry;
    const char *shard;
};

struct advance {
    const struct observed *observed;
    const struct context *cx;
    const struct template *current;
    struct set_draft *draft;
    struct realms *realms;
    struct {
        LIST(struct turn);
    } turns;
};

static struct begun_merge *merge_awaiting(struct set_record *record, int32_t id)
{
    EACH (merge, record->merges)
        if (ranges_contain(&merge->unprepared, id))
            return merge;
    return NULL;
}

static bool takes_part_in_merge(const struct set_record *record, int32_t id)
{
    EACH (merge, record->merges)
        if (merge->into == id || ranges_contain(&merge->from, id))
            return true;
    return false;
}

static void drop(struct arena *arena, struct ranges *ids, int32_t id)
{
    *ids = ranges_without(arena, ids, ONE_ID(id));
}

/* The user has said what the data suits now, which settles all that was open about it. */
static void take_users_word(struct advance *advance, const struct task *task)
{
    struct realms *realms = advance->realms;
    const struct server *server = servers_find(&advance->observed->servers, task->id);
    const struct task *beneath = task + 1;

    if (server)
        images_allow(advance->cx, realms, server, observed_template(advance->observed, task->to));
    drop(advance->cx->arena, &realms->unsure, task->id);
    drop(advance->cx->arena, &realms->suspect, task->id);
    if (beneath < realms->tasks.at + realms->tasks.count && beneath->id == task->id &&
        beneath->occasion != BEFORE_MERGE)
        tasks_remove(&realms->tasks, beneath);
}

static void finish(struct advance *advance, const struct task *task)
{
    struct arena *arena = advance->cx->arena;
    struct realms *realms = advance->realms;
    struct begun_merge *merge = merge_awaiting(&advance->draft->record, task->id);

    if (task->occasion == BEFORE_MERGE) {
        if (merge)
            drop(arena, &merge->unprepared, task->id);
        return;
    }
    if (task->occasion == BY_HAND ||
        (task->occasion == BEFORE_UPDATE && advance->cx->spec->night.manual_reopen))
        realms->testing = ranges_union(arena, &realms->testing, ONE_ID(task->id));
    if (!task->to)
        return;
    realm_note_data(arena, realms, ONE_ID(task->id), task->to);
    drop(arena, &realms->unborn, task->id);
    if (task->occasion == BY_HAND)
        take_users_word(advance, task);
}

/* Or a Job that was held would throw players out on some later day, when its obstacle goes. */
static bool has_lapsed(struct advance *advance, const struct task *task)
{
    const struct context *cx = advance->cx;
    const struct server *server = servers_find(&advance->observed->servers, task->id);
    int64_t life_ms =
        REQUEST_LIFE_MS + cx->spec->night.notice_ms + cx->spec->night.drain_timeout_ms;

    if (!server || !server->live || server->stopping ||
        !due_or_wake(cx, believed_time(cx, task->asked_ms) + life_ms))
        return false;
    add_event(cx, &advance->draft->events, EVENT_WARNING, "JobLapsed", task->id,
              "%s could not be stopped within an hour, so its Job %s is called off", server->name,
              task->entry);
    return true;
}

/* For a task that has no Job. */
static bool has_lost_its_cause(struct advance *advance, const struct task *task)
{
    struct set_record *record = &advance->draft->record;

    if (task->occasion == BEFORE_MERGE)
        return !merge_awaiting(record, task->id);
    if (task->occasion == BY_HAND)
        return !task->done.count &&
               (ranges_contain(&record->closed, task->id) ||
                !spec_job(advance->cx->spec, task->entry) ||
                (task->to && !observed_template(advance->observed, task->to)) ||
                has_lapsed(advance, task));
    /* The template has gone back, and the data still suits it. */
    return !task->touched && advance->current && task->from &&
           !realm_needs_jobs(advance->observed, advance->realms, task->id, advance->current) &&
           task->occasion == BEFORE_UPDATE;
}

/* Returns whether the task is over. */
static bool settle(struct advance *advance, struct task *task)
{
    const struct context *cx = advance->cx;
    bool at_work = task->run.uid && !task->run.failure;

    if (!at_work && is_retired(&advance->draft->record, task->id))
        return true;
    if (task->run.failure || at_work)
        return false;
    /* Without a revision nothing can run, but a merge may end whose Jobs the user has skipped. */
    if (!advance->current &&
        (task->job || task_next(cx->spec, task) || (task->to && task->occasion != BEFORE_MERGE)))
        return false;

    bool lost = task->to && !observed_template(advance->observed, task->to);
    const struct job_entry *next = task_next(cx->spec, task);

    if (task->job && (lost || !next || !text_equal(next->name, task->entry) ||
                      ranges_contain(&advance->draft->record.closed, task->id)))
        task_release(cx->arena, task, false);
    if (has_lost_its_cause(advance, task))
        return true;
    if (task->job) {
        struct job_ref ref = task_job(cx, &advance->observed->pods, task);

        if (job_take_uid(&ref, &task->run))
            task_touch(advance->observed, advance->realms, task, next);
        return false;
    }
    if (next && lost && spec_lets_update(cx->spec, task->id))
        task_retarget(cx, task, advance->current->hash);
    if (next)
        return false;
    finish(advance, task);
    return true;
}

static struct turn turn_of(const struct advance *advance, const struct job_entry *entry, int32_t id)
{
    return (struct turn){entry, entry->per_shard
                                    ? shard_of(&advance->draft->record.shards, entry->per_shard, id)
                                    : NULL};
}

/* Whether its GameServer shows the revision that its Jobs are for, and it has no pod. */
static bool is_ready_for_jobs(const struct advance *advance, const struct server *server,
                              const char *revision)
{
    const struct server_record *recorded = server ? server_recorded(server) : NULL;

    return recorded && !server->live && !server->recording && !recorded->closing &&
           !recorded->pod && server->template &&
           (!revision || text_equal(recorded->revision, revision)) &&
           !ranges_contain(&advance->draft->record.closed, server->id) &&
           observed_is_down(advance->observed, server->id);
}

static bool give_turn(struct advance *advance, struct task *task)
{
    const struct context *cx = advance->cx;
    const struct server *server = servers_find(&advance->observed->servers, task->id);
    const struct job_entry *entry = task_next(cx->spec, task);
    uint32_t taken = 0;

    if (!entry || !is_ready_for_jobs(advance, server, task->to) ||
        (task->occasion != BY_HAND &&
         images_wait(cx, advance->realms, server, server->template).reason))
        return false;

    struct turn turn = turn_of(advance, entry, task->id);

    EACH (other, advance->turns)
        taken += other->entry == entry && text_equal(other->shard, turn.shard);
    if (taken >= entry->max_parallel)
        return false;
    *PUSH(cx->arena, advance->turns) = turn;

    /* No two attempts share a name, so no earlier Job is ever in the way or mistaken for this. */
    uint64_t attempt =
        hash_number(hash_text(HASH_START, cx->set->meta.uid), advance->draft->record.serial);

    task->entry = entry->name;
    task->job = job_name(cx, entry->name,
                         FORMAT(cx, "%d-%06x", task->id, (unsigned)(attempt >> 20 & 0xFFFFFF)));
    return true;
}

/* The task that is due for a server that has none. Its occasion is BY_HAND if there is no such. */
static struct task due_task(struct advance *advance, const struct server *server)
{
    const struct set_spec *spec = advance->cx->spec;
    const struct realms *realms = advance->realms;
    const struct begun_merge *merge = merge_awaiting(&advance->draft->record, server->id);
    struct task task = {server->id, .from = realm_data(realms, server->id),
                        .to = server->gs->record.revision};

    if (merge && !merge->run.failure)
        task.occasion = BEFORE_MERGE;
    else if (takes_part_in_merge(&advance->draft->record, server->id) ||
             is_retired(&advance->draft->record, server->id) ||
             ranges_contain(&realms->unsure, server->id))
        task.occasion = BY_HAND;
    else if (ranges_contain(&realms->unborn, server->id))
        task.occasion = server->gs->record.stopped ? BY_HAND : BEFORE_FIRST_START;
    else if (text_equal(task.to, advance->current->hash) && spec_lets_update(spec, server->id) &&
             realm_needs_jobs(advance->observed, realms, server->id, server->template))
        task.occasion = BEFORE_UPDATE;
    return task;
}

/* The higher ids go first, as in an update. */
static void begin_tasks(struct advance *advance)
{
    const struct servers *servers = &advance->observed->servers;
    struct tasks *tasks = &advance->realms->tasks;
    const struct tasks earlier = *tasks;

    for (uint32_t i = servers->count; i-- > 0 && tasks->count < MAX_TASKS;) {
        const struct server *server = &servers->at[i];

        if (!is_ready_for_jobs(advance, server, NULL) || tasks_find(&earlier, server->id))
            continue;

        struct task task = due_task(advance, server);

        if (task.occasion == BEFORE_MERGE && !task_next(advance->cx->spec, &task))
            finish(advance, &task);
        else if (task.occasion != BY_HAND && give_turn(advance, &task))
            *PUSH(advance->cx->arena, *tasks) = task;
    }
    tasks_sort(tasks);
}

void tasks_advance(const struct observed *observed, const struct template *current,
                   struct set_draft *draft)
{
    const struct context *cx = observed->cx;
    struct advance advance = {observed, cx, current, draft, .realms = &draft->record.realms};
    struct tasks *tasks = &advance.realms->tasks;
    const struct job_entry *entry;

    for (uint32_t i = tasks->count; i-- > 0;)
        if (settle(&advance, &tasks->at[i]))
            tasks_remove(tasks, &tasks->at[i]);
    if (!current)
        return;
    EACH (task, *tasks)
        if (task->job && !task->run.failure && (entry = spec_job(cx->spec, task->entry)))
            *PUSH(cx->arena, advance.turns) = turn_of(&advance, entry, task->id);
    for (uint32_t i = tasks->count; i-- > 0;) {
        struct task *task = &tasks->at[i];

        if (!task->job && !task->run.failure && tasks_find(tasks, task->id) == task)
            give_turn(&advance, task);
    }
    if (cx->spec->jobs.count || draft->record.merges.count)
        begin_tasks(&advance);
}
