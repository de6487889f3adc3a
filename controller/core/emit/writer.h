/* The policy on writes: one to an object, none while it has another unconfirmed, none while the
 * same write backs off, and no more than the budget. */
#pragma once

#include "controller/core/server/passing.h"
#include "controller/core/status/server_status.h"

struct writer {
    const struct context *cx;
    struct plan *plan;
    struct budget budget;
    struct written *written[KIND_COUNT];
    struct {
        LIST(struct action);
    } unordered;
    const struct operations *operations; /* NULL for a set that has gone, as are the next two */
    const struct view *view;
    struct sent *sent; /* by server */
};

struct writer writer_open(const struct context *cx, const struct operations *operations,
                          struct plan *plan);

/* Sorts the plan's actions by urgency, and gives it its wake-up and its expiry. */
void writer_close(struct writer *writer);

/* Adds a copy of `action` to the plan and returns it, or NULL if the policy is against it. */
struct action *writer_add(struct writer *writer, struct action action);

/* The same, for an action whose target was found by walking an unordered list. writer_flush adds
 * those in the order of their names, so that equal snapshots give equal plans. */
void writer_add_unordered(struct writer *writer, struct action action);
void writer_flush(struct writer *writer);

/* Whether the budget has room for such an action. If not, the plan is marked as truncated. */
bool writer_has_room(struct writer *writer, enum urgency urgency);

static inline struct sent *writer_sent(struct writer *writer, const struct operation *op)
{
    return &writer->sent[op - writer->operations->at];
}

/* Whether a new server's GameServer and state label stand back: for other servers' pods, or in a
 * large opening until its own is Ready. */
static inline bool writer_defers(const struct writer *writer, const struct server *server)
{
    const struct drafts *drafts = writer->operations->positions->drafts;

    return !server->gs &&
           (drafts->pods_first || (drafts->many_open && pod_start_is_passing(writer->cx, server)));
}

/* An action on an object that exists. */
static inline struct action action_on(enum verb verb, const struct object *target, int32_t id,
                                      enum urgency urgency, const char *why)
{
    return (struct action){verb,   urgency,   (enum kind)target->kind, target->name, id,
                           target, .why = why};
}

/* Adds the labels by which an object belongs to a server. */
void label_for_server(const struct context *cx, struct pairs *labels, int32_t id);

/* Sets in `patch` each pair of `now` that `old`, which may be NULL, does not have with that value.
 * `wanted` picks the keys, unless it is NULL. */
void add_changed_pairs(struct arena *arena, struct pairs *patch, const struct pairs *old,
                       const struct pairs *now, bool (*wanted)(const char *key));
