/* Getting a request to the operator, and its answer back: see crd/types/request.h. A set has room
 * for one at a time. */
#pragma once

#include "cli/cluster/edit.h"

#define REQUEST_FLAGS \
    {"timeout", 0, DURATION, .help = "How long to wait for the operator (default 30s)"}, EDIT_FLAGS

int64_t request_patience_ms(const struct args *args);

/* "skip 7, sent 2m ago" for a request that the operator is yet to take; or NULL. */
const char *request_pending(struct arena *arena, const struct view *view);

/* Reads the set again until none is pending, and the operator has seen the latest edit. */
int request_await_turn(struct cli *cli, struct view *view);

/* Puts a request into `doc`, the view's set, as the next one. Returns NULL, or why the operator
 * could not read it. */
const char *request_annotate(struct arena *arena, const struct view *view, struct request request,
                             cJSON *doc);

/* For the request in the view's set, which was just stored. Succeeds once the operator has carried
 * it out. After the timeout or a signal it takes the request back, unless the operator is quicker.
 */
int request_await_answer(struct cli *cli, struct view *view);
