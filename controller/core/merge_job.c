#include "controller/core/merge_job.h"

#include "controller/core/claims.h"
#include "controller/core/merge.h"
#include "controller/core/pool.h"
#include "controller/core/roster.h"
#include "controller/core/tie.h"

/* A Job's name is also a label's value. */
enum {
    MAX_JOB_NAME = 63
};

const char *merge_job_name(struct pass *pass, const struct ranges *from, int32_t into)
{
    const char *name = SAY(pass, "%s-merge-%d-%d", pass->index->name, into, from->at[0].first);

    if (strlen(name) <= MAX_JOB_NAME)
        return name;
    return SAY(pass, "%.46s0-merge-%08x", pass->index->name, (uint32_t)hash_text(HASH_START, name));
}

bool merge_job_has_pods(const struct pass *pass, const char *name)
{
    return strings_contain(&pass->jobs_with_pods, name);
}

enum job_outcome merge_job_outcome(struct pass *pass, const struct job *job,
                                   const char **ret_failure)
{
    if (job->active || merge_job_has_pods(pass, job->meta.name))
        return JOB_ACTIVE;
    if (job->outcome == JOB_FAILED)
        *ret_failure =
            SAY(pass, "Job %s failed: %s", job->meta.name,
                text_printable(pass->arena, text_or(job->message, "no cause given"), 200));
    /* Deleting a Job can be what fails it, and must not then be taken as a wish to retry. */
    if (job->outcome == JOB_COMPLETE || !job->meta.deleted_ms)
        return job->outcome;
    *ret_failure = NULL;
    return JOB_FAILED;
}

const char *merge_job_progress(struct pass *pass, const char *name)
{
    const struct job *job = pass_get(pass, KIND_JOB, name);

    if (job && job->meta.deleted_ms)
        return SAY(pass, "its Job %s was deleted, but its pod has not ended", name);
    for (const struct object *object = pass->index->members[KIND_POD]; object;
         object = object->next) {
        const struct pod *pod = (const struct pod *)object;

        if (pod->job && text_equal(pod->job, name) && !pod->node && !pod_has_ended(pod))
            return SAY(pass, "the pod of its Job %s is waiting for a node", name);
    }
    return "its Job is running";
}

const char *merge_job_obstacle(struct pass *pass, const struct merging *merging)
{
    uint32_t count = pass->cache->node_count;
    uint64_t *common = bitset_new(pass->arena, count);
    bool tied = false;

    if (!pass->spec->merge_job || !pass->spec->mount_claims)
        return NULL;
    bitset_fill(common, count);
    EACH (each, merging->participants) {
        struct server *server = *each;
        const struct tie *tie = tie_of_claims(pass, server);
        const char *reason, *trouble = NULL;

        /* A claim that is being bound may yet end up out of the others' reach. */
        if (server->template && (server->pod || server->creating) && !pass->previewing)
            trouble = claims_trouble(pass, server, &reason);
        if (trouble || server->tie_unknown)
            return text_or(trouble, "the volume of one of its claims cannot be read");
        if (tie)
            bitset_intersect(common, tie->nodes, count);
        tied |= tie != NULL;
    }
    BITSET_EACH (node, common, count)
        if (!node_trouble(pass->cache->nodes[node], pass->current))
            return NULL;
    return tied ? "no node that takes pods can mount all its claims just now" : NULL;
}

static void add_mounts(struct pass *pass, struct job_params *order, struct server *server)
{
    const struct tie *tie = tie_of_claims(pass, server);

    EACH (name, server->template->claim_templates) {
        const struct claim *claim = claim_find(pass, *name, server->name);

        if (claim)
            *PUSH(pass->arena, order->mounts) =
                (struct job_mount){server->id, *name, claim->meta.name};
    }
    if (tie && !order->node)
        order->node = tie->only;
}

void merge_job_create(struct pass *pass, const struct merging *merging)
{
    struct job_params *order = NEW(pass->arena, struct job_params);
    const struct server *target = roster_find(pass, merging->into);
    struct action action = {
        .verb = DO_CREATE_JOB,
        .kind = KIND_JOB,
        .name = merging->job,
        .id = NO_ID,
        .why = SAY(pass, "running Job %s, with every participant stopped", merging->job),
        .job = order,
    };

    order->from = merging->from;
    order->into = merging->into;
    EACH (server, merging->participants)
        if (pass->spec->mount_claims && (*server)->template)
            add_mounts(pass, order, *server);
    if (!order->node && target && target->template && target->template->writable_host_path &&
        pass->spec->placement.host_path_is_data)
        order->node = target->record.node;
    tell(pass, &action.events, false, "MergeJobStarted", action.why, NO_ID);
    pass_act(pass, &action);
}

static bool is_accounted_for(const struct pass *pass, const char *name)
{
    EACH (merging, pass->merges)
        if (merging->begun && text_equal(merging->job, name))
            return true;
    return false;
}

const char *merge_stray_job(const struct pass *pass, int32_t id)
{
    for (const struct object *object = pass->index->members[KIND_JOB]; object;
         object = object->next) {
        const struct job *job = (const struct job *)object;

        if ((job->into == id || ranges_contain(&job->from, id)) &&
            (job->outcome == JOB_ACTIVE || merge_job_has_pods(pass, object->name)))
            return object->name;
    }
    /* A pod that has outlived its Job does not say whose data it has. */
    EACH (name, pass->jobs_with_pods)
        if (!pass_get(pass, KIND_JOB, *name) && !is_accounted_for(pass, *name))
            return *name;
    return NULL;
}

static bool outcome_is_needed(struct pass *pass, const struct job *job)
{
    if (!pass->set || pass->set->meta.deleted_ms || !pass_owns(pass, &job->meta))
        return false;
    if (!pass->committed || pass->set->record_error || !pass->record.generation)
        return true;
    EACH (merge, pass->record.merges)
        if (text_equal(merge_job_name(pass, &merge->from, merge->into), job->meta.name))
            return !merge->failure;
    return false;
}

void merge_release_jobs(struct pass *pass)
{
    for (const struct object *job = pass->index->members[KIND_JOB]; job; job = job->next)
        if (((const struct job *)job)->held && !outcome_is_needed(pass, (const struct job *)job))
            pass_add_chore(pass, &(struct action){.verb = DO_PATCH,
                                                  .target = job,
                                                  .id = NO_ID,
                                                  .why = "its outcome is no longer needed",
                                                  .release = true});
}
