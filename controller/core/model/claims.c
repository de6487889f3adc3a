#include "controller/core/model/claims.h"

#include "controller/core/model/claim_rivals.h"

/* Called for every claim in every reconcile, so it does not allocate. */
const struct claim *claim_find(const struct context *cx, const char *claim_template,
                               const struct server *server)
{
    char name[256];

    if (strlen(claim_template) + strlen(server->name) + 2 > sizeof name)
        return NULL;
    stpcpy(stpcpy(stpcpy(name, claim_template), "-"), server->name);
    return object_get(cx, KIND_CLAIM, name);
}

bool claims_lack_any(const struct context *cx, const struct server *server,
                     const struct template *template)
{
    EACH (name, template->claim_templates)
        if (!claim_find(cx, *name, server))
            return true;
    return false;
}

const char *claim_obstacle(const struct context *cx, const struct claim *claim)
{
    if (!claim->meta.deleted_ms && claim->meta.owned_by_a_set && !set_owns(cx, &claim->meta))
        return "belongs to an earlier set, and goes with it";
    return claim->meta.deleted_ms || deletion_is_pending(cx, &claim->meta) ? "is being deleted"
                                                                           : NULL;
}

struct wait claims_conflict_wait(const struct context *cx, const struct server *server,
                                 const struct template *template)
{
    EACH (name, template->claim_templates) {
        const char *conflict = claim_conflict(cx, *name, server->id);

        if (conflict)
            return WAIT(WAIT_CLAIM, conflict);
    }
    return NO_WAIT;
}

struct wait claims_wait(const struct context *cx, const struct server *server,
                        const struct template *template)
{
    struct wait wait = NO_WAIT;

    EACH (each, template->claim_templates) {
        const struct claim *claim = claim_find(cx, *each, server);
        const char *name = claim ? claim->meta.name : name_of_claim(cx->arena, *each, server->name);
        const char *obstacle = claim ? claim_obstacle(cx, claim) : NULL;
        const struct refusal *refusal =
            claim ? NULL : write_refusal(cx, KIND_CLAIM, name, DO_CREATE_CLAIM);

        /* Only the label of the claim that comes shows which set has made it. */
        if (!claim && !refusal && claim_has_rival(cx, *each))
            obstacle = "is being created";
        if (refusal)
            wait = WAITF(cx, WAIT_CLAIM, "claim %s cannot be created: %s", name,
                         excerpt(cx, refusal->message));
        if (!obstacle)
            continue;
        wait = WAITF(cx, WAIT_CLAIM, "claim %s %s", name, obstacle);
        wake_on_others(cx);
    }
    return wait;
}

const char *claims_trouble(const struct context *cx, const struct server *server,
                           const struct template *template, const char **ret_reason)
{
    EACH (name, template->claim_templates) {
        const struct claim *claim = claim_find(cx, *name, server);

        if (claim && claim->volume && !claim->lost && !claim->meta.deleted_ms)
            continue;
        if (!claim)
            *ret_reason = "Missing";
        else if (claim->meta.deleted_ms)
            *ret_reason = "Terminating";
        else
            *ret_reason = claim->lost ? "Lost" : "Pending";
        return FORMAT(cx, "claim %s is %s", name_of_claim(cx->arena, *name, server->name),
                      *ret_reason);
    }
    return NULL;
}

bool claims_exist_for(const struct context *cx, int32_t id)
{
    EACH (name, cx->spec->template.claim_templates)
        if (object_get(cx, KIND_CLAIM, name_of_claim(cx->arena, *name, server_name(cx, id))))
            return true;
    return false;
}
