#include "controller/core/status/address.h"

const void *address_object(const struct context *cx, enum kind kind, const char *name)
{
    const struct object *object = object_get(cx, kind, name);

    return object && text_equal(object->set, cx->index->name) && set_owns(cx, object) ? object
                                                                                      : NULL;
}

static const char *node_address(const struct context *cx, const struct draft *draft)
{
    const char *names[] = {draft->server->live ? draft->server->pod->node : NULL,
                           draft->record->seat.home, draft->record->node};
    const struct node *node = NULL;

    for (size_t i = 0; !node && i < COUNT_OF(names); i++)
        node = node_get(cx, names[i]);
    return node ? node->address : NULL;
}

/* Adds a port to the list's one address, if that is known. */
static void add_port(struct arena *arena, struct addresses *list, const char *ip,
                     struct address_port port)
{
    if (!ip || !port.port)
        return;
    if (!list->count)
        PUSH(arena, *list)->ip = ip;
    *PUSH(arena, list->at->ports) = port;
}

static void describe_host_ports(const struct context *cx, const struct draft *draft,
                                struct network_status *status)
{
    const char *node = node_address(cx, draft);
    const char *pod = draft->server->live ? draft->server->pod->server->ip : NULL;

    EACH (port, draft->record->ports) {
        const char *name = FORMAT(cx, "%s-%u", port->container, port->port);

        add_port(cx->arena, &status->internal, pod,
                 (struct address_port){name, port->port, port->protocol});
        add_port(cx->arena, &status->external, node,
                 (struct address_port){name, port->host_port, port->protocol});
    }
}

static void describe_ingress(const struct context *cx, const struct server *server,
                             struct network_status *status)
{
    const struct network *network = &cx->spec->network;
    const struct ingress *ingress = address_object(cx, KIND_INGRESS, server->name);
    const char *host = network_with_id(cx->arena, network->host, server->id);

    if (!ingress || !text_or(host, ingress->balancer))
        return;
    EACH (path, network->paths)
        *PUSH(cx->arena, status->external) = (struct address){
            .ip = ingress->balancer,
            .endpoint = FORMAT(cx, "%s%s", text_or(host, ingress->balancer),
                               network_with_id(cx->arena, path->path, server->id)),
        };
}

static void describe_service(const struct context *cx, const struct draft *draft,
                             struct network_status *status)
{
    const struct service *service = address_object(cx, KIND_SERVICE, draft->server->name);
    const char *node = node_address(cx, draft);

    if (!service)
        return;
    EACH (port, service->ports) {
        struct address_port own = {port->name, port->port, port->protocol};

        add_port(cx->arena, &status->internal, service->cluster_ip, own);
        if (status->type == NETWORK_LOAD_BALANCER)
            add_port(cx->arena, &status->external, service->balancer, own);
        if (status->type == NETWORK_NODE_PORT)
            add_port(cx->arena, &status->external, node,
                     (struct address_port){port->name, port->node_port, port->protocol});
    }
    if (status->type == NETWORK_INGRESS)
        describe_ingress(cx, draft->server, status);
}

void address_describe(const struct context *cx, const struct draft *draft,
                      struct server_status *status)
{
    const struct server *server = draft->server;
    struct network_status *network = &status->network;

    /* A spec that cannot be read says nothing of the addresses, which have not changed. */
    if (cx->spec->error) {
        *network = server->gs->status.network;
        status->address = server->gs->status.address;
        return;
    }
    network->type = cx->spec->network.type;
    if (network->type == NETWORK_NONE)
        return;
    if (network->type == NETWORK_HOST_PORT)
        describe_host_ports(cx, draft, network);
    else
        describe_service(cx, draft, network);
    network->disabled = draft->spec.network_disabled;
    network->ready =
        network->external.count && server->live && server->pod->server->ip && !network->disabled;
    if (!network->external.count)
        return;

    const struct address *first = network->external.at;

    status->address = first->endpoint ? first->endpoint
                                      : FORMAT(cx, strchr(first->ip, ':') ? "[%s]:%u" : "%s:%u",
                                               first->ip, first->ports.at->port);
}
