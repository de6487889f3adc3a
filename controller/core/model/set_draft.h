/* The set's record as it is to be stored, and the manual trigger that it holds. */
#pragma once

#include "controller/core/model/context.h"

struct set_draft {
    struct set_record record;
    struct events events;     /* recorded once the draft is stored */
    struct measures measures; /* likewise */
    const uint32_t *replicas; /* edits to the spec that go in the same write */
    const struct ranges *reserved;
    struct pairs annotations; /* likewise; a NULL value removes one */

    const struct past *past; /* the history that the set goes on from, or NULL */
    bool made_again;         /* the record is an earlier set's, and this plan takes it over */
    bool restored;           /* it is from a backup, and so may be older than the data */
    /* What is stored cannot be believed, or is not all known yet. Neither the record nor the
     * history is written, since either may hold the only word of a retirement. */
    bool frozen;
};

/* Notes a new trigger, and one that has lapsed. */
void set_draft_note_trigger(const struct context *cx, struct set_draft *draft);

bool set_draft_differs(const struct context *cx, const struct set_draft *draft);

/* Whether nothing was ever stored for this very set: it is new, or restored. */
bool set_is_new_to_us(const struct context *cx);

/* Whether ANNOTATION_CONFIRM holds the present generation; and the command that makes it so. */
bool set_is_confirmed(const struct context *cx);
const char *set_confirm_command(const struct context *cx);
