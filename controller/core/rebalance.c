#include "controller/core/rebalance.h"

#include "controller/core/roster.h"
#include "pkg/base/duration.h"
#include "pkg/base/instant.h"

struct wait window_wait(struct pass *pass)
{
    const struct window_state *window = &pass->window;
    const char *next = window->next_ms == NEVER
                           ? "no maintenance window is to come"
                           : SAY(pass, "the next maintenance window opens at %s",
                                 instant_format(pass->arena, window->next_ms, window->next_offset));

    if (window->blackout)
        return WAIT(WAIT_BLACKOUT, SAY(pass, "a blackout is in force; %s", next));
    return WAIT(window->next_ms == NEVER ? WAIT_NO_WINDOW : WAIT_WINDOW, next);
}

static struct wait gate(struct pass *pass)
{
    const struct set_record *record = &pass->record;
    int64_t settle_ms = pass->spec->rebalance.settle_ms;

    if (pass->halt)
        return WAIT(WAIT_HALTED, "the set is halted");
    if (pass->window.blackout || (!pass->window.open && !record->trigger_ms)) {
        struct wait wait = window_wait(pass);

        if (wait.reason == WAIT_NO_WINDOW)
            wait.message = SAY(pass, "%s. To move now, run: kubectl gss rebalance %s -n %s",
                               wait.message, pass->index->name, pass->index->namespace);
        return wait;
    }
    if (pass->previewing)
        return WAIT(WAIT_NONE, NULL);
    if (pass->merging)
        return WAIT(WAIT_MERGE, "moves follow the merges of this window");
    /* Whoever fires the trigger has seen the pool as it was then. */
    if (record->pool_ms > record->trigger_ms && !pass_reached(pass, record->pool_ms + settle_ms))
        return WAIT(WAIT_SETTLING, SAY(pass, "the pool has changed within the last %s",
                                       duration_format(pass->arena, settle_ms)));
    return WAIT(WAIT_NONE, NULL);
}

void rebalance_open(struct pass *pass)
{
    pass->rebalance_wait = gate(pass);
    pass->epoch_ms =
        MAX(pass->record.trigger_ms, pass->window.open ? pass->window.first_start_ms : 0);
}

void rebalance_close(struct pass *pass)
{
    uint32_t left = 0;

    if (!pass->record.trigger_ms || !pass->acting || pass->previewing || pass->window.blackout)
        return;
    EACH (server, pass->servers) {
        const struct server_record *stored = server->stored;

        if (server->unborn || server->record.intent.move ||
            (server->record.intent.method == RESTART_RECREATE_REBALANCE) ||
            (server->misplaced && !wait_is_final(server->move_wait.reason)))
            return;
        /* A move that is only drafted would be lost with the trigger. */
        if (server->recording || !stored || !seat_equal(&stored->seat, &server->record.seat))
            return;
        left += server->misplaced;
    }
    pass->record.trigger_ms = 0;
    tell(pass, &pass->events, left > 0, "TriggerDone",
         left ? SAY(pass, "the trigger %s is spent, with %u servers still misplaced",
                    pass->record.trigger, left)
              : SAY(pass, "the trigger %s is spent", pass->record.trigger),
         NO_ID);
}
