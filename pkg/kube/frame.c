#include "pkg/kube/frame.h"

#include <errno.h>

#include "pkg/base/text.h"

/* One huge object should not keep its memory for the life of a watch. */
#define KEPT_CAPACITY ((size_t)64 << 10)

static bool is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/* `at` is just inside a string. Returns its closing quote, or `end`. */
static const char *string_end(const char *at, const char *end)
{
    for (const char *start = at; (at = memchr(at, '"', (size_t)(end - at))); at++) {
        const char *slashes = at;

        while (slashes > start && slashes[-1] == '\\')
            slashes--;
        if ((at - slashes) % 2 == 0)
            return at;
    }
    return end;
}

/* Returns the comma or bracket after the value at `at`, or `end`. */
static const char *value_end(const char *at, const char *end)
{
    for (size_t depth = 0; at < end; at++) {
        if (*at == '"') {
            at = string_end(at + 1, end);
            if (at == end)
                break;
        } else if (*at == '{' || *at == '[') {
            depth++;
        } else if (*at == '}' || *at == ']') {
            if (depth-- == 0)
                break;
        } else if (*at == ',' && depth == 0) {
            break;
        }
    }
    return at;
}

static const char *skip_space(const char *at, const char *end)
{
    while (at < end && is_space(*at))
        at++;
    return at;
}

/* The start of the member whose text begins with `key`, in the object at `at`; or NULL. */
static const char *find_member(const char *at, const char *end, const char *key)
{
    if (!at || *at != '{')
        return NULL;
    do {
        at = skip_space(at + 1, end);
        if (text_starts(at, key))
            return at;
        at = value_end(at, end);
    } while (*at == ',');
    return NULL;
}

static const char *find_value(const char *at, const char *end, const char *key)
{
    at = find_member(at, end, key);
    return at ? skip_space(at + strlen(key), end) : NULL;
}

/* It is half of a pod's parsed size, and all that matters here is whether anybody uses server-side
 * apply on the object. */
static void cut_managed_fields(struct buffer *text, enum frame_kind kind)
{
    const char *end = text->data + text->length;
    const char *object =
        kind == FRAME_WATCH ? find_value(text->data, end, "\"object\":") : text->data;
    const char *metadata = find_value(object, end, "\"metadata\":");
    const char *from = find_member(metadata, end, "\"managedFields\":");

    if (!from)
        return;

    const char *to = value_end(from, end);

    if (memmem(from, (size_t)(to - from), "\"Apply\"", strlen("\"Apply\""))) {
        from = mempcpy(text->data + (from - text->data), FRAME_APPLIED, strlen(FRAME_APPLIED));
    } else if (*to == ',') {
        to++;
    } else {
        while (is_space(from[-1]))
            from--;
        from -= from[-1] == ',';
    }
    memmove(text->data + (from - text->data), to, (size_t)(end - to) + 1);
    text->length -= (size_t)(to - from);
}

/* Advances over the part of a string that lies in this piece. */
static const char *pass_string(struct frame *frame, const char *at, const char *end)
{
    while (at < end) {
        char c = *at++;

        if (frame->escaped) {
            frame->escaped = false;
        } else if (c == '\\') {
            frame->escaped = true;
        } else if (c == '"') {
            frame->in_string = false;
            break;
        }
    }
    return at;
}

/* Copies input to the object until that is whole or the input ends. */
static const char *read_object(struct frame *frame, const char *at, const char *end)
{
    const char *uncopied = at;

    while (at < end && !frame->whole) {
        if (frame->in_string) {
            at = pass_string(frame, at, end);
            continue;
        }

        char c = *at++;

        if (c == '"') {
            frame->in_string = true;
        } else if (c == '{' || c == '[') {
            if (frame->object_depth++ == FRAME_MAX_DEPTH) {
                buffer_add(&frame->object, uncopied, (size_t)(at - 1 - uncopied));
                buffer_puts(&frame->object, "null");
            }
        } else if (c == '}' || c == ']') {
            if (--frame->object_depth == FRAME_MAX_DEPTH)
                uncopied = at;
            frame->whole = frame->object_depth == 0;
        }
    }
    if (frame->object_depth <= FRAME_MAX_DEPTH)
        buffer_add(&frame->object, uncopied, (size_t)(at - uncopied));
    return at;
}

/* Takes one character of a list that is outside its strings and items. */
static int read_envelope(struct frame *frame, char c)
{
    if (frame->in_items && c == ',')
        return 0;
    if (frame->in_items ? c != ']' : frame->depth == 0 && (c != '{' || frame->envelope.length))
        return -EBADMSG;
    buffer_add(&frame->envelope, &c, 1);
    frame->in_string = c == '"';
    if (c == '{' || c == '[')
        frame->depth++;
    else if (c == '}' || c == ']')
        frame->depth--;
    frame->in_items =
        c == '[' && frame->depth == 2 && text_ends(frame->envelope.data, "\"items\":[");
    return 0;
}

static int step(struct frame *frame, const char **bytes, const char *end)
{
    const char *at = *bytes;

    if (frame->object_depth ||
        (!frame->in_string && *at == '{' && (frame->in_items || frame->kind == FRAME_WATCH))) {
        *bytes = read_object(frame, at, end);
        return 0;
    }
    if (frame->in_string) {
        *bytes = pass_string(frame, at, end);
        buffer_add(&frame->envelope, at, (size_t)(*bytes - at));
        return 0;
    }
    ++*bytes;
    if (is_space(*at))
        return 0;
    return frame->kind == FRAME_LIST ? read_envelope(frame, *at) : -EBADMSG;
}

int frame_next(struct frame *frame, const char **bytes, const char *end)
{
    if (frame->whole && frame->object.capacity > KEPT_CAPACITY)
        buffer_done(&frame->object);
    if (frame->whole)
        frame->object.length = 0;
    frame->whole = false;

    while (*bytes < end && !frame->whole) {
        int r = step(frame, bytes, end);

        if (r < 0)
            return r;
        if (frame->object.length > frame->limit || frame->envelope.length > frame->limit)
            return -EMSGSIZE;
    }
    if (frame->whole)
        cut_managed_fields(&frame->object, frame->kind);
    return frame->whole;
}

void frame_reset(struct frame *frame)
{
    buffer_done(&frame->object);
    buffer_done(&frame->envelope);
    *frame = (struct frame){.kind = frame->kind, .limit = frame->limit};
}
