#include "cli/convert/converter.h"

bool convert_has_type(const cJSON *object, const char *api, const char *kind)
{
    return text_equal(json_string(object, "kind"), kind) &&
           text_starts(text_or(json_string(object, "apiVersion"), ""), api);
}

bool convert_is(const struct converter *converter, const cJSON *object, const char *api,
                const char *kind)
{
    const char *ours = json_string(converter->source, "metadata.namespace");
    const char *theirs = json_string(object, "metadata.namespace");

    return convert_has_type(object, api, kind) && (!ours || !theirs || text_equal(ours, theirs));
}

int32_t convert_id_in(const cJSON *object, const char *stem)
{
    const char *name = text_or(json_string(object, "metadata.name"), "");
    size_t length = strlen(stem);
    int64_t id;

    if (!text_starts(name, stem) || name[length] != '-' || !strchr("0123456789", name[length + 1]))
        return NO_ID;
    return text_to_int(name + length + 1, 0, INT32_MAX, &id) == 0 ? (int32_t)id : NO_ID;
}
