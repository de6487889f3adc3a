/* What a release had stored at one moment of a story, as a file of YAML documents.
 *
 * The first document has the time of the capture, and what the release itself then made of the
 * story: the `work` of story.h and the `outcome` of facts.h. The others are the objects. */
#pragma once

#include "e2e/harness/internal.h"

struct stored_kind {
    const char *name;
    const struct kube_resource *resource;
};

/* In the order of loading, with owners first. A NULL name ends it. */
extern const struct stored_kind stored_kinds[];

/* False for other scenarios' objects, for the harness's, and for the pods of Jobs. */
bool stored_by_story(const struct stored_kind *kind, const cJSON *object);

/* The scenario's objects of that kind, as an array that the caller frees. */
cJSON *stored_list(const struct stored_kind *kind);

const char *object_name(const cJSON *object);

/* The file of a story, in the folder that GSS_RELEASE names. */
const char *fixture_path(const char *story);

/* The documents for the scenario's objects as they are now. The caller frees them. */
cJSON *fixture_capture(void);
void fixture_save(const cJSON *documents, const char *path);

/* The documents, with every time moved on as if the capture had been just now. */
cJSON *fixture_read(const char *path);

/* Puts the objects in the cluster as an upgrade would find them, and not as a restore would: with
 * their statuses and generations, and with each uid that they mention replaced by the new one. */
void fixture_load(const cJSON *documents);
