#include "controller/core/merge/retire.h"

bool is_retired(const struct set_record *record, int64_t id)
{
    return retirements_into(&record->retired, (int32_t)id) != NO_ID;
}

void retire_ids(struct arena *arena, struct set_record *record, const struct ranges *from,
                int32_t into)
{
    EACH_ID (id, *from)
        retirements_add(arena, &record->retired, (struct retirement){(int32_t)id, into});
}

void retire_from_claims(const struct observed *observed, struct set_record *record)
{
    EACH_MEMBER (struct claim, claim, observed->cx->index, KIND_CLAIM) {
        struct retirement entry = {claim->meta.id, claim->merged_into};

        if (entry.id == NO_ID || entry.into == NO_ID)
            continue;

        const struct server *server = servers_find(&observed->servers, entry.id);

        /* An annotation alone, which anyone may write, stops no running server. */
        if (!(server && server->live) &&
            retirements_survivor(&record->retired, entry.into) != entry.id)
            retirements_add(observed->cx->arena, &record->retired, entry);
    }
}

void retire_mark(struct arena *arena, const struct set_record *record, struct servers *servers)
{
    EACH (entry, record->retired) {
        struct server *source = servers_edit(servers, entry->id);
        struct server *survivor =
            servers_edit(servers, retirements_survivor(&record->retired, entry->id));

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
