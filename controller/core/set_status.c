#include "controller/core/set_status.h"

#include "controller/core/roster.h"
#include "controller/core/server_status.h"
#include "controller/core/stop.h"
#include "pkg/base/buffer.h"
#include "pkg/base/instant.h"

/* Servers counted by what they wait for, with the first of each as an example. */
struct waits {
    uint32_t total;
    uint32_t counts[WAIT_REASON_COUNT];
    const char *names[WAIT_REASON_COUNT], *messages[WAIT_REASON_COUNT];
};

struct census {
    struct waits down, misplaced, outdated, faults;
    uint32_t wanted, unborn, leaving, due_moves, due_updates;
    const struct server *unreachable;
    bool merging;
};

static void waits_add(struct waits *waits, const struct server *server, struct wait wait)
{
    waits->total++;
    if (waits->counts[wait.reason]++)
        return;
    waits->names[wait.reason] = server->name;
    waits->messages[wait.reason] = wait.message;
}

/* The reason that most needs attention: a hold before any other. */
static enum wait_reason waits_chief(const struct waits *waits)
{
    enum wait_reason chief = WAIT_NONE;

    for (enum wait_reason reason = 0; reason < WAIT_REASON_COUNT; reason++)
        if (waits->counts[reason] && wait_rank(reason) < wait_rank(chief))
            chief = reason;
    return chief;
}

static const char *waits_describe(struct pass *pass, const struct waits *waits, const char *lead)
{
    CLEANUP(buffer_done) struct buffer text = {0};

    buffer_puts(&text, lead);
    for (int reason = WAIT_NONE + 1; reason < WAIT_REASON_COUNT; reason++)
        if (waits->counts[reason])
            buffer_printf(&text, "; %u %s (%s: %s)", waits->counts[reason], wait_name(reason),
                          waits->names[reason], text_or(waits->messages[reason], ""));
    return text_printable(pass->arena, buffer_text(&text), 4096);
}

/* A stop that was refused is tried again and again, which must not make the set look unready. */
static bool shows_available(struct pass *pass, const struct server *server)
{
    if (server->stopping && stop_refusal(pass, server))
        return server_pod_is_available(pass, server);
    return server_is_available(pass, server);
}

static void count_pod(struct pass *pass, const struct server *server, struct set_counts *counts)
{
    bool ready = server_is_ready(server);

    counts->replicas++;
    counts->ready += ready;
    counts->available += shows_available(pass, server);
    counts->updated += live_pod(server) && !server->outdated && !server->leaving;
    counts->updated_ready += ready && !server->outdated && !server->leaving;
    counts->pre_delete += server->pod->server->state_labels.lifecycle == LIFECYCLE_PREPARING_DELETE;
}

static void count_move(struct pass *pass, const struct server *server, struct census *census,
                       struct set_counts *counts)
{
    const struct server_record *record = &server->record;
    bool intends = record->intent.move || (record->intent.method == RESTART_RECREATE_REBALANCE);
    bool refused = intends && stop_refusal(pass, server);

    counts->moving += (intends && !refused) || (record->returnable && server_should_run(server));
    if (!server->misplaced)
        return;
    counts->misplaced++;
    counts->held += refused || (!server->may_move && wait_is_hold(server->move_wait.reason));
    census->due_moves += server->may_move && !refused;
    waits_add(&census->misplaced, server,
              intends && server->wait.reason == WAIT_HOOK ? server->wait : server->move_wait);
}

static void count_server(struct pass *pass, const struct server *server, struct census *census,
                         struct set_counts *counts)
{
    if (server->pod)
        count_pod(pass, server, counts);
    if (server->pod && server_is_unreachable(server) && !census->unreachable)
        census->unreachable = server;
    census->merging |= server->frozen || server->wait.reason == WAIT_MERGE;
    counts->stopped += server->record.stopped;
    counts->maintaining += text_equal(server->spec.ops_state, OPS_MAINTAINING);
    counts->wait_to_be_deleted += text_equal(server->spec.ops_state, OPS_WAIT_TO_BE_DELETED);
    count_move(pass, server, census, counts);
    if (server->outdated) {
        waits_add(&census->outdated, server,
                  server->may_update ? server->wait : server->update_wait);
        census->due_updates += server->may_update || wait_is_active(server->update_wait.reason) ||
                               server->update_wait.reason == WAIT_SETTLING;
    }
    if (server->route_wait.reason)
        waits_add(&census->faults, server, server->route_wait);
    if (server->leaving || (server->record.stopped && server->pod)) {
        census->leaving++;
        waits_add(&census->down, server, server->wait);
    } else if (!server->record.stopped) {
        census->wanted++;
        if (!shows_available(pass, server) || server->frozen)
            waits_add(&census->down, server, server->wait);
    }
}

