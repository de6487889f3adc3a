#include "crd/types/server.h"

#define STATE_NAME(symbol, name) [symbol] = (name),
static const char *const state_names[] = {SERVER_STATES(STATE_NAME)};

const char *server_state_name(enum server_state state)
{
    return state_names[state];
}

enum server_state server_state_from_name(const char *name)
{
    return (enum server_state)text_index(state_names, COUNT_OF(state_names), name);
}

const char *server_condition_name(enum server_condition type)
{
    static const char *const names[] = {
        [POD_NORMAL] = "PodNormal",
        [NODE_NORMAL] = "NodeNormal",
        [VOLUME_NORMAL] = "PersistentVolumeNormal",
    };

    return names[type];
}

bool seat_equal(const struct seat *a, const struct seat *b)
{
    return a->slot == b->slot && text_equal(a->home, b->home) && text_equal(a->pool, b->pool);
}

bool intent_exists(const struct intent *intent)
{
    return intent->move || intent->revision || intent_is_recreate(intent);
}

bool intent_is_recreate(const struct intent *intent)
{
    return intent->method & FLAG_TOGETHER;
}

bool intent_equal(const struct intent *a, const struct intent *b)
{
    return a->move == b->move && seat_equal(&a->to, &b->to) &&
           text_equal(a->revision, b->revision) && a->method == b->method &&
           a->released_ms == b->released_ms;
}

static bool override_equal(const struct container *a, const struct container *b)
{
    return text_equal(a->name, b->name) && text_equal(a->image, b->image) &&
           amounts_equal(&a->resources.requests, &b->resources.requests) &&
           amounts_equal(&a->resources.limits, &b->resources.limits);
}

bool server_spec_equal(const struct server_spec *a, const struct server_spec *b)
{
    return text_equal(a->ops_state, b->ops_state) && a->deletion_priority == b->deletion_priority &&
           a->update_priority == b->update_priority && a->network_disabled == b->network_disabled &&
           LISTS_EQUAL(a->containers, b->containers, override_equal);
}

static bool outcome_equal(const struct outcome *a, const struct outcome *b)
{
    return text_equal(a->name, b->name) && text_equal(a->result, b->result) &&
           a->state == b->state && a->since_ms == b->since_ms && a->fired_ms == b->fired_ms;
}

bool server_record_equal(const struct server_record *a, const struct server_record *b)
{
    return seat_equal(&a->seat, &b->seat) && text_equal(a->node, b->node) &&
           text_equal(a->pod, b->pod) && text_equal(a->revision, b->revision) &&
           text_equal(a->shard_env, b->shard_env) &&
           text_equal(a->shard_service, b->shard_service) &&
           text_equal(a->overrides, b->overrides) && network_ports_equal(&a->ports, &b->ports) &&
           text_equal(a->metadata, b->metadata) && text_equal(a->scope, b->scope) &&
           intent_equal(&a->intent, &b->intent) && a->returnable == b->returnable &&
           seat_equal(&a->came_from, &b->came_from) && a->moved_ms == b->moved_ms &&
           a->returned_ms == b->returned_ms && a->downtime_ms == b->downtime_ms &&
           strings_equal(&a->tried, &b->tried) && a->failures == b->failures &&
           a->stopped == b->stopped && a->closing == b->closing && a->together == b->together &&
           a->unproven == b->unproven && LISTS_EQUAL(a->outcomes, b->outcomes, outcome_equal);
}

static bool network_status_equal(const struct network_status *a, const struct network_status *b)
{
    return a->type == b->type && a->ready == b->ready && a->disabled == b->disabled &&
           addresses_equal(&a->internal, &b->internal) &&
           addresses_equal(&a->external, &b->external);
}

bool server_status_equal(const struct server_status *a, const struct server_status *b)
{
    for (size_t i = 0; i < SERVER_CONDITION_COUNT; i++)
        if (!condition_equal(&a->conditions[i], &b->conditions[i]))
            return false;
    return a->written == b->written && a->state == b->state && a->id == b->id &&
           text_equal(a->node, b->node) && text_equal(a->home, b->home) &&
           text_equal(a->pool, b->pool) && text_equal(a->pod_ip, b->pod_ip) &&
           text_equal(a->revision, b->revision) && text_equal(a->target, b->target) &&
           text_equal(a->address, b->address) && text_equal(a->merged_ids, b->merged_ids) &&
           text_equal(a->tied_by, b->tied_by) && text_equal(a->overrides, b->overrides) &&
           a->wait.reason == b->wait.reason && text_equal(a->wait.message, b->wait.message) &&
           network_status_equal(&a->network, &b->network) &&
           LISTS_EQUAL(a->qualities, b->qualities, outcome_equal);
}

/* Points `text` at a copy in the arena. */
struct server_record server_record_borrow(const struct server_record *record)
{
    struct server_record view = *record;

    view.ports = BORROW(record->ports);
    view.tried = BORROW(record->tried);
    view.outcomes = BORROW(record->outcomes);
    return view;
}

static void keep(struct arena *arena, const char **text)
{
    *text = arena_strdup(arena, *text);
}

struct server_record server_record_copy(struct arena *arena, const struct server_record *record)
{
    struct server_record copy = server_record_borrow(record);
    const char **texts[] = {
        &copy.seat.home,       &copy.seat.pool,      &copy.node,           &copy.pod,
        &copy.revision,        &copy.shard_env,      &copy.shard_service,  &copy.overrides,
        &copy.metadata,        &copy.scope,          &copy.intent.to.home, &copy.intent.to.pool,
        &copy.intent.revision, &copy.came_from.home, &copy.came_from.pool,
    };

    for (size_t i = 0; i < COUNT_OF(texts); i++)
        keep(arena, texts[i]);
    OWN(arena, copy.ports);
    EACH (port, copy.ports)
        keep(arena, &port->container);
    OWN(arena, copy.tried);
    EACH (home, copy.tried)
        keep(arena, home);
    OWN(arena, copy.outcomes);
    EACH (outcome, copy.outcomes) {
        keep(arena, &outcome->name);
        keep(arena, &outcome->result);
    }
    return copy;
}
