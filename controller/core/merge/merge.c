#include "controller/core/merge/merge.h"

const char *merge_title(const struct context *cx, const struct ranges *from, int32_t into)
{
    return FORMAT(cx, "the merge of %s into %d", ranges_format(cx->arena, from), into);
}

const struct begun_merge *merge_find_begun(const struct set_record *record,
                                           const struct ranges *from, int32_t into)
{
    EACH (merge, record->merges)
        EACH_ID (id, merge->from)
            if (merge->into == into && ranges_contain(from, (int32_t)id))
                return merge;
    return NULL;
}

void merge_forget(struct set_record *record, const struct begun_merge *merge)
{
    size_t index = (size_t)(merge - record->merges.at);

    assert(index < record->merges.count);
    memmove(&record->merges.at[index], merge + 1, (--record->merges.count - index) * sizeof *merge);
}

/* A source that an earlier set still owns may be on its way out, or may be about to be orphaned. */
static const char *earlier_source(const struct context *cx)
{
    EACH (entry, cx->spec->merges) {
        EACH_ID (id, entry->from) {
            const struct object *old = object_get(cx, KIND_SERVER, server_name(cx, id));

            if (old && !set_owns(cx, old))
                return old->name;
        }
    }
    return NULL;
}

const char *merge_take_up_earlier(const struct observed *observed, struct set_record *record)
{
    const struct context *cx = observed->cx;
    const char *earlier = earlier_source(cx);

    if (earlier) {
        wake_on_others(cx);
        return FORMAT(cx, "waiting for GameServer %s of an earlier set to go", earlier);
    }
    EACH (entry, cx->spec->merges) {
        struct ranges from = unretired(cx->arena, record, &entry->from);

        if (merge_find_begun(record, &from, entry->into))
            continue;
        if (merge_job_find(cx, &from, entry->into)) {
            *PUSH(cx->arena, record->merges) =
                (struct begun_merge){from, entry->into, .has_job = true};
            continue;
        }
        EACH_ID (id, from)
            if (!servers_find(&observed->servers, id) &&
                retirements_survivor(&record->retired, entry->into) != id)
                retirements_add(cx->arena, &record->retired,
                                (struct retirement){(int32_t)id, entry->into});
    }
    return NULL;
}

/* A merge's sources and its target. */
static struct ranges ids_of(struct arena *arena, const struct ranges *from, int32_t into)
{
    struct ranges ids = BORROW(*from);

    ranges_add_id(arena, &ids, into);
    return ids;
}

bool merge_all_are_down(const struct observed *observed, const struct ranges *from, int32_t into)
{
    struct ranges ids = ids_of(observed->cx->arena, from, into);

    EACH_ID (id, ids) {
        const struct server *server = servers_find(&observed->servers, id);
        const struct pod *pod = object_get(observed->cx, KIND_POD, server_name(observed->cx, id));

        if ((pod && !pod_has_ended(pod)) || (server && server->creating))
            return false;
    }
    return true;
}

/* A failed merge is tried again once its Job has been deleted. A source that was taken off the
 * entry meanwhile is given up, not merged. */
static void consider_retry(const struct observed *observed, struct begun_merge *merge,
                           struct events *events)
{
    const struct context *cx = observed->cx;
    struct ranges listed = {0};

    if (!observed->checked ||
        merge_job_lingers(observed, merge_job_name(cx, &merge->from, merge->into)) ||
        (merge->has_job && merge_is_uncertain(merge) && !set_is_confirmed(cx)))
        return;
    EACH (entry, cx->spec->merges)
        EACH_ID (id, merge->from)
            if (entry->into == merge->into && ranges_contain(&entry->from, (int32_t)id))
                ranges_add_id(cx->arena, &listed, (int32_t)id);
    if (!listed.count)
        return;
    *merge = (struct begun_merge){listed, merge->into, .has_job = cx->spec->merge_job};
    add_event(cx, events, EVENT_NORMAL, "MergeRetried", NO_ID, "trying %s again",
              merge_title(cx, &merge->from, merge->into));
}

/* Deleting a Job can be what fails it, and must not then be taken as a wish to retry. */
static void note_failure(const struct context *cx, struct begun_merge *merge, const struct job *job,
                         struct events *events)
{
    merge->failure = job->meta.deleted_ms ? FAILURE_INTERRUPTED : FAILURE_JOB;
    if (merge->failure == FAILURE_JOB)
        merge->cause =
            FORMAT(cx, "Job %s failed: %s", job->meta.name,
                   text_printable(cx->arena, text_or(job->message, "no cause given"), 200));
    add_event(cx, events, EVENT_WARNING, "MergeFailed", NO_ID, "%s: %s",
              merge_title(cx, &merge->from, merge->into), merge_failure_text(merge));
}

/* Returns whether the merge has finished. A Job has no outcome until its pods have ended too. */
static bool advance(const struct observed *observed, struct begun_merge *merge,
                    struct events *events)
{
    const struct job *job = merge_job_find(observed->cx, &merge->from, merge->into);
    bool idle = job && !job->active && !merge_job_has_pods(observed, job->meta.name);

    if (idle && job->outcome == JOB_COMPLETE)
        return true;
    if (merge->failure) {
        consider_retry(observed, merge, events);
        return false;
    }
    if (idle && (job->outcome == JOB_FAILED || job->meta.deleted_ms))
        note_failure(observed->cx, merge, job, events);
    return !merge->has_job && merge_all_are_down(observed, &merge->from, merge->into);
}

