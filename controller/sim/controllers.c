/* kube-controller-manager and the cloud: Jobs, garbage, claims and load balancers. */
#include "controller/sim/parts.h"

bool cluster_due(struct world *w, int64_t at_ms)
{
    if (at_ms > w->now_ms)
        w->cluster_wake_ms = MIN(w->cluster_wake_ms, at_ms);
    return at_ms <= w->now_ms;
}

static void launch(struct world *w, struct sim_job *job)
{
    struct arena *arena = &w->arena;
    const char *name = arena_format(arena, "%s-%s", job->job.meta.name, job->job.meta.uid);
    struct sim_pod *pod = store_new(w, KIND_POD, name, true);

    pod->pod.meta.owner = job->job.meta.uid;
    pod->pod.job = job->job.meta.name;
    pod->pod.gated = job->job.gated;
    pod->template.node_name = job->node;
    pod->pod.claims = job->claims;
    pod->within = job->within;
    pod->task.id = job->job.meta.id;
    pod->pod.task = job->job.entry ? &pod->task : NULL;
    sim_pod_for_job(w, pod);
    job->pod = pod;
    job->job.active = 1;
    world_changed(w, pod);
    world_changed(w, job);
}

static void finish(struct world *w, struct sim_job *job, bool succeeded)
{
    job->job.active = 0;
    job->ended_ms = w->now_ms;
    job->job.outcome = succeeded ? JOB_COMPLETE : JOB_FAILED;
    job->job.message = succeeded ? NULL : "Job has reached the specified backoff limit";
    world_changed(w, job);
}

static void note_end(struct world *w, const struct sim_job *job, bool succeeded)
{
    if (job->job.entry)
        realms_job_ended(w, job, succeeded);
    else
        annals_job_ended(w, &job->job, succeeded);
}

static bool is_to_fail(const struct world *w, const struct job *job)
{
    return w->cluster.jobs_fail || (job->entry && text_equal(job->entry, w->cluster.failing_job) &&
                                    ranges_contain(&w->cluster.failing_ids, job->meta.id));
}

static void run_job_pod(struct world *w, struct sim_job *job)
{
    struct pod *pod = &job->pod->pod;
    const struct node *node = world_node(w, pod->node);

    if (!node || node->ready != TRUTH_TRUE || pod->meta.deleted_ms)
        return;
    if (pod->phase == PHASE_PENDING) {
        pod->phase = PHASE_RUNNING;
        job->pod->due_ms = w->now_ms + w->cluster.job_ms;
        if (job->job.entry)
            realms_job_started(w, job);
        else
            annals_job_started(w, &job->job);
    } else if (!w->cluster.hold_jobs && cluster_due(w, job->pod->due_ms)) {
        pod->phase = is_to_fail(w, &job->job) ? PHASE_FAILED : PHASE_SUCCEEDED;
        note_end(w, job, pod->phase == PHASE_SUCCEEDED);
    } else {
        return;
    }
    world_changed(w, pod);
}

static void job_step(struct world *w, struct sim_job *job)
{
    if (job->job.meta.deleted_ms && !job->job.held)
        return store_remove(w, job);
    if (job->job.outcome != JOB_ACTIVE) {
        if (job->job.expires && cluster_due(w, job->ended_ms + 10 * SECOND_MS))
            store_delete(w, job);
        return;
    }
    if (!job->pod) {
        if (!job->job.meta.deleted_ms && !api_job_pod_refusal(w, job->template, NULL))
            launch(w, job);
    } else if (pod_has_ended(&job->pod->pod)) {
        finish(w, job, job->pod->pod.phase == PHASE_SUCCEEDED);
    } else if (!job->pod->pod.meta.version) {
        if (job->pod->pod.phase == PHASE_RUNNING)
            note_end(w, job, false);
        finish(w, job, false);
    } else {
        run_job_pod(w, job);
    }
}

static bool owner_exists(const struct world *w, const struct object *object)
{
    EVERY (struct object, owner, w, object->owned_by_a_set ? KIND_SET : KIND_JOB)
        if (text_equal(owner->uid, object->owner))
            return true;
    return false;
}

