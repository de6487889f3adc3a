/* Cuts the JSON of a list or a watch into single objects as it arrives, so that only one is ever
 * held or parsed. It checks structure only as far as cutting needs. */
#pragma once

#include "pkg/base/buffer.h"

/* Containers nested deeper than this within an object become null. cJSON would refuse the whole
 * object, and one such object would stop the list for everyone. */
#define FRAME_MAX_DEPTH 256

/* An object's metadata.managedFields is cut out. If it named a server-side apply, this is left. */
#define FRAME_APPLIED "\"managedFields\":[]"

enum frame_kind {
    FRAME_LIST, /* the members of the array `items` */
    FRAME_WATCH /* objects that follow one another */
};

/* Set the first two members. */
struct frame {
    enum frame_kind kind;
    size_t limit;           /* in bytes, for one object */
    struct buffer object;   /* the object just cut; see FRAME_APPLIED */
    struct buffer envelope; /* a list's own members, with no items */
    size_t depth, object_depth;
    bool in_string, escaped, in_items, whole;
};

/* Frees the memory and makes it ready for another stream. */
void frame_reset(struct frame *frame);

/* Reads from `*bytes` up to `end` and advances it. Returns 1 when frame->object holds the next
 * object, 0 when more input is needed, or -EBADMSG or -EMSGSIZE. */
int frame_next(struct frame *frame, const char **bytes, const char *end);
