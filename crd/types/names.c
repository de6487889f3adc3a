#include "crd/types/names.h"

char *name_of_server(struct arena *arena, const char *set, int32_t id)
{
    return arena_format(arena, "%s-%d", set, id);
}

char *name_of_claim(struct arena *arena, const char *claim_template, const char *server)
{
    return arena_format(arena, "%s-%s", claim_template, server);
}
