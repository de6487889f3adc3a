/* The tasks in the set's record: each server's Jobs, one after another.
 *
 *     its turn comes ──▶ the Job has a pod ──▶ it succeeds ──▶ the next entry, or the task ends
 *     (`job` is stored)  (`run.uid` is stored)  └──▶ it fails ──▶ `retry` or `skip`
 *
 * Each arrow is a write of the record. The operate stage makes the Job, and emit lifts its gate. */
#pragma once

#include "controller/core/job/job.h"
#include "controller/core/realm/realm.h"

/* The Job of a task that has one. */
struct job_ref task_job(const struct context *cx, const struct watched_pods *pods,
                        const struct task *task);

/* Notes the outcomes of Jobs. That takes no spec, so it also serves a set that has gone. */
void tasks_observe(const struct context *cx, const struct watched_pods *pods,
                   struct set_draft *draft);

/* Ends the tasks that are done, begins those that are due, and gives Jobs their turns. A set that
 * is halted from its start has no `current`. */
void tasks_advance(const struct observed *observed, const struct template *current,
                   struct set_draft *draft);

/* The entry that is to run next, or NULL. */
const struct job_entry *task_next(const struct set_spec *spec, const struct task *task);

/* Notes that an entry may have changed the server's data for `to`. */
void task_touch(const struct observed *observed, struct realms *realms, struct task *task,
                const struct job_entry *entry);

/* Takes its Job from a task, which is then free for another turn. With `done`, that entry is. */
void task_release(struct arena *arena, struct task *task, bool done);

/* Points a task at another revision. What it has run for the old one is due again. */
void task_retarget(const struct context *cx, struct task *task, const char *to);

/* Takes a task out of the list, which moves those after it. */
void tasks_remove(struct tasks *tasks, const struct task *task);