static void set_condition(struct pass *pass, enum set_condition type, bool truth,
                          const char *reason, const char *message)
{
    pass->plan->status.conditions[type] =
        condition_after(pass, &pass->set->status.conditions[type], truth, reason, message);
}

/* What the set is busy with, as a reason and a message; or NULL. */
static const char *progress(struct pass *pass, const struct census *census,
                            const char **ret_message)
{
    const struct set_counts *counts = &pass->plan->status.counts;
    uint32_t down = census->down.total - census->leaving;
    const char *lead = SAY(pass, "%u of %u servers are Ready", census->wanted - down,
                           census->wanted + census->unborn);

    if (pass->opening_wait.reason)
        lead = SAY(pass, "%s; no more are opened: %s", lead, pass->opening_wait.message);
    *ret_message = waits_describe(pass, &census->down, lead);
    if (pass->stuck) {
        *ret_message = pass->preparing;
        return wait_name(WAIT_PREDECESSOR);
    }
    if (census->unborn || census->leaving)
        return "Scaling";
    if (census->due_updates) {
        *ret_message =
            waits_describe(pass, &census->outdated,
                           SAY(pass, "%u servers are to be updated", census->outdated.total));
        return "Updating";
    }
    if (counts->moving || census->due_moves)
        return "Rebalancing";
    if (down)
        return census->merging ? "Merging" : "ServersNotReady";
    if (!census->faults.total)
        return NULL;
    *ret_message = waits_describe(pass, &census->faults, "some servers have no address");
    return "NetworkNotReady";
}

static void report_progress(struct pass *pass, const struct census *census)
{
    const char *message, *busy = progress(pass, census, &message);
    const char *stall_reason = pass->halt_reason, *stall = pass->halt;

    EACH (merging, pass->merges) {
        if (merging->phase != MERGE_FAILED || stall)
            continue;
        stall_reason = wait_name(WAIT_MERGE_FAILED);
        stall = SAY(pass, "the merge of %s into %d: %s", ranges_format(pass->arena, &merging->from),
                    merging->into, merging->message);
    }
    set_condition(pass, SET_STALLED, stall, text_or(stall_reason, "NotStalled"), stall);
    set_condition(pass, SET_RECONCILING, busy && !stall, busy && !stall ? busy : "Idle",
                  busy && !stall ? message : NULL);
    if (stall)
        set_condition(pass, SET_READY, false, stall_reason, SAY(pass, "%s; %s", stall, message));
    else
        set_condition(pass, SET_READY, !busy, text_or(busy, "AllReady"), message);
}

/* Its servers have no target, so they are not misplaced; but neither are they in their place. */
static const char *empty_pool(struct pass *pass)
{
    EACH (pool, pass->pools)
        if (!pool->places.count && pool->ranks.count)
            return SAY(pass,
                       "%s%s has %u servers and no node; check its nodeSelector and tolerations",
                       pool->name ? "pool " : "the default pool", text_or(pool->name, ""),
                       pool->ranks.count);
    return NULL;
}

static void report_balance(struct pass *pass, const struct census *census)
{
    struct set_status *status = &pass->plan->status;
    const struct set_counts *counts = &status->counts;
    const char *reason = wait_name(waits_chief(&census->misplaced));
    const char *empty = counts->misplaced ? NULL : empty_pool(pass);

    if (counts->moving || census->due_moves)
        status->phase = REBALANCE_RUNNING;
    else if (counts->misplaced)
        status->phase = counts->held ? REBALANCE_HELD : REBALANCE_PENDING;
    else if (empty)
        status->phase = REBALANCE_HELD;
    if (!pass->pools.count)
        set_condition(pass, SET_BALANCED, false, wait_name(WAIT_HALTED),
                      "spec.placement cannot be read");
    else if (empty)
        set_condition(pass, SET_BALANCED, false, "EmptyPool", empty);
    else if (status->phase == REBALANCE_BALANCED)
        set_condition(pass, SET_BALANCED, true, pass->limit ? "LimitedByData" : "Balanced",
                      pass->limit);
    else
        set_condition(pass, SET_BALANCED, false,
                      status->phase == REBALANCE_RUNNING || !*reason ? "Rebalancing" : reason,
                      waits_describe(pass, &census->misplaced,
                                     SAY(pass, "%u servers are misplaced", counts->misplaced)));
}

