#include "controller/core/emit/pod_params.h"

#include "controller/core/emit/pod_sync.h"
#include "controller/core/place/seat.h"
#include "controller/core/server/hook.h"
#include "controller/core/status/access.h"
#include "pkg/base/buffer.h"

static void add_overrides(const struct context *cx, const struct draft *draft,
                          struct pod_params *pod)
{
    const struct refusal *refusal = write_refusal(cx, KIND_POD, pod->name, DO_CREATE_POD);
    struct pairs hotfixes = {0};

    EACH (override, draft->spec.containers) {
        if (!containers_find(&draft->template->containers, override->name))
            continue;

        struct container *copy = PUSH(cx->arena, pod->containers);

        *copy = *override;
        /* Bad resources on a GameServer must not keep its server down. */
        if (refusal && refusal->status == 422)
            copy->resources = (struct resources){0};
        if (override->image)
            pairs_set(cx->arena, &hotfixes, override->name, override->image);
    }
    if (hotfixes.count)
        pairs_set(cx->arena, &pod->annotations, ANNOTATION_HOTFIXES,
                  pairs_format(cx->arena, &hotfixes));
}

/* The scheduler knows where a volume is, but not a hostPath. A nodeSelector holds whatever terms
 * admission adds, and a pod that is refused for it is better than one on an empty disk. */
static const char *host_of(const struct view *view, const struct position *position)
{
    const char *name = position->data.on_host ? data_node(&position->data) : NULL;
    const struct node *node = node_get(view->cx, name);

    if (node)
        return pairs_get(&node->labels, LABEL_HOSTNAME);
    /* The label of a node that has gone is only likely to be its name. */
    return position->draft->template->admission.unpins ? name : NULL;
}

const struct pod_params *pod_params_of(const struct view *view, const struct position *position)
{
    const struct draft *draft = position->draft;
    struct pod_params *pod = NEW(view->arena, struct pod_params);
    struct server_record *record = arena_copy(view->arena, draft->record, sizeof *record);

    /* A pod carries what is needed to make its GameServer again, and no more. */
    record->pod = record->metadata = NULL;
    record->intent = NO_INTENT;
    record->outcomes = (struct outcomes){0};
    record->operation = (struct stored_operation){0};
    record->together = false;
    record->failed_on = record->failed_state = NULL;
    record->failed_tenants = record->failed_servers = 0;
    record->stop_ms = record->told_ms = record->drain_ms = record->down_ms = 0;
    record->draining = false;
    record->pulled = record->down_reason = NULL;
    *pod = (struct pod_params){
        .id = draft->server->id,
        .name = draft->server->name,
        .template = draft->template,
        .record = record,
        .host = host_of(view, position),
        .merged_ids = ranges_format_each(view->arena, &draft->server->merged),
        .within = seat_terms(view, position, &record->scope),
        .slot_topology = view->spec->placement.topology_key,
        .slot_required = view->spec->placement.required,
        .gate = hook_needs_gate(view->spec),
        .held = data_is_on_host(view->cx, draft->template) && !record->node,
    };
    pod_sync_new(view, draft, pod);
    pairs_set(view->arena, &pod->labels, LABEL_POD_INDEX, FORMAT(view, "%d", pod->id));
    pairs_set(view->arena, &pod->labels, LABEL_POD_NAME, pod->name);
    pairs_set(view->arena, &pod->labels, LABEL_REVISION, draft->template->hash);
    add_overrides(view->cx, draft, pod);

    struct pairs shown = access_annotations(view, draft);

    EACH (annotation, shown)
        if (annotation->value)
            pairs_set(view->arena, &pod->annotations, annotation->key, annotation->value);
    return pod;
}

/* The keys that name a pod, and ours, are not the template's to change. */
static bool is_templates_key(const char *key)
{
    return !text_starts(key, API_GROUP "/") && !text_equal(key, LABEL_POD_NAME) &&
           !text_equal(key, LABEL_POD_INDEX);
}

static void add_difference(struct arena *arena, struct pairs *patch, const struct pairs *old,
                           const struct pairs *now)
{
    EACH (pair, *old)
        if (is_templates_key(pair->key) && !pairs_get(now, pair->key))
            pairs_set(arena, patch, pair->key, NULL);
    add_changed_pairs(arena, patch, old, now, is_templates_key);
}

void pod_params_update(const struct view *view, const struct draft *draft,
                       const struct pod_change *change, struct action *patch)
{
    CLEANUP(buffer_done) struct buffer names = {0};
    struct arena *arena = view->arena;
    struct pairs replacing = {0};

    add_difference(arena, &patch->labels, &draft->template->labels, &view->current->labels);
    add_difference(arena, &patch->annotations, &draft->template->annotations,
                   &view->current->annotations);
    pairs_set(arena, &patch->labels, LABEL_REVISION, view->current->hash);
    pairs_set(arena, &patch->annotations, ANNOTATION_HOTFIXES,
              pairs_format(arena, &change->hotfixes));
    if (in_place_is_unfinished(draft))
        pairs_set(arena, &patch->annotations, ANNOTATION_RESIZING, NULL);
    if (!change->images.count)
        return;
    EACH (image, change->images) {
        pairs_set(arena, &replacing, image->key,
                  text_or(pod_container(draft->server->pod->server, image->key)->id, "-"));
        buffer_separate(&names, ",");
        buffer_puts(&names, image->key);
    }
    pairs_set(arena, &patch->annotations, ANNOTATION_REPLACING, pairs_format(arena, &replacing));
    pairs_set(arena, &patch->annotations, ANNOTATION_UPDATING, buffer_keep(&names, arena));
    pairs_set(arena, &patch->labels, LABEL_LIFECYCLE, lifecycle_name(LIFECYCLE_UPDATING));
    pairs_set(arena, &patch->labels, LABEL_STATE, server_state_name(STATE_UPDATING));
}
