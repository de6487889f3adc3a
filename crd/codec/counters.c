/* The result of a probe with `counters`. */
#include <math.h>
#include <stdlib.h>

#include "crd/codec/parts.h"
#include "crd/types/syntax.h"

bool counter_name_is_valid(const char *name)
{
    return *name && syntax_is_label_value(name);
}

/* cJSON may print no more digits than these. A value that did not read back from a status as equal
 * would be written again every five minutes. */
static double to_15_digits(struct arena *scratch, double value)
{
    return strtod(arena_format(scratch, "%.15g", value), NULL);
}

const char *counters_parse(struct arena *arena, const char *text, size_t length,
                           struct counters *ret)
{
    if (length > MAX_COUNTERS_TEXT)
        return arena_format(arena, "its result is longer than the limit of %d bytes",
                            MAX_COUNTERS_TEXT);

    CLEANUP(json_release) cJSON *json = json_parse(text, length);
    CLEANUP(reader_done) struct reader reader = {.arena = arena};
    struct field doc = reader_root(&reader, json, "its result");
    struct counters counters = {0};

    if (!cJSON_IsObject(json))
        return arena_format(arena, "its result %s is not a JSON object of numbers",
                            field_quote(doc, arena_strndup(&reader.scratch, text, length)));
    for (const cJSON *member = field_map(doc, MAX_COUNTERS).json ? json->child : NULL; member;
         member = member->next) {
        const char *name = member->string;

        if (!counter_name_is_valid(name))
            field_fault(doc, "%s is not " COUNTER_NAME_RULE, field_quote(doc, name));
        else if (cJSON_IsString(member))
            field_fault(doc, "%s is the string %s, and must be a number without quotes",
                        field_quote(doc, name), field_quote(doc, member->valuestring));
        else if (!cJSON_IsNumber(member) || !(fabs(member->valuedouble) < JSON_INEXACT))
            field_fault(doc, "%s is not a number below 2^53", field_quote(doc, name));
        else if (counters_find(&counters, name))
            field_fault(doc, "has %s twice", field_quote(doc, name));
        else
            counters_set(arena, &counters, arena_strdup(arena, name),
                         to_15_digits(&reader.scratch, member->valuedouble));
    }
    if (!reader.error)
        *ret = counters;
    return reader.error;
}
