/* The parts of the commands that do no I/O, for their tests and for each other: the change that
 * each makes to a set, and how it judges the progress that follows. */
#pragma once

#include "cli/cluster/edit.h"
#include "cli/cluster/follow.h"

change_fn change_open, change_merge, change_stop, change_start, change_confirm, change_trigger,
    change_open_window, change_close_window, change_pause, change_resume, change_undo,
    change_restart, change_cleanup;

/* Whether a plain `confirm` is about servers that wait with OneWay. */
bool confirm_is_for_images(const struct view *view);

/* Notes when a new template will reach the servers. */
void rollout_note_pace(struct edit *edit);

/* The data of judge_rebalance. */
struct rebalancing {
    struct ranges ids;   /* that were to move or restart */
    int64_t patience_ms; /* how long moves may stay held */
    int64_t stuck_ms;    /* since when nothing but held moves are left */
};

judge_fn judge_rebalance, judge_rollout;
