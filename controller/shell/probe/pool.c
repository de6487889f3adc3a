#include "controller/shell/probe/pool.h"

#include <utlist.h>

void probe_pool_join(struct probe_lane *lane, struct probe_ticket *ticket)
{
    if (!lane->waiting)
        DL_APPEND(lane->pool->line, lane);
    DL_APPEND(lane->waiting, ticket);
    ticket->lane = lane;
}

static void stop_waiting(struct probe_ticket *ticket, bool had_turn)
{
    struct probe_lane *lane = ticket->lane;

    DL_DELETE(lane->waiting, ticket);
    if (had_turn || !lane->waiting)
        DL_DELETE(lane->pool->line, lane);
    if (had_turn && lane->waiting)
        DL_APPEND(lane->pool->line, lane);
}

struct probe_ticket *probe_pool_take(struct probe_pool *pool)
{
    uint32_t room = pool->limit - pool->running;
    uint32_t allowed = room > pool->limit / 4 ? pool->limit_per_lane : 1;
    struct probe_lane *lane = room ? pool->line : NULL;

    while (lane && lane->running >= allowed)
        lane = lane->next;
    if (!lane)
        return NULL;

    struct probe_ticket *ticket = lane->waiting;

    stop_waiting(ticket, true);
    ticket->running = true;
    lane->running++;
    pool->running++;
    return ticket;
}

void probe_pool_leave(struct probe_ticket *ticket)
{
    if (ticket->running) {
        ticket->lane->running--;
        ticket->lane->pool->running--;
    } else if (ticket->lane) {
        stop_waiting(ticket, false);
    }
    *ticket = (struct probe_ticket){0};
}
