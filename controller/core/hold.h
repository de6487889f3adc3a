/* Which moves can be expected to succeed. The others are held, with their servers left running. */
#pragma once

#include "controller/core/room.h"

/* Gives each misplaced server `may_move` or a `move_wait`. */
void hold_moves(struct pass *pass);

/* The check just before a stop: takes room for the server on its target as `rooms` has it now, or
 * sets its `move_wait` and returns false. */
bool hold_take_room(struct pass *pass, struct rooms *rooms, struct server *server);

/* The room that updates may count on. Under Recreate nobody takes turns, so moves come first. */
NONNULL_RESULT struct rooms *hold_rooms_for_updates(struct pass *pass);
