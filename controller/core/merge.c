#include "controller/core/merge.h"

#include "controller/core/ledger.h"
#include "controller/core/merge_job.h"
#include "controller/core/merge_private.h"
#include "controller/core/retire.h"
#include "controller/core/roster.h"

const char *merge_title(struct pass *pass, const struct ranges *from, int32_t into)
{
    return SAY(pass, "the merge of %s into %d", ranges_format(pass->arena, from), into);
}

void merge_retire(struct pass *pass, const struct ranges *from, int32_t into)
{
    EACH_ID (id, *from)
        retirements_add(pass->arena, &pass->record.retired, (struct retirement){(int32_t)id, into});
}

static struct ranges unretired(struct pass *pass, const struct ranges *ids)
{
    struct ranges left = {0};

    EACH_ID (id, *ids)
        if (!retire_includes(pass, id))
            ranges_add(pass->arena, &left, (struct range){(int32_t)id, (int32_t)id});
    return left;
}

struct begun_merge *merge_find_begun(const struct pass *pass, const struct ranges *from,
                                     int32_t into)
{
    EACH (merge, pass->record.merges)
        EACH_ID (id, merge->from)
            if (merge->into == into && ranges_contain(from, (int32_t)id))
                return merge;
    return NULL;
}

void merge_forget(struct pass *pass, struct begun_merge *merge)
{
    struct begun_merge *end = pass->record.merges.at + --pass->record.merges.count;

    memmove(merge, merge + 1, (size_t)(end - merge) * sizeof *merge);
}

/* What an earlier set still seems to own may be on its way out, or may just have been orphaned. */
static bool awaits_earlier_sources(struct pass *pass)
{
    EACH (entry, pass->spec->merges) {
        EACH_ID (id, entry->from) {
            const struct object *old = pass_get(pass, KIND_SERVER, roster_name(pass, id));

            if (!old || pass_owns(pass, old))
                continue;
            pass->preparing =
                SAY(pass, "waiting for GameServer %s of an earlier set to go", old->name);
            pass->stuck = true;
            pass_watch(pass);
            return true;
        }
    }
    return false;
}

/* A set that is new to us may follow one that left a merge half done, or done. */
static void take_up_earlier_merges(struct pass *pass)
{
    if (awaits_earlier_sources(pass))
        return;
    EACH (entry, pass->spec->merges) {
        struct ranges from = unretired(pass, &entry->from);
        const struct job *job =
            from.count ? pass_get(pass, KIND_JOB, merge_job_name(pass, &from, entry->into)) : NULL;

        if (merge_find_begun(pass, &from, entry->into))
            continue;
        if (job && pass_owns(pass, &job->meta) && ranges_equal(&job->from, &from)) {
            *PUSH(pass->arena, pass->record.merges) =
                (struct begun_merge){from, entry->into, .has_job = true};
            continue;
        }
        EACH_ID (id, from)
            if (!roster_find(pass, id) &&
                retirements_survivor(&pass->record.retired, entry->into) != id)
                retirements_add(pass->arena, &pass->record.retired,
                                (struct retirement){(int32_t)id, entry->into});
    }
}

static bool is_up(struct pass *pass, int64_t id)
{
    const struct server *server = roster_find(pass, id);
    const struct pod *pod = pass_get(pass, KIND_POD, roster_name(pass, id));

    return (pod && !pod_has_ended(pod)) || (server && server->creating);
}

bool merge_all_are_down(struct pass *pass, const struct ranges *from, int32_t into)
{
    EACH_ID (id, *from)
        if (is_up(pass, id))
            return false;
    return !is_up(pass, into);
}

/* The sources of a merge that the spec still merges into its target. */
static struct ranges still_listed(struct pass *pass, const struct begun_merge *merge)
{
    struct ranges listed = {0};

    EACH (entry, pass->spec->merges)
        EACH_ID (id, merge->from)
            if (entry->into == merge->into && ranges_contain(&entry->from, (int32_t)id))
                ranges_add(pass->arena, &listed, (struct range){(int32_t)id, (int32_t)id});
    return listed;
}

static void consider_retry(struct pass *pass, struct begun_merge *merge, const char *job)
{
    if (!pass->checked || pass_get(pass, KIND_JOB, job) || merge_job_has_pods(pass, job) ||
        (merge->has_job && merge_is_uncertain(merge) && !ledger_confirmed(pass)))
        return;

    /* A source that was taken off the entry is given up, not merged. */
    struct ranges listed = still_listed(pass, merge);

    if (!listed.count)
        return;
    merge->from = listed;
    merge->failure = FAILURE_NONE;
    merge->cause = NULL;
    merge->has_job = pass->spec->merge_job;
    tell(pass, &pass->events, false, "MergeRetried",
         SAY(pass, "trying %s again", merge_title(pass, &merge->from, merge->into)), NO_ID);
}

