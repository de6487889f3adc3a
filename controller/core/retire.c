#include "controller/core/retire.h"

#include "controller/core/roster.h"
#include "controller/core/tie.h"
#include "pkg/base/buffer.h"

bool retire_includes(const struct pass *pass, int64_t id)
{
    return retirements_into(&pass->record.retired, (int32_t)id) != NO_ID;
}

void retire_recall(struct pass *pass)
{
    for (const struct object *object = pass->index->members[KIND_CLAIM]; object;
         object = object->next) {
        int32_t into = ((const struct claim *)object)->merged_into;
        const struct server *server = into == NO_ID ? NULL : roster_find(pass, object->id);

        /* An annotation alone, which anyone may write, stops no running server. */
        if (into != NO_ID && object->id != NO_ID && !(server && live_pod(server)) &&
            retirements_survivor(&pass->record.retired, into) != object->id)
            retirements_add(pass->arena, &pass->record.retired,
                            (struct retirement){object->id, into});
    }
}

void retire_mark(struct pass *pass)
{
    const struct retirements *retired = &pass->record.retired;

    EACH (entry, *retired) {
        struct server *server = roster_find(pass, entry->id);
        struct server *survivor = roster_find(pass, retirements_survivor(retired, entry->id));

        if (server)
            server->retired = server->leaving = true;
        if (survivor)
            ranges_add(pass->arena, &survivor->merged, (struct range){entry->id, entry->id});
    }
}

const char *retire_merged_ids(struct pass *pass, const struct server *server)
{
    CLEANUP(buffer_done) struct buffer text = {0};

    EACH_ID (id, server->merged) {
        buffer_separate(&text, ",");
        buffer_printf(&text, "%d", (int)id);
    }
    return buffer_keep(&text, pass->arena);
}

static bool mark(struct pass *pass, const struct claim *claim, int32_t id)
{
    struct action action = {.verb = DO_PATCH, .id = id, .why = "its server was merged away"};

    if (!claim || claim->merged_into != NO_ID || claim->meta.deleted_ms)
        return true;
    action.target = &claim->meta;
    pairs_set(pass->arena, &action.labels, LABEL_SET, pass->index->name);
    pairs_set(pass->arena, &action.labels, LABEL_ID, SAY(pass, "%d", id));
    pairs_set(pass->arena, &action.annotations, ANNOTATION_MERGED_INTO,
              SAY(pass, "%d", retirements_into(&pass->record.retired, id)));
    pass_add_chore(pass, &action);
    return false;
}

bool retire_marks_claims(struct pass *pass, const struct server *server)
{
    bool done = true;

    if (server->template)
        EACH (name, server->template->claim_templates)
            done &= mark(pass, claim_find(pass, *name, server->name), server->id);
    return done;
}

void retire_mark_stray_claims(struct pass *pass)
{
    if (!pass->record.retired.count)
        return;
    for (const struct object *claim = pass->index->members[KIND_CLAIM]; claim; claim = claim->next)
        if (retire_includes(pass, claim->id))
            mark(pass, (const struct claim *)claim, claim->id);
}
