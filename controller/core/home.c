#include "controller/core/home.h"

#include "controller/core/build.h"
#include "controller/core/pool.h"
#include "controller/core/ports.h"
#include "controller/core/roster.h"
#include "controller/core/seat.h"
#include "controller/core/tie.h"

/* After this many homes that would not take its pod, the scheduler is left to choose. */
enum {
    MAX_TRIES = 3
};

/* One place of a pool, as a home. */
struct standing {
    uint32_t load;
    int64_t newest;    /* the highest rank there, or -1 */
    uint32_t distance; /* in ranks, to the nearest neighbour there of the server being homed */
    bool passed_over;  /* for that server */
};

struct homing {
    struct pass *pass;
    struct rooms *rooms;
    struct standing **standings; /* by pool */
};

static struct rooms *rooms_of(struct homing *homing)
{
    if (!homing->rooms)
        homing->rooms = rooms_survey(homing->pass, ROOM_LATER);
    return homing->rooms;
}

static void count_in(struct standing *standings, const struct server *server)
{
    if (server->place < 0)
        return;
    standings[server->place].load++;
    standings[server->place].newest = MAX(standings[server->place].newest, (int64_t)server->rank);
}

static struct standing *standings_of(struct homing *homing, const struct pool *pool)
{
    struct standing **standings = &homing->standings[pool - homing->pass->pools.at];

    if (*standings)
        return *standings;
    *standings = NEW_ARRAY(homing->pass->arena, struct standing, pool->places.count);
    for (uint32_t i = 0; i < pool->places.count; i++)
        (*standings)[i].newest = -1;
    EACH (server, pool->ranks)
        count_in(*standings, *server);
    return *standings;
}

/* Prepares the standings for one server, and says whether it is its pool's new highest id. */
static bool measure(struct pass *pass, struct standing *standings, const struct server *server)
{
    uint32_t span = pass->spec->placement.consecutive;
    bool highest = !server->record.node && !server->record.tried.count;

    for (uint32_t i = 0; i < server->pool->places.count; i++) {
        standings[i].distance = span;
        standings[i].passed_over =
            strings_contain(&server->record.tried, server->pool->places.at[i].name);
        highest &= standings[i].newest < (int64_t)server->rank;
    }
    EACH_NEIGHBOUR (near, server, span) {
        uint32_t apart = MAX((*near)->rank, server->rank) - MIN((*near)->rank, server->rank);

        if ((*near)->place >= 0)
            standings[(*near)->place].distance = MIN(standings[(*near)->place].distance, apart);
    }
    return highest;
}

static bool is_better(const struct standing *a, const struct standing *b, bool highest)
{
    if (highest)
        return a->newest < b->newest;
    return a->distance != b->distance ? a->distance > b->distance : a->load < b->load;
}

struct choice {
    int32_t place;
    const struct node *node;
};

static struct choice best_place(struct homing *homing, const struct standing *standings,
                                const struct landing *landing, bool highest)
{
    const struct placement *placement = &homing->pass->spec->placement;
    struct choice best = {.place = -1};

    EACH (place, landing->pool->places) {
        int32_t index = (int32_t)(place - landing->pool->places.at);
        const struct standing *standing = &standings[index];

        if (standing->passed_over ||
            (placement->required && standing->distance < placement->consecutive) ||
            (best.node && !is_better(standing, &standings[best.place], highest)))
            continue;

        const struct node *node = rooms_find(rooms_of(homing), landing, place, NULL);

        if (node)
            best = (struct choice){index, node};
    }
    return best;
}

static void take_seat(struct homing *homing, struct server *server, struct seat seat)
{
    struct pass *pass = homing->pass;
    struct standing *standings = standings_of(homing, server->pool);
    const char *old = server->record.seat.home;

    if (server->place >= 0)
        standings[server->place].load--;
    build_take_seat(pass, server, seat);
    count_in(standings, server);
    if (old && seat.home && !text_equal(old, seat.home))
        tell(pass, &server->events, true, "Rehomed",
             SAY(pass, "%s cannot take %s, which goes to %s", old, server->name, seat.home),
             server->id);
}

/* Under a Required spread, a pod may be left to an autoscaler only if more room would help, and
 * only one of any neighbours at a time, or they could land together. */
static bool spread_forbids_floating(const struct pass *pass, const struct standing *standings,
                                    const struct server *server)
{
    const struct placement *placement = &pass->spec->placement;
    bool crowded = server->pool->places.count > 0;

    if (!placement->required)
        return false;
    for (uint32_t i = 0; i < server->pool->places.count; i++)
        crowded &= standings[i].distance < placement->consecutive;
    EACH_NEIGHBOUR (near, server, placement->consecutive)
        crowded |= !(*near)->record.seat.home && !(*near)->unborn && server_should_run(*near) &&
                   ((*near)->pod || (*near)->creating ||
                    ((*near)->rank < server->rank && !(*near)->wait.reason));
    return crowded;
}

