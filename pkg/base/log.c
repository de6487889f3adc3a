#include "pkg/base/log.h"

#include <errno.h>
#include <inttypes.h>
#include <time.h>

#include "pkg/base/buffer.h"
#include "pkg/base/instant.h"
#include "pkg/base/text.h"

static const char *const level_names[] = {"debug", "info", "warn", "error"};
static enum log_level threshold = LOG_LEVEL_INFO;
static enum log_format line_format = LOG_FORMAT_TEXT;
static FILE *output;

int log_set_level(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(level_names); i++) {
        if (text_equal(name, level_names[i])) {
            threshold = (enum log_level)i;
            return 0;
        }
    }
    return -EINVAL;
}

int log_set_format(const char *name)
{
    if (!text_equal(name, "text") && !text_equal(name, "json"))
        return -EINVAL;
    line_format = text_equal(name, "json") ? LOG_FORMAT_JSON : LOG_FORMAT_TEXT;
    return 0;
}

void log_set_stream(FILE *stream)
{
    output = stream;
}

bool log_enabled(enum log_level level)
{
    return level >= threshold;
}

const char *log_int(char *space, int64_t number)
{
    snprintf(space, 24, "%" PRId64, number);
    return space;
}

static bool needs_quotes(const char *value)
{
    for (const char *c = value; *c; c++)
        if (*c <= ' ' || *c > '~' || strchr("\"=\\", *c))
            return true;
    return !*value;
}

static void add_field(struct buffer *line, const char *key, const char *value)
{
    bool json = line_format == LOG_FORMAT_JSON;

    if (json) {
        buffer_printf(line, "%c\"%s\":", line->length ? ',' : '{', key);
    } else {
        buffer_separate(line, " ");
        buffer_printf(line, "%s=", key);
    }
    if (json || needs_quotes(value))
        buffer_quote(line, value);
    else
        buffer_puts(line, value);
}

void log_write(enum log_level level, const char *const *words)
{
    CLEANUP(buffer_done) struct buffer line = {0};
    char stamp[40];

    instant_format_now(stamp, 3);
    add_field(&line, "time", stamp);
    add_field(&line, "level", level_names[level]);
    add_field(&line, "msg", words[0]);
    for (words++; *words; words += 2)
        if (words[1])
            add_field(&line, words[0], words[1]);
    buffer_puts(&line, line_format == LOG_FORMAT_JSON ? "}\n" : "\n");
    fputs(line.data, output ? output : stderr);
}
