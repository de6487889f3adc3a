/* Paths in the Kubernetes API. */
#pragma once

#include "pkg/base/base.h"

struct kube_resource {
    const char *group; /* NULL or "" for the core group */
    const char *version;
    const char *plural;
    bool cluster_scoped;
};

/* What to list or watch. */
struct kube_query {
    const struct kube_resource *resource;
    const char *namespace; /* NULL for all */
    const char *label_selector;
    const char *field_selector;
    int page_size; /* default 500 */
};

extern const struct kube_resource kube_pods, kube_nodes, kube_services, kube_events, kube_claims,
    kube_volumes, kube_jobs, kube_leases;

/* An escaped path that the caller frees. Each of the last three may be NULL: all namespaces, the
 * collection, the object itself. Add a query with pkg/net/url.h. */
NONNULL_RESULT char *kube_path(const struct kube_resource *resource, const char *namespace,
                               const char *name, const char *subresource);
