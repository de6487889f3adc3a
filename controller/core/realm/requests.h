/* Carries out ANNOTATION_REQUEST in the set's draft: see crd/types/request.h. */
#pragma once

#include "controller/core/realm/realm.h"

/* The spec has been checked. `current` is the set's revision, or NULL before it has one. */
void requests_take(const struct observed *observed, const struct template *current,
                   struct set_draft *draft);
