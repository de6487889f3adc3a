/* The annotations in which the operator remembers. They outlive releases: a key never changes its
 * meaning, one that is unknown is ignored, and one that is absent is zero. */
#include <stdlib.h>

#include "crd/codec/parts.h"
#include "pkg/base/buffer.h"

static void put_number(cJSON *object, const char *key, int64_t value)
{
    if (value)
        json_set_int(object, key, value);
}

static void put_flag(cJSON *object, const char *key, bool value)
{
    if (value)
        json_set_bool(object, key, true);
}

static void put_strings(cJSON *object, const char *key, const struct strings *strings)
{
    if (strings->count)
        json_set(object, key, cJSON_CreateStringArray(strings->at, (int)strings->count));
}

/* Takes `value` over. */
static void put_unless_empty(cJSON *object, const char *key, cJSON *value)
{
    if (value->child)
        json_set(object, key, value);
    else
        cJSON_Delete(value);
}

static void put_ids(cJSON *object, const char *key, const struct ranges *ids)
{
    CLEANUP(arena_done) struct arena arena = {0};

    if (ids->count)
        json_set_string(object, key, ranges_format(&arena, ids));
}

static const char *get_text(struct field object, const char *key)
{
    return field_text(field_at(object, key), UNLIMITED);
}

/* Bounded, so that adding a duration to an instant cannot overflow. */
static int64_t get_number(struct field object, const char *key)
{
    return field_int(field_at(object, key), -(INT64_C(1) << 53), INT64_C(1) << 53, 0);
}

static bool get_flag(struct field object, const char *key)
{
    return field_bool(field_at(object, key), false);
}

