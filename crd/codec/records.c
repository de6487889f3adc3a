/* The records of crd/types/record.h, to and from the text of their annotations. */
#include <stdlib.h>

#include "crd/codec/parts.h"
#include "pkg/base/buffer.h"

/* Each format is a pair of functions. put_FORMAT leaves out a value that is zero or empty, and
 * get_FORMAT gives that value for an absent key. */
#define PUT_FIELD(type, member, key, format) put_##format(doc, key, record.member);
#define GET_FIELD(type, member, key, format) record.member = get_##format(doc, key);

static void put_text(cJSON *object, const char *key, const char *text)
{
    json_set_string(object, key, text);
}

static const char *get_text(struct field object, const char *key)
{
    return field_text(field_at(object, key), UNLIMITED);
}

static void put_flag(cJSON *object, const char *key, bool value)
{
    if (value)
        json_set_bool(object, key, true);
}

static bool get_flag(struct field object, const char *key)
{
    return field_bool(field_at(object, key), false);
}

static void put_number(cJSON *object, const char *key, int64_t value)
{
    if (value)
        json_set_int(object, key, value);
}

/* Bounded, so that adding a duration to an instant cannot overflow. */
static int64_t get_number(struct field object, const char *key)
{
    return field_int(field_at(object, key), -(INT64_C(1) << 53), INT64_C(1) << 53, 0);
}

#define put_count put_number

static int32_t get_count(struct field object, const char *key)
{
    return field_id(field_at(object, key), 0);
}

static void put_slot(cJSON *object, const char *key, int32_t slot)
{
    if (slot != NO_SLOT)
        json_set_int(object, key, slot);
}

static int32_t get_slot(struct field object, const char *key)
{
    return field_id(field_at(object, key), NO_SLOT);
}

static void put_strings(cJSON *object, const char *key, struct strings strings)
{
    if (strings.count)
        json_set(object, key, cJSON_CreateStringArray(strings.at, (int)strings.count));
}

static struct strings get_strings(struct field object, const char *key)
{
    return field_strings(field_at(object, key), UNLIMITED);
}

static void put_ids(cJSON *object, const char *key, struct ranges ids)
{
    CLEANUP(arena_done) struct arena arena = {0};

    if (ids.count)
        json_set_string(object, key, ranges_format(&arena, &ids));
}

static struct ranges get_ids(struct field object, const char *key)
{
    struct field field = field_at(object, key);
    struct ranges ids = {0};
    const char *problem = ranges_parse(&field.reader->scratch, field_peek(field, UNLIMITED), &ids);

    if (problem)
        field_fault(field, "%s", problem);
    return ranges_copy(field.reader->arena, &ids);
}

/* Takes `value` over. */
static void put_unless_empty(cJSON *object, const char *key, cJSON *value)
{
    if (value->child)
        json_set(object, key, value);
    else
        cJSON_Delete(value);
}

static cJSON *add_entry(cJSON *object, const char *key)
{
    return json_append_object(json_array_at(object, key));
}

static struct field entries_at(struct field object, const char *key)
{
    return field_list(field_at(object, key), UNLIMITED);
}

static void put_inline_seat(cJSON *doc, const char *no_key, struct seat record)
{
    (void)no_key;
    SEAT_FIELDS(PUT_FIELD)
}

static struct seat get_inline_seat(struct field doc, const char *no_key)
{
    struct seat record = NO_SEAT;

    (void)no_key;
    if (doc.json) {
        SEAT_FIELDS(GET_FIELD)
    }
    return record;
}

static void put_seat(cJSON *object, const char *key, struct seat seat)
{
    cJSON *doc = cJSON_CreateObject();

    put_inline_seat(doc, NULL, seat);
    put_unless_empty(object, key, doc);
}

static struct seat get_seat(struct field object, const char *key)
{
    return get_inline_seat(field_at(object, key), NULL);
}

static void put_method(cJSON *object, const char *no_key, enum restart_method method)
{
    (void)no_key;
    put_flag(object, "inPlace", method & FLAG_IN_PLACE);
    put_flag(object, "together", method & FLAG_TOGETHER);
    put_flag(object, "downtime", method & FLAG_DOWNTIME);
}

static enum restart_method get_method(struct field object, const char *no_key)
{
    (void)no_key;
    return get_flag(object, "inPlace") * FLAG_IN_PLACE |
           get_flag(object, "together") * FLAG_TOGETHER |
           get_flag(object, "downtime") * FLAG_DOWNTIME;
}

static void put_intent(cJSON *object, const char *key, struct intent record)
{
    cJSON *doc = cJSON_CreateObject();

    INTENT_FIELDS(PUT_FIELD)
    put_unless_empty(object, key, doc);
}

static struct intent get_intent(struct field object, const char *key)
{
    struct field doc = field_at(object, key);
    struct intent record = NO_INTENT;

    if (doc.json) {
        INTENT_FIELDS(GET_FIELD)
    }
    return record;
}

