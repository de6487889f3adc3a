/* The set's record as it is to be stored, and the manual trigger that it holds. */
#pragma once

#include "controller/core/model/context.h"

struct set_draft {
    struct set_record record;
    struct events events;     /* recorded once the draft is stored */
    const uint32_t *replicas; /* edits to the spec that go in the same write */
    const struct ranges *reserved;
};

/* Starts from what is stored, noting a set that is new to us and a new trigger. */
struct set_draft set_draft_open(const struct context *cx);

bool set_draft_differs(const struct context *cx, const struct set_draft *draft);

/* Whether the record was written for another set or not at all: this set is new, or restored. */
bool set_is_new_to_us(const struct context *cx);

/* Whether ANNOTATION_CONFIRM holds the present generation; and the command that makes it so. */
bool set_is_confirmed(const struct context *cx);
const char *set_confirm_command(const struct context *cx);
