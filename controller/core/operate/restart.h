/* Carrying out moves and updates one server at a time. A restart is first stored as an intent; the
 * stop follows in a later plan, if that finds the same restart still due. */
#pragma once

#include "controller/core/operate/work.h"
#include "controller/core/place/room.h"

/* Moves and updates share one count of the servers that are down, or about to be. */
struct turns {
    struct work *work;
    struct rooms *rooms; /* surveyed on first use */
    uint32_t taken;
};

/* Does what needs no turn: a change to a server that is down, a seamless update, a hotfix. */
struct wait restart_without_turn(struct turns *turns, struct operation *op);

/* The servers that are due a restart, in the order of their turns. Calls off other intents. */
struct verdict_list restart_queue(struct turns *turns);

struct wait restart_take_turn(struct turns *turns, struct operation *op);

/* The intent for what is due. */
struct intent restart_intent(const struct view *view, const struct verdict *verdict,
                             enum restart_method method);
