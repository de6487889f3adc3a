#include "crd/types/network.h"

const char *network_type_name(enum network_type type)
{
    static const char *const names[] = {
        [NETWORK_NONE] = NULL,
        [NETWORK_HOST_PORT] = "Kubernetes-HostPort",
        [NETWORK_NODE_PORT] = "Kubernetes-NodePort",
        [NETWORK_INGRESS] = "Kubernetes-Ingress",
        [NETWORK_LOAD_BALANCER] = "Kubernetes-LoadBalancer",
    };

    return names[type];
}

static bool address_port_equal(const struct address_port *a, const struct address_port *b)
{
    return a->port == b->port && a->protocol == b->protocol && text_equal(a->name, b->name);
}

static bool address_equal(const struct address *a, const struct address *b)
{
    return text_equal(a->ip, b->ip) && text_equal(a->endpoint, b->endpoint) &&
           LISTS_EQUAL(a->ports, b->ports, address_port_equal);
}

bool addresses_equal(const struct addresses *a, const struct addresses *b)
{
    return LISTS_EQUAL(*a, *b, address_equal);
}

static bool network_port_equal(const struct network_port *a, const struct network_port *b)
{
    return a->port == b->port && a->host_port == b->host_port && a->protocol == b->protocol &&
           text_equal(a->container, b->container);
}

bool network_ports_equal(const struct network_ports *a, const struct network_ports *b)
{
    return LISTS_EQUAL(*a, *b, network_port_equal);
}

const char *network_with_id(struct arena *arena, const char *pattern, int32_t id)
{
    const char *text = "";

    if (!pattern)
        return NULL;
    for (const char *mark; (mark = strstr(pattern, "<id>")); pattern = mark + strlen("<id>"))
        text = arena_format(arena, "%s%.*s%d", text, (int)(mark - pattern), pattern, id);
    return arena_format(arena, "%s%s", text, pattern);
}
