#include "controller/core/room.h"

#include "controller/core/cache/node_requests.h"
#include "controller/core/pool.h"
#include "controller/core/ports.h"
#include "controller/core/revision.h"
#include "controller/core/roster.h"
#include "controller/core/tie.h"
#include "pkg/base/quantity.h"

struct room {
    bool counted;
    struct demand used;
};

struct rooms {
    struct pass *pass;
    enum outlook outlook;
    struct room *by_node;
};

static struct demand *used_on(struct rooms *rooms, const struct node *node)
{
    struct room *room = &rooms->by_node[node->index];

    if (!room->counted && node->requests) {
        room->used.amounts = BORROW(node->requests->used);
        room->used.ports = BORROW(node->requests->ports);
        if (rooms->outlook == ROOM_LATER)
            amounts_add(rooms->pass->arena, &room->used.amounts, &node->requests->leaving, -1);
    }
    room->counted = true;
    return &room->used;
}

const struct host_ports *rooms_ports(struct rooms *rooms, const struct node *node)
{
    return &used_on(rooms, node)->ports;
}

static void count_ports(struct arena *arena, struct host_ports *used,
                        const struct host_ports *ports, int sign)
{
    EACH (port, *ports) {
        if (sign > 0) {
            *PUSH(arena, *used) = *port;
            continue;
        }
        OWN(arena, *used);
        host_ports_remove(used, port);
    }
}

void rooms_count(struct rooms *rooms, const struct node *node, const struct demand *demand,
                 int sign)
{
    struct demand *used = used_on(rooms, node);

    amounts_add(rooms->pass->arena, &used->amounts, &demand->amounts, sign);
    count_ports(rooms->pass->arena, &used->ports, &demand->ports, sign);
}

static const struct amount *shortage(const struct demand *used, const struct demand *demand,
                                     const struct node *node)
{
    EACH (amount, demand->amounts)
        if (amount->milli > 0 && amount->milli > amounts_get(&node->allocatable, amount->name) -
                                                     amounts_get(&used->amounts, amount->name))
            return amount;
    return NULL;
}

static bool fits(struct rooms *rooms, const struct landing *landing, const struct node *node,
                 struct wait *why)
{
    struct pass *pass = rooms->pass;
    const struct demand *used = used_on(rooms, node);
    const char *trouble = node_trouble(node, landing->template);
    const struct amount *lacking;
    const struct host_port *port;

    if (trouble) {
        if (why)
            *why = WAIT(WAIT_TARGET,
                        SAY(pass, "node %s is %s%s", node->meta.name,
                            strchr(trouble, '/') || text_starts(trouble, "ToBe") ? "tainted " : "",
                            trouble));
    } else if (landing->template != pass->current &&
               !pool_admits(node, landing->template, landing->pool)) {
        if (why)
            *why = WAIT(WAIT_NODE_UNFIT, SAY(pass, "its revision %s may not run on node %s",
                                             landing->template->hash, node->meta.name));
    } else if ((lacking = shortage(used, &landing->demand, node))) {
        if (why)
            *why = WAIT(WAIT_ROOM, SAY(pass, "node %s has no room for %s %s", node->meta.name,
                                       quantity_format(pass->arena, lacking->milli,
                                                       !text_equal(lacking->name, "cpu")),
                                       lacking->name));
    } else if ((port = host_ports_first_clash(&landing->demand.ports, &used->ports))) {
        if (why)
            *why =
                WAIT(WAIT_HOST_PORT, SAY(pass, "host port %u/%s is in use on node %s", port->port,
                                         protocol_name(port->protocol), node->meta.name));
    } else {
        return true;
    }
    return false;
}

const struct node *rooms_find(struct rooms *rooms, const struct landing *landing,
                              const struct place *place, struct wait *ret_why)
{
    struct wait why = WAIT(WAIT_DATA, "its data is not within reach of its target");

    EACH (node, place->nodes)
        if (tie_allows(landing->server->tie, *node) &&
            fits(rooms, landing, *node, ret_why ? &why : NULL))
            return *node;
    if (ret_why)
        *ret_why = why;
    return NULL;
}

/* Unless all stop together, the old pod's room is not free for others before the new one needs it.
 */
static void count_successor(struct rooms *rooms, const struct node *node,
                            const struct demand *present, struct demand next, bool together)
{
    if (!together)
        amounts_raise(rooms->pass->arena, &next.amounts, &present->amounts);
    rooms_count(rooms, node, present, -1);
    rooms_count(rooms, node, &next, 1);
}

bool rooms_replace(struct rooms *rooms, const struct server *server,
                   const struct template *template, bool together, struct wait *ret_why)
{
    struct pass *pass = rooms->pass;
    const struct pool *pool = pool_named(pass, server->record.seat.pool);
    struct landing landing = landing_of(pass, server, template, pool);
    const struct node *node = live_pod(server)
                                  ? server->node
                                  : cache_get(pass->cache, KIND_NODE, NULL, server->tie->only);
    struct demand present = landing_present(pass, server, pool);

    rooms_count(rooms, node, &present, -1);

    bool fit = fits(rooms, &landing, node, ret_why);

    rooms_count(rooms, node, &present, 1);
    if (fit)
        count_successor(rooms, node, &present, landing.demand, together);
    return fit;
}

