/* Changing a set. A change is a pure function over the set's JSON, and edit_run stores its result.
 */
#pragma once

#include "cli/cluster/view.h"

struct edit {
    struct arena *arena;
    const struct args *args;
    struct view *view; /* as it is; a change may try things on it, but leaves it so */
    cJSON *doc;        /* a copy of the set, to change */
    const char *said;  /* what was done: "stopped 2,5" */
    struct strings notes;
};

/* Returns NULL, or why the change cannot be made. */
typedef const char *change_fn(struct edit *edit);

#define EDIT_FLAGS FLAG_DRY_RUN, FLAG_OUTPUT("json|yaml")

void edit_note(struct edit *edit, const char *format, ...) PRINTF(2, 3);

enum on_conflict {
    REDO,   /* the change is made again, on top of the other edit */
    REFUSE, /* it was meant for the spec that the user saw */
};

bool edit_is_dry_run(const struct cli *cli);

/* Stores a change, with only the fields that it touches and only if the set is still as it was
 * read. The view is left with the result. */
int edit_store(struct cli *cli, struct view *view, change_fn *change, enum on_conflict on_conflict,
               struct edit *ret);

/* The two halves of that. The first makes the set `doc`, and gives an exit code, or -ESTALE if the
 * set is no longer as in the view. The second brings the view's set up to date. */
int edit_send(struct cli *cli, struct view *view, const cJSON *doc, struct edit *edit);
int edit_read_again(struct cli *cli, struct view *view, enum on_conflict on_conflict);

/* Prints what edit_store did, as kubectl would. */
void edit_report(struct cli *cli, const struct edit *edit);

/* A whole command: loads `kinds`, stores the change and reports it. */
int edit_run(struct cli *cli, unsigned kinds, change_fn *change, enum on_conflict on_conflict);
