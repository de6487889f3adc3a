#include "controller/core/rollout/in_place.h"

#include "controller/core/place/demand.h"

/* A template's containers as the server has them, hotfixes apart. */
static struct containers containers_of(const struct view *view, const struct draft *draft,
                                       const struct template *template)
{
    const struct pool *pool = seat_pool(view, draft);
    struct containers own = BORROW(draft->spec.containers), all = BORROW(template->containers);

    OWN(view->arena, own);
    EACH (container, own)
        container->image = NULL;
    if (pool && pool->named)
        all = containers_override(view->arena, &all, &pool->named->containers);
    return containers_override(view->arena, &all, &own);
}

static struct size effective_size(const struct container *container)
{
    struct size size = size_of(&container->resources);

    size.cpu_request = size.cpu_request ? size.cpu_request : size.cpu_limit;
    size.memory_request = size.memory_request ? size.memory_request : size.memory_limit;
    return size;
}

static void compare_size(struct arena *arena, const struct container *old,
                         const struct container *now, const struct size *has,
                         struct pod_change *change)
{
    const struct size from = effective_size(old), to = effective_size(now);
    const struct {
        int64_t from, to, has;
    } values[] = {
        {from.cpu_request, to.cpu_request, has->cpu_request},
        {from.cpu_limit, to.cpu_limit, has->cpu_limit},
        {from.memory_request, to.memory_request, has->memory_request},
        {from.memory_limit, to.memory_limit, has->memory_limit},
    };
    bool outstanding = false;

    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (values[i].from == values[i].to)
            continue;
        change->impossible |= !values[i].to; /* a resize cannot remove a value */
        change->restarts |= now->resize_restarts;
        change->grows |= values[i].to > values[i].has;
        outstanding |= values[i].to != values[i].has;
    }
    change->resizes_restart |= outstanding && now->resize_restarts;
    if (outstanding)
        *PUSH(arena, change->resizes) = *now;
}

struct pod_change in_place_change(const struct view *view, const struct draft *draft)
{
    const struct server_pod *pod = draft->server->pod->server;
    struct containers before = containers_of(view, draft, draft->template);
    struct containers after = containers_of(view, draft, view->current);
    struct pod_change change = {0};

    EACH (now, after) {
        const struct container *old = containers_find(&before, now->name);
        const struct pod_container *running = pod_container(pod, now->name);

        if (!old || !running)
            continue;
        compare_size(view->arena, old, now, &running->size, &change);
        if (image_changes(draft->template, view->current, now->name) &&
            !text_equal(text_or(pairs_get(&pod->hotfixes, now->name), old->image), now->image))
            pairs_set(view->arena, &change.images, now->name, now->image);
    }
    EACH (hotfix, pod->hotfixes)
        if (!image_changes(draft->template, view->current, hotfix->key))
            *PUSH(view->arena, change.hotfixes) = *hotfix;
    change.restarts |= change.images.count > 0;
    return change;
}

/* The cluster cannot resize, or not this way. Any other refusal is worth another try. */
static bool resize_is_ruled_out(const struct context *cx, const struct server *server)
{
    const struct refusal *refusal = write_refusal(cx, KIND_POD, server->name, DO_RESIZE_POD);

    return refusal && (refusal->status == 400 || refusal->status == 404 || refusal->status == 405 ||
                       refusal->status == 422);
}

enum update_method in_place_method(const struct view *view, const struct draft *draft)
{
    const struct update_strategy *update = &view->spec->update;

    if (update->policy == POD_RECREATE || update->type == UPDATE_RECREATE || !draft->template ||
        draft->template->shape != view->current->shape)
        return UPDATE_BY_REPLACING;

    struct pod_change change = in_place_change(view, draft);

    /* No kubelet would resize a pod that has no node. */
    if (change.impossible ||
        (change.resizes.count && resize_is_ruled_out(view->cx, draft->server)) ||
        (!draft->server->pod->node && update->policy != POD_IN_PLACE_ONLY))
        return UPDATE_BY_REPLACING;
    return change.restarts ? UPDATE_IN_PLACE : UPDATE_SEAMLESSLY;
}

bool in_place_grows(const struct view *view, const struct draft *draft)
{
    return draft->template && draft->template != view->current &&
           in_place_change(view, draft).grows;
}

static bool is_listed(const char *list, const char *name)
{
    size_t length = strlen(name);

    for (const char *at = list; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL)
        if (strncmp(at, name, length) == 0 && (at[length] == ',' || !at[length]))
            return true;
    return false;
}

bool in_place_redoes_last(const struct view *view, const struct draft *draft)
{
    struct pod_change change = in_place_change(view, draft);

    EACH (image, change.images)
        if (!is_listed(draft->server->pod->server->updating, image->key))
            return false;
    return !change.resizes_restart;
}

const struct pod_change *in_place_hotfix(const struct view *view, const struct draft *draft)
{
    const struct server_pod *pod = draft->server->pod->server;
    struct pod_change change = {0};

    if (!pod->hotfixes.count && !draft->spec.containers.count)
        return NULL;

    struct containers plain = containers_of(view, draft, draft->template);

    EACH (container, plain) {
        const struct container *override =
            containers_find(&draft->spec.containers, container->name);
        const char *has = text_or(pairs_get(&pod->hotfixes, container->name), container->image);
        const char *wants = override ? override->image : NULL;

        if (wants)
            pairs_set(view->arena, &change.hotfixes, container->name, wants);
        if (!text_equal(has, text_or(wants, container->image)))
            pairs_set(view->arena, &change.images, container->name,
                      text_or(wants, container->image));
    }
    return pairs_equal(&change.hotfixes, &pod->hotfixes)
               ? NULL
               : arena_copy(view->arena, &change, sizeof change);
}
