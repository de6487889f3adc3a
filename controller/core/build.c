#include "controller/core/build.h"

#include "controller/core/pool.h"
#include "controller/core/revision.h"
#include "controller/core/shard.h"

bool build_changes_image(const struct template *from, const struct template *to,
                         const char *container)
{
    const struct container *old = containers_find(&from->containers, container);
    const struct container *now = containers_find(&to->containers, container);

    return old && !(now && text_equal(old->image, now->image));
}

static void lapse_hotfixes(struct pass *pass, struct server *server, const struct template *to)
{
    struct containers kept = {0};

    EACH (override, server->spec.containers) {
        struct container copy = *override;

        if (copy.image && build_changes_image(server->template, to, copy.name)) {
            copy.image = NULL;
            tell(pass, &server->events, false, "HotfixLapsed",
                 SAY(pass, "%s: the template has a new image for container %s", server->name,
                     excerpt(pass, copy.name)),
                 server->id);
            if (!copy.resources.requests.count && !copy.resources.limits.count)
                continue;
        }
        *PUSH(pass->arena, kept) = copy;
    }
    server->spec.containers = kept;
}

void build_take_revision(struct pass *pass, struct server *server, const struct template *template)
{
    if (server->template && server->template != template)
        lapse_hotfixes(pass, server, template);
    server->template = template;
    server->record.revision = template->hash;
}

static void take_overrides(const struct pass *pass, struct server *server)
{
    const struct pool *pool = pool_named(pass, server->record.seat.pool);

    if (pool && pass->checked)
        server->record.overrides = pool->named ? pool->named->overrides : NULL;
}

void build_take_update(struct pass *pass, struct server *server, const struct template *template)
{
    struct server_record *record = &server->record;

    build_take_revision(pass, server, template);
    take_overrides(pass, server);
    record->unproven = server->wants_ports = true;
    /* Until an edit has been accepted, there is no table to go by. */
    if (!pass->record.generation || pass->set->record_error)
        return;
    record->shard_env = shard_env(pass->arena, &pass->record.shards, server->id);
    record->shard_service = shard_service(pass->arena, &pass->record.shards, server->id);
}

void build_take_seat(struct pass *pass, struct server *server, struct seat seat)
{
    bool changes_pool = !text_equal(seat.pool, server->record.seat.pool);
    bool changes_home = !text_equal(seat.home, server->record.seat.home);

    server->record.seat = seat;
    if (changes_pool || changes_home)
        take_overrides(pass, server);
    server->place = server->pool ? pool_place(pass, server->pool, seat.home) : -1;
}

void build_take_move(struct pass *pass, struct server *server, struct seat seat)
{
    struct server_record *record = &server->record;

    record->returnable = !record->stopped;
    record->came_from = record->returnable ? record->seat : NO_SEAT;
    record->moved_ms = pass->now_ms;
    record->returned_ms = 0;
    record->tried = (struct strings){0};
    build_take_seat(pass, server, seat);
}

void build_commit(struct pass *pass, struct server *server)
{
    struct server_record *record = &server->record;
    const struct intent intent = record->intent;
    const struct template *template = intent.revision ? revision_find(pass, intent.revision) : NULL;

    record->intent = NO_INTENT;
    record->together = intent_is_recreate(&intent);
    if (intent.method == RESTART_RECREATE_REBALANCE)
        record->downtime_ms = pass->now_ms;
    if (intent.move)
        build_take_move(pass, server, intent.to);
    if (template)
        build_take_update(pass, server, template);
}

struct server build_next(struct pass *pass, const struct server *server)
{
    struct server next = *server;

    next.record = server_record_borrow(&server->record);
    next.events = (struct events){0};
    build_commit(pass, &next);
    return next;
}

bool build_equal(const struct server_record *a, const struct server_record *b)
{
    return seat_equal(&a->seat, &b->seat) && text_equal(a->revision, b->revision) &&
           text_equal(a->shard_env, b->shard_env) && text_equal(a->overrides, b->overrides) &&
           network_ports_equal(&a->ports, &b->ports);
}
