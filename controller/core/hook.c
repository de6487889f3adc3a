#include "controller/core/hook.h"

#include "controller/core/roster.h"

bool hook_exists(const struct hook *hook)
{
    return hook->labels.count || hook->finalizers.count;
}

bool hook_is_armed(const struct hook *hook, const struct server_pod *pod)
{
    EACH (label, hook->labels)
        if (!text_equal(pairs_get(&pod->labels, label->key), label->value))
            return false;
    EACH (finalizer, hook->finalizers)
        if (!strings_contain(&pod->finalizers, *finalizer))
            return false;
    return true;
}

/* What holds the pod, or NULL. A label that is on its way from the GameServer counts. */
static const char *holder(struct pass *pass, const struct hook *hook, const struct server *server)
{
    const struct server_pod *pod = server->pod->server;

    EACH (label, hook->labels)
        if (text_equal(pairs_get(&pod->labels, label->key), label->value) ||
            (text_starts(label->key, SYNC_PREFIX) &&
             text_equal(pairs_get(&server->labels, label->key), label->value)))
            return SAY(pass, "label %s=%s", label->key, label->value);
    EACH (finalizer, hook->finalizers)
        if (strings_contain(&pod->finalizers, *finalizer))
            return SAY(pass, "finalizer %s", *finalizer);
    return NULL;
}

bool hook_releases(struct pass *pass, struct server *server, enum lifecycle preparing)
{
    bool deletes = preparing == LIFECYCLE_PREPARING_DELETE;
    const struct hook *hook = deletes ? &pass->spec->pre_delete : &pass->spec->in_place_update;
    const struct server_pod *pod = server->pod->server;

    /* What has never run has nothing to save, and could never say so. But where an update in place
     * broke one container, the others may have players. */
    if (server->pod->phase == PHASE_PENDING || (server->repair && !(deletes && pod->updating)))
        return true;

    const char *held_by = holder(pass, hook, server);

    if (held_by)
        server->wait = WAIT(WAIT_HOOK, SAY(pass, "the %s hook holds its pod, by the %s",
                                           deletes ? "preDelete" : "inPlaceUpdate", held_by));
    else if (hook->mark_not_ready && pod->has_gate && pod->gate == TRUTH_TRUE)
        server->wait = WAIT(WAIT_HOOK, "its pod is being marked as not Ready");
    else
        return true;
    server->preparing = preparing;
    return false;
}

static void rearm(struct pass *pass, struct server *server, const struct hook *hook)
{
    EACH (label, hook->labels) {
        const char *value = pairs_get(&server->template->labels, label->key);

        if (value && text_starts(label->key, SYNC_PREFIX))
            pairs_set(pass->arena, &server->labels, label->key, value);
    }
}

void hook_rearm(struct pass *pass, struct server *server)
{
    if (!server->template)
        return;
    rearm(pass, server, &pass->spec->pre_delete);
    rearm(pass, server, &pass->spec->in_place_update);
}

bool hook_needs_gate(const struct set_spec *spec)
{
    return spec->update.grace_ms || spec->pre_delete.mark_not_ready ||
           spec->pre_normal.mark_not_ready || spec->in_place_update.mark_not_ready;
}

bool hook_is_preparing(const struct server *server)
{
    enum lifecycle state =
        server->pod ? server->pod->server->state_labels.lifecycle : LIFECYCLE_NORMAL;

    return state == LIFECYCLE_PREPARING_DELETE || state == LIFECYCLE_PREPARING_UPDATE;
}

void hook_call_off(struct pass *pass, struct server *server)
{
    if (!live_pod(server) || !hook_is_preparing(server) || !server->gs || server->stopping ||
        intent_exists(&server->record.intent) || !server_should_run(server))
        return;
    /* Once for each try at telling the pod, or this would race a game that keeps letting go. */
    if (!pass_unconfirmed(pass, KIND_POD, server->name))
        hook_rearm(pass, server);
}
