#include "pkg/base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pkg/base/text.h"

void buffer_done(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}

static char *make_room(struct buffer *buffer, size_t more)
{
    if (!buffer->data || buffer->length + more >= buffer->capacity) {
        buffer->capacity = MAX(buffer->capacity * 2, buffer->length + more + 64);
        buffer->data = xrealloc(buffer->data, buffer->capacity);
    }
    return buffer->data + buffer->length;
}

void buffer_add(struct buffer *buffer, const void *data, size_t length)
{
    char *end = make_room(buffer, length);

    if (length)
        memcpy(end, data, length);
    end[length] = '\0';
    buffer->length += length;
}

void buffer_puts(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list args;

    for (size_t room = 63;;) {
        char *end = make_room(buffer, room);

        va_start(args, format);
        int length = vsnprintf(end, room + 1, format, args);
        va_end(args);
        if (length < 0) {
            *end = '\0';
            return;
        }
        if ((size_t)length <= room) {
            buffer->length += (size_t)length;
            return;
        }
        room = (size_t)length;
    }
}

void buffer_separate(struct buffer *buffer, const char *separator)
{
    if (buffer->length)
        buffer_puts(buffer, separator);
}

void buffer_quote(struct buffer *buffer, const char *text)
{
    buffer_puts(buffer, "\"");
    while (*text) {
        uint32_t code;
        size_t length = text_decode_utf8(text, &code);

        if (code == '"' || code == '\\')
            buffer_printf(buffer, "\\%c", (char)code);
        else if (code == '\n')
            buffer_puts(buffer, "\\n");
        else if (text_is_control(code) || text_is_bidi(code) || code == TEXT_REPLACEMENT)
            buffer_printf(buffer, "\\u%04x", code);
        else
            buffer_add(buffer, text, length);
        text += length;
    }
    buffer_puts(buffer, "\"");
}

void buffer_consume(struct buffer *buffer, size_t length)
{
    if (!length)
        return;
    buffer->length -= length;
    memmove(buffer->data, buffer->data + length, buffer->length + 1);
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

char *buffer_take(struct buffer *buffer)
{
    char *text = buffer->data ? buffer->data : xstrdup("");

    *buffer = (struct buffer){0};
    return text;
}

char *buffer_keep(const struct buffer *buffer, struct arena *arena)
{
    return buffer->length ? arena_strndup(arena, buffer->data, buffer->length) : NULL;
}
