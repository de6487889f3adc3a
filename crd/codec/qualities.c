/* A set's `serviceQualities`. The core checks the templates in their actions. */
#include <inttypes.h>

#include "crd/codec/parts.h"
#include "crd/types/syntax.h"

enum {
    MAX_QUALITIES = 16,
    MAX_ARGUMENTS = 64,
    MAX_ENTRIES = 32, /* of headers, actions, labels or annotations */
    MAX_TEMPLATE = 1024,
    MAX_HEADER = 4096,
    DAY_SECONDS = 86400,
};

/* Empty text counts as none, as it does for OpenKruiseGame. */
static const char *given_text(struct field field, size_t limit)
{
    const char *text = field_text(field, limit);

    return text && *text ? text : NULL;
}

static const char *container_read(struct field field, const struct containers *containers)
{
    const char *name = given_text(field, 63);
    const struct container *container = containers_find(containers, name);

    if (!name)
        return containers->count ? containers->at[0].name : "";
    if (!container || container->role == ROLE_INIT)
        field_refuse(field, "is not a container of the template");
    return name;
}

/* Only in the container named `only`, if that is given. */
static int64_t port_named(const cJSON *pod_spec, const char *only, const char *name)
{
    static const char *const lists[] = {"containers", "initContainers"};
    const cJSON *container;

    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        cJSON_ArrayForEach (container, json_member(pod_spec, lists[i])) {
            const cJSON *port = json_find(json_member(container, "ports"), "name", name);

            if (port && (!only || text_equal(json_string(container, "name"), only)))
                return json_int(port, "containerPort", 0);
        }
    }
    return 0;
}

static uint16_t port_read(struct field target, const cJSON *pod_spec, const char *container)
{
    struct field field = field_required(field_at(target, "port"));
    const char *name = cJSON_GetStringValue(field.json);

    field_unsupported(field_at(target, "host"), "a probe goes only to the pod's own address");
    if (!name)
        return (uint16_t)field_int(field, 1, UINT16_MAX, 0);

    int64_t port = port_named(pod_spec, container, name);

    if (!port)
        port = port_named(pod_spec, NULL, name);
    if (!port && text_to_int(name, 1, UINT16_MAX, &port) < 0)
        field_refuse(field, "is not the name of a port in the template");
    return (uint16_t)port;
}

static const char *path_read(struct field field)
{
    const char *path = text_or(field_peek(field, 1024), "/");

    if (syntax_has_control(path) || strchr(path, ' '))
        field_refuse(field, "has a space or a control character");
    return arena_format(field.reader->arena, "%s%s", *path == '/' ? "" : "/", path);
}

/* It may be a secret, so no message shows it. */
static const char *header_value_read(struct field field)
{
    const char *text = cJSON_GetStringValue(field_required(field).json);

    if (!text || strlen(text) > MAX_HEADER)
        field_fault(field, "is not a string, or is longer than %d bytes", MAX_HEADER);
    else if (syntax_has_control(text))
        field_fault(field, "has a control character");
    else
        return arena_strdup(field.reader->arena, text);
    return NULL;
}

/* A header that is given twice is sent once, with both values. */
static void add_header(struct field item, struct pairs *headers)
{
    struct arena *arena = item.reader->arena;
    struct field name = field_required(field_at(item, "name"));
    const char *key = field_text(name, 256), *text = header_value_read(field_at(item, "value"));

    if (!key || !text)
        return;

    const char *earlier = pairs_get(headers, key);

    if (!syntax_is_header_name(key))
        field_refuse(name, "is not the name of a header");
    pairs_set(arena, headers, key, earlier ? arena_format(arena, "%s, %s", earlier, text) : text);
}

static void read_target(struct field item, const cJSON *pod_spec, struct probe *probe)
{
    struct field exec = field_at(item, "exec"), http = field_at(item, "httpGet");
    struct field tcp = field_at(item, "tcpSocket");

    if (!!exec.json + !!http.json + !!tcp.json != 1) {
        field_fault(item, "exactly one of exec, httpGet and tcpSocket is required");
    } else if (exec.json) {
        probe->type = PROBE_EXEC;
        probe->command = field_strings(field_at(exec, "command"), MAX_ARGUMENTS);
        if (!probe->command.count)
            field_fault(field_at(exec, "command"), "needs a program to run");
    } else if (tcp.json) {
        probe->type = PROBE_TCP;
        probe->port = port_read(tcp, pod_spec, probe->container);
    } else {
        probe->type = PROBE_HTTP;
        probe->port = port_read(http, pod_spec, probe->container);
        probe->path = path_read(field_at(http, "path"));
        probe->https = CHOICE(field_at(http, "scheme"), "HTTP", "HTTPS");
        EACH_FIELD (header, field_list(field_at(http, "httpHeaders"), MAX_ENTRIES))
            add_header(header, &probe->headers);
    }
}

