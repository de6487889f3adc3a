#include "controller/core/operate/pull.h"

#include <inttypes.h>

#include "controller/core/place/seat.h"
#include "controller/core/realm/images.h"

/* Pods at once: those that load the registry, and those with the ones that cannot pull. */
#define MAX_PULLING 32
#define MAX_PULL_PODS 128
/* A pull that takes longer holds its own servers, and no longer keeps others waiting. */
#define SLOW_PULL_MS (30 * MINUTE_MS)

/* Where that is not known, as under method Slot, its present node still shows a mistyped tag. */
static const struct node *next_node(const struct view *view, const struct operation *op,
                                    const struct template *template, bool moves)
{
    const struct seat *seat = moves ? &op->position->target : &op->draft->record->seat;
    const struct node *node =
        moves || !op->server->live ? seat_node(view, op->position, seat, template, true) : NULL;

    if (!node)
        node = op->server->live ? op->server->node : node_get(view->cx, op->draft->record->node);
    return node && node->ready == TRUTH_TRUE ? node : NULL;
}

static struct pairs images_to_pull(const struct view *view, const struct operation *op,
                                   const struct template *template, bool same_node, bool with_jobs)
{
    const struct template *present = op->draft->template;
    struct pairs images = {0};

    EACH (container, template->containers) {
        const char *image = image_after(op->server, template, container);
        const struct container *old =
            present ? containers_find(&present->containers, container->name) : NULL;

        if (!same_node || !old || !text_equal(image, image_after(op->server, present, old)))
            pairs_set(view->arena, &images, image, container->name);
    }
    EACH (entry, view->spec->jobs)
        EACH (image, entry->images)
            if (with_jobs && job_entry_is_for(entry, BEFORE_UPDATE) && !pairs_get(&images, *image))
                pairs_set(view->arena, &images, *image, "");
    return images;
}

/* The template is part of it, since a corrected imagePullSecret needs another pod. */
static const char *digest_of(const struct view *view, const struct pull_params *pull, bool near)
{
    uint64_t hash = hash_text(hash_text(HASH_START, view->cx->set->meta.uid), pull->node);

    hash = hash_text(hash_text(pairs_hash(hash, &pull->images), pull->template->hash),
                     view->spec->digest);
    return FORMAT(view, "%012" PRIx64, hash_number(hash, near) >> 16);
}

static bool is_pulling(const struct context *cx, const struct pod *pod)
{
    return pod->pull->state == PULL_UNDER_WAY &&
           !due_or_wake(cx, pod->meta.created_ms + SLOW_PULL_MS);
}

/* The pod must not take what a quota keeps for a server that is being restarted. */
static bool quota_has_room(struct work *work, const struct pull_params *pull)
{
    struct arena *arena = work->view->arena;
    struct occupant pod = {.traits = NEW(arena, struct traits),
                           .namespace = work->view->cx->index->namespace};

    if (!work->quotas.cx)
        work->quotas = quotas_survey(work->view->cx, ROOM_NOW);
    if (!work->quotas.promised)
        return true;
    amounts_set(arena, &pod.limits, "cpu", PULL_MILLICORES * (int64_t)pull->images.count);
    amounts_set(arena, &pod.limits, "memory", 1000 * PULL_BYTES * pull->images.count);
    pod.demand.amounts = amounts_copy(arena, &pod.limits);
    amounts_set(arena, &pod.demand.amounts, "pods", 1000);
    if (quotas_check(&work->quotas, NULL, &pod, false).reason)
        return false;
    quotas_book(&work->quotas, NULL, &pod);
    return true;
}

static bool has_room_for_another(const struct work *work)
{
    const struct pods *pods = &work->view->observed->pods.pulls;
    uint32_t pulling = work->pulls_begun;

    EACH (pod, *pods)
        pulling += is_pulling(work->view->cx, *pod);
    return pulling < MAX_PULLING && pods->count + work->pulls_begun < MAX_PULL_PODS;
}

