#include "controller/core/status/outages.h"

#include "controller/core/server/stored_operation.h"

/* A node's clock may be this far ahead of ours without making an outage up. */
#define SKEW_MS MINUTE_MS

static struct outages with_latest(struct arena *arena, const struct outages *old,
                                  struct outage latest, bool replaces)
{
    struct outages all = {0};

    *PUSH(arena, all) = latest;
    for (uint32_t i = replaces; i < old->count && all.count < MAX_LAST_STOPS; i++)
        *PUSH(arena, all) = old->at[i];
    return all;
}

struct outages outages_of(const struct context *cx, const struct draft *draft)
{
    const struct server *server = draft->server;
    const struct server_record *record = draft->record;
    const struct outages *old = &server->gs->status.last_stops;
    const struct condition *was = &server->gs->status.conditions[POD_NORMAL];
    struct outage last = old->count ? *old->at : (struct outage){0};
    int64_t changed_ms = server->live ? server->pod->server->ready_since_ms : 0;
    int64_t at_ms = changed_ms ? MIN(changed_ms, cx->now_ms) : cx->now_ms;

    if (old->count && !last.ready_ms) {
        last.ready_ms = MAX(at_ms, MAX(last.stopped_ms, record->down_ms));
        return server->ready ? with_latest(cx->arena, old, last, true) : BORROW(*old);
    }
    if (was->status != TRUTH_TRUE)
        return BORROW(*old);

    /* The record knows of a pod that has come and gone between two writes of the status. */
    struct outage outage = {record->down_ms, .reason = record->down_reason};
    bool recorded =
        outage.reason && outage.stopped_ms > last.ready_ms &&
        outage.stopped_ms >= server->gs->meta.created_ms &&
        (!text_equal(outage.reason, REASON_HOTFIX) ||
         (hotfix_is_recent(record, at_ms) && (!server->ready || at_ms > outage.stopped_ms)));

    if (!server->ready && !recorded)
        outage = (struct outage){MAX(at_ms, last.ready_ms), .reason = stop_reason(server, record)};
    else if (!recorded && changed_ms > MAX(was->since_ms, last.ready_ms) + SKEW_MS &&
             changed_ms <= cx->now_ms)
        outage = (struct outage){.reason = "Unknown"};
    else if (!recorded || (server->ready && record->operation.step == AT_START))
        return BORROW(*old);
    if (server->ready)
        outage.ready_ms = MAX(at_ms, outage.stopped_ms);
    return with_latest(cx->arena, old, outage, false);
}

const struct outage *outage_just_over(const struct outages *old, const struct outages *now)
{
    return now->count && now->at->ready_ms &&
                   !(old->count && old->at->ready_ms == now->at->ready_ms)
               ? now->at
               : NULL;
}
