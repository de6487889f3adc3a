#include "controller/core/emit/emit.h"

#include "controller/core/emit/history_store.h"
#include "controller/core/emit/housekeeping.h"
#include "controller/core/emit/jobs.h"
#include "controller/core/emit/list_store.h"
#include "controller/core/emit/pod_sync.h"
#include "controller/core/emit/server_store.h"
#include "controller/core/emit/service.h"
#include "controller/core/emit/steps.h"
#include "controller/core/status/attention.h"
#include "controller/core/status/outages.h"
#include "controller/core/status/passing_status.h"
#include "controller/core/status/set_status.h"
#include "controller/core/status/tally.h"

/* What the set needs before its edit can be accepted, or a merge begin. */
static void emit_preparations(struct writer *writer)
{
    const struct view *view = writer->view;
    const struct spec_revision *revision = &view->revision;
    struct action *action = NULL;

    if (!view->observed->checked && !view->spec->error)
        writer_add(writer, action_on(DO_CHECK_SPEC, &view->cx->set->meta, NO_ID, URGENT,
                                     "the spec has changed"));
    if (revision->need == REVISION_NEEDS_CREATING)
        action =
            writer_add(writer, (struct action){DO_CREATE_REVISION, URGENT, KIND_REVISION,
                                               revision->name, NO_ID, .why = "the template is new",
                                               .template = &view->spec->template});
    if (revision->need == REVISION_NEEDS_RENUMBERING)
        action = writer_add(writer, action_on(DO_RENUMBER_REVISION, &revision->revision->meta,
                                              NO_ID, URGENT, "the template has gone back to it"));
    if (action)
        action->number = revision->number;
    EACH (merge, view->merges)
        if (merge->stale_job)
            writer_add(writer, action_on(DO_DELETE, &merge->stale_job->meta, NO_ID, URGENT,
                                         "its merge was given up, and is listed again"));
}

/* The trigger is spent only once no GameServer has a write under way, which might hold a move. */
static const struct set_draft *final_draft(const struct writer *writer)
{
    const struct set_draft *spent = writer->operations->trigger_spent;

    for (uint32_t i = 0; spent && i < writer->operations->count; i++)
        spent = writer->sent[i].recording ? NULL : spent;
    return spent ? spent : &writer->view->draft;
}

static void emit_set_record(struct writer *writer, const struct set_draft *draft)
{
    const struct context *cx = writer->cx;
    struct action action =
        action_on(DO_RECORD_SET, &cx->set->meta, NO_ID, URGENT, "the set's record has changed");

    if (draft->frozen || !set_draft_differs(cx, draft))
        return;
    action.annotations = draft->annotations;
    action.events = draft->events;
    action.measures = draft->measures;
    action.set_record = &draft->record;
    action.replicas = draft->replicas;
    action.reserved = draft->reserved;
    writer_add(writer, action);
}

/* The first release's CRDs drop the status fields that came with histories. Where those may be the
 * CRDs in use, such a field is no reason to write. */
static bool has_old_crds(const struct context *cx)
{
    return !cache_can_see(cx->cache, KIND_HISTORY);
}

static bool server_status_is_stored(const struct context *cx, const struct game_server *server,
                                    struct server_status status)
{
    if (has_old_crds(cx) && !server->status.access) {
        status.operation = server->status.operation;
        status.access = ACCESS_NONE;
        status.opened_ms = server->status.opened_ms;
        status.last_stops = server->status.last_stops;
        status.shards = server->status.shards;
    }
    return server_status_equal(&server->status, &status);
}

static bool set_status_is_stored(const struct context *cx, struct set_status status)
{
    if (has_old_crds(cx)) {
        status.counts.desired = cx->set->status.counts.desired;
        status.recently_retired = cx->set->status.recently_retired;
    }
    return set_status_equal(&cx->set->status, &status);
}

static void emit_server_status(struct writer *writer, const struct server *server,
                               const struct server_status *status)
{
    enum wait_reason reason = status->wait.reason;
    struct action *action =
        writer_add(writer, action_on(DO_SERVER_STATUS, &server->gs->meta, server->id, BACKGROUND,
                                     "its status has changed"));

    if (!action)
        return;
    action->status = status;

    const struct outage *over =
        outage_just_over(&server->gs->status.last_stops, &status->last_stops);

    if (over)
        *PUSH(writer->cx->arena, action->measures) =
            (struct measure){MEASURED_OUTAGE, over->reason,
                             over->stopped_ms ? over->ready_ms - over->stopped_ms : 0};
    if (reason != server->gs->status.wait.reason && wait_is_hold(reason))
        add_event(writer->cx, &action->events, reason == WAIT_HOOK ? EVENT_NORMAL : EVENT_WARNING,
                  wait_name(reason), server->id, "%s: %s", server->name,
                  text_or(status->wait.message, ""));
}

/* Whether nothing has changed but counts, and the messages that tell them. The reason of Addressed
 * follows from counts too, and changes back and forth while servers open. */
static bool is_minor(const struct set_status *old, const struct set_status *now)
{
    struct set_status same = *old;

    same.counts = now->counts;
    same.conditions[SET_ADDRESSED].reason = now->conditions[SET_ADDRESSED].reason;
    for (size_t i = 0; i < SET_CONDITION_COUNT; i++)
        same.conditions[i].message = now->conditions[i].message;
    return set_status_equal(&same, now);
}

static void add_condition_events(const struct context *cx, const struct set_status *status,
                                 struct events *events)
{
    static const struct {
        enum set_condition type;
        const char *all_well; /* NULL for a condition that is a fault when it is true */
    } told[] = {{SET_STALLED, NULL},
                {SET_NODE_UNREACHABLE, NULL},
                {SET_BALANCED, "every server is in its place"},
                {SET_UPDATED, "every server is up to date"}};

