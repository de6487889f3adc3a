#include "controller/core/server/quality.h"

#include "crd/types/syntax.h"
#include "pkg/base/go_template.h"

struct firing {
    const struct context *cx;
    struct draft *draft;
    const struct quality *quality;
    const char *result;
};

/* NULL if the template is absent or broken. */
static const char *expand(const struct firing *firing, const char *text)
{
    const char *value = NULL;

    return text && !go_template_expand(firing->cx->arena, text, firing->result, &value) ? value
                                                                                        : NULL;
}

static void skip(const struct firing *firing, const char *field, const char *value, const char *why)
{
    const struct server *server = firing->draft->server;

    add_event(firing->cx, &firing->draft->events, EVENT_WARNING, "BadQualityResult", server->id,
              "%s: %s gave %s the value \"%s\", which is not %s", server->name,
              firing->quality->name, field, excerpt(firing->cx, value), why);
}

/* One bad value would have the API server refuse every later write to the GameServer. */
static const char *expand_label(const struct firing *firing, const char *field, const char *text)
{
    const char *value = expand(firing, text);

    if (!value || syntax_is_label_value(value))
        return value;
    skip(firing, field, value, "valid in a label");
    return NULL;
}

static void set_priority(const struct firing *firing, const char *field, const char *text,
                         int32_t *priority)
{
    const char *value = expand(firing, text);
    int64_t number;

    if (value && text_to_int(value, INT32_MIN, INT32_MAX, &number) == 0)
        *priority = (int32_t)number;
    else if (value)
        skip(firing, field, value, "an integer");
}

static void fire(const struct firing *firing, const struct quality_action *action)
{
    struct draft *draft = firing->draft;
    const char *state = expand_label(firing, "opsState", action->ops_state), *value;

    if (state && *state)
        draft->spec.ops_state = state;
    set_priority(firing, "deletionPriority", action->deletion_priority,
                 &draft->spec.deletion_priority);
    set_priority(firing, "updatePriority", action->update_priority, &draft->spec.update_priority);
    if (action->network_disabled != TRUTH_ABSENT)
        draft->spec.network_disabled = action->network_disabled == TRUTH_TRUE;
    EACH (label, action->labels)
        if (!text_starts(label->key, API_GROUP "/") &&
            (value = expand_label(firing, label->key, label->value)))
            pairs_set(firing->cx->arena, &draft->labels, label->key, value);
    EACH (annotation, action->annotations)
        if (!text_starts(annotation->key, API_GROUP "/") &&
            (value = expand(firing, annotation->value)))
            pairs_set(firing->cx->arena, &draft->annotations, annotation->key, value);
}

static void take_result(const struct firing *firing, bool state, struct outcome *outcome)
{
    int64_t now_ms = firing->cx->now_ms / SECOND_MS * SECOND_MS;

    if (outcome->name && ((firing->quality->permanent && outcome->fired_ms) ||
                          (outcome->state == state && text_equal(outcome->result, firing->result))))
        return;
    *outcome =
        (struct outcome){firing->quality->name, firing->result, state, now_ms, outcome->fired_ms};
    EACH (action, firing->quality->actions) {
        if (action->state != state ||
            (action->result && *action->result && !text_equal(action->result, firing->result)))
            continue;
        fire(firing, action);
        outcome->fired_ms = now_ms;
    }
}

void quality_apply(const struct view *view, struct draft *draft)
{
    const struct probe_result **results = draft->server->results;
    struct outcomes outcomes = {0};

    if (view->spec->error || draft->server->recording)
        return;
    EACH (quality, view->spec->qualities) {
        const struct probe_result *result =
            results ? results[quality - view->spec->qualities.at] : NULL;
        struct outcome outcome = {0};

        EACH (old, draft->record->outcomes)
            if (text_equal(old->name, quality->name))
                outcome = *old;
        if (result)
            take_result(&(struct firing){view->cx, draft, quality, result->output}, result->state,
                        &outcome);
        if (outcome.name)
            *PUSH(view->arena, outcomes) = outcome;
    }
    draft_take_outcomes(view, draft, outcomes);
}
