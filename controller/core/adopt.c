#include "controller/core/adopt.h"

static void adopt(struct pass *pass, const struct object *object)
{
    if (object && !object->owner && !object->deleted_ms)
        pass_add_chore(pass, &(struct action){.verb = DO_PATCH,
                                              .urgency = BACKGROUND,
                                              .target = object,
                                              .id = object->id,
                                              .why = "it has the set's label and no owner",
                                              .owner = OWNER_SET});
}

/* Users may put the label on objects of their own, so each must also look like one of ours. */
static bool looks_ours(const struct object *object)
{
    switch (object->kind) {
    case KIND_SERVICE:
        return ((const struct service *)object)->digest;
    case KIND_INGRESS:
        return ((const struct ingress *)object)->digest;
    case KIND_JOB:
        return ((const struct job *)object)->from.count;
    default:
        return true;
    }
}

void adopt_orphans(struct pass *pass)
{
    static const enum kind kinds[] = {KIND_REVISION, KIND_JOB, KIND_SERVICE, KIND_INGRESS};

    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (const struct object *object = pass->index->members[kinds[i]]; object;
             object = object->next)
            if (!object->owner && looks_ours(object))
                adopt(pass, object);
    EACH (server, pass->servers) {
        adopt(pass, server->gs ? &server->gs->meta : NULL);
        adopt(pass, server->pod ? &server->pod->meta : NULL);
    }
}
