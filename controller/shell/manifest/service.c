/* A server's Service and Ingress. */
#include <ctype.h>

#include "controller/shell/manifest/manifest.h"
#include "controller/shell/manifest/parts.h"
#include "pkg/base/buffer.h"

/* Sets a member that may be absent: a patch must then remove the old value. */
static void put(cJSON *object, const char *key, const char *value, bool patch)
{
    if (value || patch)
        part_set_or_null(object, key, value);
}

/* `old_keys` is NULL for a creation. */
static cJSON *service_or_ingress(enum kind kind, const struct set *set, const char *name,
                                 int32_t id, const struct pairs *annotations,
                                 const struct strings *old_keys)
{
    CLEANUP(buffer_done) struct buffer keys = {0};
    cJSON *doc = part_object(kind, set, name, id, NULL);
    cJSON *map = json_object_at(doc, "metadata.annotations");

    if (old_keys) {
        EACH (key, *old_keys)
            part_set_or_null(map, *key, NULL);
    } else {
        part_add_owner(doc, set);
    }
    EACH (annotation, *annotations) {
        json_set_string(map, annotation->key, annotation->value);
        buffer_separate(&keys, ",");
        buffer_puts(&keys, annotation->key);
    }
    put(map, ANNOTATION_KEYS, keys.data, old_keys);
    return doc;
}

/* A Service port is named by its number, and by its protocol too where two ports share the number.
 */
static const char *port_name(struct arena *arena, const struct network *network,
                             const struct network_port *port)
{
    EACH (other, network->ports) {
        if (other == port || other->port != port->port)
            continue;

        char *name = arena_format(arena, "%u-%s", port->port, protocol_name(port->protocol));

        for (char *c = name; *c; c++)
            *c = (char)tolower((unsigned char)*c);
        return name;
    }
    return arena_format(arena, "%u", port->port);
}

static uint16_t node_port_of(const struct node_ports *ports, const struct network_port *port)
{
    EACH (known, *ports)
        if (known->port == port->port && known->protocol == port->protocol)
            return known->node_port;
    return 0;
}

static void add_ports(struct arena *arena, cJSON *spec, const struct network *network,
                      const struct service_params *params)
{
    EACH (port, network->ports) {
        if (params->left_out >> (port - network->ports.at) & 1)
            continue;

        cJSON *entry = json_append_object(json_array_at(spec, "ports"));
        uint16_t node_port = node_port_of(&params->node_ports, port);

        json_set_string(entry, "name", port_name(arena, network, port));
        json_set_string(entry, "protocol", protocol_name(port->protocol));
        json_set_int(entry, "port", port->port);
        json_set_int(entry, "targetPort", port->port);
        if (node_port)
            json_set_int(entry, "nodePort", node_port);
    }
}

static const char *service_type(enum network_type type)
{
    switch (type) {
    case NETWORK_NODE_PORT:
        return "NodePort";
    case NETWORK_LOAD_BALANCER:
        return "LoadBalancer";
    default:
        return "ClusterIP";
    }
}

static void add_target(cJSON *doc, const struct service_params *params, bool patch)
{
    cJSON *spec = json_object_at(doc, "spec"), *selector = json_object_at(spec, "selector");

    part_annotate(doc, ANNOTATION_DIGEST, params->digest);
    json_set_bool(spec, "publishNotReadyAddresses", params->publish_not_ready);
    put(selector, LABEL_POD_NAME, params->disabled ? NULL : params->leads_to, patch);
    put(selector, SELECTOR_DISABLED, params->disabled ? params->leads_to : NULL, patch);
}

cJSON *manifest_service_target(const struct service_params *params)
{
    cJSON *doc = cJSON_CreateObject();

    add_target(doc, params, true);
    return doc;
}

cJSON *manifest_service(const struct set *set, const char *name, int32_t id,
                        const struct service_params *params, const struct service *old)
{
    CLEANUP(arena_done) struct arena arena = {0};
    const struct network *network = &set->spec.network;
    struct pairs shards = pairs_from_lines(&arena, params->shard_service), annotations = {0};

    if (network->type != NETWORK_INGRESS)
        annotations = pairs_copy(&arena, &network->annotations);
    EACH (shard, shards)
        pairs_set(&arena, &annotations, shard->key, shard->value);

    cJSON *doc = service_or_ingress(KIND_SERVICE, set, name, id, &annotations,
                                    old ? &old->annotation_keys : NULL);
    cJSON *spec = json_object_at(doc, "spec");

    json_set_string(spec, "type", service_type(network->type));
    add_target(doc, params, old);
    if (params->dual_stack)
        json_set_string(spec, "ipFamilyPolicy", "PreferDualStack");
    /* A class cannot change, and one that a webhook filled in must stay. */
    json_set_string(spec, "loadBalancerClass", network->load_balancer_class);
    put(spec, "externalTrafficPolicy", network->external_traffic_policy, old);
    add_ports(&arena, spec, network, params);
    return doc;
}

static void add_rule(cJSON *spec, const struct network *network, const char *service, int32_t id)
{
    CLEANUP(arena_done) struct arena arena = {0};
    cJSON *rule = json_append_object(json_array_at(spec, "rules"));

    json_set_string(rule, "host", network_with_id(&arena, network->host, id));
    EACH (path, network->paths) {
        cJSON *entry = json_append_object(json_array_at(rule, "http.paths"));
        cJSON *backend = json_object_at(entry, "backend.service");

        json_set_string(entry, "path", network_with_id(&arena, path->path, id));
        json_set_string(entry, "pathType", path->type);
        json_set_string(backend, "name", service);
        json_set_int(json_object_at(backend, "port"), "number", path->port);
    }
}

static void add_tls(cJSON *spec, const struct network *network, int32_t id)
{
    CLEANUP(arena_done) struct arena arena = {0};
    cJSON *tls = json_append_object(json_array_at(spec, "tls"));

    json_set_string(tls, "secretName", network->tls_secret);
    EACH (host, network->tls_hosts)
        cJSON_AddItemToArray(json_array_at(tls, "hosts"),
                             cJSON_CreateString(network_with_id(&arena, *host, id)));
}

cJSON *manifest_ingress(const struct set *set, const char *name, int32_t id,
                        const struct service_params *params, const struct ingress *old)
{
    const struct network *network = &set->spec.network;
    cJSON *doc = service_or_ingress(KIND_INGRESS, set, name, id, &network->annotations,
                                    old ? &old->annotation_keys : NULL);
    cJSON *spec = json_object_at(doc, "spec");

    part_annotate(doc, ANNOTATION_DIGEST, params->digest);
    /* The cluster's default class is filled in only at creation, so a patch leaves it. */
    json_set_string(spec, "ingressClassName", network->ingress_class);
    add_rule(spec, network, name, id);
    if (network->tls_secret || network->tls_hosts.count)
        add_tls(spec, network, id);
    else
        put(spec, "tls", NULL, old);
    return doc;
}
