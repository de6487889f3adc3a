#include "crd/types/hotfix.h"

enum {
    MAX_LAPSED = 16 /* the oldest are forgotten */
};

/* An entry is this, and then the image that the hotfix stood in for. */
static const char *prefix_of(struct arena *arena, const struct container *hotfix)
{
    return arena_format(arena, "%s %s ", hotfix->name, hotfix->image);
}

static const char *image_in(const struct template *template, const char *name)
{
    const struct container *container =
        template ? containers_find(&template->containers, name) : NULL;

    return container ? text_or(container->image, "") : "";
}

void hotfix_note_lapse(struct arena *arena, struct strings *lapsed, const struct container *hotfix,
                       const struct template *template)
{
    const char *prefix = prefix_of(arena, hotfix);
    struct strings kept = {0};

    EACH (entry, *lapsed)
        if (!text_starts(*entry, prefix) && lapsed->at + lapsed->count - entry < MAX_LAPSED)
            *PUSH(arena, kept) = *entry;
    *PUSH(arena, kept) = arena_format(arena, "%s%s", prefix, image_in(template, hotfix->name));
    *lapsed = kept;
}

bool hotfix_has_lapsed(struct arena *arena, const struct game_server *server,
                       const struct container *override, const struct template *template)
{
    if (!override->image || !server->record.lapsed.count)
        return false;

    const char *prefix = prefix_of(arena, override);

    EACH (entry, server->record.lapsed)
        if (text_starts(*entry, prefix))
            return !text_equal(*entry + strlen(prefix), image_in(template, override->name));
    return false;
}

const struct containers *hotfix_without_lapsed(struct arena *arena,
                                               const struct game_server *server,
                                               const struct template *template)
{
    struct containers kept = {0};
    bool any = false;

    if (!server || !server->record.lapsed.count)
        return NULL;
    EACH (override, server->spec.containers) {
        struct container copy = *override;
        bool lapsed = hotfix_has_lapsed(arena, server, override, template);

        any |= lapsed;
        copy.image = lapsed ? NULL : copy.image;
        if (!lapsed || copy.resources.requests.count || copy.resources.limits.count)
            *PUSH(arena, kept) = copy;
    }
    return any ? arena_copy(arena, &kept, sizeof kept) : NULL;
}

bool image_changes(const struct template *from, const struct template *to, const char *container)
{
    const struct container *old = containers_find(&from->containers, container);
    const struct container *now = containers_find(&to->containers, container);

    return old && !(now && text_equal(old->image, now->image));
}
