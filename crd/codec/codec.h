/* The API's objects to and from JSON.
 *
 * Each encoder is the inverse of decoding, so what the operator has written reads back as equal and
 * is not written again. Callers free what an encoder returns. */
#pragma once

#include "crd/types/builtin.h"
#include "crd/types/history.h"
#include "crd/types/set.h"
#include "pkg/json/json.h"

/* Gives the struct of that kind (a struct set, game_server, pod, revision...), which borrows
 * nothing from `doc` and is freed by object_free. NULL only if `doc` has no name.
 *
 * A set need not have met the API server: defaults are filled in, and the first problem is in
 * spec.error. */
struct object *object_decode(enum kind kind, const cJSON *doc);

/* From the metadata of any object; NULL if absent. */
const char *label_of(const cJSON *doc, const char *key);
const char *annotation_of(const cJSON *doc, const char *key);

/* Fills in only what any pod's spec says of nodes: its name, selector, required affinity and
 * tolerations. Returns what is wrong with those, or NULL. */
const char *template_nodes_decode(struct arena *arena, const cJSON *pod_spec, struct template *ret);

/* The values of ANNOTATION_RECORD. Later releases must read what these write. A set's record leaves
 * out `retired`. */
NONNULL_RESULT char *server_record_encode(const struct server_record *stored);
NONNULL_RESULT char *set_record_encode(const struct set_record *stored);

/* The value of ANNOTATION_ADMISSION, from a pod that was sent pinned to SAMPLE_NODE and the pod
 * that its dry run made, or NULL if it made none. A `shrunk` pod was sent with all its resources at
 * zero. `stored` is the value so far, or NULL. */
NONNULL_RESULT const char *admission_encode(struct arena *arena, const cJSON *sent,
                                            const cJSON *made, bool shrunk, const char *stored);

/* The value of ANNOTATION_RETIRED: "2:1,5:1", or "" for none. */
NONNULL_RESULT char *retirements_encode(const struct retirements *retired);

/* The value of ANNOTATION_REQUEST. NULL decodes as NULL. */
NONNULL_RESULT char *request_encode(const struct request *request);
const struct request *request_decode(struct arena *arena, const char *text);

/* Reads a probe's result as counters. Returns NULL, or what is wrong with it. */
const char *counters_parse(struct arena *arena, const char *text, size_t length,
                           struct counters *ret);

/* A GameServerHistory's whole spec. */
NONNULL_RESULT cJSON *past_encode(const struct past *past);

/* A GameServer's spec. Every member is present, `containers` even when empty, so that it also
 * replaces the old spec when sent as a merge patch. */
NONNULL_RESULT cJSON *server_spec_encode(const struct server_spec *spec);

/* A whole status, to replace the old one: what is absent is left out, so it is no merge patch. */
NONNULL_RESULT cJSON *server_status_encode(const struct server_status *status);
NONNULL_RESULT cJSON *set_status_encode(const struct set *set, const struct set_status *status);

enum ids_style {
    IDS_NUMBERS,           /* [1, 2, 5, 6, 7] */
    IDS_RANGES,            /* ["1-2", "5-7"] */
    IDS_RANGES_FROM_THREE, /* [1, 2, "5-7"], as OpenKruiseGame writes them */
};

NONNULL_RESULT cJSON *ids_encode(const struct ranges *ids, enum ids_style style);

/* An array, as in nodeSelectorTerms. */
NONNULL_RESULT cJSON *terms_encode(const struct terms *terms);

/* A container's {requests, limits}, without the one that is empty. */
NONNULL_RESULT cJSON *resources_encode(const struct resources *resources);
