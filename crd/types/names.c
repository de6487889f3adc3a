#include "crd/types/names.h"

#include <string.h>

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
