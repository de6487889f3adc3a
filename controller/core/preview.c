#include "controller/core/preview.h"

#include "controller/core/decide.h"
#include "controller/core/downtime.h"
#include "controller/core/roster.h"
#include "controller/core/seat.h"

static void choose_moment(struct pass *pass, enum preview_moment moment, struct preview *preview)
{
    struct window_state window = calendar_at(&pass->spec->calendar, pass->now_ms);

    preview->in_window = moment == PREVIEW_NEXT_WINDOW && window.next_ms != NEVER;
    if (preview->in_window && !window.open)
        pass->now_ms = window.next_ms;
    preview->at_ms = pass->now_ms;
}

/* A merge whose notBefore falls within the window runs in it too. */
static void include_late_merges(struct pass *pass)
{
    struct window_state window = calendar_at(&pass->spec->calendar, pass->now_ms);

    EACH (merge, pass->spec->merges)
        if (merge->not_before_ms > pass->now_ms && merge->not_before_ms < window.end_ms &&
            calendar_at(&pass->spec->calendar, merge->not_before_ms).open)
            pass->now_ms = merge->not_before_ms;
}

static struct preview_server describe(struct pass *pass, const struct server *server, bool downtime)
{
    int32_t into = server->retired ? retirements_into(&pass->record.retired, server->id) : NO_ID;
    struct preview_server entry = {
        .id = server->id,
        .home = seat_name(pass, &server->record.seat),
        .target = server->misplaced ? seat_name(pass, &server->target) : NULL,
        .opens = server->fresh || server->unborn,
        .closes = server->leaving && !server->retired,
        .merges_into = into,
        .updates = server->may_update,
        .in_place = server->may_update && server->in_place && !server->may_move && !downtime,
        .hold = server->misplaced ? server->move_wait : server->update_wait,
    };

    EACH (merging, pass->merges)
        entry.merge_target |= merging->begun && merging->phase == MERGE_DONE &&
                              merging->into == server->id && !server->retired;
    entry.restarts = (live_pod(server) || server->fresh) && !server->leaving &&
                     !server->record.stopped &&
                     (downtime || server->may_move || entry.merge_target ||
                      (server->may_update && !server->seamless));
    return entry;
}

static void collect(struct pass *pass, struct preview *preview)
{
    struct servers members = downtime_members(pass);
    uint32_t next = 0;

    preview->halted = pass->halt;
    preview->halt = halt_from_name(pass->halt_reason);
    preview->limit = pass->limit;
    EACH (pool, pass->pools)
        EACH (place, pool->places)
            *PUSH(pass->arena, preview->places) = place->name;
    EACH (merging, pass->merges)
        if (merging->begun && merging->phase == MERGE_DONE)
            *PUSH(pass->arena, preview->merges) = *merging->entry;
    EACH (server, pass->servers) {
        struct preview_server *entry = PUSH(pass->arena, preview->servers);
        bool member = next < members.count && members.at[next] == server;

        next += member;
        *entry = describe(pass, server, member || (members.count && server->fresh));
        preview->moves += server->may_move;
        preview->held += server->misplaced && !server->may_move;
        preview->updates += entry->updates;
        preview->restarts += entry->restarts;
    }
}

void preview_make(const struct snapshot *snapshot, enum preview_moment moment,
                  struct preview *preview)
{
    struct plan plan = {0};
    struct pass pass;

    pass_init(&pass, snapshot, &plan);
    pass.previewing = true;
    choose_moment(&pass, moment, preview);
    if (preview->in_window)
        include_late_merges(&pass);
    decide_set(&pass);
    if (!preview->in_window)
        pass.record.trigger_ms = pass.now_ms;
    decide_servers(&pass);
    collect(&pass, preview);
    pass_done(&pass);
    preview->arena = plan.arena;
}

void preview_done(struct preview *preview)
{
    arena_done(&preview->arena);
    *preview = (struct preview){0};
}
