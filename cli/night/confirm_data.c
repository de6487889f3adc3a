/* The answers of `confirm` that are requests: what the user knows of the realms' data. */
#include "cli/cluster/ids.h"
#include "cli/night/proposals.h"

static const char *check_launch(const struct proposal *proposal)
{
    const struct set *set = proposal->view->set;

    if (set->record.realms.launched || set->record.generation || set->record.opened.count)
        return arena_format(
            proposal->arena, "%s is not asking whether it is new: %s", set->meta.name,
            set->record.realms.launched ? "that has been answered" : "it has a past");
    return NULL;
}

const char *propose_new(struct proposal *proposal)
{
    proposal->request.verb = REQUEST_NEW;
    proposal->said = "confirmed: its realms are new";
    return check_launch(proposal);
}

static const char *images_of(struct arena *arena, const struct template *template)
{
    struct strings images = {0};

    EACH (container, template->containers)
        *PUSH(arena, images) = text_or(container->image, "<none>");
    return words_join(arena, &images, SIZE_MAX);
}

const char *propose_restored(struct proposal *proposal)
{
    struct arena *arena = proposal->arena;
    const struct set_spec *spec = &proposal->view->set->spec;
    int32_t last = (int32_t)args_number(proposal->args, "restored", 0);
    struct request *request = &proposal->request;

    if (last < spec->start)
        return arena_format(
            arena, "--restored %d is below the first id, %d; if no realm had opened, say --new",
            last, spec->start);
    *request = (struct request){.verb = REQUEST_RESTORED, .revision = spec->template.hash};
    ranges_add(arena, &request->ids, (struct range){spec->start, last});

    const char *ids = ranges_format(arena, &request->ids);

    proposal_fact(proposal, "No Job runs for %s, which start on revision %s (%s).", ids,
                  spec->template.hash, images_of(arena, &spec->template));
    if (spec->by_last_id && last > spec->last_id)
        proposal_fact(
            proposal,
            "Warning: lastId is only %d. The ids up to %d get no FirstStart Jobs when they open.",
            spec->last_id, last);
    else if (spec_has_jobs(spec, BEFORE_FIRST_START))
        proposal_fact(proposal, "Any id above %d is new, and gets its FirstStart Jobs.", last);
    proposal->question =
        arena_format(arena, "Does the data of %s exist, and suit that revision?", ids);
    proposal->said = arena_format(arena, "confirmed: %s had opened, and the data suits revision %s",
                                  ids, spec->template.hash);
    return check_launch(proposal);
}

static void add_barred(struct proposal *proposal, const struct containers *containers, int32_t id,
                       struct id_groups *by_image)
{
    struct arena *arena = proposal->arena;

    EACH (container, *containers) {
        if (!container->image || !id_groups_have(&proposal->view->set->record.realms.barred,
                                                 image_digest(arena, container->image), id))
            continue;
        ids_group(arena, by_image, container->image, id);
        ranges_add_id(arena, &proposal->request.ids, id);
    }
}

const char *propose_old_image(struct proposal *proposal)
{
    struct arena *arena = proposal->arena;
    const struct view *view = proposal->view;
    struct strings words = args_all(arena, proposal->args, "old-image");
    struct request *request = &proposal->request;
    struct id_groups by_image = {0};
    struct ranges chosen;
    const char *problem = proposal_select(proposal, words, ids_existing(arena, view), &chosen);

    if (problem)
        return problem;
    *request = (struct request){.verb = REQUEST_ALLOW, .revision = view->set->spec.template.hash};
    EACH_ID (each, chosen) {
        int32_t id = (int32_t)each;
        const struct game_server *server = view_server(view, id);

        if (!server || (!words.count && server->status.wait.reason != WAIT_ONE_WAY))
            continue;
        add_barred(proposal, &view->set->spec.template.containers, id, &by_image);
        add_barred(proposal, &server->spec.containers, id, &by_image);
        if (view_template_of(view, server))
            add_barred(proposal, &view_template_of(view, server)->containers, id, &by_image);
    }
    if (!request->ids.count)
        return arena_format(arena,
                            "no oneWay Job keeps %s from the template's images or from a hotfix",
                            words.count ? ids_brief(arena, &chosen) : "a server");
    EACH (image, by_image)
        proposal_fact(proposal, "%s ran image %s before a oneWay Job began on the data.",
                      ranges_format(arena, &image->ids), image->key);
    proposal->question = "Does the data suit that image, so that it may run again?";
    proposal->said =
        arena_format(arena, "confirmed: %s may run the old image", ids_brief(arena, &request->ids));
    return NULL;
}
