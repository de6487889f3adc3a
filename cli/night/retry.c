/* `retry` and `skip`. */
#include "cli/cluster/ids.h"
#include "cli/cluster/night.h"
#include "cli/night/proposals.h"

static bool takes_answer(enum job_standing standing, bool skips, bool named)
{
    return standing == FAILED_JOB || standing == UNKNOWN_JOBS || (standing == STUCK_JOB && skips) ||
           (standing == WAITING_JOB && skips && named) || (standing == DOUBTED_JOBS && named);
}

/* What to do instead, for an id that this command cannot help; or NULL. */
static const char *other_remedy(struct arena *arena, const struct view *view, int32_t id)
{
    const struct task *task = tasks_find(&view->set->record.realms.tasks, id);

    if (night_standing(view, id) == STUCK_JOB)
        return arena_format(arena, "the operator retries the Job of server %d by itself: %s", id,
                            view_server(view, id)->status.wait.message);
    if (task && task->run.uid)
        return arena_format(arena, "Job %s of server %d has not ended", text_or(task->job, "?"),
                            id);
    EACH (merge, view->set->status.merges)
        if ((merge->into == id || ranges_contain(&merge->from, id)) &&
            (merge->phase == MERGE_FAILED || merge->phase == MERGE_UNKNOWN))
            return arena_format(arena,
                                "server %d waits for the merge of %s into %d, which takes its own "
                                "answer: %s",
                                id, ranges_format(arena, &merge->from), merge->into,
                                text_or(merge->message, merge_phase_name(merge->phase)));
    return NULL;
}

/* Fills the request's ids. Of the servers that it leaves out, it tells the first remedy. */
static const char *choose(struct proposal *proposal)
{
    struct arena *arena = proposal->arena;
    struct strings words = ids_operands(proposal->args);
    struct ranges ids = ids_existing(arena, proposal->view), left = {0};
    struct request *request = &proposal->request;
    const char *remedy = NULL;

    EACH (task, proposal->view->set->record.realms.tasks)
        ranges_add_id(arena, &ids, task->id);

    const char *problem = proposal_select(proposal, words, ids, &ids);

    if (problem)
        return problem;
    EACH_ID (each, ids) {
        int32_t id = (int32_t)each;
        enum job_standing standing = night_standing(proposal->view, id);
        bool taken = takes_answer(standing, request->verb == REQUEST_SKIP, words.count);

        ranges_add_id(arena, taken ? &request->ids : &left, id);
        if (!taken && !remedy &&
            (words.count || standing == STUCK_JOB ||
             !tasks_find(&proposal->view->set->record.realms.tasks, id)))
            remedy = other_remedy(arena, proposal->view, id);
    }
    if (!remedy && words.count && left.count)
        remedy = arena_format(arena, "no Job of %s has failed", ids_brief(arena, &left));
    if (!request->ids.count && (remedy || words.count))
        return text_or(remedy, "those servers have gone");
    if (remedy)
        proposal_note(proposal, "%s", remedy);
    proposal->needless = !request->ids.count;
    proposal->said = "unchanged: no Job has failed";
    return NULL;
}

static const char *check_first_job(const struct proposal *proposal, const struct task *task)
{
    const char *job = proposal->request.job;

    if (!job || !task || task->run.failure == FAILURE_UNKNOWN || text_equal(task->entry, job))
        return NULL;
    return arena_format(proposal->arena,
                        "it is %s that failed for server %d, not %s; --job says where Jobs with "
                        "an unknown outcome begin again",
                        text_or(task->entry, "another Job"), task->id, job);
}

const char *propose_retry(struct proposal *proposal)
{
    struct arena *arena = proposal->arena;
    const struct set *set = proposal->view->set;
    struct request *request = &proposal->request;
    struct ranges unknown = {0}, retargeted = {0};

    *request = (struct request){.verb = REQUEST_RETRY, .job = args_text(proposal->args, "job")};

    const char *problem = request->job ? night_check_job(arena, set, request->job) : NULL;

    if (problem || (problem = choose(proposal)) || proposal->needless)
        return problem;
    EACH_ID (each, request->ids) {
        int32_t id = (int32_t)each;
        const struct task *task = tasks_find(&set->record.realms.tasks, id);

        if ((problem = check_first_job(proposal, task)))
            return problem;
        if (night_standing(proposal->view, id) != FAILED_JOB)
            ranges_add_id(arena, &unknown, id);
        else if (task->occasion != BY_HAND && task->occasion != BEFORE_MERGE &&
                 spec_lets_update(&set->spec, id) && !text_equal(task->to, set->spec.template.hash))
            ranges_add_id(arena, &retargeted, id);
    }
    if (retargeted.count)
        proposal_note(proposal,
                      "the template has changed, so the Jobs of %s are now for revision %s",
                      ids_brief(arena, &retargeted), set->spec.template.hash);
    /* Naming a server is the user's word on it. */
    if (unknown.count && !ids_operands(proposal->args).count) {
        proposal_fact(proposal, "The Jobs of %s may have run already, and would then run twice.",
                      ranges_format(arena, &unknown));
        proposal->question =
            request->job ? arena_format(arena, "Run them from %s on?", request->job) : "Run them?";
    }
    proposal->said =
        arena_format(arena, "will retry the Jobs of %s", ids_brief(arena, &request->ids));
    return NULL;
}

