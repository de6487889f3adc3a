#include "controller/core/pass.h"

#include <stdlib.h>

/* However much is urgent, a set has no more such writes outstanding than this. */
enum {
    URGENT_LIMIT = 256,
    UNCONFIRMED_LIMIT = 768,
    EXCERPT_LIMIT = 700
};

struct memo {
    uint64_t key;
    void *value;
    UT_hash_handle hh;
};

void pass_init(struct pass *pass, const struct snapshot *snapshot, struct plan *plan)
{
    const struct set *set = snapshot->index->set;
    uint32_t unconfirmed = 0;

    *pass = (struct pass){
        .snapshot = snapshot,
        .cache = snapshot->cache,
        .index = snapshot->index,
        .set = set,
        .spec = set ? &set->spec : NULL,
        .plan = plan,
        .arena = &plan->arena,
        .now_ms = snapshot->now_ms,
        .urgent_left = URGENT_LIMIT,
        .bulk_left = snapshot->allowance,
    };
    plan->wake_ms = plan->tally.next_window_ms = NEVER;
    for (const struct write *write = pass->index->writes; write; write = write->next) {
        pass->urgent_left -= write->urgent && write->unconfirmed && pass->urgent_left;
        unconfirmed += write->unconfirmed;
    }
    /* Writing on while the watches fall behind would only starve them further. */
    pass->bulk_left = MIN(pass->bulk_left, UNCONFIRMED_LIMIT - MIN(unconfirmed, UNCONFIRMED_LIMIT));
}

void pass_done(struct pass *pass)
{
    HASH_CLEAR(hh, pass->memos);
}

void pass_halt(struct pass *pass, const char *reason, const char *message)
{
    if (pass->halt)
        return;
    pass->halt_reason = reason;
    pass->halt = message;
}

void pass_wake(struct pass *pass, int64_t at_ms)
{
    if (at_ms > pass->now_ms)
        pass->plan->wake_ms = MIN(pass->plan->wake_ms, at_ms);
}

bool pass_reached(struct pass *pass, int64_t at_ms)
{
    pass_wake(pass, at_ms);
    return pass->now_ms >= at_ms;
}

void pass_watch(struct pass *pass)
{
    pass->plan->waits_on_others = true;
    pass_wake(pass, pass->now_ms + RECHECK_MS);
}

void **pass_memo(struct pass *pass, uint64_t key)
{
    struct memo *memo;

    HASH_FIND(hh, pass->memos, &key, sizeof key, memo);
    if (!memo) {
        memo = NEW(pass->arena, struct memo);
        memo->key = key;
        HASH_ADD(hh, pass->memos, key, sizeof key, memo);
    }
    return &memo->value;
}

static const struct write *writes_to(const struct pass *pass, enum kind kind, const char *name)
{
    return writes_find(pass->cache, kind, pass->index->namespace, name);
}

const struct refusal *pass_refusal(const struct pass *pass, enum kind kind, const char *name,
                                   enum verb verb)
{
    for (const struct write *write = writes_to(pass, kind, name); write;
         write = write->same_object) {
        /* An edit may have removed the cause. */
        bool present = !pass->set || (write->generation == pass->set->generation &&
                                      text_equal(write->set_uid, pass->set->meta.uid));

        if (write->verb == verb && write->refusal.message && present)
            return &write->refusal;
    }
    return NULL;
}

bool pass_unconfirmed(const struct pass *pass, enum kind kind, const char *name)
{
    for (const struct write *write = writes_to(pass, kind, name); write; write = write->same_object)
        if (write->unconfirmed || write->in_flight)
            return true;
    return false;
}

bool pass_has_room(struct pass *pass, enum urgency urgency)
{
    /* Urgent writes wake the set as they end, so they need no mark. */
    if (urgency == URGENT)
        return pass->urgent_left;
    if (!pass->bulk_left)
        pass->plan->truncated = true;
    return pass->bulk_left;
}

struct action *pass_act(struct pass *pass, const struct action *action)
{
    enum kind kind = action->target ? (enum kind)action->target->kind : action->kind;
    const char *name = action->target ? action->target->name : action->name;
    const struct refusal *refusal = pass_refusal(pass, kind, name, action->verb);

    if (pass->previewing || pass_unconfirmed(pass, kind, name) ||
        (refusal && !pass_reached(pass, refusal->retry_ms)))
        return NULL;
    if (kind != KIND_SET && !pass_has_room(pass, action->urgency))
        return NULL;

    void **planned = pass_memo(pass, hash_text(hash_number(HASH_START, kind), name));

    if (*planned)
        return NULL;

    struct action *copy = arena_copy(pass->arena, action, sizeof *action);

    copy->kind = kind;
    copy->name = name;
    *planned = *PUSH(pass->arena, pass->plan->actions) = copy;
    if (kind != KIND_SET)
        --*(action->urgency == URGENT ? &pass->urgent_left : &pass->bulk_left);
    return copy;
}

void pass_add_chore(struct pass *pass, const struct action *action)
{
    *PUSH(pass->arena, pass->chores) = *action;
}

static int compare_chores(const void *a, const void *b)
{
    const struct action *x = a, *y = b;

    if (x->target->kind != y->target->kind)
        return x->target->kind - y->target->kind;
    if (x->target != y->target)
        return strcmp(x->target->name, y->target->name);
    return x->verb != y->verb ? (int)y->verb - (int)x->verb : (int)x->owner - (int)y->owner;
}

void pass_act_on_chores(struct pass *pass)
{
    if (pass->chores.count)
        qsort(pass->chores.at, pass->chores.count, sizeof *pass->chores.at, compare_chores);
    EACH (chore, pass->chores)
        pass_act(pass, chore);
}

const void *pass_get(const struct pass *pass, enum kind kind, const char *name)
{
    return cache_get(pass->cache, kind, pass->index->namespace, name);
}

bool pass_owns(const struct pass *pass, const struct object *object)
{
    return !object->owner || text_equal(object->owner, pass->set->meta.uid);
}

void tell(struct pass *pass, struct events *events, bool warning, const char *reason,
          const char *message, int32_t id)
{
    *PUSH(pass->arena, *events) = (struct event){warning, reason, message, id};
}

const char *excerpt(struct pass *pass, const char *text)
{
    return text_printable(pass->arena, text_or(text, ""), EXCERPT_LIMIT);
}
