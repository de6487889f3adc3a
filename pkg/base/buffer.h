/* A growing string. All zeroes is empty; use CLEANUP(buffer_done). */
#pragma once

#include "pkg/base/arena.h"

struct buffer {
    char *data; /* NUL-terminated once anything was added */
    size_t length;
    size_t capacity;
};

void buffer_done(struct buffer *buffer);
void buffer_add(struct buffer *buffer, const void *data, size_t length);
void buffer_puts(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF(2, 3);

/* Adds `separator` unless the buffer is empty. */
void buffer_separate(struct buffer *buffer, const char *separator);

/* Adds `text` as a JSON string. Control characters and bidirectional marks are escaped, and bytes
 * that are not UTF-8 become U+FFFD, so the result is also safe on a terminal. */
void buffer_quote(struct buffer *buffer, const char *text);

/* Removes the first `length` bytes. */
void buffer_consume(struct buffer *buffer, size_t length);

/* The contents, "" when empty. */
NONNULL_RESULT const char *buffer_text(const struct buffer *buffer);

/* Hands the contents to the caller, who frees them, and leaves the buffer empty. */
NONNULL_RESULT char *buffer_take(struct buffer *buffer);

/* A copy of the contents in `arena`, or NULL when empty. */
char *buffer_keep(const struct buffer *buffer, struct arena *arena);