void merge_describe_begun(const struct observed *observed, const struct begun_merge *merge,
                          struct merge_state *state)
{
    const struct context *cx = observed->cx;
    const char *name = merge_job_name(cx, &merge->from, merge->into);
    const struct refusal *refusal = write_refusal(cx, KIND_JOB, name, DO_CREATE_JOB);
    const char *give_up = "To give up, remove the entry and raise replicas";
    bool pending = write_is_pending(cx, KIND_JOB, name);

    *state = (struct merge_state){state->entry,
                                  merge->from,
                                  merge->into,
                                  MERGE_FAILED,
                                  .job = merge->has_job ? name : NULL,
                                  .begun = true,
                                  .abandonable = !merge_job_has_pods(observed, name)};
    if (merge_is_uncertain(merge)) {
        state->message = FORMAT(
            cx,
            "%s, so its data may be half merged. %s. To try again, delete any Job %s and run: %s",
            merge_failure_text(merge), give_up, name, set_confirm_command(cx));
    } else if (merge->failure) {
        state->message =
            FORMAT(cx, "%s. %s. To try again, run: kubectl delete job %s -n %s --wait=false",
                   merge_failure_text(merge), give_up, name, cx->index->namespace);
    } else if (object_get(cx, KIND_JOB, name) || (!refusal && pending)) {
        state->phase = MERGE_RUNNING;
        state->message = merge_job_progress(cx, name);
    } else if (refusal) {
        state->message = FORMAT(cx, "Job %s cannot be created: %s. %s", name,
                                excerpt(cx, refusal->message), give_up);
        state->abandonable &= refusal->status != 409 && !pending;
    } else if (merge->has_job && observed->checked && !cx->spec->merge_job) {
        state->message = FORMAT(cx, "spec.mergeJob was removed; put it back. %s", give_up);
    } else {
        state->phase = MERGE_STOPPING;
        state->message = cx->spec->replicas ? "waiting for its servers to stop"
                                            : "suspended, as the set has zero replicas";
    }
    state->abandonable &= state->phase == MERGE_FAILED;
}

static struct merge_states list_merges(const struct observed *observed,
                                       const struct set_record *record)
{
    struct arena *arena = observed->cx->arena;
    bool *listed = NEW_ARRAY(arena, bool, record->merges.count);
    struct merge_states merges = {0};

    EACH (entry, observed->cx->spec->merges) {
        struct merge_state *state = PUSH(arena, merges);
        const struct begun_merge *begun = merge_find_begun(record, &entry->from, entry->into);

        *state = (struct merge_state){entry, unretired(arena, record, &entry->from),
                                      .into = entry->into};
        state->phase = state->from.count ? MERGE_PENDING : MERGE_DONE;
        if (!begun)
            continue;
        merge_describe_begun(observed, begun, state);
        listed[begun - record->merges.at] = true;
    }
    EACH (begun, record->merges)
        if (!listed[begun - record->merges.at])
            merge_describe_begun(observed, begun, PUSH(arena, merges));
    return merges;
}

struct merge_states merge_observe(const struct observed *observed, struct set_draft *draft)
{
    const struct context *cx = observed->cx;

    for (uint32_t i = draft->record.merges.count; i-- > 0;) {
        struct begun_merge *merge = &draft->record.merges.at[i];

        if (assumes(cx, ASSUME_MERGES_SUCCEED) ? merge->failure != FAILURE_NONE
                                               : !advance(observed, merge, &draft->events))
            continue;
        retire_ids(cx->arena, &draft->record, &merge->from, merge->into);
        add_event(cx, &draft->events, EVENT_NORMAL, "Merged", NO_ID, "%s is done",
                  merge_title(cx, &merge->from, merge->into));
        merge_forget(&draft->record, merge);
    }
    return list_merges(observed, &draft->record);
}

static void give_roles(struct servers *servers, struct ranges ids, enum merge_role role)
{
    struct server *server;

    EACH_ID (id, ids)
        if ((server = servers_edit(servers, id)) && !server_is_merging(server))
            server->merge_role = role;
}

void merge_mark(const struct context *cx, const struct merge_states *merges,
                struct servers *servers)
{
    EACH (merge, *merges)
        if (merge->phase != MERGE_DONE)
            give_roles(servers, ids_of(cx->arena, &merge->from, merge->into),
                       merge->begun ? ROLE_MERGE_BEGUN : ROLE_MERGE_BOOKED);
    /* No participant starts until the end of its merge is stored. */
    EACH (merge, cx->set->record.merges)
        if (merge->failure || !assumes(cx, ASSUME_MERGES_SUCCEED))
            give_roles(servers, ids_of(cx->arena, &merge->from, merge->into), ROLE_MERGE_BEGUN);
}

struct participants merge_participants(struct arena *arena, const struct merge_state *merge,
                                       const struct servers *servers)
{
    const struct server *server = servers_find(servers, merge->into);
    struct participants all = {0};

    if (server)
        *PUSH(arena, all) = server;
    EACH_ID (id, merge->from)
        if ((server = servers_find(servers, id)))
            *PUSH(arena, all) = server;
    return all;
}
