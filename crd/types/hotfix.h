/* Hotfixes that have lapsed. A GameServer that is kept in Git gets its image override back with
 * every sync, which must not take the server back to an earlier release. */
#pragma once

#include "crd/types/server.h"

/* Notes in a record's `lapsed` that the hotfix of a container of `template` has lapsed. */
void hotfix_note_lapse(struct arena *arena, struct strings *lapsed, const struct container *hotfix,
                       const struct template *template);

/* Whether an override's image is such a one, for a server that runs `template`. It counts again if
 * the server goes back to the image that it was a fix for. `template` may be NULL. */
bool hotfix_has_lapsed(struct arena *arena, const struct game_server *server,
                       const struct container *override, const struct template *template);

/* A GameServer's overrides without such images; NULL if it has none, or `server` is NULL. */
const struct containers *hotfix_without_lapsed(struct arena *arena,
                                               const struct game_server *server,
                                               const struct template *template);

/* Whether a hotfix of that container lapses with the step from one template to the other. */
bool image_changes(const struct template *from, const struct template *to, const char *container);