static void put_ports(cJSON *object, const char *key, struct network_ports ports)
{
    EACH (port, ports) {
        cJSON *entry = add_entry(object, key);

        put_text(entry, "container", port->container);
        put_number(entry, "port", port->port);
        put_number(entry, "host", port->host_port);
        if (port->protocol != PROTOCOL_TCP)
            put_text(entry, "protocol", protocol_name(port->protocol));
    }
}

static struct network_ports get_ports(struct field object, const char *key)
{
    struct network_ports ports = {0};

    EACH_FIELD (entry, entries_at(object, key))
        *PUSH(object.reader->arena, ports) = (struct network_port){
            .container = get_text(entry, "container"),
            .port = (uint16_t)field_int(field_at(entry, "port"), 0, UINT16_MAX, 0),
            .host_port = (uint16_t)field_int(field_at(entry, "host"), 0, UINT16_MAX, 0),
            .protocol = (uint8_t)protocol_at(entry.json),
        };
    return ports;
}

static void put_outcomes(cJSON *object, const char *key, struct outcomes outcomes)
{
    EACH (outcome, outcomes) {
        cJSON *entry = add_entry(object, key);

        put_text(entry, "name", outcome->name);
        put_flag(entry, "state", outcome->state);
        if (*outcome->result)
            put_text(entry, "result", outcome->result);
        put_number(entry, "since", outcome->since_ms);
        put_number(entry, "firedAt", outcome->fired_ms);
    }
}

static struct outcomes get_outcomes(struct field object, const char *key)
{
    struct outcomes outcomes = {0};

    EACH_FIELD (entry, entries_at(object, key))
        *PUSH(object.reader->arena, outcomes) = (struct outcome){
            .name = text_or(get_text(entry, "name"), ""),
            .result = text_or(get_text(entry, "result"), ""),
            .state = get_flag(entry, "state"),
            .since_ms = get_number(entry, "since"),
            .fired_ms = get_number(entry, "firedAt"),
        };
    return outcomes;
}

char *server_record_encode(const struct server_record *stored)
{
    CLEANUP(json_release) cJSON *doc = cJSON_CreateObject();
    struct server_record record = *stored;

    SERVER_RECORD_FIELDS(PUT_FIELD)
    return json_print(doc);
}

bool server_record_decode(struct arena *arena, const char *text, struct server_record *ret)
{
    CLEANUP(json_release) cJSON *json = text ? json_parse(text, strlen(text)) : NULL;
    CLEANUP(reader_done) struct reader reader = {.arena = arena};
    struct field doc = reader_root(&reader, json, ANNOTATION_RECORD);
    struct server_record record;

    *ret = EMPTY_RECORD;
    if (!json)
        return false;
    SERVER_RECORD_FIELDS(GET_FIELD)
    if (!reader.error)
        *ret = record;
    return !reader.error;
}

static void put_shards(cJSON *object, const char *key, struct shards shards)
{
    EACH (shard, shards) {
        cJSON *entry = add_entry(object, key);

        put_text(entry, "name", shard->name);
        put_text(entry, "env", shard->env);
        put_text(entry, "serviceAnnotation", shard->service_annotation);
        put_number(entry, "fromId", shard->from_id);
        put_strings(entry, "values", shard->values);
    }
}

static struct shards get_shards(struct field object, const char *key)
{
    return shards_read(field_at(object, key), 0);
}

/* The first release stored these two failures as sentences, so the words are part of the format.
 * Any other text is the cause of a FAILURE_JOB. */
static const char *const stored_failures[] = {
    [FAILURE_RESTORED] = "the set was restored in the middle of this merge",
    [FAILURE_INTERRUPTED] = "its Job was deleted before it had finished",
};

static enum merge_failure failure_from(const char *text)
{
    for (enum merge_failure failure = 0; text && failure < COUNT_OF(stored_failures); failure++)
        if (text_equal(text, stored_failures[failure]))
            return failure;
    return text ? FAILURE_JOB : FAILURE_NONE;
}

static void put_merges(cJSON *object, const char *key, struct begun_merges merges)
{
    EACH (merge, merges) {
        cJSON *entry = add_entry(object, key);

        put_ids(entry, "from", merge->from);
        json_set_int(entry, "into", merge->into);
        put_flag(entry, "job", merge->has_job);
        put_text(entry, "failure", text_or(stored_failures[merge->failure], merge->cause));
    }
}

static struct begun_merge merge_read(struct field entry)
{
    struct field where = field_required(field_at(entry, "from"));
    struct begun_merge merge = {.from = get_ids(entry, "from")};

    if (!merge.from.count)
        field_fault(where, "needs at least one id");
    merge.into = field_id(field_required(field_at(entry, "into")), 0);
    merge.has_job = get_flag(entry, "job");

    const char *text = get_text(entry, "failure");

    merge.failure = failure_from(text);
    merge.cause = merge.failure == FAILURE_JOB ? text : NULL;
    return merge;
}

