#include "controller/informer/kinds.h"

#define RESOURCE(symbol, type, name, group, version, plural, scope, ...) \
    [symbol] = {(group), (version), (plural), (scope) == SCOPE_CLUSTER},

const struct kube_resource *kind_resource(enum kind kind)
{
    static const struct kube_resource resources[] = {KINDS(RESOURCE)};

    return &resources[kind];
}
