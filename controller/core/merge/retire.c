#include "controller/core/merge/retire.h"

#include "controller/core/model/set_draft.h"

void retire_ids(struct arena *arena, struct set_record *record, const struct ranges *from,
                int32_t into)
{
    EACH_ID (id, *from)
        retirements_add(arena, &record->retired, (struct retirement){(int32_t)id, into});
}

bool is_surely_retired(const struct set_record *record, int64_t id)
{
    return is_retired(record, id) && !ranges_contain(&record->assumed, (int32_t)id);
}

static void add_known(struct arena *arena, struct set_record *record,
                      const struct retirements *known)
{
    struct ranges ids = record->assumed.count ? retirements_ids(arena, known) : (struct ranges){0};

    record->retired = retirements_union(arena, &record->retired, known);
    record->assumed = ranges_without(arena, &record->assumed, &ids);
}

/* Why an id that the record has not retired cannot be, or NULL. */
static const char *sign_of_life(const struct observed *observed, const struct set_record *record,
                                int32_t id)
{
    const struct context *cx = observed->cx;

    if (servers_find(&observed->servers, id) || object_get(cx, KIND_SERVER, server_name(cx, id))) {
        wake_on_others(cx);
        return "has a GameServer";
    }
    EACH (merge, record->merges)
        if (ranges_contain(&merge->from, id) && !job_needs_answer(&merge->run))
            return "is in a merge that has not finished";
    return NULL;
}

static const char *advice_after_restore(const struct context *cx, const struct set_record *record,
                                        int32_t id)
{
    if (!record->restored)
        return "";
    return FORMAT(cx,
                  ". If it was merged after the backup, run: kubectl delete gameserver,pod %s -n "
                  "%s --ignore-not-found",
                  server_name(cx, id), cx->index->namespace);
}

bool retired_into_same(const struct retirements *flat, int32_t id, int32_t into)
{
    int32_t end = retirements_into(flat, into);

    return retirements_into(flat, id) == (end == NO_ID ? into : end);
}

struct ranges retire_disputed(const struct context *cx, const struct set_record *record)
{
    /* A manifest may well be newer than a backup. */
    if (!record->inherited || record->restored)
        return (struct ranges){0};

    struct ranges ids = retirements_ids(cx->arena, &cx->spec->retired);
    struct ranges members = set_record_members(cx->arena, record);

    EACH (merge, record->merges)
        members = ranges_without(cx->arena, &members, &merge->from);
    return ranges_common(cx->arena, &ids, &members);
}

bool retire_is_awaited(const struct context *cx, const struct set_record *record, int32_t id)
{
    if (!record->restored)
        return false;
    EACH (entry, cx->spec->retired)
        if ((entry->id == id || entry->into == id) && !is_retired(record, entry->id))
            return true;
    return false;
}

struct halt retire_as_stated(const struct observed *observed, struct set_record *record)
{
    const struct context *cx = observed->cx;
    const struct retirements *stated = &cx->spec->retired;
    const char *sign;

    if (!stated->count)
        return NO_HALT;

    struct retirements all = retirements_union(cx->arena, &record->retired, stated);
    struct retirements flat = retirements_flatten(cx->arena, &all);

    EACH (entry, *stated) {
        if (!is_retired(record, entry->id) && (sign = sign_of_life(observed, record, entry->id)))
            return HALTF(cx, HALT_INVALID_MERGE,
                         "spec.retired: server %d %s. That list is for merges that are over; to "
                         "merge a server, list it in spec.merges%s",
                         entry->id, sign, advice_after_restore(cx, record, entry->id));
        /* An entry may name any later link of its chain. */
        if (!retired_into_same(&flat, entry->id, entry->into))
            return HALTF(cx, HALT_INVALID_MERGE,
                         "spec.retired: server %d was not merged into %d; the set's record has its "
                         "data in server %d",
                         entry->id, entry->into, retirements_survivor(&record->retired, entry->id));
    }
    if (all.count > MAX(record->retired.count, (uint32_t)MAX_RETIRED))
        return HALTF(cx, HALT_INVALID_MERGE, "spec.retired: a set can retire at most %d ids",
                     (int)MAX_RETIRED);

    struct ranges disputed =
        set_is_confirmed(cx) ? (struct ranges){0} : retire_disputed(cx, record);
    struct retirements believed = retirements_without(cx->arena, stated, &disputed);

    add_known(cx->arena, record, &believed);
    return NO_HALT;
}

void retire_from_claims(const struct observed *observed, struct set_record *record)
{
    struct retirements marked = {0};

    EACH_MEMBER (struct claim, claim, observed->cx->index, KIND_CLAIM) {
        struct retirement entry = {claim->meta.id, claim->merged_into};

        if (entry.id == NO_ID || entry.into == NO_ID || is_surely_retired(record, entry.id))
            continue;

        const struct server *server = servers_find(&observed->servers, entry.id);

        /* An annotation alone, which anyone may write, stops no running server. */
        if (!(server && server->live))
            *PUSH(observed->cx->arena, marked) = entry;
    }
    retirements_sort(&marked);
    add_known(observed->cx->arena, record, &marked);
}

void retire_mark(struct arena *arena, const struct set_record *record, struct servers *servers)
{
    CLEANUP(arena_done) struct arena scratch = {0};
    const int32_t *survivors = retirements_survivors(&scratch, &record->retired);

    EACH (entry, record->retired) {
        struct server *source = servers_edit(servers, entry->id);
        struct server *survivor = servers_edit(servers, survivors[entry - record->retired.at]);

        if (source)
            source->presence = PRESENCE_RETIRED;
        if (survivor)
            ranges_add_id(arena, &survivor->merged, entry->id);
    }
}

bool retire_claim_lacks_mark(const struct claim *claim)
{
    return claim && claim->merged_into == NO_ID && !claim->meta.deleted_ms;
}

struct ranges unretired(struct arena *arena, const struct set_record *record,
                        const struct ranges *ids)
{
    struct ranges left = {0};

    EACH_ID (id, *ids)
        if (!is_retired(record, id))
            ranges_add_id(arena, &left, (int32_t)id);
    return left;
}
