#include "cli/cluster/ids.h"
#include "cli/cmd/changes.h"
#include "cli/preview/outlook.h"

const char *change_open(struct edit *edit)
{
    struct arena *arena = edit->arena;
    long long replicas = edit->view->set->spec.replicas + args_number(edit->args, "count", 1);
    struct trial before = outlook_try(arena, edit->view, edit->doc);

    if (before.halt.message)
        return arena_format(arena, "the set is halted, so nothing would open: %s",
                            before.halt.message);
    if (replicas > MAX_REPLICAS)
        return arena_format(arena, "a set has at most %d servers", MAX_REPLICAS);
    json_set_int(json_object_at(edit->doc, "spec"), "replicas", replicas);

    struct trial after = outlook_try(arena, edit->view, edit->doc);
    struct ranges opens = ranges_without(arena, &after.opens, &before.opens);
    struct ranges fresh = ranges_without(arena, &opens, &edit->view->set->record.opened);
    struct ranges again = ranges_without(arena, &opens, &fresh);

    if (after.halt.message && !halt_takes_confirmation(after.halt.reason))
        return after.halt.message;
    if (after.halt.message)
        edit_note(edit, "%s", after.halt.message);
    if (again.count)
        edit_note(edit, "%s existed before, and takes up any claims that it left",
                  ids_brief(arena, &again));
    edit->said =
        opens.count && !after.halt.message
            ? arena_format(arena, "opens %s; replicas is %lld", ids_brief(arena, &opens), replicas)
            : arena_format(arena, "scaled; replicas is %lld", replicas);
    return NULL;
}

static int run(struct cli *cli)
{
    return edit_run(cli, KIND_BIT(KIND_SERVER) | KIND_BIT(KIND_REVISION), change_open, REDO);
}

const struct command open_command = {
    .name = "open",
    ONE_SET,
    .summary = "Open the next server",
    .details = "It raises replicas, which opens the lowest free id. No other server restarts.\n",
    .examples = "  kubectl gss open g\n"
                "\n"
                "  # Which ids would the next three get?\n"
                "  kubectl gss open g --count 3 --dry-run\n",
    .flags = (const struct flag[]){{"count", 0, "N", "How many to open (default 1)", .min = 1,
                                    .max = MAX_REPLICAS},
                                   EDIT_FLAGS,
                                   {0}},
    .run = run,
};
