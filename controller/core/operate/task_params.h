/* What a server's Jobs are made from. */
#pragma once

#include "controller/core/operate/work.h"

/* The Job of a task that has its turn. */
NONNULL_RESULT struct tasks_params *task_params_of(const struct view *view,
                                                   const struct operation *op,
                                                   const struct task *task, const char *digest);

/* For dry runs: every Job that a task has yet to run, or NULL if it has none. */
const struct tasks_params *task_params_to_come(const struct view *view, const struct operation *op,
                                               const struct task *task);
