#include "controller/core/rollout/in_place.h"

#include "controller/core/place/demand.h"
#include "controller/core/rollout/sizes.h"
#include "crd/types/hotfix.h"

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

/* One pod, on its way from one template to another. */
struct pod_comparison {
    const struct view *view;
    const struct draft *draft;
    const struct server_pod *pod;
    struct pod_change change;
    bool resized; /* some amount is to differ from what it was */
};

static void rule_out(struct pod_comparison *c, const char *why)
{
    c->change.obstacle = text_or(c->change.obstacle, why);
}

/* A container gets a new value only by starting anew. */
static void check_input(struct pod_comparison *c, const struct pod_input *input, const char *kind)
{
    if (!pairs_get(&c->change.images, input->container))
        rule_out(c, FORMAT(c->view, "container %s reads %s%s%s only as it starts",
                           excerpt(c->view->cx, input->container), kind, input->key ? " " : "s",
                           excerpt(c->view->cx, input->key)));
}

static void compare_size(struct pod_comparison *c, const struct container *old,
                         const struct container *now, const struct pod_container *running)
{
    struct pod_change *change = &c->change;
    const struct sizes from = sizes_asked(old), to = sizes_asked(now);
    const struct sizes has = sizes_of(running->size), had = sizes_before(c->pod, running, true);
    const struct sizes back = sizes_before(c->pod, running, false);
    bool turned_down = c->pod->resize == RESIZE_DEFERRED || c->pod->resize == RESIZE_INFEASIBLE;
    bool changed[SIZE_AMOUNTS], restarts = false;

    for (size_t i = 0; i < SIZE_AMOUNTS; i++) {
        /* Where the templates agree, what admission or an autoscaler gave the pod stays. */
        bool asked = from.at[i] != to.at[i];
        int64_t wanted = asked ? to.at[i] : back.at[i];
        bool outstanding = wanted != has.at[i];

        changed[i] = asked && wanted != had.at[i];
        c->resized |= changed[i];
        if (asked && !wanted && outstanding)
            rule_out(c, FORMAT(c->view, "a resize cannot remove %s", size_amounts[i].path));
        if ((running->resize_restarts & size_amounts[i].resource) &&
            (changed[i] || (outstanding && !turned_down))) {
            restarts = change->resize_restarts = true;
            change->resizes_restart |= outstanding;
        }
        change->grows |= wanted > has.at[i];
        if (outstanding)
            sizes_ask(c->view->arena, &change->resizes, running, i, wanted);
    }
    EACH (input, c->pod->inputs)
        for (size_t i = 0; i < SIZE_AMOUNTS; i++)
            if (changed[i] && text_equal(input->of, running->name) &&
                text_equal(input->key, size_amounts[i].path) &&
                !(restarts && text_equal(input->container, running->name)))
                check_input(c, input, "the resource");
}

/* The cluster cannot resize, or not this way; or admission undoes it. Any other refusal, as by a
 * quota or for want of a right, is worth another try, and a new pod would not help. */
static bool resize_is_ruled_out(const struct refusal *refusal)
{
    return refusal->infeasible || refusal->status == 200 || refusal->status == 400 ||
           refusal->status == 404 || refusal->status == 405 || refusal->status == 422;
}

static void follow_resize(struct pod_comparison *c)
{
    const struct context *cx = c->view->cx;
    const struct server_pod *pod = c->pod;

    if (c->change.resizes.count) {
        const struct refusal *refusal =
            write_refusal(cx, KIND_POD, c->draft->server->name, DO_RESIZE_POD);

        c->change.old_sizes = sizes_to_note(c->view->arena, pod, &c->change.resizes);
        if (refusal && resize_is_ruled_out(refusal))
            rule_out(c, FORMAT(cx, "the resize was refused: %s", excerpt(cx, refusal->message)));
    } else if (c->resized && pod->resize == RESIZE_INFEASIBLE) {
        rule_out(c, FORMAT(cx, "the kubelet says %s", excerpt(cx, pod->resize_pending)));
    } else if (c->resized && pod->resize != RESIZE_DONE) {
        c->change.kubelet = pod->resize_pending
                                ? WAIT(WAIT_RESIZE, excerpt(cx, pod->resize_pending))
                                : WAIT(WAIT_RESIZING, "the kubelet is resizing it");
    }
}

static void compare_metadata(struct pod_comparison *c)
{
    const struct template *from = c->draft->template, *to = c->view->current;

    c->change.differs |= !pairs_equal(&from->labels, &to->labels) ||
                         !pairs_equal(&from->annotations, &to->annotations);
    EACH (input, c->pod->inputs) {
        bool label = input->source == INPUT_LABEL;
        const struct pairs *old = label ? &from->labels : &from->annotations;
        const struct pairs *now = label ? &to->labels : &to->annotations;

        if (input->source != INPUT_RESOURCE &&
            (input->key ? !text_equal(text_or(pairs_get(old, input->key), ""),
                                      text_or(pairs_get(now, input->key), ""))
                        : !pairs_equal(old, now)))
            check_input(c, input, label ? "the label" : "the annotation");
    }
}

/* The length of "registry:5000/game" in "registry:5000/game:2@sha256:ab". */
static size_t repository_length(const char *image)
{
    const char *name = text_or(strrchr(image, '/'), image);

    return (size_t)(name - image) + strcspn(name, ":@");
}

