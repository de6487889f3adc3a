#include "controller/core/address.h"

#include "controller/core/roster.h"
#include "controller/core/route.h"

static const char *node_address(const struct pass *pass, const struct server *server)
{
    const char *names[] = {live_pod(server) ? server->pod->node : NULL, server->record.seat.home,
                           server->record.node};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct node *node =
            names[i] ? cache_get(pass->cache, KIND_NODE, NULL, names[i]) : NULL;

        if (node)
            return node->address;
    }
    return NULL;
}

/* Adds a port to the list's one address, if that is known. */
static void add_port(struct pass *pass, struct addresses *list, const char *ip,
                     struct address_port port)
{
    if (!ip || !port.port)
        return;
    if (!list->count)
        PUSH(pass->arena, *list)->ip = ip;
    *PUSH(pass->arena, list->at->ports) = port;
}

static void describe_host_ports(struct pass *pass, const struct server *server,
                                struct network_status *status)
{
    const char *node = node_address(pass, server);
    const char *pod = live_pod(server) ? server->pod->server->ip : NULL;

    EACH (port, server->record.ports) {
        const char *name = SAY(pass, "%s-%u", port->container, port->port);

        add_port(pass, &status->internal, pod,
                 (struct address_port){name, port->port, port->protocol});
        add_port(pass, &status->external, node,
                 (struct address_port){name, port->host_port, port->protocol});
    }
}

static void describe_ingress(struct pass *pass, const struct server *server,
                             struct network_status *status)
{
    const struct network *network = &pass->spec->network;
    const struct ingress *ingress = route_find(pass, KIND_INGRESS, server->name);
    const char *host = network_with_id(pass->arena, network->host, server->id);

    if (!ingress || !text_or(host, ingress->balancer))
        return;
    EACH (path, network->paths)
        *PUSH(pass->arena, status->external) = (struct address){
            .ip = ingress->balancer,
            .endpoint = SAY(pass, "%s%s", text_or(host, ingress->balancer),
                            network_with_id(pass->arena, path->path, server->id)),
        };
}

static void describe_service(struct pass *pass, const struct server *server,
                             struct network_status *status)
{
    const struct service *service = route_find(pass, KIND_SERVICE, server->name);
    const char *node = node_address(pass, server);

    if (!service)
        return;
    EACH (port, service->ports) {
        struct address_port own = {port->name, port->port, port->protocol};

        add_port(pass, &status->internal, service->cluster_ip, own);
        if (status->type == NETWORK_LOAD_BALANCER)
            add_port(pass, &status->external, service->balancer, own);
        if (status->type == NETWORK_NODE_PORT)
            add_port(pass, &status->external, node,
                     (struct address_port){port->name, port->node_port, port->protocol});
    }
    if (status->type == NETWORK_INGRESS)
        describe_ingress(pass, server, status);
}

void address_describe(struct pass *pass, const struct server *server, struct server_status *status)
{
    struct network_status *network = &status->network;

    /* A spec that cannot be read says nothing of the addresses, which have not changed. */
    if (pass->spec->error && server->gs) {
        *network = server->gs->status.network;
        status->address = server->gs->status.address;
        return;
    }
    network->type = pass->spec->network.type;
    if (network->type == NETWORK_NONE)
        return;
    if (network->type == NETWORK_HOST_PORT)
        describe_host_ports(pass, server, network);
    else
        describe_service(pass, server, network);
    network->disabled = server->spec.network_disabled;
    network->ready = network->external.count && live_pod(server) && server->pod->server->ip &&
                     !network->disabled;
    if (!network->external.count)
        return;

    const struct address *first = network->external.at;

    status->address = first->endpoint ? first->endpoint
                                      : SAY(pass, strchr(first->ip, ':') ? "[%s]:%u" : "%s:%u",
                                            first->ip, first->ports.at->port);
}
