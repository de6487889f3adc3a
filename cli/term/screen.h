/* Text on its way to a terminal or a pipe. Whatever is added stays text: a control character, a
 * newline or a bidirectional mark too, becomes '?', so names and reasons from the cluster cannot
 * drive the terminal. */
#pragma once

#include <stdio.h>

#include "pkg/base/buffer.h"
#include "pkg/json/json.h"

enum style {
    PLAIN,
    BOLD,
    FAINT,
    RED,
    GREEN,
    YELLOW
};

/* All zeroes collects plain text, for tests. */
struct screen {
    struct buffer text; /* not yet flushed */
    FILE *stream;
    bool terminal, colour;
    unsigned width; /* 0 if unknown */
};

/* Colour is for a terminal alone, and not under NO_COLOR or TERM=dumb. */
void screen_init(struct screen *screen, FILE *stream);
void screen_done(struct screen *screen);

/* Does nothing without a stream. A failure shows in ferror(). */
void screen_flush(struct screen *screen);

void screen_put(struct screen *screen, enum style style, const char *format, ...) PRINTF(3, 4);
void screen_line(struct screen *screen, enum style style, const char *format, ...) PRINTF(3, 4);
void screen_newline(struct screen *screen);

/* Text of several lines, whose newlines are kept. */
void screen_lines(struct screen *screen, const char *text);

/* `format` is "yaml" or "json". Control characters are escaped, not lost. For that, a terminal gets
 * YAML that has a bidirectional mark in the form of JSON. */
void screen_document(struct screen *screen, const cJSON *doc, const char *format);

struct cell {
    const char *text;
    enum style style;
    bool ends_row;
};

/* Columns as kubectl aligns them. All zeroes is empty; use CLEANUP(table_done). */
struct table {
    struct arena arena;
    unsigned indent;
    struct {
        LIST(struct cell);
    } cells;
};

void table_done(struct table *table);

/* A whole row, from titles joined by commas. */
void table_header(struct table *table, const char *titles);
void table_cell(struct table *table, enum style style, const char *format, ...) PRINTF(3, 4);
void table_end_row(struct table *table);
void table_print(const struct table *table, struct screen *screen);
