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
    const char *uid = cx->set->meta.uid;

    return !text_equal(cx->set->record.uid, uid) &&
           !(cx->history && text_equal(cx->history->past.record.uid, uid));
}

void set_draft_note_trigger(const struct context *cx, struct set_draft *draft)
{
    struct set_record *record = &draft->record;
    const char *value = trigger_value(cx);

    /* A value that was there when the set was first seen is spent. */
    if (!text_equal(cx->set->record.uid, cx->set->meta.uid)) {
        record->trigger = value;
        record->trigger_ms = 0;
    }
    if (believed_time(cx, record->trigger_ms) != record->trigger_ms) {
        record->trigger_ms = 0;
        add_event(cx, &draft->events, EVENT_WARNING, "TriggerIgnored", NO_ID,
                  "the trigger %s was dated in the future, by a clock that was wrong",
                  text_or(record->trigger, ""));
    }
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
    if (record->trigger_ms && due_or_wake(cx, trigger_lapse_ms(cx->spec, record->trigger_ms))) {
        record->trigger_ms = 0;
        add_event(cx, &draft->events, EVENT_WARNING, "TriggerLapsed", NO_ID,
                  "the trigger %s did not finish within an hour", record->trigger);
    }
}

bool set_draft_differs(const struct context *cx, const struct set_draft *draft)
{
    return draft->reserved || draft->annotations.count ||
           !set_record_equal(&draft->record, &cx->set->record);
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
