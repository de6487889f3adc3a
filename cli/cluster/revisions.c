#include "cli/cluster/revisions.h"

static int compare_numbers(const void *a, const void *b)
{
    int64_t left = (*(const struct revision *const *)a)->number;
    int64_t right = (*(const struct revision *const *)b)->number;

    return (left > right) - (left < right);
}

struct revisions revisions_of(struct arena *arena, const struct view *view)
{
    struct revisions revisions = {0};

    for (const struct object *at = view->index->members[KIND_REVISION]; at; at = at->next)
        if ((!at->owner || text_equal(at->owner, view->set->meta.uid)) &&
            ((const struct revision *)at)->template.json)
            *PUSH(arena, revisions) = (const struct revision *)at;
    if (revisions.count)
        qsort((void *)revisions.at, revisions.count, sizeof *revisions.at, compare_numbers);
    return revisions;
}

bool revision_is_current(const struct view *view, const struct revision *revision)
{
    return text_equal(revision->template.hash, view->set->spec.template.hash);
}

const char *revision_find(struct arena *arena, const struct view *view, int64_t number,
                          const struct revision **ret)
{
    struct revisions revisions = revisions_of(arena, view);
    struct strings numbers = {0};

    *ret = NULL;
    EACH (revision, revisions) {
        *PUSH(arena, numbers) = arena_format(arena, "%lld", (long long)(*revision)->number);
        if (number ? (*revision)->number == number : !revision_is_current(view, *revision))
            *ret = *revision;
    }
    if (*ret)
        return NULL;
    return arena_format(arena, "%s has no %s; it has %s", view->set->meta.name,
                        number ? arena_format(arena, "revision %lld", (long long)number)
                               : "earlier revision",
                        numbers.count ? words_join(arena, &numbers, 30) : "none");
}

const char *revision_named(struct arena *arena, const struct view *view, const char *word,
                           const struct revision **ret)
{
    struct revisions revisions = revisions_of(arena, view);
    struct strings known = {0};
    int64_t number;

    EACH (revision, revisions) {
        *ret = *revision;
        if (text_equal((*revision)->template.hash, word))
            return NULL;

        const struct containers *containers = &(*revision)->template.containers;

        *PUSH(arena, known) = arena_format(
            arena, "%lld (%s, %s)", (long long)(*revision)->number, (*revision)->template.hash,
            containers->count ? text_or(containers->at->image, "") : "");
    }
    *ret = NULL;
    if (text_to_int(word, 1, INT64_MAX, &number) == 0 && !revision_find(arena, view, number, ret))
        return NULL;
    return arena_format(arena, "%s has no revision %s; it has %s", view->set->meta.name, word,
                        known.count ? words_join(arena, &known, 30) : "none");
}
