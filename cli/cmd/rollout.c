/* `rollout status`, `pause`, `resume` and `restart`. */
#include "cli/cmd/changes.h"
#include "pkg/base/instant.h"

#define RESTARTED_AT "kubectl.kubernetes.io/restartedAt"

struct progress judge_rollout(struct arena *arena, const struct view *view, void *data)
{
    const struct set *set = view->set;
    struct servers servers = view_servers(arena, view);
    const struct game_server *starting = NULL, *outdated = NULL;
    uint32_t total = MAX(servers.count, set_desired(set)), updated = 0;
    struct progress progress = {.total = total - MIN(total, set->spec.update.partition)};

    (void)data;
    if (set_stall(set))
        return (struct progress){.verdict = FAILED, .text = set_stall(set)};
    if (!set_is_observed(set) || !text_equal(set->status.update_revision, set->spec.template.hash))
        return (struct progress){.text = "waiting for the operator to see the edit"};
    EACH (at, servers) {
        const struct game_server *server = *at;

        if (text_equal(server->status.revision, set->status.update_revision)) {
            updated += server_is_settled(server);
            starting = server_is_settled(server) ? starting : server;
        } else if (!outdated || server->status.wait.reason != WAIT_PARTITION) {
            outdated = server;
        }
    }
    progress.done = MIN(updated, progress.total);
    if (progress.done == progress.total && !starting && servers.count >= set_desired(set))
        progress.verdict = FINISHED;
    else if (starting || outdated)
        progress.text = server_describe(arena, starting ? starting : outdated);
    else
        progress.text = "waiting for servers to open";
    return progress;
}

static int run_status(struct cli *cli)
{
    CLEANUP(view_done) struct view view = {0};
    int code = view_load(cli, &view, KIND_BIT(KIND_SERVER));

    if (code)
        return code;

    struct progress progress = judge_rollout(&cli->arena, &view, NULL);

    if (progress.verdict == FAILED)
        return cli_fail(cli, "%s", progress.text);
    if (progress.verdict == UNDER_WAY && !args_switch(&cli->args, "watch", true)) {
        screen_line(&cli->out, PLAIN, "%s", progress_line(&cli->arena, &progress, 0));
        return EXIT_SUCCESS;
    }
    if (progress.verdict == UNDER_WAY)
        code = follow(cli, &view, judge_rollout, NULL, args_duration(&cli->args, "timeout", 0));
    if (!code)
        screen_line(&cli->out, GREEN, "%s has rolled out revision %s%s.", view.set->meta.name,
                    view.set->status.update_revision,
                    view.set->spec.update.partition ? " as far as its partition" : "");
    return code;
}

static const char *change_paused(struct edit *edit, bool paused)
{
    if (edit->view->set->spec.update.paused == paused) {
        edit->said = paused ? "unchanged: paused already" : "unchanged: not paused";
        return NULL;
    }
    json_set_bool(json_object_at(edit->doc, "spec.updateStrategy.rollingUpdate"), "paused", paused);
    edit->said = paused ? "paused" : "resumed";
    return NULL;
}

const char *change_pause(struct edit *edit)
{
    return change_paused(edit, true);
}

const char *change_resume(struct edit *edit)
{
    return change_paused(edit, false);
}

void rollout_note_pace(struct edit *edit)
{
    const struct set_spec *spec = &edit->view->set->spec;

    if (spec->update.paused)
        edit_note(edit, "the rollout is paused; 'kubectl gss rollout resume' lets it go on");
    if (spec->update.type == UPDATE_ON_DELETE)
        edit_note(edit, "under OnDelete, a server takes this when you delete its pod");
    else if (spec->update.in_window && !calendar_at(&spec->calendar, edit->view->now_ms).open)
        edit_note(edit, "running servers take this in the next window");
    if (spec->update.partition)
        edit_note(edit, "the partition keeps %s back",
                  words_count(edit->arena, spec->update.partition, "server"));
}

/* Under InPlaceIfPossible a changed annotation restarts nothing, but a changed environment variable
 * replaces the pod. */
static void stamp_environment(cJSON *container, const char *now)
{
    cJSON *env = json_array_at(container, "env"),
          *entry = json_find(env, "name", "GSS_RESTARTED_AT");

    if (!entry)
        entry = json_append_object(env);
    json_set_string(entry, "name", "GSS_RESTARTED_AT");
    json_set_string(entry, "value", now);
}

const char *change_restart(struct edit *edit)
{
    enum pod_update policy = edit->view->set->spec.update.policy;
    const char *now = instant_format(edit->arena, edit->view->now_ms, 0);
    cJSON *template = json_object_at(edit->doc, "spec.gameServerTemplate");
    cJSON *container = cJSON_GetArrayItem(json_get(template, "spec.containers"), 0);

    if (policy == POD_IN_PLACE_ONLY)
        return "podUpdatePolicy is InPlaceOnly, which never replaces a pod; use stop and start";
    if (!cJSON_IsObject(container))
        return "the template has no container";
    if (policy == POD_IN_PLACE_IF_POSSIBLE)
        stamp_environment(container, now);
    json_set_string(json_object_at(template, "metadata.annotations"), RESTARTED_AT, now);
    if (cJSON_Compare(edit->doc, edit->view->doc, true))
        return "a restart was asked for within this second";
    edit->said = "restarted";
    rollout_note_pace(edit);
    return NULL;
}

static int run_pause(struct cli *cli)
{
    return edit_run(cli, 0, change_pause, REDO);
}

static int run_resume(struct cli *cli)
{
    return edit_run(cli, 0, change_resume, REDO);
}

static int run_restart(struct cli *cli)
{
    return edit_run(cli, 0, change_restart, REDO);
}

static const struct flag edit_flags[] = {EDIT_FLAGS, {0}};

const struct command rollout_status_command = {
    .name = "rollout status",
    ANY_SET,
    .summary = "Follow an update until its servers are Ready",
    .details =
        "An update may wait for a window, so give a script a timeout. It fails if the set halts.\n",
    .examples = "  kubectl gss rollout status g --timeout 10m\n",
    .flags =
        (const struct flag[]){
            {"watch", 'w', .help = "Follow it; --watch=false shows where it stands"},
            {"timeout", 0, DURATION, .help = "How long to follow it (default no limit)"},
            {0}},
    .run = run_status,
};

const struct command rollout_pause_command = {
    .name = "rollout pause",
    ONE_SET,
    .summary = "Pause the update; scaling and moves go on",
    .examples = "  kubectl gss rollout pause g\n",
    .flags = edit_flags,
    .run = run_pause,
};

const struct command rollout_resume_command = {
    .name = "rollout resume",
    ONE_SET,
    .summary = "Resume a paused update",
    .examples = "  kubectl gss rollout resume g\n",
    .flags = edit_flags,
    .run = run_resume,
};

const struct command rollout_restart_command = {
    .name = "rollout restart",
    ONE_SET,
    .summary = "Restart every server, as an update would",
    .details = "It makes a new revision, so the update strategy and its window apply.\n",
    .examples = "  kubectl gss rollout restart g\n",
    .flags = edit_flags,
    .run = run_restart,
};