static struct field get_list(struct field object, const char *key)
{
    return field_list(field_at(object, key), UNLIMITED);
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

static cJSON *seat_encode(const struct seat *seat)
{
    cJSON *doc = cJSON_CreateObject();

    json_set_string(doc, "home", seat->home);
    json_set_string(doc, "pool", seat->pool);
    if (seat->slot != NO_SLOT)
        json_set_int(doc, "slot", seat->slot);
    return doc;
}

static struct seat seat_read(struct field field)
{
    if (!field.json)
        return NO_SEAT;
    return (struct seat){get_text(field, "home"), get_text(field, "pool"),
                         field_id(field_at(field, "slot"), NO_SLOT)};
}

static cJSON *intent_encode(const struct intent *intent)
{
    cJSON *doc = cJSON_CreateObject();

    put_flag(doc, "move", intent->move);
    put_unless_empty(doc, "to", seat_encode(&intent->to));
    json_set_string(doc, "rev", intent->revision);
    put_flag(doc, "inPlace", intent->method & FLAG_IN_PLACE);
    put_flag(doc, "together", intent->method & FLAG_TOGETHER);
    put_flag(doc, "downtime", intent->method & FLAG_DOWNTIME);
    put_number(doc, "releasedAt", intent->released_ms);
    return doc;
}

static struct intent intent_read(struct field field)
{
    if (!field.json)
        return (struct intent){.to = NO_SEAT};
    return (struct intent){
        .move = get_flag(field, "move"),
        .to = seat_read(field_at(field, "to")),
        .revision = get_text(field, "rev"),
        .method = get_flag(field, "inPlace") * FLAG_IN_PLACE |
                  get_flag(field, "together") * FLAG_TOGETHER |
                  get_flag(field, "downtime") * FLAG_DOWNTIME,
        .released_ms = get_number(field, "releasedAt"),
    };
}

static void put_port(cJSON *entry, const struct network_port *port)
{
    json_set_string(entry, "container", port->container);
    put_number(entry, "port", port->port);
    put_number(entry, "host", port->host_port);
    if (port->protocol != PROTOCOL_TCP)
        json_set_string(entry, "protocol", protocol_name(port->protocol));
}

static struct network_port port_read(struct field entry)
{
    return (struct network_port){
        .container = get_text(entry, "container"),
        .port = (uint16_t)field_int(field_at(entry, "port"), 0, UINT16_MAX, 0),
        .host_port = (uint16_t)field_int(field_at(entry, "host"), 0, UINT16_MAX, 0),
        .protocol = (uint8_t)protocol_at(entry.json),
    };
}

static void put_outcome(cJSON *entry, const struct outcome *outcome)
{
    json_set_string(entry, "name", outcome->name);
    put_flag(entry, "state", outcome->state);
    if (*outcome->result)
        json_set_string(entry, "result", outcome->result);
    put_number(entry, "since", outcome->since_ms);
    put_number(entry, "firedAt", outcome->fired_ms);
}

static struct outcome outcome_read(struct field entry)
{
    return (struct outcome){
        .name = text_or(get_text(entry, "name"), ""),
        .result = text_or(get_text(entry, "result"), ""),
        .state = get_flag(entry, "state"),
        .since_ms = get_number(entry, "since"),
        .fired_ms = get_number(entry, "firedAt"),
    };
}

char *server_record_encode(const struct server_record *record)
{
    CLEANUP(json_release) cJSON *doc = seat_encode(&record->seat);

    json_set_string(doc, "node", record->node);
    json_set_string(doc, "pod", record->pod);
    json_set_string(doc, "rev", record->revision);
    json_set_string(doc, "env", record->shard_env);
    json_set_string(doc, "service", record->shard_service);
    json_set_string(doc, "overrides", record->overrides);
    EACH (port, record->ports)
        put_port(json_append_object(json_array_at(doc, "ports")), port);
    json_set_string(doc, "meta", record->metadata);
    json_set_string(doc, "scope", record->scope);
    put_unless_empty(doc, "intent", intent_encode(&record->intent));
    put_flag(doc, "returnable", record->returnable);
    put_unless_empty(doc, "from", seat_encode(&record->came_from));
    put_number(doc, "movedAt", record->moved_ms);
    put_number(doc, "returnedAt", record->returned_ms);
    put_number(doc, "downtimeAt", record->downtime_ms);
    put_strings(doc, "tried", &record->tried);
    put_number(doc, "failures", record->failures);
    put_flag(doc, "stopped", record->stopped);
    put_flag(doc, "closing", record->closing);
    put_flag(doc, "together", record->together);
    put_flag(doc, "unproven", record->unproven);
    EACH (outcome, record->outcomes)
        put_outcome(json_append_object(json_array_at(doc, "probes")), outcome);
    return json_print(doc);
}

static struct server_record server_record_read(struct field root)
{
    struct server_record record = {
        .seat = seat_read(root),
        .node = get_text(root, "node"),
        .pod = get_text(root, "pod"),
        .revision = get_text(root, "rev"),
        .shard_env = get_text(root, "env"),
        .shard_service = get_text(root, "service"),
        .overrides = get_text(root, "overrides"),
        .metadata = get_text(root, "meta"),
        .scope = get_text(root, "scope"),
        .intent = intent_read(field_at(root, "intent")),
        .returnable = get_flag(root, "returnable"),
        .came_from = seat_read(field_at(root, "from")),
        .moved_ms = get_number(root, "movedAt"),
        .returned_ms = get_number(root, "returnedAt"),
        .downtime_ms = get_number(root, "downtimeAt"),
        .tried = field_strings(field_at(root, "tried"), UNLIMITED),
        .failures = field_id(field_at(root, "failures"), 0),
        .stopped = get_flag(root, "stopped"),
        .closing = get_flag(root, "closing"),
        .together = get_flag(root, "together"),
        .unproven = get_flag(root, "unproven"),
    };

