/* The memory of writes that the cache does not show yet, and of those that were refused.
 *
 * A write names the version that it was based on, so it is confirmed as soon as the cache shows any
 * other; a creation, as soon as the cache shows the name. Until then the core leaves that object
 * alone, however stale the cache is. Time alone never ends the wait: only a fresh list does. */
#pragma once

#include "controller/core/cache/index.h"
#include "controller/core/plan/plan.h"

struct refusal {
    int status; /* HTTP, or 0 if the request was never sent */
    bool by_budget;
    bool infeasible; /* of a resize: the pod's node cannot do it */
    char *message;
    int64_t retry_ms;
    uint32_t count; /* in a row */
};

/* Whether it is a judgement of the request, and not a failure to give one. */
static inline bool refusal_is_final(const struct refusal *refusal)
{
    return refusal->status >= 200 && refusal->status < 500 && refusal->status != 401 &&
           refusal->status != 408 && refusal->status != 429;
}

/* Whether it is a judgement of what was sent: by validation, admission or a quota. */
static inline bool refusal_is_of_content(const struct refusal *refusal)
{
    return refusal->status == 400 || refusal->status == 403 || refusal->status == 422;
}

struct write {
    struct arena arena;
    const char *key, *name; /* of the object */
    enum kind kind;
    enum verb verb;
    int32_t id;
    bool stops, urgent;
    bool overrides;                     /* it gives a GameServer container overrides */
    bool any_version;                   /* a deletion, which only the object's end confirms */
    const char *uid, *version;          /* what it was based on; NULL for a creation */
    const struct server_record *record; /* the record that it stores, if any */
    int64_t generation;                 /* of the set */
    const char *set_uid;

    bool in_flight;
    bool unconfirmed;
    uint64_t ended_tick;
    int64_t ended_ms;
    int64_t passed_ms;      /* when a DO_TRY_POD was answered; it is then kept for a while */
    struct refusal refusal; /* the last answer, if it has a message; kept during a retry */

    struct set_index *index;
    struct write *prev, *next;
    struct write *same_object; /* with another verb */
    UT_hash_handle hh;
};

enum write_end {
    WRITE_APPLIED,
    WRITE_UNCHANGED, /* accepted, but the object's version stayed, so no event will come */
    WRITE_OUTDATED,  /* a conflict, or the object has gone: the cache is behind */
    WRITE_UNKNOWN,   /* it may have been applied, or may yet be */
    WRITE_DROPPED,   /* never sent, and worth planning again at once */
    WRITE_REFUSED,   /* certainly not applied; AlreadyExists is one of these */
};

struct write_result {
    enum write_end end;
    int status;          /* for WRITE_REFUSED */
    bool by_budget;      /* likewise */
    const char *message; /* likewise; copied */
    bool infeasible;     /* likewise */
};

/* Call before sending. The result stays valid until it is passed to write_finish. */
struct write *write_begin(struct cache *cache, struct set_index *index,
                          const struct action *action);
void write_finish(struct cache *cache, struct write *write, const struct write_result *result,
                  int64_t now_ms);

/* Forgets refusals that nobody has retried for long, and returns a bit (1 << kind) for each kind
 * with a write that ended before `ended_before_ms` and is still unconfirmed. The owner lists those
 * kinds again: the write was lost, or the watch is dead. If the clock has been set back, times that
 * now lie in the future become `now_ms`. */
unsigned writes_overdue(struct cache *cache, int64_t now_ms, int64_t ended_before_ms);

/* The writes to one object, through `same_object`. */
const struct write *writes_find(const struct cache *cache, enum kind kind, const char *namespace,
                                const char *name);

/* For the cache: an object was put, or removed; a list has ended; all is over. */
void writes_observe(struct cache *cache, const struct object *object, bool removed);
void writes_listed(struct cache *cache, enum kind kind);
void writes_clear(struct cache *cache);
