/* A fixture's text. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "e2e/upgrade/fixture.h"
#include "pkg/base/instant.h"
#include "pkg/json/yaml.h"

#define WIDEST_VALUE 320
#define TIMESTAMP_LENGTH 20 /* 2027-01-08T04:00:00Z */
#define MILLISECONDS_LENGTH 13

/* A record is JSON in a string, and reads better without the backslashes. */
static const char *flow_text(const cJSON *value)
{
    const char *string = cJSON_GetStringValue(value);

    if (string && strchr(string, '"') && !strpbrk(string, "'\n"))
        return text("'%s'", string);
    return json_text(value);
}

/* Whatever is short goes on one line, which takes a fifth of the lines of yaml_print. */
// NOLINTNEXTLINE(misc-no-recursion)
static void print_members(FILE *file, const cJSON *parent, int indent)
{
    const cJSON *value;

    cJSON_ArrayForEach (value, parent) {
        const char *flow = flow_text(value);
        bool has_record = strstr(flow, "\\\"");

        fprintf(file, "%*s%s%s", indent, "", text_or(value->string, "-"), value->string ? ":" : "");
        if (value->child && (has_record || strlen(flow) > WIDEST_VALUE)) {
            fputc('\n', file);
            print_members(file, value, indent + 2);
        } else {
            fprintf(file, " %s\n", flow);
        }
    }
}

void fixture_save(const cJSON *documents, const char *path)
{
    FILE *file = fopen(path, "we");
    const cJSON *document;

    if (!file)
        fail("cannot create %s: %s", path, strerror(errno));
    fputs("# Written by e2e/upgrade/capture.sh. Do not edit.\n", file);
    cJSON_ArrayForEach (document, documents) {
        fputs("---\n", file);
        print_members(file, document, 0);
    }
    if (fclose(file) != 0)
        fail("cannot write %s: %s", path, strerror(errno));
}

static cJSON *parse(const char *yaml, const char *path)
{
    CLEANUP(buffer_done) struct buffer error = {0};
    cJSON *documents = NULL;

    if (yaml_parse_all(yaml, strlen(yaml), &documents, &error) < 0)
        fail("%s: %s", path, buffer_text(&error));
    return documents;
}

/* If a time begins at `at`, adds the shifted one to `out` and returns the length of the old. The
 * records' times are the only numbers that are within a day of the capture, as milliseconds. */
static size_t shift_time(const char *at, int64_t captured_ms, int64_t shift_ms, struct buffer *out)
{
    char word[TIMESTAMP_LENGTH + 1] = {0};
    int64_t ms;

    snprintf(word, sizeof word, "%.*s", TIMESTAMP_LENGTH, at);
    if (instant_parse(word, &ms) == 0) {
        buffer_puts(out, timestamp((ms + shift_ms) / SECOND_MS));
        return TIMESTAMP_LENGTH;
    }
    ms = strtoll(word, NULL, 10);
    if (isalnum((unsigned char)word[MILLISECONDS_LENGTH]) || llabs(ms - captured_ms) > DAY_MS)
        return 0;
    buffer_printf(out, "%" PRId64, ms + shift_ms);
    return MILLISECONDS_LENGTH;
}

cJSON *fixture_read(const char *path)
{
    const char *yaml = read_text(path);
    CLEANUP(json_release) cJSON *unshifted = parse(yaml, path);
    CLEANUP(buffer_done) struct buffer shifted = {0};
    int64_t captured_ms;

    if (instant_parse(json_string(unshifted->child, "capturedAt"), &captured_ms) < 0)
        fail("%s does not begin with capturedAt", path);

    int64_t shift_ms = time(NULL) * SECOND_MS - captured_ms;

    for (const char *at = yaml; *at;) {
        bool begins_number =
            at > yaml && isdigit((unsigned char)*at) && !isalnum((unsigned char)at[-1]);
        size_t length = begins_number ? shift_time(at, captured_ms, shift_ms, &shifted) : 0;

        if (!length)
            buffer_add(&shifted, at, 1);
        at += MAX(length, 1);
    }
    return parse(buffer_text(&shifted), path);
}
