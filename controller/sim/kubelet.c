/* What happens to a pod on its node: the kubelet's work, and the game's side of the hooks. */
#include "controller/sim/parts.h"

/* How long a pod tolerates an unreachable node by default. */
#define TOLERATION_MS (5 * MINUTE_MS)

static bool has_broken_image(const struct containers *containers)
{
    EACH (container, *containers)
        if (text_ends(container->image, ":broken"))
            return true;
    return false;
}

static void set_ready(struct world *w, struct sim_pod *pod, bool ready)
{
    struct server_pod *server = &pod->server;

    if (server->ready != ready) {
        sim_trace(w, "    pod %s is %s", pod->pod.meta.name, ready ? "Ready" : "not Ready");
        foresight_readiness_changes(w, &pod->pod.meta);
    }
    server->was_ready = !ready && (server->ready || server->was_ready);
    server->ready = ready;
    server->ready_since_ms = sim_seconds(w->now_ms);
    server->reason = !ready && has_broken_image(&pod->containers) ? "ImagePullBackOff" : NULL;
    if (ready)
        world_life(w, pod->pod.meta.id)->disrupted = false;
    sim_pod_changed(w, pod);
}

static void start(struct world *w, struct sim_pod *pod)
{
    if (has_broken_image(&pod->containers)) {
        if (!text_equal(pod->server.reason, "ImagePullBackOff"))
            set_ready(w, pod, false);
        return;
    }
    pod->pod.phase = PHASE_RUNNING;
    pod->running = pod->containers;
    sim_keep_containers(&w->arena, &pod->running);
    pod->server.ip =
        arena_format(&w->arena, "10.1.%d.%d", (int)(w->serial / 256 % 256), (int)(w->serial % 256));
    EACH (container, pod->server.containers)
        container->id = store_uid(w);
    pod->due_ms = w->now_ms + w->cluster.start_ms;
    annals_pod_started(w, pod);
    set_ready(w, pod, false);
}

static void reject(struct world *w, struct sim_pod *pod, const char *reason)
{
    sim_trace(w, "    pod %s is rejected: %s", pod->pod.meta.name, reason);
    w->counts.rejected++;
    pod->pod.phase = PHASE_FAILED;
    pod->server.rejected = true;
    pod->server.reason = reason;
    sim_pod_changed(w, pod);
}

static void restart(struct world *w, struct sim_pod *pod, const struct container *container)
{
    EACH (status, pod->server.containers)
        if (text_equal(status->name, container->name) && !text_ends(container->image, ":broken"))
            status->id = store_uid(w);
    pod->up = false;
    pod->due_ms = w->now_ms + w->cluster.start_ms;
    set_ready(w, pod, false);
}

/* Brings one container in line with the spec. */
static void follow_spec(struct world *w, struct sim_pod *pod, const struct node *node, uint32_t i)
{
    const struct container *wanted = &pod->containers.at[i];
    struct container *running = &pod->running.at[i];

    if (!text_equal(running->image, wanted->image)) {
        running->image = wanted->image;
        restart(w, pod, running);
    }

    uint8_t resized = sim_resized(running, wanted);

    if (!resized || pod->server.resize == RESIZE_INFEASIBLE)
        return;

    const char *pending = w->cluster.resize_answer;

    if (!pending && !scheduler_has_room(w, pod, node))
        pending = "Deferred: Node didn't have enough resource: cpu";
    if (!pending) {
        running->resources = wanted->resources;
        if (running->resize_restarts & resized)
            restart(w, pod, running);
    } else if (text_equal(pending, pod->server.resize_pending)) {
        return;
    }
    pod->server.resize_pending = pending;
    sim_pod_changed(w, pod);
}

/* A label with the sync prefix is set on the GameServer, as a probe's action would. */
static void set_hook_label(struct world *w, struct sim_pod *pod, const char *key, const char *value)
{
    struct game_server *server = world_server(w, pod->pod.meta.id);
    bool synced = server && text_starts(key, SYNC_PREFIX);
    struct pairs *labels = synced ? &server->labels : &pod->labels;

    if (text_equal(pairs_get(labels, key), value))
        return;
    pairs_set(&w->arena, labels, key, value);
    if (synced)
        world_changed(w, server);
    else
        sim_pod_changed(w, pod);
}

