#include "controller/core/register.h"

#include "controller/core/opening.h"
#include "controller/core/revision.h"
#include "controller/core/roster.h"

static void add_missing(struct pass *pass, struct pairs *pairs, const struct pairs *from,
                        const struct pairs *earlier)
{
    EACH (pair, *from)
        if (!text_starts(pair->key, API_GROUP "/") &&
            !(earlier && text_equal(pairs_get(earlier, pair->key), pair->value)))
            pairs_set(pass->arena, pairs, pair->key, pair->value);
}

/* What the template has changed is copied. What a user changed on the GameServer stays. */
static void merge_metadata(struct pass *pass, struct server *server)
{
    struct server_record *record = &server->record;

    if (!server->template || (server->gs && text_equal(record->metadata, record->revision)))
        return;

    const struct template *old = server->gs ? revision_find(pass, record->metadata) : NULL;

    add_missing(pass, &server->labels, &server->template->labels, old ? &old->labels : NULL);
    add_missing(pass, &server->annotations, &server->template->annotations,
                old ? &old->annotations : NULL);
    record->metadata = record->revision;
}

static struct pairs changes(struct pass *pass, const struct pairs *old, const struct pairs *now)
{
    struct pairs changed = {0};

    if (old->at == now->at)
        return changed;
    EACH (pair, *now)
        if (!text_equal(pairs_get(old, pair->key), pair->value))
            *PUSH(pass->arena, changed) = *pair;
    return changed;
}

/* Turns a creation into the patch that has the same effect. Returns false if none is needed. */
static bool make_patch(struct pass *pass, const struct server *server, struct action *action)
{
    const struct game_server *gs = server->gs;

    action->verb = DO_RECORD_SERVER;
    action->target = &gs->meta;
    action->labels = changes(pass, &gs->labels, &server->labels);
    action->annotations = changes(pass, &gs->annotations, &server->annotations);
    if (server_spec_equal(&gs->spec, &server->spec))
        action->spec = NULL;
    if (!gs->meta.set) {
        pairs_set(pass->arena, &action->labels, LABEL_SET, pass->index->name);
        pairs_set(pass->arena, &action->labels, LABEL_ID, SAY(pass, "%d", server->id));
    }
    return action->spec || action->labels.count || action->annotations.count || !gs->has_record ||
           !server_record_equal(&gs->record, &server->record);
}

void register_server(struct pass *pass, struct server *server, enum urgency urgency)
{
    if (server->recording || server->retired ||
        (server->predecessor && server->predecessor->kind == KIND_SERVER))
        return;
    merge_metadata(pass, server);
    if (server->record.closing)
        pairs_set(pass->arena, &server->labels, LABEL_DELETING, "true");

    struct action action = {
        .verb = DO_CREATE_SERVER,
        .urgency = urgency,
        .kind = KIND_SERVER,
        .name = server->name,
        .id = server->id,
        .why = server->gs ? "its record has changed" : "its server has none",
        .events = server->events,
        .record = &server->record,
        .spec = &server->spec,
        .labels = server->labels,
        .annotations = server->annotations,
    };

    if (!server->gs || make_patch(pass, server, &action))
        server->recording = pass_act(pass, &action);
}

static enum urgency urgency_of(const struct server *server)
{
    const struct server_record *record = &server->record;
    const struct server_record *recorded = server_recorded(server);

    /* Nothing else will say where its data is. */
    if (record->node && server->template && server->template->writable_host_path &&
        !(recorded && text_equal(recorded->node, record->node)))
        return URGENT;
    if (!record->node && !record->closing && !record->stopped && !record->tried.count &&
        !intent_exists(&record->intent) && !server->gs)
        return server->pod ? BACKGROUND : BULK;
    if (!live_pod(server) || !server_should_run(server) || record->tried.count ||
        intent_exists(&record->intent) || (recorded && intent_exists(&recorded->intent)) ||
        server->events.count || (server->gs && server->results))
        return URGENT;
    return BACKGROUND;
}

void register_servers(struct pass *pass)
{
    EACH (server, pass->servers) {
        /* A new pod carries the record, and its GameServer can wait until there is more to say. */
        bool carried = server->creating && !server->gs && server->wait.reason == WAIT_STARTING;

        enum urgency urgency = urgency_of(server);

        if (server->unborn || carried || (urgency == BACKGROUND && opening_defers(pass, server)))
            continue;
        if (server->gs || pass_has_room(pass, urgency))
            register_server(pass, server, urgency);
    }
}

bool register_has_intent(const struct server *server)
{
    const struct server_record *recorded = server_recorded(server);

    return recorded && !server->recording && text_equal(recorded->pod, server->record.pod) &&
           text_equal(recorded->node, server->record.node) &&
           intent_equal(&recorded->intent, &server->record.intent);
}