static void await_pod(struct work *work, const char *name)
{
    if (!strings_contain(&work->result->pulls, name))
        *PUSH(work->view->arena, work->result->pulls) = name;
}

/* Why the pull is not to be waited for, or NULL. */
static const char *excuse(const struct view *view, const char *name, const struct pod *pod)
{
    const struct context *cx = view->cx;
    const struct refusal *refusal = write_refusal(cx, KIND_POD, name, DO_CREATE_PULL);

    if (!pod)
        return refusal && refusal_is_of_content(refusal) ? refusal->message : NULL;
    if (pod->pull->state == PULL_REJECTED ||
        (pod->pull->state == PULL_UNSCHEDULABLE &&
         due_or_wake(cx, pod->meta.created_ms +
                             MIN(view->spec->placement.unschedulable_timeout_ms, RECHECK_MS))))
        return text_or(pod->pull->message, "its pod has ended");
    return NULL;
}

static struct wait follow_pod(struct work *work, struct operation *op,
                              const struct pull_params *pull, const char *digest, bool only_begun)
{
    const struct view *view = work->view;
    const char *name = FORMAT(view, "%s-pull-%s", view->cx->index->name, digest);
    const struct pod *found = object_get(view->cx, KIND_POD, name);
    const struct pod *pod = found && found->pull ? found : NULL;
    const char *skipped = excuse(view, name, pod);
    struct draft *draft = work_draft(work, op);

    if (pod)
        await_pod(work, name);
    else if (only_begun)
        return NO_WAIT;
    if (skipped)
        add_event(view->cx, &draft->events, EVENT_WARNING, "PullSkipped", op->server->id,
                  "%s: its images are not pulled on node %s beforehand: %s", op->server->name,
                  pull->node, excerpt(view->cx, skipped));
    if (skipped || (pod && pod->pull->state == PULL_DONE)) {
        draft_note_pull(view, draft, digest);
        return NO_WAIT;
    }
    if (pod && pod->pull->state == PULL_FAILED)
        return WAITF(
            view, WAIT_IMAGE,
            "node %s cannot pull image %s. For the cause, run: kubectl describe pod %s -n %s",
            pull->node, excerpt(view->cx, pod->pull->message), name, view->cx->index->namespace);
    if (pod && pod->pull->state == PULL_UNDER_WAY && !is_pulling(view->cx, pod))
        return WAITF(
            view, WAIT_IMAGE,
            "node %s has been pulling its images for over 30m. For the cause, run: kubectl "
            "describe pod %s -n %s",
            pull->node, name, view->cx->index->namespace);
    if (!pod && has_room_for_another(work) && !strings_contain(&work->result->pulls, name) &&
        quota_has_room(work, pull)) {
        await_pod(work, name);
        work->pulls_begun++;
        work_add(work, (struct step){STEP_PULL, .job_name = name,
                                     .pull = arena_copy(view->arena, pull, sizeof *pull)});
    }
    return WAITF(view, WAIT_PULLING, "its images are being pulled on node %s", pull->node);
}

struct wait pull_wait(struct work *work, struct operation *op, struct pull_need need)
{
    const struct view *view = work->view;
    const struct template *template = need.updates ? view->current : op->draft->template;
    const struct node *node = template ? next_node(view, op, template, need.moves) : NULL;

    if (!node)
        return NO_WAIT;

    struct pull_params pull = {
        node->meta.name, template,
        need.moves && op->position->pool->named ? op->position->pool->named->overrides
                                                : op->draft->record->overrides,
        images_to_pull(view, op, template, text_equal(node->meta.name, op->draft->record->node),
                       need.updates && op->verdict->has_jobs)};

    if (!pull.images.count)
        return NO_WAIT;

    const char *digest = digest_of(view, &pull, need.near);

    return text_equal(op->draft->record->pulled, digest)
               ? NO_WAIT
               : follow_pod(work, op, &pull, digest, need.only_begun);
}
