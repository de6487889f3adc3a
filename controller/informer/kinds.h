/* Where each kind is in the Kubernetes API. */
#pragma once

#include "crd/types/kind.h"
#include "pkg/kube/path.h"

NONNULL_RESULT const struct kube_resource *kind_resource(enum kind kind);