    EACH_FIELD (entry, get_list(root, "ports"))
        *PUSH(root.reader->arena, record.ports) = port_read(entry);
    EACH_FIELD (entry, get_list(root, "probes"))
        *PUSH(root.reader->arena, record.outcomes) = outcome_read(entry);
    return record;
}

bool server_record_decode(struct arena *arena, const char *text, struct server_record *record)
{
    CLEANUP(json_release) cJSON *doc = text ? json_parse(text, strlen(text)) : NULL;
    CLEANUP(reader_done) struct reader reader = {.arena = arena};

    if (doc)
        *record = server_record_read(reader_root(&reader, doc, ANNOTATION_RECORD));
    if (doc && !reader.error)
        return true;
    *record = EMPTY_RECORD;
    return false;
}

static void put_shard(cJSON *entry, const struct shard *shard)
{
    json_set_string(entry, "name", shard->name);
    json_set_string(entry, "env", shard->env);
    json_set_string(entry, "serviceAnnotation", shard->service_annotation);
    put_number(entry, "fromId", shard->from_id);
    put_strings(entry, "values", &shard->values);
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

static void put_merge(cJSON *entry, const struct begun_merge *merge)
{
    put_ids(entry, "from", &merge->from);
    json_set_int(entry, "into", merge->into);
    put_flag(entry, "job", merge->has_job);
    json_set_string(entry, "failure", text_or(stored_failures[merge->failure], merge->cause));
}

static struct begun_merge merge_read(struct field entry)
{
    struct field where = field_required(field_at(entry, "from"));
    struct ranges from = get_ids(entry, "from");
    const char *text = get_text(entry, "failure");
    enum merge_failure failure = failure_from(text);

    if (!from.count)
        field_fault(where, "needs at least one id");
    return (struct begun_merge){
        .from = from,
        .into = field_id(field_required(field_at(entry, "into")), 0),
        .has_job = get_flag(entry, "job"),
        .failure = failure,
        .cause = failure == FAILURE_JOB ? text : NULL,
    };
}

static cJSON *absences_encode(const struct set_record *record)
{
    cJSON *map = cJSON_CreateObject();

    EACH (absence, record->absences)
        cJSON_AddNumberToObject(map, absence->node, (double)absence->since_ms);
    return map;
}

char *set_record_encode(const struct set_record *record)
{
    CLEANUP(json_release) cJSON *doc = cJSON_CreateObject();

    json_set_string(doc, "uid", record->uid);
    put_ids(doc, "opened", &record->opened);
    put_number(doc, "generation", record->generation);
    EACH (shard, record->shards)
        put_shard(json_append_object(json_array_at(doc, "shards")), shard);
    put_ids(doc, "sources", &record->sources);
    put_number(doc, "replicas", record->replicas);
    put_ids(doc, "killed", &record->killed);
    EACH (merge, record->merges)
        put_merge(json_append_object(json_array_at(doc, "merges")), merge);
    json_set_string(doc, "trigger", record->trigger);
    put_number(doc, "triggerAt", record->trigger_ms);
    json_set_string(doc, "pool", record->pool);
    put_number(doc, "poolAt", record->pool_ms);
    put_unless_empty(doc, "absent", absences_encode(record));
    return json_print(doc);
}

static void read_set_record(struct field root, struct set_record *record)
{
    struct arena *arena = root.reader->arena;

    record->uid = get_text(root, "uid");
    record->opened = get_ids(root, "opened");
    record->generation = get_number(root, "generation");
    record->shards = shards_read(field_at(root, "shards"), 0);
    record->sources = get_ids(root, "sources");
    record->replicas = (uint32_t)field_id(field_at(root, "replicas"), 0);
    record->killed = get_ids(root, "killed");
    EACH_FIELD (entry, get_list(root, "merges")) {
        struct begun_merge merge = merge_read(entry);

        /* Its Job is named after its first source. */
        if (merge.from.count)
            *PUSH(arena, record->merges) = merge;
    }
    record->trigger = get_text(root, "trigger");
    record->trigger_ms = get_number(root, "triggerAt");
    record->pool = get_text(root, "pool");
    record->pool_ms = get_number(root, "poolAt");
    EACH_FIELD (node, field_map(field_at(root, "absent"), UNLIMITED))
        *PUSH(arena, record->absences) =
            (struct absence){arena_strdup(arena, node.key), field_int(node, 0, NEVER / 2, 0)};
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
    read_set_record(root, &set->record);
    read_retirements(reader_root(&reader, NULL, ANNOTATION_RETIRED),
                     annotation_of(doc, ANNOTATION_RETIRED), &set->record.retired);
    set->record_error = reader.error;
}
