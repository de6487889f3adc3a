#include "controller/core/place/room.h"

#include "controller/core/cache/node_requests.h"
#include "pkg/base/quantity.h"

struct room {
    bool counted;
    struct demand used;
};

struct rooms {
    const struct view *view;
    enum horizon horizon;
    struct room *by_node;
    struct known_requests known;
};

struct next_pod rooms_next_pod(struct rooms *rooms, const struct position *position,
                               const struct template *template, const struct pool *pool)
{
    return next_pod_of(rooms->view, &rooms->known, position, template, pool);
}

static struct demand *used_on(struct rooms *rooms, const struct node *node)
{
    struct room *room = &rooms->by_node[node->index];

    if (!room->counted && node->requests) {
        room->used = (struct demand){BORROW(node->requests->used), BORROW(node->requests->ports)};
        if (rooms->horizon == ROOM_LATER)
            amounts_add(rooms->view->arena, &room->used.amounts, &node->requests->leaving, -1);
    }
    room->counted = true;
    return &room->used;
}

const struct host_ports *rooms_ports(struct rooms *rooms, const struct node *node)
{
    return &used_on(rooms, node)->ports;
}

void rooms_count(struct rooms *rooms, const struct node *node, const struct demand *demand,
                 int sign)
{
    struct arena *arena = rooms->view->arena;
    struct demand *used = used_on(rooms, node);

    amounts_add(arena, &used->amounts, &demand->amounts, sign);
    EACH (port, demand->ports) {
        if (sign > 0) {
            *PUSH(arena, used->ports) = *port;
            continue;
        }
        OWN(arena, used->ports);
        host_ports_remove(&used->ports, port);
    }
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

/* Why a pod does not fit on a node. The message is costly, and is made only with `explain`. */
static struct wait misfit(struct rooms *rooms, const struct next_pod *pod, const struct node *node,
                          bool explain)
{
    const struct view *view = rooms->view;
    const struct demand *used = used_on(rooms, node);
    const char *name = node->meta.name, *trouble = node_trouble(node, pod->template);
    const struct amount *lacking;
    const struct host_port *port;

#define MISFIT(reason, ...) (explain ? WAITF(view, reason, __VA_ARGS__) : WAIT(reason, NULL))
    if (trouble)
        return MISFIT(WAIT_TARGET, "node %s is %s%s", name, node_bad_state(node) ? "" : "tainted ",
                      trouble);
    if (pod->template != view->current && !pool_admits(pod->pool, node, pod->template))
        return MISFIT(WAIT_NODE_UNFIT, "its revision %s may not run on node %s",
                      pod->template->hash, name);
    if ((lacking = shortage(used, &pod->demand, node)))
        return MISFIT(
            WAIT_ROOM, "node %s has no room for %s %s", name,
            quantity_format(view->arena, lacking->milli, !text_equal(lacking->name, "cpu")),
            lacking->name);
    if ((port = host_ports_first_clash(&pod->demand.ports, &used->ports)))
        return MISFIT(WAIT_HOST_PORT, "host port %u/%s is in use on node %s", port->port,
                      protocol_name(port->protocol), name);
    return NO_WAIT;
}

const struct node *rooms_find(struct rooms *rooms, const struct next_pod *pod,
                              const struct place *place, struct wait *ret_why)
{
    struct wait why = WAIT(WAIT_DATA, "its data is not within reach of its target");

    EACH (node, place->nodes)
        if (data_allows(&pod->position->data, *node) &&
            !(why = misfit(rooms, pod, *node, ret_why)).reason)
            return *node;
    if (ret_why)
        *ret_why = why;
    return NULL;
}

/* Unless all servers stop together, another pod cannot have the old pod's room before the new pod
 * needs it, so the larger of the two counts. */
static void count_successor(struct rooms *rooms, const struct node *node,
                            const struct demand *present, struct demand next, bool together)
{
    if (!together)
        amounts_raise(rooms->view->arena, &next.amounts, &present->amounts);
    rooms_count(rooms, node, present, -1);
    rooms_count(rooms, node, &next, 1);
}

struct wait rooms_replace(struct rooms *rooms, const struct position *position,
                          const struct template *template, bool together)
{
    const struct view *view = rooms->view;
    struct next_pod next =
        rooms_next_pod(rooms, position, template, seat_pool(view, position->draft));
    const struct node *node = position->server->live
                                  ? position->server->node
                                  : node_get(view->cx, data_node(&position->data));
    struct demand present = demand_now(view, position);

    assert(node);
    rooms_count(rooms, node, &present, -1);

    struct wait why = misfit(rooms, &next, node, true);

    rooms_count(rooms, node, &present, 1);
    if (!why.reason)
        count_successor(rooms, node, &present, next.demand, together);
    return why;
}

/* Whether a server's pod is counted on a node of the seat. Two pools may share a domain. */
static bool pod_is_counted_in(const struct rooms *rooms, const struct server *server,
                              const struct seat *seat, const struct pool *pool)
{
    const struct view *view = rooms->view;
    const struct placement *placement = &view->spec->placement;
    const struct pod *pod = server->pod;

    if (!pod || !node_requests_node_of(pod) ||
        (pod->meta.deleted_ms && rooms->horizon == ROOM_LATER))
        return false;
    if (!server->node)
        return placement->by_slot || text_equal(pod->pin, seat->home);
    if ((placement->by_slot || placement->topology_key) &&
        pool_of_node(&view->pools, server->node) != pool)
        return false;
    return placement->by_slot || text_equal(place_of_node(view->cx, server->node), seat->home);
}

static const struct node *likely_node(struct rooms *rooms, const struct next_pod *pod,
                                      const struct seat *seat)
{
    const struct pool *pool = pod->pool;
    const struct node *node = NULL;

    if (rooms->view->spec->placement.by_slot) {
        for (uint32_t i = 0; !node && i < pool->places.count; i++)
            node = rooms_find(rooms, pod, &pool->places.at[i], NULL);
        return node;
    }

    int32_t index = pool_place(rooms->view->cx, pool, seat->home);

    if (index < 0)
        return NULL;
    if (pool->places.at[index].nodes.count > 1)
        node = rooms_find(rooms, pod, &pool->places.at[index], NULL);
    return node ? node : pool->places.at[index].nodes.at[0];
}

/* Sets room aside for a pod from `template` on `seat`, beyond what the present pod has there. Under
 * method Slot, a server that has never run is promised nothing. */
static void reserve(struct rooms *rooms, const struct position *position, const struct seat *seat,
                    const struct template *template)
{
    const struct server *server = position->server;
    const struct server_record *record = position->draft->record;
    bool promised = rooms->view->spec->placement.by_slot
                        ? record->node && draft_should_run(position->draft)
                        : seat->home != NULL;

    if (!promised || !template)
        return;

    const struct pool *pool = pool_named(&rooms->view->pools, seat->pool);
    struct next_pod next = rooms_next_pod(rooms, position, template, pool);
    const struct node *node;

    if (!pod_is_counted_in(rooms, server, seat, pool)) {
        if (pool && (node = likely_node(rooms, &next, seat)))
            rooms_count(rooms, node, &next.demand, 1);
    } else if (server->node) {
        count_successor(rooms, server->node, &server->pod->demand, next.demand,
                        intent_is_recreate(&record->intent) && rooms->horizon == ROOM_LATER);
    }
}

static void reserve_for(struct rooms *rooms, const struct position *position)
{
    const struct server *server = position->server;
    const struct draft *draft = position->draft;
    const struct intent *intent = &draft->record->intent;
    const struct pod *pod = server->pod;

    /* A node's requests do not say which host ports are a terminating pod's, but our pods do. */
    if (pod && pod->meta.deleted_ms && !pod_has_ended(pod) && server->node &&
        rooms->horizon == ROOM_LATER)
        rooms_count(rooms, server->node, &(struct demand){.ports = pod->demand.ports}, -1);
    if (server_is_leaving(server))
        return;
    if (!server->live || !server->node)
        reserve(rooms, position, &draft->record->seat, draft->template);
    if (draft_is_busy(draft) && (intent->move || (intent->revision && server->node))) {
        const struct template *next = view_template(rooms->view, intent->revision);

        reserve(rooms, position, intent->move ? &intent->to : &draft->record->seat,
                next ? next : draft->template);
    }
    if (draft->record->returnable && rooms->horizon == ROOM_NOW && !(live_pod(server) && pod->node))
        reserve(rooms, position, &draft->record->came_from, draft->template);
}

void other_sets_ports(const struct context *cx,
                      void (*visit)(const struct server_record *record, void *data), void *data)
{
    for (const struct set_index *index = cx->cache->indexes; index; index = index->hh.next) {
        if (index == cx->index)
            continue;
        EACH_MEMBER (struct game_server, gs, index, KIND_SERVER)
            if (gs->record.ports.count)
                visit(&gs->record, data);
        EACH_MEMBER (struct pod, pod, index, KIND_POD)
            if (pod->server && pod->server->record.ports.count &&
                !cache_get(cx->cache, KIND_SERVER, index->namespace, pod->meta.name))
                visit(&pod->server->record, data);
        for (const struct write *write = index->writes; write; write = write->next)
            if (write->record && write->record->ports.count)
                visit(write->record, data);
    }
}

/* A host port lasts as long as its server, so another set's is taken even while it has no pod. */
static void reserve_foreign_ports(const struct server_record *record, void *data)
{
    struct rooms *rooms = data;
    const char *homes[] = {record->seat.home, record->intent.to.home};
    const struct node *node;

    for (size_t i = 0; i < COUNT_OF(homes); i++)
        if ((node = node_get(rooms->view->cx, homes[i])))
            demand_add_ports(rooms->view->arena, &used_on(rooms, node)->ports, &record->ports);
}

/* Sets that open at the same time would otherwise all be promised the same room. */
static void reserve_foreign_pods(struct rooms *rooms)
{
    const struct context *cx = rooms->view->cx;
    const struct node *node;

    for (const struct write *first = cx->cache->writes[KIND_POD]; first; first = first->hh.next)
        for (const struct write *write = first; write; write = write->same_object)
            if (write->record && write->unconfirmed && write->index != cx->index &&
                (node = node_get(cx, write->record->seat.home)))
                rooms_count(rooms, node, &write->demand, 1);
}

struct rooms *rooms_survey(const struct positions *positions, enum horizon horizon)
{
    const struct view *view = positions->view;
    struct rooms *rooms = NEW(view->arena, struct rooms);

    *rooms = (struct rooms){
        view, horizon, .by_node = NEW_ARRAY(view->arena, struct room, view->cx->cache->node_count)};
    EACH (position, *positions)
        if (!server_is_planned(position->server))
            reserve_for(rooms, position);
    reserve_foreign_pods(rooms);
    if (view->spec->network.type == NETWORK_HOST_PORT)
        other_sets_ports(view->cx, reserve_foreign_ports, rooms);
    return rooms;
}
