#include "cli/cluster/ids.h"
#include "cli/cluster/night.h"
#include "cli/cluster/revisions.h"
#include "cli/night/proposals.h"
#include "crd/types/syntax.h"

/* As lines of NAME=value; NULL without any. */
static const char *variables_of(struct arena *arena, const struct args *args)
{
    struct strings given = args_all(arena, args, "set");
    const char *lines = NULL;

    EACH (word, given)
        lines = lines ? arena_format(arena, "%s\n%s", lines, *word) : *word;
    return lines;
}

static const char *check_variables(struct arena *arena, const struct args *args)
{
    struct strings given = args_all(arena, args, "set"), names = {0};

    EACH (word, given) {
        const char *name = arena_strndup(arena, *word, strcspn(*word, "="));

        if (!strchr(*word, '=') || !syntax_is_env_name(name))
            return arena_format(arena, "--set takes NAME=VALUE, not \"%s\"", *word);
        if (text_starts(name, "GSS_"))
            return arena_format(arena, "--set: %s is set by the operator", name);
        if (!text_equal(*word, text_printable(arena, *word, strlen(*word))))
            return arena_format(
                arena, "--set: the value of %s has a control character, or is not UTF-8", name);
        if (strings_contain(&names, name))
            return arena_format(arena, "--set: %s is given twice", name);
        *PUSH(arena, names) = name;
    }
    if (strlen(text_or(variables_of(arena, args), "")) > MAX_TASK_ENV)
        return arena_format(arena, "--set takes at most %d bytes in all", MAX_TASK_ENV);
    return NULL;
}

static const char *check(struct arena *arena, const struct args *args)
{
    if (!args_text(args, "job"))
        return "--job must name an entry of spec.jobs";
    return text_or(ids_check_operands(arena, args), check_variables(arena, args));
}

static const char *choose_revision(struct proposal *proposal)
{
    struct arena *arena = proposal->arena;
    const struct realms *realms = &proposal->view->set->record.realms;
    const char *word = args_text(proposal->args, "revision");
    struct ranges changed = ranges_common(arena, &proposal->request.ids, &realms->one_way);
    const struct revision *revision;

    if (!word && changed.count)
        return arena_format(
            arena,
            "a oneWay Job has run for %s, so --revision must say which revision "
            "the data suits afterwards. That of %d now suits %s; 'kubectl gss "
            "rollout history' lists them all",
            ids_brief(arena, &changed), changed.at->first,
            text_or(id_groups_key(&realms->data, changed.at->first), "no known one"));
    if (!word)
        return NULL;

    const char *problem = revision_named(arena, proposal->view, word, &revision);

    if (revision)
        proposal->request.revision = revision->template.hash;
    return problem;
}

static void tell_of_revision(struct proposal *proposal)
{
    const struct set_spec *spec = &proposal->view->set->spec;
    const char *revision = proposal->request.revision;
    struct ranges free = {0};

    if (!revision)
        return;
    proposal_fact(proposal, "The data then counts as suiting revision %s, and that is what starts.",
                  revision);
    EACH_ID (id, proposal->request.ids)
        if (!text_equal(revision, spec->template.hash) && spec_lets_update(spec, (int32_t)id))
            ranges_add_id(proposal->arena, &free, (int32_t)id);
    if (free.count)
        proposal_fact(proposal,
                      "Warning: the template is at %s, so %s will be updated again when that is "
                      "due%s. To prevent it, add %s to updateStrategy.heldIds first.",
                      spec->template.hash, ids_brief(proposal->arena, &free),
                      spec_has_jobs(spec, BEFORE_UPDATE) ? ", with the Jobs before Update" : "",
                      ranges_size(&free) == 1 ? "it" : "them");
}

static void tell_of_return(struct proposal *proposal)
{
    struct arena *arena = proposal->arena;
    const struct set *set = proposal->view->set;
    struct ranges stopped = ranges_common(arena, &proposal->request.ids, &set->spec.stopped);

    proposal_fact(proposal, "A realm comes back as Testing, until: %s",
                  set_command(arena, set, "reopen", ranges_format(arena, &proposal->request.ids)));
    if (stopped.count)
        proposal_fact(proposal, "While it is in spec.stoppedIds, %s stays stopped.",
                      ids_brief(arena, &stopped));
}

