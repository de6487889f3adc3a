#include "controller/core/model/set_draft.h"

#include <inttypes.h>

/* The record must stay small, whatever was written in the annotation. */
static const char *trigger_value(const struct context *cx)
{
    const char *value = cx->set->trigger;

    if (!value || !*value)
        return NULL;
    if (!text_equal(value, text_printable(cx->arena, value, 128)))
        return FORMAT(cx, "%016" PRIx64, hash_text(HASH_START, value));
    return value;
}

bool set_is_new_to_us(const struct context *cx)
{
    return !text_equal(cx->set->record.uid, cx->set->meta.uid);
}

/* A restored set comes with its annotations, of which only what is permanent is kept. */
static void take_over(const struct context *cx, struct set_record *record)
{
    record->uid = cx->set->meta.uid;
    record->generation = record->trigger_ms = record->replicas = 0;
    record->sources = record->killed = (struct ranges){0};
    record->trigger = trigger_value(cx);
    EACH (merge, record->merges)
        *merge = (struct begun_merge){merge->from, merge->into, merge->has_job,
                                      .failure = FAILURE_RESTORED};
}

static void note_trigger(const struct context *cx, struct set_draft *draft)
{
    struct set_record *record = &draft->record;
    const char *value = trigger_value(cx);

    if (value && !text_equal(value, record->trigger)) {
        record->trigger = value;
        record->trigger_ms = trigger_is_old(value, cx->now_ms) ? 0 : cx->now_ms;
        if (record->trigger_ms)
            add_event(cx, &draft->events, EVENT_NORMAL, "Triggered", NO_ID,
                      "rebalancing now, for %s", value);
        else
            add_event(cx, &draft->events, EVENT_WARNING, "TriggerIgnored", NO_ID,
                      "the trigger %s is over an hour old", value);
    }
    if (record->trigger_ms && due_or_wake(cx, record->trigger_ms + TRIGGER_LIFE_MS)) {
        record->trigger_ms = 0;
        add_event(cx, &draft->events, EVENT_WARNING, "TriggerLapsed", NO_ID,
                  "the trigger %s did not finish within an hour", record->trigger);
    }
}

struct set_draft set_draft_open(const struct context *cx)
{
    struct set_draft draft = {.record = set_record_borrow(&cx->set->record)};

    OWN(cx->arena, draft.record.merges);
    if (!cx->set->record_error) {
        if (set_is_new_to_us(cx))
            take_over(cx, &draft.record);
        note_trigger(cx, &draft);
    }
    if (assumes(cx, ASSUME_TRIGGER))
        draft.record.trigger_ms = cx->now_ms;
    return draft;
}

bool set_draft_differs(const struct context *cx, const struct set_draft *draft)
{
    return draft->reserved || !set_record_equal(&draft->record, &cx->set->record);
}

bool set_is_confirmed(const struct context *cx)
{
    int64_t generation;

    return cx->set->confirm && !set_is_new_to_us(cx) &&
           text_to_int(cx->set->confirm, 0, INT64_MAX, &generation) == 0 &&
           generation == cx->set->generation;
}

const char *set_confirm_command(const struct context *cx)
{
    return FORMAT(cx, "kubectl annotate gss %s -n %s --overwrite " ANNOTATION_CONFIRM "=%" PRId64,
                  cx->index->name, cx->index->namespace, cx->set->generation);
}
