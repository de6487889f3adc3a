#include "controller/core/ledger.h"

#include <inttypes.h>

#include "controller/core/merge.h"

/* The record must stay small, whatever was written in the annotation. */
static const char *trigger_value(struct pass *pass)
{
    const char *value = pass->set->trigger;

    if (value && !*value)
        return NULL;
    if (value && !text_equal(value, text_printable(pass->arena, value, 128)))
        return SAY(pass, "%016" PRIx64, hash_text(HASH_START, value));
    return value;
}

static bool is_first_sight(const struct pass *pass)
{
    return !text_equal(pass->set->record.uid, pass->set->meta.uid);
}

/* The set is new, or was restored with its annotations. What is permanent is kept. */
static void first_sight(struct pass *pass)
{
    struct set_record *record = &pass->record;

    record->uid = pass->set->meta.uid;
    record->generation = 0;
    record->sources = record->killed = (struct ranges){0};
    record->replicas = 0;
    record->trigger = trigger_value(pass);
    record->trigger_ms = 0;
    EACH (merge, record->merges) {
        merge->failure = FAILURE_RESTORED;
        merge->cause = NULL;
    }
}

static void note_trigger(struct pass *pass)
{
    struct set_record *record = &pass->record;
    const char *value = trigger_value(pass);

    if (value && !text_equal(value, record->trigger)) {
        bool old = trigger_is_old(value, pass->now_ms);

        record->trigger = value;
        record->trigger_ms = old ? 0 : pass->now_ms;
        tell(pass, &pass->events, old, old ? "TriggerIgnored" : "Triggered",
             SAY(pass, old ? "the trigger %s is over an hour old" : "rebalancing now, for %s",
                 value),
             NO_ID);
    }
    if (record->trigger_ms && pass_reached(pass, record->trigger_ms + TRIGGER_LIFE_MS)) {
        record->trigger_ms = 0;
        tell(pass, &pass->events, true, "TriggerLapsed",
             SAY(pass, "the trigger %s did not finish within an hour", record->trigger), NO_ID);
    }
}

void ledger_open(struct pass *pass)
{
    const struct set_record *stored = &pass->set->record;
    struct set_record *record = &pass->record;

    *record = *stored;
    record->retired = BORROW(stored->retired);
    record->opened = BORROW(stored->opened);
    record->killed = BORROW(stored->killed);
    record->merges = BORROW(stored->merges);
    OWN(pass->arena, record->merges);
    if (pass->set->record_error) {
        pass_halt(pass, "BadRecord",
                  SAY(pass, "%s. Restore the annotation from a backup, or remove it",
                      pass->set->record_error));
        return;
    }
    if (is_first_sight(pass))
        first_sight(pass);
    note_trigger(pass);
}

bool ledger_is_committed(struct pass *pass)
{
    if (pass->previewing)
        return true;
    for (const struct write *write = pass->index->writes; write; write = write->next)
        if (write->verb == DO_RECORD_SET && write->unconfirmed)
            return false;
    if (!pass->reserved && set_record_equal(&pass->record, &pass->set->record))
        return true;

    const struct refusal *refusal = pass_refusal(pass, KIND_SET, pass->index->name, DO_RECORD_SET);

    if (refusal)
        pass_halt(
            pass, "Refused",
            SAY(pass, "the set's record cannot be written: %s", excerpt(pass, refusal->message)));
    return false;
}

void ledger_write(struct pass *pass)
{
    struct pairs annotations = {0};

    /* An unreadable record is left for its owner to mend: it may hold retired ids. */
    if (pass->set->record_error ||
        (!pass->reserved && set_record_equal(&pass->record, &pass->set->record)))
        return;
    /* Generations count from 1 again, so an old confirmation would come to match a new edit. */
    if (pass->set->confirm && is_first_sight(pass))
        pairs_set(pass->arena, &annotations, ANNOTATION_CONFIRM, NULL);
    pass_act(pass, &(struct action){
                       .verb = DO_RECORD_SET,
                       .annotations = annotations,
                       .target = &pass->set->meta,
                       .id = NO_ID,
                       .why = "the set's record has changed",
                       .events = pass->events,
                       .set_record = arena_copy(pass->arena, &pass->record, sizeof pass->record),
                       .replicas = pass->replicas,
                       .reserved = pass->reserved,
                   });
}

bool ledger_confirmed(const struct pass *pass)
{
    int64_t generation;

    return pass->set->confirm && !is_first_sight(pass) &&
           text_to_int(pass->set->confirm, 0, INT64_MAX, &generation) == 0 &&
           generation == pass->set->generation;
}

const char *ledger_confirm_command(struct pass *pass)
{
    return SAY(pass, "kubectl annotate gss %s -n %s --overwrite " ANNOTATION_CONFIRM "=%" PRId64,
               pass->index->name, pass->index->namespace, pass->set->generation);
}
