/* Which servers are out of date, and whose update is due. */
#pragma once

#include "controller/core/rollout/verdict.h"

/* Gives each server its `update`, `method` and `repair`, by the strategy and the calendar. */
void update_survey(struct verdicts *verdicts);

/* Once the moves are known: holds the updates whose new pods would not come up where they are. */
void update_hold_misfits(struct verdicts *verdicts);