static void read_pace(struct field item, struct probe *probe)
{
    probe->initial_delay_ms =
        seconds_read(field_at(item, "initialDelaySeconds"), 0, DAY_SECONDS, 10);
    probe->period_ms = seconds_read(field_at(item, "periodSeconds"), 1, DAY_SECONDS, 3);
    probe->timeout_ms = seconds_read(field_at(item, "timeoutSeconds"), 1, 300, 5);
    probe->success_threshold = (uint32_t)field_int(field_at(item, "successThreshold"), 1, 1000, 1);
    probe->failure_threshold = (uint32_t)field_int(field_at(item, "failureThreshold"), 1, 1000, 3);
}

static bool is_template(const char *text)
{
    return strstr(text, "{{");
}

static const char *priority_read(struct field field)
{
    int64_t number;

    if (field.json && !cJSON_IsString(field.json))
        return arena_format(field.reader->arena, "%" PRId64,
                            field_int(field, INT32_MIN, INT32_MAX, 0));

    const char *text = given_text(field, MAX_TEMPLATE);

    if (text && !is_template(text) && text_to_int(text, INT32_MIN, INT32_MAX, &number) < 0)
        field_refuse(field, "is not a whole number or a template");
    return text;
}

static struct pairs metadata_read(struct field field, bool labels)
{
    struct pairs pairs = field_pairs(field, MAX_ENTRIES);

    EACH (pair, pairs) {
        if (!syntax_is_key(pair->key))
            field_fault(field, "%s is not a key", field_quote(field, pair->key));
        else if (text_starts(pair->key, API_GROUP "/"))
            field_fault(field, "%s is set by the operator", field_quote(field, pair->key));
        else if (labels && !is_template(pair->value) && !syntax_is_label_value(pair->value))
            field_fault(field, "%s is not a label value", field_quote(field, pair->value));
    }
    return pairs;
}

static struct quality_action action_read(struct field item)
{
    struct quality_action action = {0};
    struct field ops_state = field_at(item, "opsState");
    struct field disabled = field_at(item, "networkDisabled");

    action.state = field_bool(field_required(field_at(item, "state")), false);
    action.result = given_text(field_at(item, "result"), MAX_PROBE_OUTPUT);
    action.ops_state = given_text(ops_state, MAX_TEMPLATE);
    if (action.ops_state && !is_template(action.ops_state) &&
        !syntax_is_label_value(action.ops_state))
        field_refuse(ops_state, "is not a state: at most 63 letters, digits, '-', '_' and '.'");
    action.deletion_priority = priority_read(field_at(item, "deletionPriority"));
    action.update_priority = priority_read(field_at(item, "updatePriority"));
    if (disabled.json)
        action.network_disabled = field_bool(disabled, false) ? TRUTH_TRUE : TRUTH_FALSE;
    action.labels = metadata_read(field_at(item, "labels"), true);
    action.annotations = metadata_read(field_at(item, "annotations"), false);
    field_unsupported(field_at(item, "containers"), "a probe must not restart a server");
    return action;
}

static const char *name_read(struct field field, const struct set_spec *spec)
{
    const char *name = field_text(field_required(field), 63);

    if (name && (!*name || syntax_has_control(name)))
        field_refuse(field, "is empty or has a control character");
    EACH (other, spec->qualities)
        if (text_equal(other->name, name))
            field_refuse(field, "names two probes");
    return name;
}

void qualities_read(struct field qualities, const cJSON *pod_spec, struct set_spec *spec)
{
    struct reader *reader = qualities.reader;

    EACH_FIELD (item, field_list(qualities, MAX_QUALITIES)) {
        uint32_t faults = reader->faults;
        struct quality quality = {.name = name_read(field_at(item, "name"), spec)};

        quality.probe.container =
            container_read(field_at(item, "containerName"), &spec->template.containers);
        read_target(item, pod_spec, &quality.probe);
        read_pace(item, &quality.probe);
        quality.permanent = field_bool(field_at(item, "permanent"), false);
        quality.counters = field_bool(field_at(item, "counters"), false);
        if (quality.counters && quality.probe.type == PROBE_TCP)
            field_fault(item, "counters needs exec or httpGet, since tcpSocket has no result");
        EACH_FIELD (action, field_list(field_at(item, "serviceQualityAction"), MAX_ENTRIES))
            *PUSH(reader->arena, quality.actions) = action_read(action);
        /* A probe that was read in part must not be run. */
        if (reader->faults == faults)
            *PUSH(reader->arena, spec->qualities) = quality;
    }
}
