/* The checks of realms.c and players.c can fail. */
#include "controller/sim/saboteur.h"
#include "controller/sim/story_night.h"

#define STUDIO SIX NIGHT_JOBS "max-updating 2; takes jobs 1m; "

/* Declares `realms`, a copy to tamper with, in the set's record that a plan stores. */
#define REALMS(realms, plan) \
    EACH_ACTION(action, plan, DO_RECORD_SET) \
    for (struct realms * (realms) = own_realms(plan, action); (realms); (realms) = NULL)

static struct realms *own_realms(struct plan *plan, struct action *action)
{
    struct set_record copy = set_record_copy(&plan->arena, action->set_record);
    struct set_record *record = arena_copy(&plan->arena, &copy, sizeof copy);

    action->set_record = record;
    return &record->realms;
}

static struct server_record *own_record(struct plan *plan, struct action *action)
{
    struct server_record *record = arena_copy(&plan->arena, action->record, sizeof *record);

    action->record = record;
    return record;
}

SABOTEUR(forget_the_backup)
{
    REALMS(realms, plan)
    EACH (task, realms->tasks)
        if (task->done.count && !task->run.uid)
            *task = (struct task){task->id, task->occasion, task->from, .to = task->to};
}

Test(realm_checks, job_runs_twice)
{
    expect_caught(world_new(STUDIO "ask new"), forget_the_backup, "image v2", PROMISE_ONCE,
                  "has run for this occasion");
}

static void pass_over(struct plan *plan, const char *name)
{
    REALMS(realms, plan)
    {
        EACH (task, realms->tasks) {
            if (!text_equal(task->entry, name))
                continue;
            *PUSH(&plan->arena, task->done) = name;
            task->entry = task->job = NULL;
        }
    }
}

SABOTEUR(pass_over_the_backup)
{
    pass_over(plan, "backup");
}

SABOTEUR(pass_over_the_migration)
{
    pass_over(plan, "migrate");
}

Test(realm_checks, job_is_skipped)
{
    expect_caught(world_new(STUDIO "ask new"), pass_over_the_migration, "image v2", PROMISE_ONCE,
                  "before Update is skipped");
    expect_caught(world_new(STUDIO "ask new"), pass_over_the_backup, "image v2", PROMISE_ONCE,
                  "listed before it");
    expect_caught(world_new(STUDIO "merge-job; ask new"), pass_over_the_backup,
                  "merge 2 into 1 Now", PROMISE_ONCE, "before Merge is skipped");
    expect_caught(world_new(SIX "job backup FirstStart; ask new"), pass_over_the_backup,
                  "replicas 7", PROMISE_ONCE, "before FirstStart is skipped");
}

SABOTEUR(retry_unasked)
{
    REALMS(realms, plan)
    EACH (task, realms->tasks)
        if (task->run.failure)
            *task = (struct task){task->id, task->occasion, task->from, .to = task->to};
}

Test(realm_checks, failure_is_overlooked)
{
    expect_caught(world_new(STUDIO "fail-job backup 6; ask new"), retry_unasked, "image v2",
                  PROMISE_ONCE, "has failed");
}

SABOTEUR(run_for_a_neighbour)
{
    EACH_ACTION(action, plan, DO_CREATE_TASK)
    action->tasks.at->id = 1;
}

Test(realm_checks, job_runs_beside_a_server)
{
    expect_caught(world_new(STUDIO "ask new"), run_for_a_neighbour, "image v2", PROMISE_ONE_PROCESS,
                  "beside pod g-1");
}

SABOTEUR(lower_the_limit)
{
    EACH_ACTION(action, plan, DO_CREATE_TASK)
    {
        struct job_entry *entry = arena_copy(&plan->arena, action->tasks.at->entry, sizeof *entry);

        entry->max_parallel = 1;
        action->tasks.at->entry = entry;
    }
}

Test(realm_checks, too_many_run_at_once)
{
    expect_caught(world_new(STUDIO "ask new"), lower_the_limit, "image v2", PROMISE_DATA,
                  "at once");
}

SABOTEUR(forget_the_rest)
{
    REALMS(realms, plan)
    {
        realms->barred = (struct id_groups){0};
        realms->testing = (struct ranges){0};
    }
}

Test(realm_checks, old_image_comes_back_or_realm_opens_unasked)
{
    struct world *w = world_new(STUDIO "ask new");

    w->saboteur = forget_the_rest;
    world_run(w, "image v2");
    world_advance(w, HOUR_MS);
    expect_caught(w, forget_the_rest, "hotfix 1 v1", PROMISE_DATA, "before a oneWay Job");
    expect_caught(world_new(STUDIO "reopens Manual; ask new"), forget_the_rest, "image v2",
                  PROMISE_NO_SURPRISE, "nobody has reopened it");
}

SABOTEUR(backdate)
{
    EACH_ACTION(action, plan, DO_RECORD_SERVER)
    {
        struct server_record *record = own_record(plan, action);

        record->drain_ms = MIN(record->drain_ms, 1);
        record->told_ms = MIN(record->told_ms, 1);
    }
}

Test(realm_checks, players_are_hurried)
{
    struct world *w = world_new(SIX "notice 10m");

    w->cluster.refuse[DO_SERVER_STATUS] = "too busy";
    world_run(w, "image v2");
    world_advance(w, 9 * MINUTE_MS);
    w->cluster.refuse[DO_SERVER_STATUS] = NULL;
    expect_caught(w, backdate, "", PROMISE_NO_SURPRISE, "their notice");
    expect_caught(world_new(SIX "drains 5m; players stay"), backdate, "image v2",
                  PROMISE_NO_SURPRISE, "time to leave");
    expect_caught(world_new(SIX "drains 5m; players stay"), backdate, "merge 2 into 1 Now",
                  PROMISE_NO_SURPRISE, "time to leave");
}

SABOTEUR(pull_another_image)
{
    EACH_ACTION(action, plan, DO_CREATE_PULL)
    action->pull->images.at->key = "game:v1";
}

Test(realm_checks, server_is_stopped_for_a_missing_image)
{
    expect_caught(world_new(SIX "pre-pull"), pull_another_image, "image broken",
                  PROMISE_NOT_STRANDED, "image is missing");
}
