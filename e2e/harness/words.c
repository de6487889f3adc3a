/* The small languages that scenarios are written in, and their files. */
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "e2e/harness/internal.h"
#include "pkg/base/file.h"

const char *text(const char *format, ...)
{
    return FORMATTED(format);
}

void expect_contains(const char *whole, const char *part)
{
    if (!strstr(whole, part))
        fail("expected \"%s\" in: %s", part, whole);
}

static const char *keep(const struct buffer *buffer)
{
    return arena_strdup(&scenario.arena, buffer_text(buffer));
}

static bool begins_node_name(const char *input, const char *at)
{
    if (*at != 'n' || (at > input && (isalnum((unsigned char)at[-1]) || strchr("-\\", at[-1]))))
        return false;

    size_t digits = strspn(at + 1, "0123456789");

    return digits > 0 && !isalpha((unsigned char)at[1 + digits]);
}

const char *with_node_prefix(const char *input)
{
    CLEANUP(buffer_done) struct buffer out = {0};

    for (const char *at = input; *at; at++) {
        if (begins_node_name(input, at))
            buffer_puts(&out, scenario.node_prefix);
        buffer_add(&out, at, 1);
    }
    return keep(&out);
}

const char *without_node_prefix(const char *input)
{
    CLEANUP(buffer_done) struct buffer out = {0};

    for (const char *at; (at = strstr(input, scenario.node_prefix));
         input = at + strlen(scenario.node_prefix))
        buffer_add(&out, input, (size_t)(at - input));
    buffer_puts(&out, input);
    return keep(&out);
}

struct strings split_words(const char *list, const char *separators)
{
    struct strings words = {0};

    while (list && *(list += strspn(list, separators))) {
        size_t length = strcspn(list, separators);

        *PUSH(&scenario.arena, words) = arena_strndup(&scenario.arena, list, length);
        list += length;
    }
    return words;
}

static void expand_word(const char *word, struct strings *out)
{
    int stem = word[0] == 'n';
    char *dash;
    long first = strtol(word + stem, &dash, 10);
    int64_t last;

    if (!isdigit((unsigned char)word[stem]) || *dash != '-') {
        *PUSH(&scenario.arena, *out) = word;
        return;
    }
    if (text_to_int(dash + 1, first, first + 100000, &last) < 0)
        fail("\"%s\" is not a range", word);
    for (long number = first; number <= last; number++)
        *PUSH(&scenario.arena, *out) = text("%.*s%ld", stem, word, number);
}

struct strings expand_ranges(const char *list)
{
    struct strings words = split_words(list, " "), out = {0};

    EACH (word, words)
        expand_word(*word, &out);
    return out;
}

struct strings pod_names(const char *ids)
{
    struct strings names = expand_ranges(ids);

    EACH (name, names) {
        if (strcmp(*name, "*") == 0)
            *name = text("%s-[0-9]*", scenario.set);
        else if (isdigit((unsigned char)**name))
            *name = text("%s-%s", scenario.set, *name);
    }
    return names;
}

const char *json_text(const cJSON *doc)
{
    CLEANUP(release) char *printed = json_print(doc);

    return arena_strdup(&scenario.arena, printed);
}

const char *read_text(const char *path)
{
    CLEANUP(buffer_done) struct buffer contents = {0};
    int r = file_read(path, SIZE_MAX, &contents);

    if (r < 0)
        fail("cannot read %s: %s", path, strerror(-r));
    return keep(&contents);
}

const char *write_text(const char *contents)
{
    static int files;
    const char *path = text("%s/%d", scenario.folder, ++files);
    FILE *file = fopen(path, "we");

    if (!file)
        fail("cannot create %s: %s", path, strerror(errno));
    fputs(contents, file);
    if (fclose(file) != 0)
        fail("cannot write %s: %s", path, strerror(errno));
    return path;
}

const char *timestamp(time_t instant)
{
    char out[32];

    strftime(out, sizeof out, "%FT%TZ", gmtime_r(&instant, &(struct tm){0}));
    return text("%s", out);
}
