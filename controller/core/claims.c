#include "controller/core/claims.h"

#include "controller/core/roster.h"
#include "controller/core/tie.h"

static bool create(struct pass *pass, struct server *server, const char *claim_template,
                   enum urgency urgency)
{
    const char *name = claim_name(pass, claim_template, server->name);
    const struct refusal *refusal = pass_refusal(pass, KIND_CLAIM, name, DO_CREATE_CLAIM);

    pass_act(pass, &(struct action){
                       .verb = DO_CREATE_CLAIM,
                       .urgency = urgency,
                       .kind = KIND_CLAIM,
                       .name = name,
                       .id = server->id,
                       .why = "its server needs it",
                       .template = server->template,
                       .claim = claim_template,
                       .owner = pass->spec->delete_claims_with_set ? OWNER_SET : OWNER_KEEP,
                   });
    if (refusal)
        server->wait = WAIT(WAIT_CLAIM, SAY(pass, "claim %s cannot be created: %s", name,
                                            excerpt(pass, refusal->message)));
    return !refusal;
}

static const char *obstacle(const struct pass *pass, const struct claim *claim)
{
    if (claim->meta.deleted_ms)
        return "is being deleted";
    if (claim->meta.owned_by_a_set && !pass_owns(pass, &claim->meta))
        return "belongs to an earlier set, and goes with it";
    for (const struct write *write =
             writes_find(pass->cache, KIND_CLAIM, pass->index->namespace, claim->meta.name);
         write; write = write->same_object)
        if (write->verb == DO_DELETE && write->unconfirmed)
            return "is being deleted";
    return NULL;
}

bool claims_provide(struct pass *pass, struct server *server, enum urgency urgency)
{
    bool usable = true;

    EACH (name, server->template->claim_templates) {
        const struct claim *claim = claim_find(pass, *name, server->name);
        const char *why = claim ? obstacle(pass, claim) : NULL;

        if (!claim)
            usable &= create(pass, server, *name, urgency);
        if (!why)
            continue;
        server->wait = WAIT(WAIT_CLAIM, SAY(pass, "claim %s %s", claim->meta.name, why));
        pass_watch(pass);
        usable = false;
    }
    return usable;
}

static bool is_ours(const struct pass *pass, const struct claim *claim)
{
    return claim && text_equal(claim->meta.set, pass->index->name) && pass_owns(pass, &claim->meta);
}

static bool disposal_has_begun(struct pass *pass, const struct server *server)
{
    EACH (name, server->template->claim_templates) {
        const struct claim *claim = claim_find(pass, *name, server->name);

        if (!claim || obstacle(pass, claim))
            return true;
    }
    return false;
}

bool claims_dispose(struct pass *pass, const struct server *server)
{
    bool done = true;

    if (!pass->spec->delete_claims_on_scale || !server->template || server->retired ||
        server->in_merge || server->merged.count ||
        (server->reopening && !disposal_has_begun(pass, server)))
        return true;
    EACH (name, server->template->claim_templates) {
        const struct claim *claim = claim_find(pass, *name, server->name);

        if (!claim && pass_unconfirmed(pass, KIND_CLAIM, claim_name(pass, *name, server->name)))
            done = false;
        if (!is_ours(pass, claim) || claim->meta.deleted_ms)
            continue;
        done = false;
        pass_act(pass,
                 &(struct action){.verb = DO_DELETE,
                                  .urgency = BULK,
                                  .target = &claim->meta,
                                  .id = server->id,
                                  .why = "its server was scaled away, under whenScaled: Delete"});
    }
    return done;
}

static void label_earlier_claims(struct pass *pass, const struct server *server)
{
    EACH (name, server->template->claim_templates) {
        const struct claim *claim = claim_find(pass, *name, server->name);
        struct pairs labels = {0};

        if (!claim || claim->meta.set || claim->meta.deleted_ms)
            continue;
        pairs_set(pass->arena, &labels, LABEL_SET, pass->index->name);
        pairs_set(pass->arena, &labels, LABEL_ID, SAY(pass, "%d", server->id));
        pass_act(pass, &(struct action){.verb = DO_PATCH,
                                        .urgency = BACKGROUND,
                                        .target = &claim->meta,
                                        .id = server->id,
                                        .why = "its server uses it",
                                        .labels = labels});
    }
}

void claims_keep(struct pass *pass)
{
    bool owned = pass->spec->delete_claims_with_set;

    EACH (server, pass->servers)
        if (server->template && server->pod)
            label_earlier_claims(pass, server);
    for (const struct object *claim = pass->index->members[KIND_CLAIM]; claim; claim = claim->next)
        if (pass_owns(pass, claim) && claim->id != NO_ID && !claim->deleted_ms &&
            owned != (claim->owner != NULL))
            pass_add_chore(pass, &(struct action){.verb = DO_PATCH,
                                                  .urgency = owned ? BACKGROUND : URGENT,
                                                  .target = claim,
                                                  .id = claim->id,
                                                  .why = "whenDeleted has changed",
                                                  .owner = owned ? OWNER_SET : OWNER_NONE});
}

const char *claims_trouble(struct pass *pass, const struct server *server, const char **ret_reason)
{
    EACH (name, server->template->claim_templates) {
        const struct claim *claim = claim_find(pass, *name, server->name);

        if (claim && claim->volume && !claim->lost && !claim->meta.deleted_ms)
            continue;
        if (!claim)
            *ret_reason = "Missing";
        else if (claim->meta.deleted_ms)
            *ret_reason = "Terminating";
        else
            *ret_reason = claim->lost ? "Lost" : "Pending";
        return SAY(pass, "claim %s is %s", claim_name(pass, *name, server->name), *ret_reason);
    }
    return NULL;
}
