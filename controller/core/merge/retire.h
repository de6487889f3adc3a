/* Ids that were merged away, and their survivors. */
#pragma once

#include "controller/core/model/observe.h"

struct ranges unretired(struct arena *arena, const struct set_record *record,
                        const struct ranges *ids);
void retire_ids(struct arena *arena, struct set_record *record, const struct ranges *from,
                int32_t into);

/* Whether an id is retired, and that is more than an assumption. */
bool is_surely_retired(const struct set_record *record, int64_t id);

/* Given flattened retirements, whether a retired id's data is wherever `into`'s is. */
bool retired_into_same(const struct retirements *flat, int32_t id, int32_t into);

/* The ids of spec.retired that were open, and in no merge, when an earlier set was deleted. Only a
 * confirmation retires them. */
struct ranges retire_disputed(const struct context *cx, const struct set_record *record);

/* Whether a restored set has yet to take spec.retired's word of a merge that the id was in. */
bool retire_is_awaited(const struct context *cx, const struct set_record *record, int32_t id);

/* Adds spec.retired to `record`, unless the cluster or the record says otherwise. */
struct halt retire_as_stated(const struct observed *observed, struct set_record *record);

/* Adds to `record` the retirements that the set's claims are marked with. */
void retire_from_claims(const struct observed *observed, struct set_record *record);

/* Marks the retired servers and their survivors. */
void retire_mark(struct arena *arena, const struct set_record *record, struct servers *servers);

/* Whether a claim of a retired id, which may be NULL, has yet to get ANNOTATION_MERGED_INTO. */
bool retire_claim_lacks_mark(const struct claim *claim);