static struct begun_merges get_merges(struct field object, const char *key)
{
    struct begun_merges merges = {0};

    EACH_FIELD (entry, entries_at(object, key)) {
        struct begun_merge merge = merge_read(entry);

        /* A merge's Job is named after its first source, so it must have one. */
        if (merge.from.count)
            *PUSH(object.reader->arena, merges) = merge;
    }
    return merges;
}

static void put_absences(cJSON *object, const char *key, struct absences absences)
{
    EACH (absence, absences)
        cJSON_AddNumberToObject(json_object_at(object, key), absence->node,
                                (double)absence->since_ms);
}

static struct absences get_absences(struct field object, const char *key)
{
    struct arena *arena = object.reader->arena;
    struct absences absences = {0};

    EACH_FIELD (node, field_map(field_at(object, key), UNLIMITED))
        *PUSH(arena, absences) =
            (struct absence){arena_strdup(arena, node.key), field_int(node, 0, NEVER / 2, 0)};
    return absences;
}

/* Retirements have an annotation of their own: see retirements_encode and read_retirements. */
#define put_retirements(object, key, retired) (void)0
#define get_retirements(object, key) ((struct retirements){0})

char *set_record_encode(const struct set_record *stored)
{
    CLEANUP(json_release) cJSON *doc = cJSON_CreateObject();
    struct set_record record = *stored;

    SET_RECORD_FIELDS(PUT_FIELD)
    return json_print(doc);
}

static struct set_record read_set_record(struct field doc)
{
    struct set_record record;

    SET_RECORD_FIELDS(GET_FIELD)
    return record;
}

char *retirements_encode(const struct retirements *retired)
{
    CLEANUP(buffer_done) struct buffer text = {0};

    EACH (entry, *retired) {
        buffer_separate(&text, ",");
        buffer_printf(&text, "%d:%d", entry->id, entry->into);
    }
    return buffer_take(&text);
}

static int compare_retirements(const void *a, const void *b)
{
    int32_t x = ((const struct retirement *)a)->id, y = ((const struct retirement *)b)->id;

    return (x > y) - (x < y);
}

static int compare_with_id(const void *id, const void *entry)
{
    int32_t a = *(const int32_t *)id, b = ((const struct retirement *)entry)->id;

    return (a > b) - (a < b);
}

/* Each entry is visited once: a walk ends where an earlier one has been. */
static void check_for_cycles(struct field where, const struct retirements *retired)
{
    uint32_t *walk_of = NEW_ARRAY(&where.reader->scratch, uint32_t, retired->count);

    for (uint32_t walk = 1; walk <= retired->count; walk++) {
        const struct retirement *at = &retired->at[walk - 1];

        while (at && !walk_of[at - retired->at]) {
            walk_of[at - retired->at] = walk;
            at = bsearch(&at->into, retired->at, retired->count, sizeof *at, compare_with_id);
        }
        if (at && walk_of[at - retired->at] == walk)
            field_fault(where, "%d ends up merged into itself", at->id);
    }
}

/* Keeps every entry that can be read, since a merged id must never reopen. */
static void read_retirements(struct field where, const char *text, struct retirements *retired)
{
    struct arena *scratch = &where.reader->scratch;
    struct strings entries = split(scratch, text, ",");
    struct retirements all = {0};

    EACH (entry, entries) {
        struct strings ids = split(scratch, *entry, ":");
        struct retirement one = {NO_ID, NO_ID};

        if (ids.count == 2)
            one = (struct retirement){id_from(ids.at[0]), id_from(ids.at[1])};
        if (one.id == NO_ID || one.into == NO_ID || one.id == one.into)
            field_fault(where, "%s is not a source and its target, such as 2:1",
                        field_quote(where, *entry));
        else
            *PUSH(scratch, all) = one;
    }
    if (!all.count)
        return;
    qsort(all.at, all.count, sizeof *all.at, compare_retirements);
    RESERVE(where.reader->arena, *retired, all.count);
    EACH (one, all) {
        retirements_add(where.reader->arena, retired, *one);
        if (retirements_into(retired, one->id) != one->into)
            field_fault(where, "%d is merged into two servers", one->id);
    }
    check_for_cycles(where, retired);
}

void set_record_decode(const cJSON *doc, struct set *set)
{
    const char *text = annotation_of(doc, ANNOTATION_RECORD);
    CLEANUP(json_release) cJSON *record = text ? json_parse(text, strlen(text)) : NULL;
    CLEANUP(reader_done) struct reader reader = {.arena = &set->meta.arena};
    struct field root = reader_root(&reader, record, ANNOTATION_RECORD);

    if (text && !record)
        field_fault(root, "%s is not JSON", field_quote(root, text));
    set->record = read_set_record(root);
    read_retirements(reader_root(&reader, NULL, ANNOTATION_RETIRED),
                     annotation_of(doc, ANNOTATION_RETIRED), &set->record.retired);
    set->record_error = reader.error;
}