static void report_updates(struct pass *pass, const struct census *census)
{
    enum wait_reason chief = waits_chief(&census->outdated);

    if (!census->outdated.total) {
        set_condition(pass, SET_UPDATED, true, "Updated", NULL);
        return;
    }
    set_condition(pass, SET_UPDATED, false,
                  !chief || (census->due_updates && !wait_is_hold(chief)) ? "Updating"
                                                                          : wait_name(chief),
                  waits_describe(pass, &census->outdated,
                                 SAY(pass, "%u servers are out of date", census->outdated.total)));
}

static void report_reach(struct pass *pass, const struct census *census)
{
    const struct server *server = census->unreachable;

    set_condition(pass, SET_NODE_UNREACHABLE, server, server ? "NodeUnreachable" : "AllReachable",
                  server ? SAY(pass, "%u servers are waited for; %s: %s",
                               pass->plan->tally.unreachable, server->name,
                               unreachable_wait(pass, server).message)
                         : NULL);
}

static void describe_set(struct pass *pass, struct set_status *status)
{
    const struct window_state *window = &pass->window;

    status->observed_generation = pass->set->generation;
    status->update_revision = pass->current ? pass->current->hash : NULL;
    status->trigger = pass->record.trigger;
    status->trigger_active = pass->record.trigger_ms;
    if (window->next_ms != NEVER)
        status->next_window = instant_format(pass->arena, window->next_ms, window->next_offset);
    pass->plan->tally.next_window_ms = window->next_ms;
    EACH (pool, pass->pools)
        status->counts.pool_size += pool->places.count;
    EACH (merging, pass->merges)
        *PUSH(pass->arena, status->merges) = (struct merge_status){
            merging->entry && !merging->begun ? merging->entry->from : merging->from, merging->into,
            merging->phase, merging->job, merging->message};
}

/* Whether anything but counts and their telling has changed. */
static bool is_major(const struct set_status *old, const struct set_status *now)
{
    struct set_status same = *old;

    same.counts = now->counts;
    for (size_t i = 0; i < SET_CONDITION_COUNT; i++)
        same.conditions[i].message = now->conditions[i].message;
    return !set_status_equal(&same, now);
}

static void tell_changes(struct pass *pass, struct events *events)
{
    static const enum set_condition told[] = {SET_STALLED, SET_NODE_UNREACHABLE, SET_BALANCED,
                                              SET_UPDATED};

    for (size_t i = 0; i < COUNT_OF(told); i++) {
        const struct condition *old = &pass->set->status.conditions[told[i]];
        const struct condition *now = &pass->plan->status.conditions[told[i]];
        bool fault = told[i] == SET_STALLED || told[i] == SET_NODE_UNREACHABLE;

        if (fault ? now->status != TRUTH_TRUE : !old->status && now->status == TRUTH_TRUE)
            continue;
        if (old->status != now->status || !text_equal(old->reason, now->reason) ||
            (told[i] == SET_STALLED && !text_equal(old->message, now->message)))
            tell(pass, events, fault, now->reason,
                 text_or(now->message, told[i] == SET_BALANCED ? "every server is in its place"
                                                               : "every server is up to date"),
                 NO_ID);
    }
}

void set_status_report(struct pass *pass)
{
    struct set_status *status = &pass->plan->status;
    struct census census = {0};

    EACH (server, pass->servers)
        if (server->unborn)
            census.unborn++;
        else
            count_server(pass, server, &census, &status->counts);
    describe_set(pass, status);
    report_progress(pass, &census);
    report_balance(pass, &census);
    report_updates(pass, &census);
    report_reach(pass, &census);
    if (!pass_is_settled(pass) || set_status_equal(&pass->set->status, status))
        return;

    struct action *action =
        pass_act(pass, &(struct action){.verb = DO_SET_STATUS,
                                        .target = &pass->set->meta,
                                        .id = NO_ID,
                                        .why = "its status has changed",
                                        .minor = !is_major(&pass->set->status, status)});

    if (action)
        tell_changes(pass, &action->events);
}
