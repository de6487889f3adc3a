#include "controller/core/route.h"

#include <inttypes.h>

#include "controller/core/retire.h"
#include "controller/core/roster.h"
#include "controller/core/shard.h"

static bool has_kind(const struct network *network, enum kind kind)
{
    if (kind == KIND_INGRESS)
        return network->type == NETWORK_INGRESS;
    return network->type != NETWORK_NONE && network->type != NETWORK_HOST_PORT;
}

/* NULL for one that we did not make, whatever its labels. */
static const char *digest_of(const struct object *object)
{
    return object->kind == KIND_SERVICE ? ((const struct service *)object)->digest
                                        : ((const struct ingress *)object)->digest;
}

const void *route_find(const struct pass *pass, enum kind kind, const char *name)
{
    const struct object *object = pass_get(pass, kind, name);

    return object && text_equal(object->set, pass->index->name) && pass_owns(pass, object) ? object
                                                                                           : NULL;
}

static const char *digest_for(struct pass *pass, enum kind kind, const struct service_params *order)
{
    uint64_t hash = pass->spec->network.digest;

    if (kind == KIND_SERVICE) {
        hash = hash_text(hash_text(hash, order->leads_to), order->shard_service);
        hash = hash_number(hash, order->disabled * 2 + order->publish_not_ready);
    }
    return SAY(pass, "%016" PRIx64, hash);
}

/* Returns what stands in the way, or no reason. */
static struct wait write_route(struct pass *pass, enum kind kind, const char *name, int32_t id,
                               struct service_params order)
{
    enum verb verb = kind == KIND_SERVICE ? DO_WRITE_SERVICE : DO_WRITE_INGRESS;
    const struct object *old = route_find(pass, kind, name);

    if (!has_kind(&pass->spec->network, kind))
        return WAIT(WAIT_NONE, NULL);
    if (!old && pass_get(pass, kind, name)) {
        pass_watch(pass);
        return WAIT(WAIT_PREDECESSOR,
                    SAY(pass, "%s %s exists, and is not this set's", kind_name(kind), name));
    }
    order.digest = digest_for(pass, kind, &order);
    if (old && (old->deleted_ms || text_equal(digest_of(old), order.digest)))
        return WAIT(WAIT_NONE, NULL);

    const struct refusal *refusal = pass_refusal(pass, kind, name, verb);
    struct action *action = pass_act(pass, &(struct action){.verb = verb,
                                                            .urgency = old ? URGENT : BULK,
                                                            .kind = kind,
                                                            .name = name,
                                                            .target = old,
                                                            .id = id,
                                                            .why = "it leads players to a server"});

    if (action)
        action->service = arena_copy(pass->arena, &order, sizeof order);
    if (!refusal)
        return WAIT(WAIT_NONE, NULL);
    return WAIT(
        strstr(refusal->message, "range is full") ? WAIT_PORT_RANGE : WAIT_REFUSED,
        SAY(pass, "its %s was refused: %s", kind_name(kind), excerpt(pass, refusal->message)));
}

/* Traffic keeps flowing while only containers that the conf names are being replaced. */
static bool may_be_unready(const struct pass *pass, const struct server *server)
{
    const struct strings *allowed = &pass->spec->network.allow_not_ready;

    if (!allowed->count || !live_pod(server))
        return false;
    if ((server->record.intent.method == RESTART_IN_PLACE) && server->template) {
        EACH (container, server->template->containers) {
            const struct container *now =
                containers_find(&pass->current->containers, container->name);

            if (now && !text_equal(now->image, container->image) &&
                !strings_contain(allowed, container->name))
                return false;
        }
        return true;
    }
    EACH (container, server->pod->server->replacing)
        if (!strings_contain(allowed, container->key))
            return false;
    return server->pod->server->replacing.count;
}

static void route_server(struct pass *pass, struct server *server)
{
    struct service_params order = {
        .leads_to = server->name,
        .disabled = server->spec.network_disabled,
        .publish_not_ready = may_be_unready(pass, server),
        .shard_service = server->record.shard_service,
    };
    struct wait service = write_route(pass, KIND_SERVICE, server->name, server->id, order);
    struct wait ingress = write_route(pass, KIND_INGRESS, server->name, server->id, order);

    server->route_wait = service.reason ? service : ingress;
}

/* Only an Ingress gives the same address again, so other kinds are not made anew once deleted. */
static void route_retired(struct pass *pass, int32_t id)
{
    int32_t heir = retirements_survivor(&pass->record.retired, id);
    const struct server *survivor = roster_find(pass, heir);
    const char *name = roster_name(pass, id);
    struct service_params order = {
        .leads_to = roster_name(pass, heir),
        .disabled = survivor && survivor->spec.network_disabled,
        .publish_not_ready = survivor && may_be_unready(pass, survivor),
        .shard_service = shard_service(pass->arena, &pass->record.shards, id),
    };

    if ((survivor && survivor->recording) ||
        (pass->spec->network.type != NETWORK_INGRESS && !route_find(pass, KIND_SERVICE, name)))
        return;
    write_route(pass, KIND_SERVICE, name, id, order);
    write_route(pass, KIND_INGRESS, name, id, order);
}

static void remove_unwanted(struct pass *pass, enum kind kind)
{
    const struct network *network = &pass->spec->network;

    for (const struct object *object = pass->index->members[kind]; object; object = object->next) {
        if (object->id == NO_ID || !digest_of(object) || object->deleted_ms ||
            !text_equal(object->owner, pass->set->meta.uid))
            continue;
        if (has_kind(network, kind) &&
            (network->fixed || roster_find(pass, object->id) || retire_includes(pass, object->id)))
            continue;
        pass_add_chore(pass, &(struct action){.verb = DO_DELETE,
                                              .urgency = BACKGROUND,
                                              .target = object,
                                              .id = object->id,
                                              .why = "it leads nowhere"});
    }
}

void route_servers(struct pass *pass)
{
    const char *headless = pass->spec->service_name;

    if (pass->checked && pass->committed && has_kind(&pass->spec->network, KIND_SERVICE)) {
        EACH (server, pass->servers)
            if (!server->unborn && !server->leaving && !server->recording)
                route_server(pass, server);
        EACH (entry, pass->record.retired)
            route_retired(pass, entry->id);
    }
    if (!pass->acting)
        return;
    remove_unwanted(pass, KIND_SERVICE);
    remove_unwanted(pass, KIND_INGRESS);
    if (!pass_get(pass, KIND_SERVICE, headless))
        pass_act(pass, &(struct action){.verb = DO_CREATE_HEADLESS,
                                        .kind = KIND_SERVICE,
                                        .name = headless,
                                        .id = NO_ID,
                                        .why = "the servers' host names need it"});
}