static void choose_home(struct homing *homing, struct server *server)
{
    struct pass *pass = homing->pass;
    struct pool *pool = server->pool;
    struct standing *standings = standings_of(homing, pool);
    struct landing landing = landing_of(pass, server, server->template, pool);
    bool highest = measure(pass, standings, server), short_of_ports = false;

    while (server->record.tried.count < MAX_TRIES && !server->tie_unknown) {
        struct choice choice = best_place(homing, standings, &landing, highest);

        if (!choice.node)
            break;
        if (ports_give(pass, rooms_of(homing), server, choice.node) || server->record.node) {
            rooms_count(rooms_of(homing), choice.node, &landing.demand, 1);
            take_seat(homing, server,
                      (struct seat){pool->places.at[choice.place].name, pool->name, NO_SLOT});
            return;
        }
        standings[choice.place].passed_over = short_of_ports = true;
    }
    take_seat(homing, server, (struct seat){NULL, pool->name, NO_SLOT});
    if (short_of_ports)
        server->wait = ports_exhausted(pass);
    else if (spread_forbids_floating(pass, standings, server))
        server->wait = WAIT(WAIT_SPREAD,
                            SAY(pass,
                                "no node keeps it apart from its neighbours, and the spread of %u "
                                "is Required; add a node",
                                pass->spec->placement.consecutive));
}

static bool old_seat_is_free(struct homing *homing, const struct server *server)
{
    struct pass *pass = homing->pass;
    const struct seat *seat = &server->record.came_from;
    const struct node *node = seat_node(pass, server, seat, server->template, true);
    struct landing landing =
        landing_of(pass, server, server->template, pool_named(pass, seat->pool));

    if (pass->spec->placement.by_slot)
        return seat->slot != NO_SLOT && pool_named(pass, seat->pool);
    if (!node ||
        !rooms_find(rooms_of(homing), &landing, &(struct place){.nodes = {&node, 1, 0}}, NULL))
        return false;
    rooms_count(rooms_of(homing), node, &landing.demand, 1);
    return true;
}

/* A move that failed goes back, once. */
static bool go_back(struct homing *homing, struct server *server)
{
    struct pass *pass = homing->pass;
    struct server_record *record = &server->record;
    const char *failed = seat_name(pass, &record->seat);
    bool possible = old_seat_is_free(homing, server);

    seat_note_tried(pass, server);
    tell(pass, &server->events, true, "MoveFailed",
         SAY(pass, "%s could not start on %s%s", server->name, text_or(failed, "its target"),
             possible ? ", and goes back" : ""),
         server->id);
    if (possible)
        take_seat(homing, server, record->came_from);
    record->returned_ms = pass->now_ms;
    record->returnable = false;
    record->came_from = NO_SEAT;
    return possible;
}

static void follow_data(struct homing *homing, struct server *server)
{
    const struct pass *pass = homing->pass;
    const struct node *node = cache_get(pass->cache, KIND_NODE, NULL, server->tie->only);
    const struct pool *pool = node ? pool_of_node(pass, node) : NULL;
    struct seat seat = {.pool = pool ? pool->name : server->record.seat.pool, .slot = NO_SLOT};

    if (!pass->spec->placement.topology_key)
        seat.home = server->tie->only;
    else
        seat.home = node ? place_of_node(pass, node) : server->record.seat.home;
    take_seat(homing, server, seat);
}

static void find_seat(struct homing *homing, struct server *server)
{
    const struct pass *pass = homing->pass;
    bool tied = server->tie && server->tie->only;

    if (server->record.returnable && !tied && go_back(homing, server))
        return;
    if (pass->spec->placement.by_slot)
        take_seat(homing, server, (struct seat){NULL, server->pool->name, seat_slot(pass, server)});
    else if (tied)
        follow_data(homing, server);
    else
        choose_home(homing, server);
}

static bool needs_seat(struct pass *pass, const struct server *server)
{
    const struct server_record *record = &server->record;

    /* A pod whose node was deleted is about to be. Homing all of that node's servers now makes the
     * result independent of the order in which their pods go. */
    if (live_pod(server))
        return server->pod->node && !server->node && !pass->spec->placement.by_slot &&
               !seat_holds(pass, server, server->template);
    if (server->pod && server_is_unreachable(server))
        return false;
    if (record->stopped)
        return (!record->node || server->fresh) && !seat_name(pass, &record->seat);
    return !seat_holds(pass, server, server->template) ||
           (record->tried.count && strings_contain(&record->tried, seat_name(pass, &record->seat)));
}

void home_servers(struct pass *pass)
{
    struct homing homing = {
        .pass = pass,
        .standings = NEW_ARRAY(pass->arena, struct standing *, pass->pools.count),
    };

    EACH (server, pass->servers) {
        if (!seat_is_ours_to_give(server))
            continue;
        if (needs_seat(pass, server))
            find_seat(&homing, server);
        if (!live_pod(server) && !pass->spec->placement.by_slot)
            server->record.seat.slot = NO_SLOT;
    }
}
