#include "controller/core/set/admit.h"

#include "controller/core/merge/merge_begin.h"
#include "controller/core/merge/merge_check.h"
#include "controller/core/set/guard.h"
#include "controller/core/set/ids.h"
#include "pkg/base/go_template.h"

/* `fault` if there is one already, else what is wrong with a template, which may be NULL. */
static const char *or_fault(struct arena *arena, const char *fault, const char *text)
{
    return fault ? fault : go_template_expand(arena, text, "", &text);
}

static const char *quality_fault(struct arena *arena, const struct quality *quality)
{
    const char *fault = NULL;

    EACH (action, quality->actions) {
        fault = or_fault(arena, fault, action->ops_state);
        fault = or_fault(arena, fault, action->deletion_priority);
        fault = or_fault(arena, fault, action->update_priority);
        EACH (label, action->labels)
            fault = or_fault(arena, fault, label->value);
        EACH (annotation, action->annotations)
            fault = or_fault(arena, fault, annotation->value);
    }
    return fault;
}

/* What is wrong with the set's record or its spec, whichever servers it has. */
static struct halt check_input(const struct observed *observed)
{
    const struct context *cx = observed->cx;
    const struct refusal *refusal = write_refusal(cx, KIND_SET, cx->index->name, DO_CHECK_SPEC);
    const char *fault;

    if (cx->set->record_error)
        return HALTF(cx, HALT_BAD_RECORD, "%s. Restore the annotation from a backup, or remove it",
                     cx->set->record_error);
    if (cx->spec->error || (!observed->checked && refusal))
        return (struct halt){HALT_INVALID_SPEC,
                             excerpt(cx, cx->spec->error ? cx->spec->error : refusal->message)};
    /* A question about one server is asked only of a set whose spec has passed the rest. */
    if (cx->only_id != NO_ID)
        return NO_HALT;
    EACH (quality, cx->spec->qualities)
        if ((fault = quality_fault(cx->arena, quality)))
            return HALTF(cx, HALT_INVALID_SPEC, "spec.serviceQualities: %s: %s", quality->name,
                         excerpt(cx, fault));
    return merge_check_entries(cx);
}

/* Adds a planned server for each opening, and gives every server its part in merges. A borrowed
 * list is copied first. */
static void complete_servers(const struct view *view, const struct ranges *openings,
                             struct servers *servers)
{
    const struct server *known = servers->at;
    uint32_t left = servers->count;
    /* Room for the openings to come saves a second copy. */
    uint32_t room = view->cx->only_id == NO_ID ? MIN(view->spec->replicas, MAX_REPLICAS) : 0;

    servers->count += (uint32_t)ranges_size(openings);
    if (servers->count > servers->capacity || !servers->capacity)
        RESERVE(view->arena, *servers, MAX(servers->count, room));
    /* From the top, since the list may be its own source. */
    for (uint32_t next = servers->count, range = openings->count; range; range--) {
        for (int64_t id = openings->at[range - 1].last; id >= openings->at[range - 1].first; id--) {
            while (left && known[left - 1].id > id)
                servers->at[--next] = known[--left];
            servers->at[--next] = (struct server){.id = (int32_t)id, .presence = PRESENCE_PLANNED};
        }
    }
    memmove(servers->at, known, left * sizeof *known);
    retire_mark(view->arena, &view->draft.record, servers);
    merge_mark(view->cx, &view->merges, servers);
}

/* The servers as the spec would have them. Unless the set comes to act, they are dropped. */
struct edit {
    bool accepted;
    struct servers servers;
    struct ranges openings;
};

/* Each check builds on those before it, and the first halt ends the edit. */
static struct edit judge_edit(struct view *view)
{
    const struct context *cx = view->cx;
    struct set_record *record = &view->draft.record;
    struct servers servers = BORROW(view->observed->servers);
    struct ranges openings = {0};

    complete_servers(view, &openings, &servers);
    if ((view->halt = guard_merge_edit(cx, &servers, record)).reason ||
        (view->halt = ids_choose(cx, record, &servers, &openings)).reason ||
        (view->halt = merge_check_servers(cx, record, &view->merges, &servers, &openings)).reason ||
        (view->halt = guard_risky_edit(cx, &servers, &openings, record)).reason)
        return (struct edit){0};
    view->revision = revision_of_spec(view->observed);
    view->halt = view->revision.halt;
    view->blocked = view->revision.blocked;
    if (!view->revision.usable)
        return (struct edit){0};
    if (openings.count)
        complete_servers(view, &openings, &servers);
    return (struct edit){true, servers, openings};
}

static void check_committed(struct view *view)
{
    const struct context *cx = view->cx;
    const struct refusal *refusal = write_refusal(cx, KIND_SET, cx->index->name, DO_RECORD_SET);
    bool writing = false;

    for (const struct write *write = cx->index->writes; write; write = write->next)
        writing |= write->verb == DO_RECORD_SET && write->unconfirmed;
    view->committed =
        assumes(cx, ASSUME_WRITES_SUCCEED) || (!writing && !set_draft_differs(cx, &view->draft));
    if (!view->committed && !writing && refusal && !view->halt.reason)
        view->halt = HALTF(cx, HALT_REFUSED, "the set's record cannot be written: %s",
                           excerpt(cx, refusal->message));
}

const struct view *set_admit(const struct observed *observed)
{
    const struct context *cx = observed->cx;
    const struct revision *latest = observed_latest(observed);
    struct view *view = NEW(cx->arena, struct view);
    struct edit edit = {0};

    *view = (struct view){cx,
                          cx->arena,
                          cx->spec,
                          observed,
                          .halt = check_input(observed),
                          .draft = set_draft_open(cx)};
    wake_at(cx, cx->window.wake_ms);

    /* What has happened is noted first, since it decides which ids are free. */
    bool sound = observed->checked && !view->halt.reason;

    retire_from_claims(observed, &view->draft.record);
    if (sound && !view->draft.record.generation)
        view->blocked = merge_take_up_earlier(observed, &view->draft.record);
    view->merges = merge_observe(observed, &view->draft);

    /* Only a look at every server can judge an edit. */
    if (sound && !view->blocked && cx->only_id == NO_ID)
        edit = judge_edit(view);
    view->current = view->revision.template ? view->revision.template
                    : latest                ? &latest->template
                                            : NULL;
    view->pools =
        pools_survey(cx, view->current ? view->current : &cx->spec->template, &view->draft.record);
    if (edit.accepted) {
        ids_record(cx, &edit.servers, &view->draft);
        merge_begin_due(observed, view->current, &view->draft, &view->merges, &edit.servers);
    }

    /* No server closes until the record that accepts the edit is stored. */
    check_committed(view);
    if (view->halt.reason || view->blocked)
        view->standing = STANDING_STUCK;
    else
        view->standing = edit.accepted && view->committed ? STANDING_ACTING : STANDING_PENDING;
    view->servers = view_acts(view) ? edit.servers : BORROW(observed->servers);
    if (!view_acts(view))
        complete_servers(view, &edit.openings, &view->servers);
    return view;
}

const struct template *view_template(const struct view *view, const char *hash)
{
    if (view->current && text_equal(view->current->hash, hash))
        return view->current;

    const struct revision *revision = observed_revision(view->observed, hash);

    return revision ? &revision->template : NULL;
}
