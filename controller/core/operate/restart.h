/* Carrying out moves and updates one server at a time. A restart is first stored as an intent; the
 * stop follows in a later plan, if that finds the same restart still due. */
#pragma once

#include "controller/core/operate/work.h"
#include "controller/core/place/room.h"

/* Moves and updates share one count of the servers that are down, or about to be. */
struct turns {
    struct work *work;
    struct rooms *rooms;  /* surveyed on first use */
    struct quotas quotas; /* likewise */
    uint32_t taken;
    bool preparing; /* a move that is due waits for its pull or its notice */
};

/* Does what needs no turn: a change to a server that is down, a seamless update, a hotfix. */
struct wait restart_without_turn(struct turns *turns, struct operation *op);

/* Gives turns to the servers that are due a restart, and calls off other intents. */
void restart_in_turns(struct turns *turns);

/* The intent for what is due. */
struct intent restart_intent(const struct view *view, const struct verdict *verdict,
                             enum restart_method method);