    for (size_t i = 0; i < COUNT_OF(told); i++) {
        const struct condition *old = &cx->set->status.conditions[told[i].type],
                               *now = &status->conditions[told[i].type];

        if (told[i].all_well ? !old->status && now->status == TRUTH_TRUE
                             : now->status != TRUTH_TRUE)
            continue;
        if (old->status != now->status || !text_equal(old->reason, now->reason) ||
            (told[i].type == SET_STALLED && !text_equal(old->message, now->message)))
            add_event(cx, events, told[i].all_well ? EVENT_NORMAL : EVENT_WARNING, now->reason,
                      NO_ID, "%s", text_or(now->message, text_or(told[i].all_well, "")));
    }
}

/* One Warning for each matter, when it is first named. */
static void add_attention_events(const struct writer *writer, struct events matters,
                                 struct events *events)
{
    const struct context *cx = writer->cx;
    const char *old = text_or(cx->set->status.conditions[SET_NEEDS_ATTENTION].message, "");

    if (text_equal(old, text_or(writer->plan->status.conditions[SET_NEEDS_ATTENTION].message, "")))
        return;
    EACH (matter, matters)
        if (!strstr(old, matter->message))
            *PUSH(cx->arena, *events) = *matter;
}

/* Returns those that differ from the stored ones. A server list needs them all, also those that
 * must wait, or it would go back to what it said before. */
static struct statuses emit_server_statuses(struct writer *writer)
{
    const struct context *cx = writer->cx;
    struct statuses fresh = {0};

    EACH (op, *writer->operations) {
        /* Once the plan is full, further statuses would be worked out for nothing. */
        bool may_go = !writer_sent(writer, op)->recording &&
                      !(writer->plan->truncated && !writer->budget.bulk);

        if (!op->server->gs || !(may_go || cx->spec->server_list))
            continue;

        struct server_status status = server_status_of(writer->view, op, writer_sent(writer, op));

        if (server_status_is_stored(cx, op->server->gs, status))
            continue;
        *PUSH(cx->arena, fresh) = arena_copy(cx->arena, &status, sizeof status);
        if (may_go && !status_is_passing(writer->operations, op, &status))
            emit_server_status(writer, op->server, fresh.at[fresh.count - 1]);
    }
    return fresh;
}

static void emit_set_status(struct writer *writer, struct events matters)
{
    const struct set *set = writer->cx->set;
    struct plan *plan = writer->plan;

    if (set_status_is_stored(writer->cx, plan->status))
        return;

    struct action *action = writer_add(
        writer, action_on(DO_SET_STATUS, &set->meta, NO_ID, URGENT, "its status has changed"));

    if (!action)
        return;
    action->minor = is_minor(&set->status, &plan->status);
    add_condition_events(writer->cx, &plan->status, &action->events);
    add_attention_events(writer, matters, &action->events);
}

static bool is_steady(const struct view *view)
{
    EACH (server, view->servers)
        if (server_is_leaving(server) && !server_closing_is_recorded(server))
            return false;
    return view_acts(view) && !view->merges.precede_moves && !view->observed->pods.of_jobs.count;
}

static void emit_statuses(struct writer *writer, const struct set_record *record)
{
    const struct operations *operations = writer->operations;
    struct plan *plan = writer->plan;
    bool whole = view_is_whole(writer->view);
    struct statuses fresh = whole ? emit_server_statuses(writer) : (struct statuses){0};
    struct set_findings found = {writer->sent, record, whole ? list_store(writer, &fresh) : NO_WAIT,
                                 attention_of(writer->view, &operations->merges)};

    plan->status = set_status_of(operations, &found);
    plan->tally = tally_of(operations, writer->sent);
    EACH (matter, found.matters)
        if (!strings_contain(&plan->tally.matters, matter->reason))
            *PUSH(&plan->arena, plan->tally.matters) = matter->reason;
    plan->steady = is_steady(writer->view);
    if (whole)
        emit_set_status(writer, found.matters);
}

/* An object takes one write in a plan, and the budget runs out, so this order is a priority. */
static void emit_all(struct writer *writer)
{
    const struct operations *operations = writer->operations;

    emit_preparations(writer);
    history_store(writer);
    jobs_sync(writer, &writer->view->observed->pods);
    writer_flush(writer);
    steps_emit(writer);
    services_sync(writer);
    EACH (op, *operations)
        pod_sync(writer, op);
    EACH (op, *operations)
        if (!server_is_planned(op->server))
            server_store(writer, op);

    const struct set_draft *draft = final_draft(writer);

    emit_set_record(writer, draft);
    housekeeping(writer);
    EACH (op, *operations)
        if (!server_is_planned(op->server))
            writer_sent(writer, op)->shown =
                server_status_wait(writer->view, op, writer_sent(writer, op));
    emit_statuses(writer, &draft->record);
}

void emit(const struct operations *operations, struct plan *plan)
{
    CLEANUP(writer_close)
    struct writer writer = writer_open(operations->view->cx, operations, plan);

    if (writer.cx->only_id == NO_ID)
        emit_all(&writer);
    else
        steps_emit(&writer);
}

void emit_for_deleted_set(const struct context *cx, struct plan *plan)
{
    CLEANUP(writer_close) struct writer writer = writer_open(cx, NULL, plan);
    struct watched_pods pods = watched_pods_of(cx);

    history_store_after_set(&writer, &pods);
    jobs_sync(&writer, &pods);
    writer_flush(&writer);
}
