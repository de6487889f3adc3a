#include "controller/core/opening.h"

#include "controller/core/build.h"
#include "controller/core/ids.h"
#include "controller/core/roster.h"

/* Paperwork waits while more than this many new pods, of any set, have no node, but not for a
 * scheduler that is down. */
enum {
    RUSH = 16
};
#define LONGEST_RUSH_MS (5 * MINUTE_MS)

/* A partition counts servers on an old revision, so a new server may have to be one of them. */
struct old_guard {
    const struct template *template;
    uint32_t count;
};

static struct old_guard count_old(const struct pass *pass)
{
    struct old_guard old = {0};

    EACH (server, pass->servers) {
        if (server->leaving || !server->template || server->template == pass->current)
            continue;
        old.template = server->template;
        old.count++;
    }
    return old;
}

/* How many more may be starting at once. */
static uint32_t throttle(struct pass *pass)
{
    const struct scale_strategy *scale = &pass->spec->scale;
    uint32_t limit = portion_of(scale->max_unavailable, pass->spec->replicas), starting = 0;

    if (!scale->throttled || pass->previewing)
        return UINT32_MAX;
    EACH (server, pass->servers)
        starting +=
            !server->unborn && server_should_run(server) && !server_is_available(pass, server);
    return limit - MIN(limit, starting);
}

/* Where one new pod was refused, as by a quota, the next would be. */
static const struct write *refused_opening(const struct pass *pass)
{
    const struct write *first = NULL;

    for (const struct write *write = pass->index->writes; write; write = write->next) {
        const struct server *server = roster_find(pass, write->id);

        if (write->verb == DO_CREATE_POD && write->refusal.status == 403 && server &&
            !server->record.node && server_should_run(server) &&
            pass_refusal(pass, KIND_POD, write->name, DO_CREATE_POD) &&
            (!first || write->id < first->id))
            first = write;
    }
    return first;
}

static bool open_one(struct pass *pass, struct server *server, struct old_guard *old)
{
    const struct template *template = pass->current;

    roster_name_opening(pass, server);
    /* Nothing could be recorded for it, so the ids after it would take its place. */
    if (server->predecessor && server->predecessor->kind == KIND_SERVER) {
        pass->opening_wait = WAIT(
            WAIT_PREDECESSOR, SAY(pass, "GameServer %s belongs to an earlier set", server->name));
        pass_watch(pass);
        return false;
    }
    if (old->template && old->count < pass->spec->update.partition) {
        template = old->template;
        old->count++;
    }
    server->unborn = false;
    server->fresh = true;
    server->record.stopped = ids_stop(pass, server->id);
    build_take_update(pass, server, template);
    /* Or its start would pass for a failed update, whose repair no partition holds. */
    server->record.unproven = template == pass->current;
    /* It takes over from a pod of the same name, such as a StatefulSet's, and from its data. */
    if (server->predecessor && template->writable_host_path)
        server->record.node = ((const struct pod *)server->predecessor)->node;
    return true;
}

static void open_wanted(struct pass *pass)
{
    if (!pass->acting || !pass->openings.count)
        return;

    const struct write *refused = refused_opening(pass);
    struct old_guard old = count_old(pass);
    uint32_t writes_each = 1 + pass->current->claim_templates.count;
    uint32_t affordable =
        pass->previewing ? UINT32_MAX : (pass->bulk_left + writes_each - 1) / writes_each;
    uint32_t allowed = throttle(pass);

    if (refused) {
        pass->opening_wait = WAIT(WAIT_REFUSED, excerpt(pass, refused->refusal.message));
        return;
    }
    EACH (server, pass->servers) {
        if (!server->unborn)
            continue;
        if (!allowed--) {
            pass->opening_wait =
                WAIT(WAIT_TURN, "scaleStrategy.maxUnavailable servers are starting");
            return;
        }
        if (!affordable--) {
            pass->plan->truncated = true;
            return;
        }
        if (!open_one(pass, server, &old))
            return;
    }
}

static bool is_on_its_way(const struct pass *pass, const struct server *server)
{
    const struct pod *pod = live_pod(server);

    if (!pod)
        return server->fresh || server->creating || (server->unborn && pass->plan->truncated);
    return !pod->node && !pod->server->unschedulable_ms &&
           pass->now_ms < pod->meta.created_ms + LONGEST_RUSH_MS;
}

void opening_begin(struct pass *pass)
{
    uint32_t coming = 0;

    open_wanted(pass);
    EACH (server, pass->servers)
        coming += !server->gs && is_on_its_way(pass, server);

    uint32_t in_all = pass->cache->awaiting_scheduler + HASH_COUNT(pass->cache->writes[KIND_POD]);

    pass->rush = coming && MAX(coming, in_all) > RUSH;
    if (pass->rush)
        pass_wake(pass, pass->now_ms + RECHECK_MS);
}
