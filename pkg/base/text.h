/* Small questions about strings. */
#pragma once

#include <string.h>

#include "pkg/base/arena.h"

#define TEXT_REPLACEMENT 0xFFFDu

/* NULL equals only NULL. */
static inline bool text_equal(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

static inline const char *text_or(const char *text, const char *fallback)
{
    return text ? text : fallback;
}

bool text_starts(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);
bool strings_contain(const struct strings *list, const char *text);
bool strings_equal(const struct strings *a, const struct strings *b);

/* Where `name` is among `count` names; 0 if it is not. */
size_t text_index(const char *const *names, size_t count, const char *name);

/* A total order in which runs of digits compare as numbers: n2 before n10. */
int text_natural_compare(const char *a, const char *b);

/* Reads a whole decimal number with an optional sign. Returns -EINVAL or -ERANGE. */
int text_to_int(const char *text, int64_t min, int64_t max, int64_t *ret);

/* Reads the character at `text` and returns its length, at least 1. A byte that does not begin
 * valid UTF-8 reads as TEXT_REPLACEMENT. */
size_t text_decode_utf8(const char *text, uint32_t *code);
bool text_is_control(uint32_t code);
/* Unicode's Bidi_Control: unseen marks that make a terminal show the text around them in another
 * order. They are valid in data, so only what is shown must do without them. */
bool text_is_bidi(uint32_t code);

/* A copy of at most `limit` bytes that is valid UTF-8 and has '?' for each control character. */
NONNULL_RESULT char *text_printable(struct arena *arena, const char *text, size_t limit);

/* FNV-1a, continued from `hash`. The values are stored in clusters, so they never change. The end
 * of a string is hashed too, and NULL differs from "". */
#define HASH_START UINT64_C(0xcbf29ce484222325)
uint64_t hash_text(uint64_t hash, const char *text);
uint64_t hash_number(uint64_t hash, int64_t number);
