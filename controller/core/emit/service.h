/* The Services and Ingresses that lead to servers, and the set's headless Service. */
#pragma once

#include "controller/core/emit/writer.h"

void services_sync(struct writer *writer);

/* ANNOTATION_DIGEST of a Service or an Ingress; NULL for one that we did not make. */
const char *service_digest(const struct object *object);