static void set_hook(struct world *w, struct sim_pod *pod, const struct hook *hook, bool held)
{
    struct strings *finalizers = &pod->server.finalizers;

    EACH (label, hook->labels)
        set_hook_label(w, pod, label->key, held ? label->value : "false");
    EACH (name, hook->finalizers) {
        if (strings_contain(finalizers, *name) == held)
            continue;
        if (held)
            *PUSH(&w->arena, *finalizers) = *name;
        else
            sim_pod_drop_finalizer(pod, *name);
        sim_pod_changed(w, pod);
    }
}

/* The game holds its hooks while it plays, and lets go once it is asked to and has saved. */
static void play(struct world *w, struct sim_pod *pod)
{
    const struct set *set = world_set(w);
    enum lifecycle state = pod->server.state_labels.lifecycle;
    bool asked = state == LIFECYCLE_PREPARING_DELETE || state == LIFECYCLE_PREPARING_UPDATE;

    if (!set || state == LIFECYCLE_UPDATING)
        return;
    if (!asked) {
        pod->hook_ms = 0;
        set_hook(w, pod, &set->spec.pre_delete, true);
        set_hook(w, pod, &set->spec.in_place_update, true);
        if (!w->cluster.hold_hooks)
            set_hook(w, pod, &set->spec.pre_normal, true);
        return;
    }
    if (!pod->hook_ms)
        pod->hook_ms = w->now_ms + w->cluster.hook_ms;
    if (w->cluster.hold_hooks || !cluster_due(w, pod->hook_ms))
        return;
    set_hook(w, pod,
             state == LIFECYCLE_PREPARING_DELETE ? &set->spec.pre_delete
                                                 : &set->spec.in_place_update,
             false);
}

static void run(struct world *w, struct sim_pod *pod, const struct node *node)
{
    bool may_start = !w->cluster.hold_starts;

    if (pod->pod.phase == PHASE_PENDING) {
        if (pairs_get(&w->cluster.rejections, node->meta.name))
            reject(w, pod, pairs_get(&w->cluster.rejections, node->meta.name));
        else if (may_start && cluster_due(w, pod->due_ms))
            start(w, pod);
        return;
    }
    if (pod->sick || has_broken_image(&pod->running))
        pod->up = false;
    else if (!pod->up)
        pod->up = may_start && cluster_due(w, pod->due_ms);
    for (uint32_t i = 0; may_start && i < pod->containers.count; i++)
        follow_spec(w, pod, node, i);

    bool ready = pod->up && (!pod->server.has_gate || pod->server.gate == TRUTH_TRUE);

    if (ready != pod->server.ready)
        set_ready(w, pod, ready);
    play(w, pod);
}

/* The node controller's part: the pod is marked, but only its kubelet can end it. */
static void abandon(struct world *w, struct sim_pod *pod, const struct node *node)
{
    if (pod->server.ready)
        set_ready(w, pod, false);
    if (!cluster_due(w, node->ready_since_ms + TOLERATION_MS))
        return;
    w->counts.abandoned += !pod->pod.meta.deleted_ms;
    store_delete(w, pod);
}

/* Its containers have no command, so it ends as soon as it has its images. */
static void pull(struct world *w, struct sim_pod *pod, const struct node *node)
{
    struct pull now = {.state = PULL_DONE};

    if (!node && pod->server.message)
        now = (struct pull){PULL_UNSCHEDULABLE, pod->server.message};
    else if (!node || !cluster_due(w, pod->pod.meta.created_ms + w->cluster.pull_ms))
        now.state = PULL_UNDER_WAY;
    else if (has_broken_image(&pod->containers))
        now = (struct pull){PULL_FAILED, pod->containers.at->image};
    if (now.state == pod->pull.state)
        return;
    pod->pull = now;
    pod->pod.phase = now.state == PULL_DONE ? PHASE_FAILED : PHASE_PENDING;
    world_changed(w, pod);
}

void kubelet_step(struct world *w, struct sim_pod *pod)
{
    const struct node *node = world_node(w, pod->pod.node);
    bool is_idle = !node || pod_has_ended(&pod->pod);

    if (!is_idle && node->ready != TRUTH_TRUE)
        abandon(w, pod, node);
    else if (pod->pod.meta.deleted_ms && !w->cluster.hold_stops && cluster_due(w, pod->due_ms))
        store_end_pod(w, pod);
    else if (!is_idle && !pod->pod.meta.deleted_ms && pod->pod.server)
        run(w, pod, node);
    else if (pod->pod.pull && !pod->pod.meta.deleted_ms && !pod_has_ended(&pod->pod))
        pull(w, pod, node);
}
