#include "crd/types/id_groups.h"

#include "pkg/base/text.h"

const char *id_groups_key(const struct id_groups *groups, int32_t id)
{
    EACH (group, *groups)
        if (ranges_contain(&group->ids, id))
            return group->key;
    return NULL;
}

bool id_groups_have(const struct id_groups *groups, const char *key, int32_t id)
{
    EACH (group, *groups)
        if (text_equal(group->key, key))
            return ranges_contain(&group->ids, id);
    return false;
}

static void add_group(struct arena *arena, struct id_groups *groups, const char *key,
                      struct ranges ids)
{
    if (ids.count)
        *PUSH(arena, *groups) = (struct id_group){key, ids};
}

struct id_groups id_groups_with(struct arena *arena, const struct id_groups *groups,
                                const char *key, const struct ranges *ids)
{
    struct id_groups result = {0};
    bool found = false;

    EACH (group, *groups) {
        bool same = text_equal(group->key, key);

        add_group(arena, &result, group->key,
                  same ? ranges_union(arena, &group->ids, ids) : group->ids);
        found |= same;
    }
    if (!found)
        add_group(arena, &result, key, ranges_copy(arena, ids));
    return result;
}

struct id_groups id_groups_without(struct arena *arena, const struct id_groups *groups,
                                   const char *key, const struct ranges *ids)
{
    struct id_groups result = {0};

    EACH (group, *groups)
        add_group(arena, &result, group->key,
                  !key || text_equal(group->key, key) ? ranges_without(arena, &group->ids, ids)
                                                      : group->ids);
    return result;
}

struct id_groups id_groups_move(struct arena *arena, const struct id_groups *groups,
                                const char *key, const struct ranges *ids)
{
    struct id_groups rest = id_groups_without(arena, groups, NULL, ids);

    return id_groups_with(arena, &rest, key, ids);
}

struct ranges ids_compact(struct arena *arena, const struct ranges *ids, const struct ranges *moot)
{
    struct ranges result = {0};

    EACH (range, *ids) {
        struct range *last = result.count ? &result.at[result.count - 1] : NULL;

        if (ranges_skip(moot, range->first) > range->last)
            continue;
        if (last && ranges_skip(moot, (int64_t)last->last + 1) >= range->first)
            last->last = range->last;
        else
            *PUSH(arena, result) = *range;
    }
    return result;
}

struct id_groups id_groups_compact(struct arena *arena, const struct id_groups *groups,
                                   const struct ranges *moot)
{
    struct id_groups result = {0};

    EACH (group, *groups)
        add_group(arena, &result, group->key, ids_compact(arena, &group->ids, moot));
    return result;
}

static bool group_equal(const struct id_group *a, const struct id_group *b)
{
    return text_equal(a->key, b->key) && ranges_equal(&a->ids, &b->ids);
}

bool id_groups_equal(const struct id_groups *a, const struct id_groups *b)
{
    return LISTS_EQUAL(*a, *b, group_equal);
}

struct id_groups id_groups_copy(struct arena *arena, const struct id_groups *groups)
{
    struct id_groups copy = {0};

    EACH (group, *groups)
        add_group(arena, &copy, arena_strdup(arena, group->key), ranges_copy(arena, &group->ids));
    return copy;
}