/* Kubernetes passes a $(NAME) that nothing sets on as it is. */
static void tell_of_variables(struct proposal *proposal)
{
    struct arena *arena = proposal->arena;
    const struct set_spec *spec = &proposal->view->set->spec;
    const char *template = spec_job(spec, proposal->request.job)->template;
    struct pairs given = pairs_from_lines(arena, proposal->request.env);
    struct strings unset = {0};

    EACH (variable, given)
        proposal_fact(proposal, "It gets %s=%s.", variable->key, variable->value);
    for (const char *at = template; (at = strstr(at, "$(")); at += 2) {
        const char *name = arena_strndup(arena, at + 2, strcspn(at + 2, ")"));
        bool is_set = !syntax_is_env_name(name) || text_starts(name, "GSS_") ||
                      pairs_get(&given, name) || strings_contain(&unset, name) ||
                      strstr(template, arena_format(arena, "\"name\":\"%s\"", name));

        EACH (shard, spec->shards)
            is_set |= text_equal(shard->env, name);
        if (!is_set)
            *PUSH(arena, unset) = name;
    }
    EACH (name, unset)
        proposal_fact(proposal, "Warning: the Job's template has $(%s), and no --set gives it.",
                      *name);
}

const char *propose_run(struct proposal *proposal)
{
    struct arena *arena = proposal->arena;
    const struct set *set = proposal->view->set;
    struct request *request = &proposal->request;

    *request = (struct request){.verb = REQUEST_RUN,
                                .job = args_text(proposal->args, "job"),
                                .env = variables_of(arena, proposal->args)};

    const char *problem = night_check_job(arena, set, request->job);

    if (!problem)
        problem = proposal_select(proposal, ids_operands(proposal->args),
                                  ids_existing(arena, proposal->view), &request->ids);
    if (!problem && ranges_size(&request->ids) > MAX_IDS_BY_HAND)
        problem = arena_format(arena, "at most %d servers can have a Job by hand at once",
                               MAX_IDS_BY_HAND);
    if (problem || (problem = choose_revision(proposal)))
        return problem;

    const char *ids = ranges_format(arena, &request->ids);

    proposal_fact(proposal,
                  "Job %s runs for %s. A running server is stopped for it without waiting for a "
                  "window, which throws its players out.",
                  request->job, ids);
    if (night_prelude(arena, &set->spec.night))
        proposal_fact(proposal, "%s", night_prelude(arena, &set->spec.night));
    tell_of_return(proposal);
    tell_of_revision(proposal);
    tell_of_variables(proposal);
    proposal->basis = hash_text(HASH_START, spec_job(&set->spec, request->job)->template);
    proposal->question = arena_format(arena, "Stop %s and run %s?", ids, request->job);
    proposal->said = arena_format(arena, "will run %s for %s", request->job, ids);
    return NULL;
}

static int run(struct cli *cli)
{
    return proposal_run(cli, KIND_BIT(KIND_SERVER) | KIND_BIT(KIND_REVISION), propose_run);
}

const struct command run_command = {
    .name = "run",
    SET_AND_IDS("SET IDS...", 2),
    .summary = "Stop servers, run one of spec.jobs for each, and start them as Testing",
    .details = "It asks first, and does not wait for a window; the notice and the drain apply.\n"
               "It returns once the operator has the request. 'kubectl gss skip' calls off a Job\n"
               "that has not begun.\n",
    .examples =
        "  kubectl gss run g 7 --job backup\n"
        "\n"
        "  # Bring back the data from before a migration\n"
        "  kubectl gss run g 7 --job restore --set AT=2027-01-06T04:00 --revision h5plg27fbq\n",
    .flags =
        (const struct flag[]){
            {"job", 0, "NAME", "The entry of spec.jobs", .noun = NOUN_JOB},
            {"set", 0, "NAME=VALUE", .help = "A variable for the Job; may be repeated"},
            {"revision", 0, "REVISION",
             .help = "The hash or number of the revision that the data then suits"},
            FLAG_YES,
            REQUEST_FLAGS,
            {0}},
    .check = check,
    .run = run,
};
