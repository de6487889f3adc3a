#include "controller/core/order.h"

#include "controller/core/hook.h"
#include "controller/core/landing.h"
#include "controller/core/mirror.h"
#include "controller/core/pool.h"
#include "controller/core/retire.h"
#include "controller/core/seat.h"

/* A pod carries what is needed to make its GameServer again, and no more. */
static struct server_record *pod_record(struct pass *pass, const struct server *server)
{
    struct server_record *record = NEW(pass->arena, struct server_record);

    *record = server_record_borrow(&server->record);
    record->pod = record->metadata = NULL;
    record->intent = NO_INTENT;
    record->outcomes = (struct outcomes){0};
    record->together = false;
    return record;
}

/* Bad resources on a GameServer must not keep its server down. */
static bool resources_were_refused(const struct pass *pass, const struct server *server)
{
    const struct refusal *refusal = pass_refusal(pass, KIND_POD, server->name, DO_CREATE_POD);

    return refusal && refusal->status == 422;
}

static void add_overrides(struct pass *pass, const struct server *server, struct pod_params *order)
{
    struct pairs hotfixes = {0};

    EACH (override, server->spec.containers) {
        if (!containers_find(&server->template->containers, override->name))
            continue;

        struct container *copy = PUSH(pass->arena, order->containers);

        *copy = *override;
        if (resources_were_refused(pass, server))
            copy->resources = (struct resources){0};
        if (override->image)
            pairs_set(pass->arena, &hotfixes, override->name, override->image);
    }
    if (hotfixes.count)
        pairs_set(pass->arena, &order->annotations, ANNOTATION_HOTFIXES,
                  pairs_format(pass->arena, &hotfixes));
}

struct pod_params *order_for(struct pass *pass, const struct server *server)
{
    const struct set_spec *spec = pass->spec;
    struct pod_params *order = NEW(pass->arena, struct pod_params);
    struct server_record *record = pod_record(pass, server);
    enum lifecycle lifecycle =
        hook_exists(&spec->pre_normal) ? LIFECYCLE_PREPARING_NORMAL : LIFECYCLE_NORMAL;

    *order = (struct pod_params){
        .id = server->id,
        .name = server->name,
        .template = server->template,
        .record = record,
        .demand =
            landing_of(pass, server, server->template, pool_named(pass, record->seat.pool)).demand,
        .merged_ids = text_or(retire_merged_ids(pass, server), ""),
        .within = seat_terms(pass, server, &record->scope),
        .slot_topology = spec->placement.topology_key,
        .slot_required = spec->placement.required,
        .gate = hook_needs_gate(spec),
    };
    mirror_new_pod(pass, server, lifecycle, &order->labels, &order->annotations);
    pairs_set(pass->arena, &order->labels, LABEL_POD_INDEX, SAY(pass, "%d", server->id));
    pairs_set(pass->arena, &order->labels, LABEL_POD_NAME, server->name);
    pairs_set(pass->arena, &order->labels, LABEL_REVISION, server->template->hash);
    add_overrides(pass, server, order);
    return order;
}