/* Whether its pod is counted on a node of the seat. Two pools may share a domain. */
static bool pod_is_counted_in(const struct rooms *rooms, const struct server *server,
                              const struct seat *seat, const struct pool *pool)
{
    struct pass *pass = rooms->pass;
    const struct placement *placement = &pass->spec->placement;
    const struct pod *pod = server->pod;

    if (!pod || !node_requests_node_of(pod) ||
        (pod->meta.deleted_ms && rooms->outlook == ROOM_LATER))
        return false;
    if (!server->node)
        return placement->by_slot || text_equal(pod->pin, seat->home);
    if ((placement->by_slot || placement->topology_key) && pool_of_node(pass, server->node) != pool)
        return false;
    return placement->by_slot || text_equal(place_of_node(pass, server->node), seat->home);
}

static const struct node *likely_node(struct rooms *rooms, const struct landing *landing,
                                      const struct seat *seat)
{
    const struct pool *pool = landing->pool;
    const struct node *node = NULL;

    if (rooms->pass->spec->placement.by_slot) {
        for (uint32_t i = 0; !node && i < pool->places.count; i++)
            node = rooms_find(rooms, landing, &pool->places.at[i], NULL);
        return node;
    }

    int32_t index = pool_place(rooms->pass, pool, seat->home);

    if (index < 0)
        return NULL;

    const struct place *place = &pool->places.at[index];

    if (place->nodes.count > 1)
        node = rooms_find(rooms, landing, place, NULL);
    return node ? node : place->nodes.at[0];
}

/* Sets room aside for a pod from `template` on `seat`, beyond what its present pod has there. Under
 * method Slot, one that has never run is promised nothing. */
static void reserve(struct rooms *rooms, const struct server *server, const struct seat *seat,
                    const struct template *template)
{
    struct pass *pass = rooms->pass;
    bool promised = pass->spec->placement.by_slot ? server->record.node && server_should_run(server)
                                                  : seat->home != NULL;

    if (!promised || !template)
        return;

    const struct pool *pool = pool_named(pass, seat->pool);

    if (pod_is_counted_in(rooms, server, seat, pool)) {
        if (server->node)
            count_successor(rooms, server->node, &server->pod->demand,
                            landing_of(pass, server, template, pool).demand,
                            intent_is_recreate(&server->record.intent) &&
                                rooms->outlook == ROOM_LATER);
        return;
    }

    struct landing landing = landing_of(pass, server, template, pool);
    const struct node *node = pool ? likely_node(rooms, &landing, seat) : NULL;

    if (node)
        rooms_count(rooms, node, &landing.demand, 1);
}

static const struct template *next_template(struct pass *pass, const struct server *server)
{
    const struct template *template = revision_find(pass, server->record.intent.revision);

    return template ? template : server->template;
}

static void reserve_for(struct rooms *rooms, const struct server *server)
{
    const struct server_record *record = &server->record;
    const struct pod *pod = server->pod;

    /* A load does not say which of its ports are a terminating pod's. Ours we know. */
    if (pod && pod->meta.deleted_ms && !pod_has_ended(pod) && server->node &&
        rooms->outlook == ROOM_LATER)
        rooms_count(rooms, server->node, &(struct demand){.ports = pod->demand.ports}, -1);
    if (server->leaving)
        return;
    if (!live_pod(server) || !server->node)
        reserve(rooms, server, &record->seat, server->template);
    if (server_is_busy(server) &&
        (record->intent.move || (record->intent.revision && server->node)))
        reserve(rooms, server, record->intent.move ? &record->intent.to : &record->seat,
                next_template(rooms->pass, server));
    if (record->returnable && rooms->outlook == ROOM_NOW && !(live_pod(server) && pod->node))
        reserve(rooms, server, &record->came_from, server->template);
}

/* A host port lasts as long as its server, so another set's is taken even while it has no pod. */
static void reserve_foreign_ports(const struct server_record *record, void *data)
{
    struct rooms *rooms = data;
    const char *homes[] = {record->seat.home, record->intent.to.home};

    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        const struct node *node =
            homes[i] ? cache_get(rooms->pass->cache, KIND_NODE, NULL, homes[i]) : NULL;

        if (node)
            ports_add(rooms->pass->arena, &used_on(rooms, node)->ports, &record->ports);
    }
}

/* Sets that open at the same time would otherwise all be promised the same room. */
static void reserve_foreign_pods(struct rooms *rooms)
{
    const struct pass *pass = rooms->pass;

    for (const struct write *first = pass->cache->writes[KIND_POD]; first; first = first->hh.next) {
        for (const struct write *write = first; write; write = write->same_object) {
            const char *home = write->record ? write->record->seat.home : NULL;
            const struct node *node = home && write->unconfirmed && write->index != pass->index
                                          ? cache_get(pass->cache, KIND_NODE, NULL, home)
                                          : NULL;

            if (node)
                rooms_count(rooms, node, &write->demand, 1);
        }
    }
}

struct rooms *rooms_survey(struct pass *pass, enum outlook outlook)
{
    struct rooms *rooms = NEW(pass->arena, struct rooms);

    *rooms =
        (struct rooms){pass, outlook, NEW_ARRAY(pass->arena, struct room, pass->cache->node_count)};
    EACH (server, pass->servers)
        if (!server->unborn)
            reserve_for(rooms, server);
    reserve_foreign_pods(rooms);
    if (pass->spec->network.type == NETWORK_HOST_PORT)
        ports_of_other_sets(pass, reserve_foreign_ports, rooms);
    return rooms;
}
