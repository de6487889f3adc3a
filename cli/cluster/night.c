#include "cli/cluster/night.h"

const char *night_prelude(struct arena *arena, const struct night *night)
{
    const char *notice = words_span(arena, night->notice_ms);

    if (!night->drain_counter)
        return night->notice_ms ? arena_format(arena, "Each stop is announced %s ahead.", notice)
                                : NULL;
    return arena_format(
        arena, "Each stop %swaits up to %s for the counter %s to reach zero.",
        night->notice_ms ? arena_format(arena, "is announced %s ahead, and then ", notice) : "",
        words_span(arena, night->drain_timeout_ms), night->drain_counter);
}

const char *night_check_job(struct arena *arena, const struct set *set, const char *name)
{
    struct strings names = {0};

    if (spec_job(&set->spec, name))
        return NULL;
    EACH (entry, set->spec.jobs)
        *PUSH(arena, names) = entry->name;
    return arena_format(arena, "spec.jobs of %s has no entry \"%s\"; it has %s", set->meta.name,
                        name, names.count ? words_join(arena, &names, SIZE_MAX) : "none");
}
