#include "crd/types/names.h"

#include <string.h>

#include "pkg/base/text.h"

char *name_of_server(struct arena *arena, const char *set, int32_t id)
{
    return arena_format(arena, "%s-%d", set, id);
}

char *name_of_claim(struct arena *arena, const char *claim_template, const char *server)
{
    return arena_format(arena, "%s-%s", claim_template, server);
}

bool name_is_of_server(const char *name, const char *set, int32_t id)
{
    size_t length = set ? strlen(set) : 0;
    int64_t number = 0;

    if (!set || id < 0 || strncmp(name, set, length) != 0 || name[length] != '-')
        return false;

    const char *digits = name + length + 1, *end = digits;

    for (; *end >= '0' && *end <= '9' && number <= INT32_MAX; end++)
        number = number * 10 + (*end - '0');
    return !*end && end > digits && number == id && (*digits != '0' || end == digits + 1);
}

#define REALM_ANNOTATION_KEY(symbol, key) (key),

const char *const realm_annotation_keys[] = {REALM_ANNOTATIONS(REALM_ANNOTATION_KEY)};

bool is_realm_annotation(const char *key)
{
    for (size_t i = 0; i < REALM_ANNOTATION_COUNT; i++)
        if (text_equal(key, realm_annotation_keys[i]))
            return true;
    return false;
}
