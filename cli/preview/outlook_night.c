#include "cli/preview/outlook_night.h"

#include "cli/cluster/ids.h"
#include "cli/cluster/night.h"

static bool needs_window(const struct preview *preview, const struct set_spec *spec)
{
    return preview->in_window &&
           (preview->moves || preview->merges.count || spec->update.in_window);
}

static const char *past_the_window(const struct preview *preview, const struct set_spec *spec)
{
    if (!preview->updates || !spec->update.in_window)
        return "What has not begun by its end waits for the next one";
    return spec->update.finish
               ? "Under overrun Finish the update goes on past its end, unless a blackout stops it"
               : "Servers that are not stopped by its end keep the old revision until the next "
                 "one; updateStrategy.overrun: Finish would go on";
}

struct event outlook_overrun(struct arena *arena, const struct preview *preview,
                             const struct set_spec *spec)
{
    const struct estimate *estimate = &preview->estimate;
    const char *work = words_span(arena, estimate->work_ms);
    const char *window = words_span(arena, estimate->window_ms);

    if (!needs_window(preview, spec) || preview->halted ||
        MAX(estimate->work_ms, estimate->longest_ms) <= estimate->window_ms)
        return (struct event){0};
    if (estimate->work_ms > estimate->window_ms)
        return (struct event){
            true, "WindowTooShort",
            arena_format(
                arena, "going by past outages the work takes %s, and the window has %s for it. %s",
                work, window, past_the_window(preview, spec)),
            NO_ID};
    return (struct event){true, "WindowTight",
                          arena_format(arena,
                                       "the work fits the window's %s only if players leave early: "
                                       "it takes %s if every drain runs to its timeout. %s",
                                       window, words_span(arena, estimate->longest_ms),
                                       past_the_window(preview, spec)),
                          NO_ID};
}

struct event outlook_late_notice(struct arena *arena, const struct preview *preview,
                                 const struct view *view)
{
    const struct set_spec *spec = &view->set->spec;
    int64_t earliest_ms = view->now_ms + spec->night.notice_ms;
    struct ranges untold = {0};

    if (!spec->night.notice_ms || !needs_window(preview, spec) || earliest_ms <= preview->at_ms ||
        calendar_at(&spec->calendar, earliest_ms).open || view->set->record.finishing)
        return (struct event){0};
    EACH (server, preview->servers) {
        const struct game_server *stored = view_server(view, server->id);

        if (server->restarts && stored && !stored->status.operation.type)
            ranges_add_id(arena, &untold, server->id);
    }
    if (!untold.count)
        return (struct event){0};
    return (struct event){
        true, "NoticeTooLate",
        arena_format(arena,
                     "a notice of %s would end after this window closes, so the next window will "
                     "restart %s instead",
                     words_span(arena, spec->night.notice_ms), ids_brief(arena, &untold)),
        NO_ID};
}

struct wait outlook_observed_hold(const struct view *view, const struct preview_server *server)
{
    const struct game_server *stored =
        server->restarts || server->updates || server->merges_into != NO_ID
            ? view_server(view, server->id)
            : NULL;
    enum wait_reason reason = stored ? stored->status.wait.reason : WAIT_NONE;

    /* The operator has not tried the template of a what-if. */
    if (server->hold.reason ||
        !text_equal(view->set->status.update_revision, view->set->spec.template.hash))
        return NO_WAIT;
    return reason == WAIT_IMAGE || reason == WAIT_JOB_REFUSED || reason == WAIT_COUNTER
               ? stored->status.wait
               : NO_WAIT;
}

static void set_seconds(cJSON *doc, const char *key, int64_t ms)
{
    json_set_int(doc, key, (ms + SECOND_MS - 1) / SECOND_MS);
}

void outlook_night_document(cJSON *doc, const struct preview *preview, const struct set_spec *spec)
{
    cJSON *night = json_object_at(doc, "maintenance");

    set_seconds(night, "noticeSeconds", spec->night.notice_ms);
    if (spec->night.drain_counter) {
        json_set_string(json_object_at(night, "drain"), "counter", spec->night.drain_counter);
        set_seconds(json_object_at(night, "drain"), "timeoutSeconds", spec->night.drain_timeout_ms);
    }
    json_set_string(night, "reopen", spec->night.manual_reopen ? "Manual" : "Auto");
    json_set_bool(night, "prePull", spec->update.pre_pull);
    json_set_string(night, "overrun", spec->update.finish ? "Finish" : "Pause");
    if (!preview->estimate.work_ms)
        return;

    cJSON *estimate = json_object_at(doc, "estimate");

    set_seconds(estimate, "workSeconds", preview->estimate.work_ms);
    set_seconds(estimate, "longestSeconds", preview->estimate.longest_ms);
    if (preview->in_window)
        set_seconds(estimate, "windowSeconds", preview->estimate.window_ms);
}

void outlook_night_print(struct screen *screen, const struct preview *preview,
                         const struct view *view)
{
    CLEANUP(arena_done) struct arena arena = {0};
    const struct set_spec *spec = &view->set->spec;
    const char *prelude = night_prelude(&arena, &spec->night);
    struct ranges held = {0}, tested = {0};

    EACH (server, preview->servers) {
        if (outlook_observed_hold(view, server).reason)
            ranges_add_id(&arena, &held, server->id);
        if (spec->night.manual_reopen && server->restarts &&
            (server->updates || server->merge_target))
            ranges_add_id(&arena, &tested, server->id);
    }
    if (held.count)
        screen_line(screen, RED,
                    "The operator holds %s now. The counts above are for when that ends.",
                    ids_brief(&arena, &held));
    if (!preview->restarts)
        return;
    if (spec->update.pre_pull && (preview->moves || preview->updates))
        screen_line(screen, PLAIN, "Images are pulled before each stop.");
    if (prelude)
        screen_line(screen, PLAIN, "%s", prelude);
    if (tested.count)
        screen_line(screen, PLAIN,
                    "Afterwards the access of %s is Testing until 'kubectl gss reopen'.",
                    ids_brief(&arena, &tested));
    if (spec->update.finish && spec->update.in_window && preview->updates)
        screen_line(screen, PLAIN, "Once begun, the update goes on past the window.");
    if (preview->estimate.work_ms)
        screen_line(screen, PLAIN, "Going by past outages, this takes about %s.",
                    words_span(&arena, MAX(preview->estimate.work_ms, SECOND_MS)));
}
