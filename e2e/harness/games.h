/* Stand-ins for the games of a scenario's sets, and for a login service that follows them.
 *
 * Each server's pod answers GET /census at its address, which is on loopback, whenever the scenario
 * waits. It reports {"online": 5}, and zero once its annotation gss.dev/access reads Maintenance.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Call it before there are servers. Returns a line for a set's spec: the probe "census". */
const char *games_start(void);

/* From now on this server of the current set gives that answer; NULL for the usual ones. */
void game_answers(int id, const char *answer);

/* What a server of the current set has shown since games_start or games_forget. Repeats are left
 * out, and "-" stands for nothing. */
struct game_log {
    const char *steps;      /* status.operation.step: "- Announce Drain" */
    const char *access;     /* status.access: "Open Maintenance Testing" */
    const char *pod_access; /* the annotation, over all its pods */

    /* Of its latest stop, in milliseconds; 0 for what has not happened. */
    int64_t stop_at_ms; /* as its pod's annotation announced it */
    int64_t stopped_ms; /* when the pod was deleted, in whole seconds by the API server's clock */
    bool was_empty;     /* the pod had reported zero by then */
};

/* Brings the logs up to the present first. */
struct game_log game_log(int id);
void games_forget(void);