static bool spans_equal(const char *a, size_t a_length, const char *b, size_t b_length)
{
    return a_length == b_length && strncmp(a, b, a_length) == 0;
}

/* Changes the image of a container that was given `old`. If admission moved that to a mirror, it
 * will do the same with another tag of it. This stands in where a dry run is refused. */
static void change_image(const struct view *view, struct pod_change *change,
                         const struct pod_container *running, const char *name, const char *old,
                         const char *image)
{
    const char *has = running ? running->image : NULL;

    if (has && old && image && !text_equal(has, old)) {
        const char *has_tag = has + repository_length(has), *old_tag = old + repository_length(old);
        size_t repository = repository_length(image);

        if (spans_equal(old, repository_length(old), image, repository) &&
            spans_equal(has_tag, strcspn(has_tag, "@"), old_tag, strcspn(old_tag, "@")))
            image = FORMAT(view, "%.*s%s", (int)(has_tag - has), has, image + repository);
        else
            change->unsure = true;
    }
    pairs_set(view->arena, &change->images, name, image);
}

static void compare_image(struct pod_comparison *c, const struct container *old,
                          const struct container *now, const struct pod_container *running)
{
    const struct node *node = c->draft->server->node;
    const char *given = text_or(pairs_get(&c->pod->hotfixes, now->name), old->image);

    if (!image_changes(c->draft->template, c->view->current, now->name))
        return;
    c->change.differs = true;
    if (text_equal(given, now->image))
        return;
    change_image(c->view, &c->change, running, now->name, given, now->image);
    if (running->role == ROLE_SIDECAR && node && node->keeps_sidecars)
        rule_out(c, "before Kubernetes 1.32, a kubelet does not restart a sidecar for a new image");
}

static void compare_containers(struct pod_comparison *c, const struct containers *before,
                               const struct containers *after,
                               void (*compare)(struct pod_comparison *, const struct container *,
                                               const struct container *,
                                               const struct pod_container *))
{
    EACH (now, *after) {
        const struct container *old = containers_find(before, now->name);
        const struct pod_container *running = pod_container(c->pod, now->name);

        if (old && running)
            compare(c, old, now, running);
    }
}

struct pod_change in_place_change(const struct view *view, const struct draft *draft)
{
    const struct template *from = draft->template, *to = view->current;

    if (from->shape != to->shape && from->stated_shape != to->stated_shape)
        return (struct pod_change){
            .obstacle = "it changes more than images, CPU, memory, labels and annotations",
            .differs = true};

    struct containers before = containers_of(view, draft, from);
    struct containers after = containers_of(view, draft, to);
    struct pod_comparison c = {view, draft, .pod = draft->server->pod->server};

    /* Images come first, since a container that restarts for one reads its inputs anew. */
    compare_containers(&c, &before, &after, compare_image);
    compare_containers(&c, &before, &after, compare_size);
    compare_metadata(&c);
    follow_resize(&c);
    EACH (hotfix, c.pod->hotfixes)
        if (!image_changes(from, to, hotfix->key))
            *PUSH(view->arena, c.change.hotfixes) = *hotfix;
    c.change.differs |= c.resized;
    c.change.restarts = c.change.resize_restarts || c.change.images.count;
    return c.change;
}

enum update_method in_place_method(const struct view *view, const struct draft *draft,
                                   const struct pod_change *change)
{
    const struct update_strategy *update = &view->spec->update;

    if (change->obstacle)
        return UPDATE_BY_REPLACING;
    /* No strategy stops a server to give it the pod that it has. */
    if (!change->differs && !change->restarts)
        return UPDATE_SEAMLESSLY;
    /* No kubelet would resize a pod that has no node. */
    if (update->policy == POD_RECREATE || update->type == UPDATE_RECREATE ||
        (!draft->server->pod->node && update->policy != POD_IN_PLACE_ONLY))
        return UPDATE_BY_REPLACING;
    return change->restarts ? UPDATE_IN_PLACE : UPDATE_SEAMLESSLY;
}

bool in_place_is_unfinished(const struct draft *draft)
{
    return draft->server->live && draft->template && draft->server->pod->server->resizing.count;
}

const struct pod_change *in_place_withdrawal(const struct view *view, const struct draft *draft)
{
    const struct server_pod *pod = draft->server->pod->server;
    struct pod_change change = {0};

    if (pod->resize != RESIZE_DEFERRED)
        return NULL;
    EACH (container, pod->containers) {
        struct sizes has = sizes_of(container->size), back = sizes_before(pod, container, false);

        for (size_t i = 0; i < SIZE_AMOUNTS; i++) {
            if (back.at[i] == has.at[i])
                continue;
            sizes_ask(view->arena, &change.resizes, container, i, back.at[i]);
            change.resize_restarts |= (container->resize_restarts & size_amounts[i].resource) != 0;
        }
    }
    return change.resize_restarts ? arena_copy(view->arena, &change, sizeof change) : NULL;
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
            change_image(view, &change, pod_container(pod, container->name), container->name, has,
                         text_or(wants, container->image));
    }
    return pairs_equal(&change.hotfixes, &pod->hotfixes)
               ? NULL
               : arena_copy(view->arena, &change, sizeof change);
}
