/* What a plan says of the steps around its stops, and of the time that they take. */
#pragma once

#include "cli/cluster/view.h"
#include "controller/core/preview.h"

/* A warning if the work may not fit its window; else one without a reason. */
struct event outlook_overrun(struct arena *arena, const struct preview *preview,
                             const struct set_spec *spec);

/* Likewise, if the window is too far gone for a notice that is still to be given. */
struct event outlook_late_notice(struct arena *arena, const struct preview *preview,
                                 const struct view *view);

/* A hold that the operator has met and the planner cannot, such as an image that is not there. The
 * plan still counts the server's restart, since the cause may go before the window does. */
struct wait outlook_observed_hold(const struct view *view, const struct preview_server *server);

/* Adds `maintenance` and `estimate`. */
void outlook_night_document(cJSON *doc, const struct preview *preview, const struct set_spec *spec);
void outlook_night_print(struct screen *screen, const struct preview *preview,
                         const struct view *view);
