#include "controller/core/emit/server_store.h"

#include "controller/core/server/passing.h"

static bool is_users_key(const char *key)
{
    return !text_starts(key, API_GROUP "/");
}

/* The labels and annotations that the template has changed are copied to the GameServer. What a
 * user has changed there stays. */
static void add_template_metadata(const struct view *view, const struct draft *draft,
                                  struct action *action)
{
    const struct template *old =
        draft->server->gs ? view_template(view, draft->record->metadata) : NULL;
    struct server_record *record = arena_copy(view->arena, draft->record, sizeof *record);

    add_changed_pairs(view->arena, &action->labels, old ? &old->labels : NULL,
                      &draft->template->labels, is_users_key);
    add_changed_pairs(view->arena, &action->annotations, old ? &old->annotations : NULL,
                      &draft->template->annotations, is_users_key);
    record->metadata = record->revision;
    action->record = record;
}

static struct pairs changes(struct arena *arena, const struct pairs *old, struct pairs now)
{
    struct pairs changed = {0};

    if (old->at != now.at)
        add_changed_pairs(arena, &changed, old, &now, NULL);
    return changed;
}

/* Turns a creation into the patch that has the same effect. Returns false if none is needed. */
static bool make_patch(const struct context *cx, const struct server *server, struct action *action)
{
    const struct game_server *gs = server->gs;
    /* A lapsed hotfix that a sync has put back is left there, or the two would take turns. */
    struct server_spec spec = server_spec_of(server);

    action->verb = DO_RECORD_SERVER;
    action->target = &gs->meta;
    action->why = "its record has changed";
    action->labels = changes(cx->arena, &gs->labels, action->labels);
    action->annotations = changes(cx->arena, &gs->annotations, action->annotations);
    if (server_spec_equal(&spec, action->spec))
        action->spec = NULL;
    if (!gs->meta.set)
        label_for_server(cx, &action->labels, action->id);
    return action->spec || action->labels.count || action->annotations.count || !gs->has_record ||
           !server_record_equal(&gs->record, action->record);
}

void server_store_as(struct writer *writer, const struct operation *op, enum urgency urgency)
{
    const struct server *server = op->server;
    const struct draft *draft = op->draft;
    struct sent *sent = writer_sent(writer, op);
    struct action action = {DO_CREATE_SERVER,
                            urgency,
                            KIND_SERVER,
                            server->name,
                            server->id,
                            .why = "its server has none",
                            .events = draft->events,
                            .record = draft->record,
                            .spec = &draft->spec,
                            .labels = BORROW(draft->labels),
                            .annotations = BORROW(draft->annotations)};

    if (sent->recording || server->presence == PRESENCE_RETIRED || server_record_fault(server) ||
        (server->namesake && server->namesake->kind == KIND_SERVER))
        return;
    if (draft->template &&
        !(server->gs && text_equal(draft->record->metadata, draft->record->revision)))
        add_template_metadata(writer->view, draft, &action);
    if (draft->record->closing)
        pairs_set(writer->cx->arena, &action.labels, LABEL_DELETING, "true");
    if (!server->gs || make_patch(writer->cx, server, &action))
        sent->recording = writer_add(writer, action);
}

static enum urgency urgency_of(const struct draft *draft)
{
    const struct server *server = draft->server;
    const struct server_record *record = draft->record, *recorded = server_recorded(server);

    /* Nothing else will say which node has its hostPath data. */
    if (record->node && draft->template && draft->template->writable_host_path &&
        !(recorded && text_equal(recorded->node, record->node)))
        return URGENT;
    if (!record->node && !record->closing && !record->stopped && !record->tried.count &&
        !intent_exists(&record->intent) && !server->gs)
        return server->pod ? BACKGROUND : BULK;
    if (!server->live || !draft_should_run(draft) || record->tried.count ||
        intent_exists(&record->intent) || (recorded && intent_exists(&recorded->intent)) ||
        draft->events.count || draft->news == NEWS_PRESSING)
        return URGENT;
    return BACKGROUND;
}

void server_store(struct writer *writer, const struct operation *op)
{
    /* A new pod carries the record, so its GameServer can wait until there is more to say. */
    bool carried = !op->server->gs && op->starting && writer_sent(writer, op)->creating;
    enum urgency urgency = urgency_of(op->draft);

    if (!carried && !draft_is_implied(writer->view, op->draft) &&
        !(urgency == BACKGROUND && writer_defers(writer, op->server)) &&
        (op->server->gs || writer_has_room(writer, urgency)))
        server_store_as(writer, op, urgency);
}
