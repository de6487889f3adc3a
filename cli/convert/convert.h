/* A StatefulSet or an OpenKruiseGame GameServerSet as our manifest. No I/O. */
#pragma once

#include "cli/convert/conversion.h"

void conversion_done(struct conversion *conversion);

enum source_kind {
    SOURCE_NONE,
    SOURCE_STATEFULSET,
    SOURCE_KRUISE_GAME
};

/* The one source among the array `objects` with this kind and name; SOURCE_NONE and NULL match any.
 * Returns NULL and says in `error` what there is. */
const cJSON *convert_pick(const cJSON *objects, enum source_kind kind, const char *name,
                          struct buffer *error);

/* The array `objects` holds what is known of the source's surroundings: its Advanced StatefulSet,
 * pods, GameServers and claims. Anything else in it is ignored. Returns -EINVAL and adds the cause
 * to `error` if the ids or the claims' names could not be kept. */
int convert(const cJSON *source, const cJSON *objects, struct conversion *ret,
            struct buffer *error);
