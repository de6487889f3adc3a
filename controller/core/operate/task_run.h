/* Carrying out the tasks in the set's record: the stop for a Job by hand, and each Job in its turn.
 */
#pragma once

#include "controller/core/operate/work.h"

/* `barred` is from recreate_bars_starts. */
void tasks_run(struct work *work, bool barred);

/* Why its data keeps a server without a pod from starting. */
struct wait task_start_wait(const struct view *view, const struct operation *op);

/* Gives a server whose Jobs are due or under way its `type`, `step` and `entry`. */
void task_describe(const struct view *view, struct operation *op);
