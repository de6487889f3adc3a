#include "controller/core/server/quality.h"

#include <stdlib.h>

#include "controller/core/server/hook.h"
#include "controller/core/server/quality_effect.h"

/* A result costs up to three writes: the record, the status and the pod. One more is kept for the
 * set's other work. */
#define WRITES_PER_RESULT 4

/* One probe of one server. */
struct reading {
    const struct quality *quality;
    const struct probe_result *result; /* NULL until it has run on the present pod */
    struct outcome stored;             /* without a name if there is none */
    enum {
        SAME,
        ECHO, /* only the output is new, and its actions ask for what they asked before */
        CHANGED
    } change;
    struct quality_effect effect; /* of `result`, unless that is the SAME */
};

struct readings {
    LIST(struct reading);
};

static void compare_with_stored(const struct context *cx, const struct server *server,
                                struct reading *reading)
{
    const struct probe_result *result = reading->result;
    const struct outcome *stored = &reading->stored;
    bool same_state = stored->name && stored->state == result->state;

    if ((reading->quality->permanent && stored->fired_ms) ||
        (same_state && text_equal(stored->result, result->output)))
        return;
    reading->effect =
        quality_effect_of(cx, server, reading->quality, result->state, result->output);
    reading->change = CHANGED;
    /* A probe that has never fired may have been given its action since. */
    if (!same_state || (reading->effect.matched && !stored->fired_ms))
        return;

    struct quality_effect before =
        quality_effect_of(cx, server, reading->quality, stored->state, stored->result);

    if (quality_effects_equal(&before, &reading->effect))
        reading->change = result->is_fresh && before.matched ? ECHO : SAME;
}

static struct readings read_probes(const struct view *view, const struct draft *draft)
{
    const struct probe_result **results = draft->server->results;
    struct readings readings = {0};

    RESERVE(view->arena, readings, view->spec->qualities.count);
    EACH (quality, view->spec->qualities) {
        struct reading reading = {quality, .result = results ? results[readings.count] : NULL};

        EACH (old, draft->record->outcomes)
            if (text_equal(old->name, quality->name))
                reading.stored = *old;
        if (reading.result)
            compare_with_stored(view->cx, draft->server, &reading);
        *PUSH(view->arena, readings) = reading;
    }
    return readings;
}

/* Where probes disagree, the state that protects the server wins, and None says least. */
static int rank_of(const char *state)
{
    if (!state)
        return 0;
    if (text_equal(state, OPS_MAINTAINING))
        return 4;
    return text_equal(state, OPS_ALLOCATED) ? 3 : text_equal(state, OPS_NONE) ? 1 : 2;
}

/* Weighs what the probes that fire have `asked` for against what the others still ask for. */
static void weigh_standing(const struct context *cx, const struct server *server,
                           const struct readings *readings, struct quality_effect *asked)
{
    EACH (reading, *readings) {
        if (reading->change != SAME || !reading->stored.name || reading->quality->permanent)
            continue;

        struct quality_effect standing = quality_effect_of(
            cx, server, reading->quality, reading->stored.state, reading->stored.result);

        /* What an earlier pod said does not close the server. */
        if (!reading->result && text_equal(standing.ops_state, OPS_KILL))
            standing.ops_state = NULL;
        if (asked->ops_state && rank_of(standing.ops_state) > rank_of(asked->ops_state))
            asked->ops_state = standing.ops_state;
        if (asked->network_disabled == TRUTH_FALSE && standing.network_disabled == TRUTH_TRUE)
            asked->network_disabled = TRUTH_TRUE;
    }
}

static void set_all(struct arena *arena, struct pairs *pairs, const struct pairs *more)
{
    EACH (pair, *more)
        pairs_set(arena, pairs, pair->key, pair->value);
}

/* A copy of the draft with the effects of all that fires. */
static struct draft with_effects(const struct view *view, const struct draft *draft,
                                 const struct readings *readings)
{
    struct draft next = *draft;
    struct quality_effect asked = {0};

    next.labels = BORROW(draft->labels);
    next.annotations = BORROW(draft->annotations);
    EACH (reading, *readings) {
        const struct quality_effect *effect = &reading->effect;

        if (reading->change == SAME)
            continue;
        if (rank_of(effect->ops_state) >= rank_of(asked.ops_state))
            asked.ops_state = effect->ops_state;
        if (effect->network_disabled != TRUTH_ABSENT && asked.network_disabled != TRUTH_TRUE)
            asked.network_disabled = effect->network_disabled;
        if (effect->deletion_priority)
            next.spec.deletion_priority = *effect->deletion_priority;
        if (effect->update_priority)
            next.spec.update_priority = *effect->update_priority;
        set_all(view->arena, &next.labels, &effect->labels);
        set_all(view->arena, &next.annotations, &effect->annotations);
    }
    if (asked.ops_state || asked.network_disabled == TRUTH_FALSE)
        weigh_standing(view->cx, draft->server, readings, &asked);
    next.spec.ops_state = text_or(asked.ops_state, next.spec.ops_state);
    if (asked.network_disabled != TRUTH_ABSENT)
        next.spec.network_disabled = asked.network_disabled == TRUTH_TRUE;
    return next;
}