/* Else an operator that has yet to hear of its set's end would race the collector in no time. */
static bool is_spared_for_now(struct world *w, const struct object *object)
{
    const struct set_index *index = operator_index(w);

    return w->set->swept && index && index->set &&
           text_equal(index->set->meta.uid, object->owner) &&
           !cluster_due(w, object->created_ms + SECOND_MS);
}

/* Returns false if it must be looked at again. */
static bool collect(struct world *w, struct object *object)
{
    if (!object->owner || object->deleted_ms || owner_exists(w, object))
        return true;
    if (is_spared_for_now(w, object))
        return false;
    if (object->kind == KIND_CLAIM && !w->spec.delete_claims_with_set)
        sim_break(w, PROMISE_DATA, "claim %s went with its set", object->name);
    store_delete(w, object);
    return true;
}

/* A set that lingers is being deleted with the orphan finalizer. */
static void orphan_members(struct world *w, struct set *set)
{
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        STORED (struct object, object, w, kind) {
            if (!text_equal(object->owner, set->meta.uid))
                continue;
            object->owner = NULL;
            object->owned_by_a_set = false;
            world_changed(w, object);
        }
    }
    store_remove(w, set);
}

static bool set_is_shown_past_its_end(struct world *w)
{
    const struct set_index *index = operator_index(w);
    const struct set *set = world_set(w);

    return index && index->set && !(set && text_equal(set->meta.uid, index->set->meta.uid));
}

static void collect_garbage(struct world *w)
{
    struct set *set = world_set(w);
    bool done = true;

    if (set && set->meta.deleted_ms)
        orphan_members(w, set);
    while (w->set->collect) {
        w->set->collect = false;
        for (int kind = 0; kind < KIND_COUNT; kind++)
            STORED (struct object, object, w, kind)
                done &= collect(w, object);
    }
    w->set->collect = !done;
    w->set->swept = set_is_shown_past_its_end(w);
}

static void release_claim(struct world *w, struct claim *claim)
{
    struct volume *volume = world_find(w, KIND_VOLUME, claim->volume);

    STORED (struct sim_pod, pod, w, KIND_POD)
        if (pod->pod.node && strings_contain(&pod->pod.claims, claim->meta.name))
            return;
    store_remove(w, claim);
    if (volume)
        store_remove(w, volume);
}

static void assign_balancer(struct world *w, struct object *object, struct strings *balancers)
{
    if (balancers->count || object->id == NO_ID || w->cluster.hold_balancers)
        return;
    *PUSH(&w->arena, *balancers) = arena_format(&w->arena, "203.0.113.%d", object->id % 256);
    world_changed(w, object);
}

static void run_members(struct world *w)
{
    collect_garbage(w);
    STORED (struct sim_pod, pod, w, KIND_POD)
        if (pod->pod.meta.set)
            kubelet_step(w, pod);
    STORED (struct sim_job, job, w, KIND_JOB)
        job_step(w, job);
}

static void tend_members(struct world *w)
{
    STORED (struct claim, claim, w, KIND_CLAIM)
        if (claim->meta.deleted_ms)
            release_claim(w, claim);
    if (w->spec.network.type == NETWORK_LOAD_BALANCER)
        STORED (struct service, service, w, KIND_SERVICE)
            assign_balancer(w, &service->meta, &service->balancers);
    STORED (struct ingress, ingress, w, KIND_INGRESS)
        assign_balancer(w, &ingress->meta, &ingress->balancers);
}

bool cluster_step(struct world *w)
{
    if (!w->cluster_woken && w->now_ms < w->cluster_wake_ms)
        return false;
    w->cluster_woken = false;
    w->cluster_wake_ms = NEVER;
    EVERY (struct sim_pod, pod, w, KIND_POD)
        if (!pod->pod.meta.set)
            kubelet_step(w, pod);
    EACH_SET (w)
        run_members(w);
    scheduler_step(w);
    EACH_SET (w)
        tend_members(w);
    return true;
}
