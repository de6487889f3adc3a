#include "controller/core/status/tally.h"

#include "controller/core/realm/readings.h"

static void count_jobs(const struct view *view, struct tally *tally)
{
    EACH (entry, view->spec->jobs) {
        struct job_tally *job = PUSH(view->arena, tally->jobs);

        job->name = entry->name;
        EACH (task, view->draft.record.realms.tasks) {
            if (!text_equal(task->entry, entry->name))
                continue;
            job->running += task->job && !task->run.failure;
            job->failed += task->run.failure == FAILURE_JOB;
        }
    }
}

static void count_readings(const struct context *cx, const struct server *server,
                           struct tally *tally)
{
    bool whole;
    struct counters counters = readings_of(cx, server, &whole);

    tally->bad_readings += readings_fault(cx, server) != NULL;
    EACH (counter, counters) {
        const struct counter *sum = counters_find(&tally->counters, counter->name);

        /* Games choose the names, and each is a series. */
        if (sum || tally->counters.count < 4 * MAX_COUNTERS)
            counters_set(cx->arena, &tally->counters, counter->name,
                         counter->value + (sum ? sum->value : 0));
    }
}

/* These go by the stored status, so that the metrics say what kubectl does. */
static void count_status(const struct draft *draft, struct tally *tally)
{
    const struct server_status *status = &draft->server->gs->status;
    const struct outage *last = status->last_stops.count ? status->last_stops.at : NULL;

    tally->accesses[status->access]++;
    if (!last || last->ready_ms || !last->stopped_ms || !draft_is_in_service(draft))
        return;

    int64_t *since_ms =
        outage_is_planned(last->reason) ? &tally->planned_down_ms : &tally->unplanned_down_ms;

    /* One that comes back from a month in stoppedIds is not a month late. */
    if (!text_equal(last->reason, "Stopped"))
        *since_ms = *since_ms ? MIN(*since_ms, last->stopped_ms) : last->stopped_ms;
}

struct tally tally_of(const struct operations *operations, const struct sent *sent)
{
    const struct view *view = operations->view;
    struct tally tally = {.next_window_ms = view->cx->window.next_ms};

    for (const struct operation *op = operations->at; op < operations->at + operations->count;
         op++, sent++) {
        if (server_is_planned(op->server))
            continue;
        tally.states[sent->state]++;
        tally.waits[sent->shown.reason]++;
        tally.unreachable += server_is_unreachable(op->server);
        if (op->server->results)
            count_readings(view->cx, op->server, &tally);
        if (op->server->gs)
            count_status(op->draft, &tally);
    }
    count_jobs(view, &tally);
    return tally;
}