static bool is_edited(const struct draft *draft, const struct draft *next)
{
    return !server_spec_equal(&draft->spec, &next->spec) ||
           (draft->labels.at != next->labels.at && !pairs_equal(&draft->labels, &next->labels)) ||
           (draft->annotations.at != next->annotations.at &&
            !pairs_equal(&draft->annotations, &next->annotations));
}

/* An ECHO is stored only if it undoes somebody's edit. */
static bool is_news(const struct reading *reading, bool edited)
{
    return reading->change == CHANGED || (reading->change == ECHO && edited);
}

static enum news news_of(const struct view *view, const struct draft *draft,
                         const struct draft *next, const struct readings *readings)
{
    bool edited = is_edited(draft, next), any = false;

    EACH (reading, *readings)
        any |= is_news(reading, edited);
    if (!any)
        return NEWS_NONE;
    EACH (label, next->labels)
        if (hook_reads_label(view->spec, label->key) &&
            !text_equal(pairs_get(&draft->labels, label->key), label->value))
            return NEWS_PRESSING;
    return !text_equal(draft->spec.ops_state, next->spec.ops_state) ||
                   draft->spec.network_disabled != next->spec.network_disabled
               ? NEWS_PRESSING
               : NEWS_WAITING;
}

/* Gives the draft the outcomes of the spec's probes: with `next`, the new ones and their effects.
 */
static void take(const struct view *view, struct draft *draft, const struct draft *next,
                 const struct readings *readings)
{
    int64_t now_ms = view->cx->now_ms / SECOND_MS * SECOND_MS;
    bool edited = next && is_edited(draft, next);
    struct outcomes outcomes = {0};

    if (next)
        *draft = *next;
    EACH (reading, *readings) {
        struct outcome outcome = reading->stored;

        if (next && is_news(reading, edited)) {
            outcome = (struct outcome){reading->quality->name, reading->result->output,
                                       reading->result->state, now_ms,
                                       reading->effect.matched ? now_ms : outcome.fired_ms};
            EACH (event, reading->effect.skipped)
                *PUSH(view->arena, draft->events) = *event;
        }
        if (outcome.name)
            *PUSH(view->arena, outcomes) = outcome;
    }
    draft_take_outcomes(view, draft, outcomes);
}

void quality_apply(const struct view *view, struct draft *draft)
{
    if (view->spec->error || draft->server->recording ||
        !(view->spec->qualities.count || draft->record->outcomes.count))
        return;

    struct readings readings = read_probes(view, draft);
    struct draft next = with_effects(view, draft, &readings);
    enum news news = news_of(view, draft, &next, &readings);

    /* A GameServer that is yet to be made takes them in the same write. */
    if (news == NEWS_WAITING && !draft->server->gs)
        news = NEWS_ROUTINE;
    take(view, draft, news == NEWS_PRESSING || news == NEWS_ROUTINE ? &next : NULL, &readings);
    draft->news = news;
}

/* An object takes one write at a time, so results that never pause would keep its status from being
 * written. The next one waits until the status shows the last. */
static bool is_ready_for_more(const struct view *view, const struct server *server)
{
    return write_may_go(view->cx, KIND_SERVER, server->name, DO_RECORD_SERVER) &&
           (outcomes_equal(&server->gs->status.qualities, &server->gs->record.outcomes) ||
            !view_is_whole(view) ||
            write_refusal(view->cx, KIND_SERVER, server->name, DO_SERVER_STATUS));
}

static int64_t last_change_ms(const struct draft *draft)
{
    int64_t last_ms = 0;

    EACH (outcome, draft->record->outcomes)
        last_ms = MAX(last_ms, outcome->since_ms);
    return last_ms;
}

static int compare_by_age(const void *a, const void *b)
{
    const struct draft *x = *(struct draft *const *)a, *y = *(struct draft *const *)b;
    int64_t x_ms = last_change_ms(x), y_ms = last_change_ms(y);

    return x_ms != y_ms ? (x_ms < y_ms ? -1 : 1) : x->server->id < y->server->id ? -1 : 1;
}

void quality_apply_routine(const struct view *view, struct drafts *drafts)
{
    uint32_t room = (view->cx->budget.bulk + WRITES_PER_RESULT - 1) / WRITES_PER_RESULT;
    struct {
        LIST(struct draft *);
    } waiting = {0};

    EACH (draft, *drafts)
        if (draft->news == NEWS_WAITING && is_ready_for_more(view, draft->server))
            *PUSH(view->arena, waiting) = draft;
    drafts->results_wait = waiting.count > room;
    SORT(waiting, compare_by_age);
    waiting.count = MIN(waiting.count, room);
    EACH (each, waiting) {
        struct readings readings = read_probes(view, *each);
        struct draft next = with_effects(view, *each, &readings);

        take(view, *each, &next, &readings);
        (*each)->news = NEWS_ROUTINE;
    }
}
