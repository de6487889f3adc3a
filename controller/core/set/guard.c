#include "controller/core/set/guard.h"

#include <inttypes.h>

#include "controller/core/merge/retire.h"
#include "controller/core/model/set_draft.h"
#include "controller/core/set/ids.h"
#include "crd/types/shard.h"

/* A new set has no table to compare, but the servers that it adopts have values of their own. */
static const char *change_to_adopted(const struct context *cx, const struct servers *servers)
{
    EACH (server, *servers) {
        const char *env = shard_env(cx->arena, &cx->spec->shards, server->id);

        if (server->stored && !server_is_leaving(server) &&
            !text_equal(server->stored->shard_env, env))
            return FORMAT(cx, "the shards of server %d would change from [%s] to [%s]", server->id,
                          excerpt(cx, server->stored->shard_env), excerpt(cx, env));
    }
    return NULL;
}

/* One confirmation passes every guard, so a change of shards is named beside any other `risk`. */
static struct halt ask_to_confirm(const struct context *cx, const struct servers *servers,
                                  const struct set_record *record, enum halt_reason reason,
                                  const char *risk)
{
    const char *shards = record->opened.count ? shard_change(cx->arena, &record->shards,
                                                             &cx->spec->shards, &record->opened)
                                              : change_to_adopted(cx, servers);

    assert(halt_takes_confirmation(reason));
    if ((!risk && !shards) || set_is_confirmed(cx))
        return NO_HALT;
    return HALTF(cx, reason, "%s%s%s%s" HALT_CONFIRM_ADVICE "%s", text_or(risk, ""),
                 risk && shards ? "; and " : "", shards ? "spec.shards: " : "", text_or(shards, ""),
                 set_confirm_command(cx));
}

/* If the edit of `merges` would close servers, says what `replicas` must be; else NULL. */
static const char *merge_risk(const struct context *cx, const struct set_record *record,
                              const struct ranges *listed)
{
    struct ranges gone = ranges_without(cx->arena, &record->sources, listed);
    struct ranges added = ranges_without(cx->arena, listed, &record->sources);
    struct ranges removed = unretired(cx->arena, record, &gone);
    struct ranges booked = unretired(cx->arena, record, &added);
    struct ranges relisted = ranges_without(cx->arena, &added, &booked);
    int64_t replicas = record->replicas + ranges_size(&removed) - ranges_size(&booked);

    if ((!removed.count && !relisted.count) || !record->generation || !cx->spec->replicas ||
        cx->spec->replicas >= replicas)
        return NULL;

    const char *mistake = removed.count ? FORMAT(cx, "the unfinished merge of %s was removed",
                                                 ranges_format(cx->arena, &removed))
                                        : FORMAT(cx, "%s was merged away earlier",
                                                 ranges_format(cx->arena, &relisted));

    return FORMAT(cx,
                  "spec.merges: %s, so set spec.replicas to %" PRId64
                  "; at %u, other servers would be closed",
                  mistake, replicas, cx->spec->replicas);
}

struct halt guard_merge_edit(const struct context *cx, const struct servers *servers,
                             struct set_record *record)
{
    struct ranges listed = {0};

    EACH (merge, cx->spec->merges)
        EACH (range, merge->from)
            ranges_add(cx->arena, &listed, *range);

    const char *risk = merge_risk(cx, record, &listed);

    if (risk && !set_is_confirmed(cx))
        return ask_to_confirm(cx, servers, record, HALT_MERGE_EDIT, risk);
    record->sources = listed;
    record->replicas = cx->spec->replicas;
    return NO_HALT;
}

static const char *scale_risk(const struct context *cx, int64_t opens, int64_t closes)
{
    int64_t limit = cx->spec->scale.max_change;

    if (limit < 0 || MAX(opens, closes) <= limit)
        return NULL;
    return FORMAT(
        cx, "this edit would %s %" PRId64 " servers, and spec.scaleStrategy.maxChange is %" PRId64,
        opens > closes ? "open" : "close", MAX(opens, closes), limit);
}

struct halt guard_risky_edit(const struct context *cx, const struct servers *servers,
                             const struct ranges *openings, struct set_record *record)
{
    /* Creating a set is no edit, however many servers it opens. */
    int64_t opens = record->generation ? ranges_size(openings) : 0;
    struct halt halt = NO_HALT;

    if (record->generation != cx->set->generation)
        halt = ask_to_confirm(cx, servers, record, HALT_RISKY_EDIT,
                              scale_risk(cx, opens, ids_newly_closing(servers)));
    if (halt.reason)
        return halt;
    record->generation = cx->set->generation;
    record->shards = cx->spec->shards;
    return NO_HALT;
}