static const char *effect_of_skip(struct arena *arena, const struct view *view, int32_t id)
{
    const struct set *set = view->set;
    const struct task *task = tasks_find(&set->record.realms.tasks, id);

    if (!task || task->run.failure == FAILURE_UNKNOWN) {
        const char *to = task ? task->to : set->spec.template.hash;

        if (!task && !ranges_contain(&set->record.realms.suspect, id) &&
            !spec_lets_update(&set->spec, id))
            return "the data counts as it was at the backup";
        return arena_format(arena, "the Jobs that may have run count as done%s%s",
                            to ? ", and the data as suiting revision " : "", text_or(to, ""));
    }

    const char *entry = text_or(task->entry, "its Job");

    if (task->occasion == BY_HAND)
        return arena_format(
            arena,
            task->run.uid
                ? "%s is given up, and the realm starts as Testing on the data as that left it"
                : "%s has not begun, and is called off",
            entry);
    return arena_format(arena, "%s counts as done though it %s; any later Jobs run, and then %s",
                        entry, task->run.failure ? "failed" : "never ran",
                        task->occasion == BEFORE_MERGE
                            ? "the merge"
                            : arena_format(arena, "revision %s starts", text_or(task->to, "?")));
}

const char *propose_skip(struct proposal *proposal)
{
    struct arena *arena = proposal->arena;
    const struct tasks *tasks = &proposal->view->set->record.realms.tasks;
    struct id_groups effects = {0};

    proposal->request.verb = REQUEST_SKIP;

    const char *problem = choose(proposal);

    if (problem || proposal->needless)
        return problem;
    EACH_ID (each, proposal->request.ids) {
        int32_t id = (int32_t)each;
        const struct task *task = tasks_find(tasks, id);

        ids_group(arena, &effects, effect_of_skip(arena, proposal->view, id), id);
        /* A yes is for this attempt, and not for one that someone has retried meanwhile. */
        proposal->basis = hash_text(proposal->basis, task ? task->run.uid : NULL);
    }
    EACH (effect, effects)
        proposal_fact(proposal, "%s: %s.", ranges_format(arena, &effect->ids), effect->key);
    proposal->question = "Go on without these Jobs?";
    proposal->said =
        arena_format(arena, "skipped the Jobs of %s", ids_brief(arena, &proposal->request.ids));
    return NULL;
}

static int run_retry(struct cli *cli)
{
    return proposal_run(cli, KIND_BIT(KIND_SERVER), propose_retry);
}

static int run_skip(struct cli *cli)
{
    return proposal_run(cli, KIND_BIT(KIND_SERVER), propose_skip);
}

const struct command retry_command = {
    .name = "retry",
    SET_AND_IDS("SET [IDS...]", 1),
    .summary = "Run a server's failed Job again",
    .details =
        "Without ids it takes every server whose Job has failed, and asks about those whose\n"
        "Jobs are unknown after a restore. A failed merge Job has a remedy of its own.\n",
    .examples = "  kubectl gss retry g 7\n"
                "\n"
                "  # After a restore: the backup had run, and the migration had not\n"
                "  kubectl gss retry g 7 --job migrate\n",
    .flags = (const struct flag[]){{"job", 0, "NAME", "Of unknown Jobs, the first that has not run",
                                    .noun = NOUN_JOB},
                                   FLAG_YES,
                                   REQUEST_FLAGS,
                                   {0}},
    .check = ids_check_operands,
    .run = run_retry,
};

const struct command skip_command = {
    .name = "skip",
    SET_AND_IDS("SET [IDS...]", 1),
    .summary = "Go on without a server's failed Job",
    .details = "It says what follows for each server, and asks. Without ids it takes every server\n"
               "whose Job has failed or is unknown. With ids it also calls off a Job by hand that\n"
               "has not begun.\n",
    .examples = "  # The migration of 7 was finished by hand\n"
                "  kubectl gss skip g 7\n",
    .flags = (const struct flag[]){FLAG_YES, REQUEST_FLAGS, {0}},
    .check = ids_check_operands,
    .run = run_skip,
};
