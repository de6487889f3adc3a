#include "controller/core/ports.h"

#include "controller/core/roster.h"
#include "controller/core/seat.h"

#include "pkg/base/bitset.h"

struct port_ledger {
    struct range range;
    uint32_t *uses; /* by offset in the range */
};

void ports_add(struct arena *arena, struct host_ports *list, const struct network_ports *ports)
{
    EACH (port, *ports)
        *PUSH(arena, *list) =
            (struct host_port){.port = port->host_port, .protocol = port->protocol};
}

static void visit_group(const struct pass *pass, const struct set_index *index,
                        void (*visit)(const struct server_record *record, void *data), void *data)
{
    for (const struct object *object = index->members[KIND_SERVER]; object; object = object->next)
        if (((const struct game_server *)object)->record.ports.count)
            visit(&((const struct game_server *)object)->record, data);
    for (const struct object *object = index->members[KIND_POD]; object; object = object->next) {
        const struct server_pod *pod = ((const struct pod *)object)->server;

        if (pod && pod->record.ports.count &&
            !cache_get(pass->cache, KIND_SERVER, index->namespace, object->name))
            visit(&pod->record, data);
    }
    for (const struct write *write = index->writes; write; write = write->next)
        if (write->record && write->record->ports.count)
            visit(write->record, data);
}

void ports_of_other_sets(const struct pass *pass,
                         void (*visit)(const struct server_record *record, void *data), void *data)
{
    for (const struct set_index *index = pass->cache->indexes; index; index = index->hh.next)
        if (index != pass->index)
            visit_group(pass, index, visit, data);
}

static void count_ports(struct port_ledger *ledger, const struct network_ports *ports)
{
    EACH (port, *ports)
        if (port->host_port >= ledger->range.first && port->host_port <= ledger->range.last)
            ledger->uses[port->host_port - ledger->range.first]++;
}

static void count_record(const struct server_record *record, void *ledger)
{
    count_ports(ledger, &record->ports);
}

static uint32_t width_of(struct range range)
{
    return (uint32_t)(range.last - range.first + 1);
}

static struct port_ledger *ledger_of(struct pass *pass)
{
    if (pass->ports)
        return pass->ports;

    struct port_ledger *ledger = pass->ports = NEW(pass->arena, struct port_ledger);

    ledger->range = pass->snapshot->host_ports;
    ledger->uses = NEW_ARRAY(pass->arena, uint32_t, width_of(ledger->range));
    ports_of_other_sets(pass, count_record, ledger);
    EACH (server, pass->servers)
        count_ports(ledger, &server->record.ports);
    return ledger;
}

static void take(struct pass *pass, const struct network_ports *ports)
{
    if (ports->count)
        count_ports(ledger_of(pass), ports);
}

static bool serves(const struct network_port *port, const struct network_port *asked)
{
    return text_equal(port->container, asked->container) &&
           port->port == (asked->port ? asked->port : port->host_port);
}

static const struct network_ports *asked_for(const struct pass *pass)
{
    static const struct network_ports none;

    return pass->spec->network.type == NETWORK_HOST_PORT ? &pass->spec->network.ports : &none;
}

bool ports_are_current(const struct pass *pass, const struct network_ports *ports)
{
    const struct network_ports *asked = asked_for(pass);

    EACH (wanted, *asked) {
        bool found = false;

        EACH (port, *ports)
            found |= serves(port, wanted) && port->protocol == wanted->protocol;
        if (!found)
            return false;
    }
    return asked->count == ports->count;
}

static uint16_t number_in(const struct network_ports *ports, const struct network_port *asked)
{
    EACH (port, *ports)
        if (serves(port, asked))
            return port->host_port;
    return 0;
}

static void forbid(const struct port_ledger *ledger, uint64_t *forbidden, int32_t port)
{
    if (port >= ledger->range.first && port <= ledger->range.last)
        bitset_set(forbidden, (uint32_t)(port - ledger->range.first));
}

static uint16_t least_used(const struct port_ledger *ledger, uint64_t *forbidden)
{
    int64_t best = -1;

    for (uint32_t i = 0; i < width_of(ledger->range) && (best < 0 || ledger->uses[best]); i++)
        if (!bitset_has(forbidden, i) && (best < 0 || ledger->uses[i] < ledger->uses[best]))
            best = i;
    if (best < 0)
        return 0;
    bitset_set(forbidden, (uint32_t)best);
    return (uint16_t)(ledger->range.first + best);
}

bool ports_choose(struct pass *pass, struct rooms *rooms, const struct node *node,
                  const struct network_ports *have, struct network_ports *ret)
{
    struct network_ports chosen = {0};

    if (!asked_for(pass)->count) {
        *ret = chosen;
        return true;
    }

    const struct port_ledger *ledger = ledger_of(pass);
    uint64_t *forbidden = bitset_new(pass->arena, width_of(ledger->range));

    if (node)
        EACH (port, *rooms_ports(rooms, node))
            forbid(ledger, forbidden, port->port);
    EACH (port, *have)
        forbid(ledger, forbidden, port->host_port);
    EACH (port, pass->spec->template.host_ports)
        forbid(ledger, forbidden, port->port);
    EACH (asked, *asked_for(pass)) {
        uint16_t number = number_in(&chosen, asked);

        if (!number && !(number = number_in(have, asked)) &&
            !(number = least_used(ledger, forbidden)))
            return false;
        *PUSH(pass->arena, chosen) = (struct network_port){
            asked->container, asked->port ? asked->port : number, number, asked->protocol};
    }
    *ret = chosen;
    return true;
}

struct wait ports_exhausted(struct pass *pass)
{
    pass_watch(pass);
    return WAIT(WAIT_PORT_RANGE,
                SAY(pass,
                    "the host port range %d-%d is exhausted; add nodes, or widen --host-port-range",
                    pass->snapshot->host_ports.first, pass->snapshot->host_ports.last));
}

static bool lacks_ports(const struct pass *pass, const struct server *server)
{
    return pass->checked && (server->wants_ports || !server->record.node) &&
           !ports_are_current(pass, &server->record.ports);
}

bool ports_give(struct pass *pass, struct rooms *rooms, struct server *server,
                const struct node *node)
{
    struct demand added = {0};

    if (!lacks_ports(pass, server))
        return true;
    if (!ports_choose(pass, rooms, node, &server->record.ports, &server->record.ports))
        return false;
    take(pass, &server->record.ports);
    ports_add(pass->arena, &added.ports, &server->record.ports);
    if (node)
        rooms_count(rooms, node, &added, 1);
    return true;
}

void ports_give_all(struct pass *pass)
{
    struct rooms *rooms = NULL;

    EACH (server, pass->servers) {
        if (!seat_is_ours_to_give(server) || live_pod(server) || server->wait.reason ||
            !lacks_ports(pass, server))
            continue;

        const struct node *node =
            seat_node(pass, server, &server->record.seat, server->template, true);

        if (!rooms)
            rooms = rooms_survey(pass, ROOM_LATER);
        /* One that has run comes back with the ports that it had, rather than not at all. */
        if (!ports_give(pass, rooms, server, node) && !server->record.node)
            server->wait = ports_exhausted(pass);
    }
}