/* Returns whether the merge has finished. */
static bool advance(struct pass *pass, struct begun_merge *merge)
{
    const char *name = merge_job_name(pass, &merge->from, merge->into), *failure = NULL;
    const struct job *job = pass_get(pass, KIND_JOB, name);
    bool ours = job && pass_owns(pass, &job->meta) && ranges_equal(&job->from, &merge->from);
    enum job_outcome outcome = ours ? merge_job_outcome(pass, job, &failure) : JOB_ACTIVE;

    if (outcome == JOB_COMPLETE)
        return true;
    if (merge->failure) {
        consider_retry(pass, merge, name);
        return false;
    }
    merge->cause = failure;
    merge->failure = outcome != JOB_FAILED ? FAILURE_NONE
                     : failure             ? FAILURE_JOB
                                           : FAILURE_INTERRUPTED;
    if (merge->failure)
        tell(pass, &pass->events, true, "MergeFailed",
             SAY(pass, "%s: %s", merge_title(pass, &merge->from, merge->into),
                 merge_failure_text(merge)),
             NO_ID);
    return !merge->has_job && merge_all_are_down(pass, &merge->from, merge->into);
}

void merge_describe_begun(struct pass *pass, struct merging *merging,
                          const struct begun_merge *merge)
{
    const char *name = merge_job_name(pass, &merge->from, merge->into);
    const struct refusal *refusal = pass_refusal(pass, KIND_JOB, name, DO_CREATE_JOB);
    const char *give_up = "To give up, remove the entry and raise replicas";

    merging->begun = true;
    merging->from = merge->from;
    merging->job = merge->has_job ? name : NULL;
    merging->phase = MERGE_FAILED;
    merging->abandonable = !merge_job_has_pods(pass, name);
    if (merge_is_uncertain(merge)) {
        merging->message = SAY(
            pass,
            "%s, so its data may be half merged. %s. To try again, delete any Job %s and run: %s",
            merge_failure_text(merge), give_up, name, ledger_confirm_command(pass));
    } else if (merge->failure) {
        merging->message =
            SAY(pass, "%s. %s. To try again, run: kubectl delete job %s -n %s --wait=false",
                merge_failure_text(merge), give_up, name, pass->index->namespace);
    } else if (pass_get(pass, KIND_JOB, name) ||
               (!refusal && pass_unconfirmed(pass, KIND_JOB, name))) {
        merging->phase = MERGE_RUNNING;
        merging->message = merge_job_progress(pass, name);
        merging->abandonable = false;
    } else if (refusal) {
        merging->message = SAY(pass, "Job %s cannot be created: %s. %s", name,
                               excerpt(pass, refusal->message), give_up);
        merging->abandonable &= refusal->status != 409 && !pass_unconfirmed(pass, KIND_JOB, name);
    } else if (merge->has_job && pass->checked && !pass->spec->merge_job) {
        merging->message = SAY(pass, "spec.mergeJob was removed; put it back. %s", give_up);
    } else {
        merging->phase = MERGE_STOPPING;
        merging->message = pass->spec->replicas ? "waiting for its servers to stop"
                                                : "suspended, as the set has zero replicas";
        merging->abandonable = false;
    }
}

static void list_merges(struct pass *pass)
{
    pass->merges.count = 0;
    EACH (entry, pass->spec->merges) {
        struct merging *merging = PUSH(pass->arena, pass->merges);
        const struct begun_merge *begun = merge_find_begun(pass, &entry->from, entry->into);

        *merging = (struct merging){entry, unretired(pass, &entry->from), .into = entry->into};
        merging->phase = merging->from.count ? MERGE_PENDING : MERGE_DONE;
        if (begun)
            merge_describe_begun(pass, merging, begun);
    }
    EACH (begun, pass->record.merges) {
        bool listed = false;

        EACH (merging, pass->merges)
            listed |= merging->begun && merging->from.at == begun->from.at;
        if (listed)
            continue;

        struct merging *merging = PUSH(pass->arena, pass->merges);

        *merging = (struct merging){.into = begun->into};
        merge_describe_begun(pass, merging, begun);
    }
}

void merge_observe(struct pass *pass)
{
    retire_recall(pass);
    if (!pass->record.generation && pass->checked && !pass->halt)
        take_up_earlier_merges(pass);
    for (uint32_t i = pass->record.merges.count; i-- > 0;) {
        struct begun_merge *merge = &pass->record.merges.at[i];

        if (merge->from.count && !pass->previewing && !advance(pass, merge))
            continue;
        if (pass->previewing && merge->failure)
            continue;
        merge_retire(pass, &merge->from, merge->into);
        tell(pass, &pass->events, false, "Merged",
             SAY(pass, "%s is done", merge_title(pass, &merge->from, merge->into)), NO_ID);
        merge_forget(pass, merge);
    }
    list_merges(pass);
    merge_mark_servers(pass);
}

static void enlist(struct pass *pass, struct merging *merging, int64_t id)
{
    struct server *server = roster_find(pass, id);

    if (!server)
        return;
    *PUSH(pass->arena, merging->participants) = server;
    server->in_merge = true;
    server->frozen |= merging->begun;
}

static void freeze(const struct pass *pass, int64_t id)
{
    struct server *server = roster_find(pass, id);

    if (server)
        server->frozen = true;
}

void merge_mark_servers(struct pass *pass)
{
    retire_mark(pass);
    EACH (merging, pass->merges) {
        merging->participants = (struct servers){0};
        if (merging->phase == MERGE_DONE)
            continue;
        enlist(pass, merging, merging->into);
        EACH_ID (id, merging->from)
            enlist(pass, merging, id);
    }
    /* Nobody starts on the strength of a draft: the end of a merge must be stored first. */
    EACH (merge, pass->set->record.merges) {
        if (pass->previewing && !merge->failure)
            continue;
        freeze(pass, merge->into);
        EACH_ID (id, merge->from)
            freeze(pass, id);
    }
}
