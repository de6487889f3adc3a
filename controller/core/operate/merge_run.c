#include "controller/core/operate/merge_run.h"

#include "controller/core/model/claims.h"

/* A merge goes on in a halted set too, but only as far as the stored record says. */
static bool may_run(const struct view *view)
{
    return view->committed && view->observed->checked && !view->cx->set->record_error;
}

struct wait merge_run_wait(const struct view *view, const struct merge_state *merge)
{
    return WAITF(view, merge->phase == MERGE_FAILED ? WAIT_MERGE_FAILED : WAIT_MERGE, "%s: %s",
                 merge_title(view->cx, &merge->from, merge->into), merge->message);
}

struct wait merge_run_stop(struct work *work, struct merge_state *merge, struct operation *op)
{
    const struct view *view = work->view;
    struct wait wait = NO_WAIT;

    if (may_run(view))
        wait =
            stop_server(work, op, "Stopping",
                        FORMAT(view, "for %s", merge_title(view->cx, &merge->from, merge->into)));
    if (server_is_unreachable(op->server))
        wait = unreachable_wait(view->cx, op->server);
    if (wait.reason && wait.reason != WAIT_TERMINATING)
        merge->message = FORMAT(view, "%s: %s", op->server->name, wait.message);
    return wait;
}

static void add_mounts(struct affinities *affinities, const struct draft *draft,
                       struct job_params *job)
{
    struct server_data data =
        data_of_claims(affinities, draft->server, draft->template, draft->record);

    EACH (name, draft->template->claim_templates) {
        const struct claim *claim = claim_find(affinities->cx, *name, draft->server);

        if (claim)
            *PUSH(affinities->cx->arena, job->mounts) =
                (struct job_mount){draft->server->id, *name, claim->meta.name};
    }
    job->node = text_or(job->node, data_node(&data));
}

void merge_run_job(struct work *work, const struct merge_state *merge,
                   const struct participants *participants)
{
    const struct view *view = work->view;
    const struct begun_merge *begun =
        merge_find_begun(&view->draft.record, &merge->from, merge->into);
    CLEANUP(affinities_done) struct affinities affinities = {.cx = view->cx};
    struct job_params job = {merge->from, .into = merge->into};
    const char *host = NULL;

    if (!may_run(view) || !begun || !merge->job || begun->failure || !view->spec->merge_job ||
        !view->spec->replicas || merge_job_lingers(view->observed, merge->job) ||
        !merge_all_are_down(view->observed, &merge->from, merge->into))
        return;
    EACH (server, *participants) {
        const struct draft *draft = &work->drafts->at[*server - view->servers.at];

        if (view->spec->mount_claims && draft->template)
            add_mounts(&affinities, draft, &job);
        if ((*server)->id == merge->into && data_is_on_host(view->cx, draft->template))
            host = draft->record->node;
    }
    job.node = text_or(job.node, host);
    work_add(work, (struct step){STEP_RUN_JOB, .job_name = merge->job,
                                 .job = arena_copy(view->arena, &job, sizeof job)});
}
