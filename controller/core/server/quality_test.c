/* Service qualities: what a probe's result does to its GameServer. */
#include "controller/sim/story.h"

#define ONE "nodes n1; replicas 1; "

/* Gives the quality "idle" one more action. */
static void add_action(struct world *w, struct quality_action action)
{
    if (!w->spec.qualities.count)
        *PUSH(&w->arena, w->spec.qualities) = (struct quality){.name = "idle"};
    *PUSH(&w->arena, w->spec.qualities.at->actions) = action;
    world_run(w, "apply");
}

static const struct server_spec *spec_of(const struct world *w)
{
    return &world_server(w, 0)->spec;
}

Test(quality, fires_on_a_change_and_a_manual_edit_stands)
{
    WORLD(ONE);

    add_action(w, (struct quality_action){.state = true, .ops_state = "WaitToBeDeleted"});
    add_action(w, (struct quality_action){.state = false, .ops_state = "Allocated"});
    world_run(w, "probe 0 idle true");
    expect_text(spec_of(w)->ops_state, "WaitToBeDeleted");
    expect_text(world_pod(w, 0)->server->state_labels.ops_state, "WaitToBeDeleted");
    expect_true(world_server(w, 0)->status.qualities.at->state);
    world_run(w, "ops 0 Maintaining; crash");
    world_run(w, "probe 0 idle true");
    expect_text(spec_of(w)->ops_state, "Maintaining");
    world_run(w, "probe 0 idle false");
    expect_text(spec_of(w)->ops_state, "Allocated");
}

Test(quality, result_must_match_and_the_last_match_wins)
{
    WORLD(ONE);

    add_action(w, (struct quality_action){.ops_state = "Any", .network_disabled = TRUTH_TRUE});
    add_action(w, (struct quality_action){.result = "db", .ops_state = "Maintaining"});
    world_run(w, "probe 0 idle false disk");
    expect_text(spec_of(w)->ops_state, "Any");
    expect_true(spec_of(w)->network_disabled);
    world_run(w, "probe 0 idle false db");
    expect_text(spec_of(w)->ops_state, "Maintaining");
}

Test(quality, permanent_stops_after_the_first_action_that_fired)
{
    WORLD(ONE);

    add_action(w, (struct quality_action){.state = true, .update_priority = "{{.Result}}"});
    w->spec.qualities.at->permanent = true;
    world_run(w, "apply; probe 0 idle false 1");
    world_run(w, "probe 0 idle true 2");
    world_run(w, "probe 0 idle true 3");
    expect_count(spec_of(w)->update_priority, 2);
}

Test(quality, templates_fill_in_and_bad_values_are_skipped)
{
    WORLD(ONE);
    struct quality_action action = {.state = true, .deletion_priority = "{{.Result}}"};

    pairs_set(&w->arena, &action.labels, "gs-sync/players", "{{.Result}}");
    pairs_set(&w->arena, &action.annotations, "gs-sync/raw", "{{.Result}}");
    add_action(w, action);
    world_run(w, "probe 0 idle true 42");
    expect_count(world_pod(w, 0)->server->state_labels.deletion_priority, 42);
    world_run(w, "probe 0 idle true what?");
    expect_count(spec_of(w)->deletion_priority, 42);
    expect_text(pairs_get(&pod_of(w, 0)->labels, "gs-sync/players"), "42");
    expect_text(pairs_get(&pod_of(w, 0)->annotations, "gs-sync/raw"), "what?");
    expect_within(world_events(w), "Warning BadQualityResult");
}

Test(quality, broken_template_halts)
{
    WORLD(ONE);

    add_action(w, (struct quality_action){.ops_state = "{{if"});
    expect_within(message_of(w, SET_STALLED), "spec.serviceQualities: idle");
}

Test(quality, result_of_an_earlier_pod_is_ignored)
{
    WORLD(ONE);

    add_action(w, (struct quality_action){.state = true, .ops_state = "Kill"});
    world_run(w, "probe 0 idle true; delete-pod 0");
    expect_text(world_ready(w), "0");
    expect_text(spec_of(w)->ops_state, "None");
}

Test(quality, fires_anew_once_cascade_has_reset_the_server)
{
    WORLD(ONE "cascade");

    add_action(w, (struct quality_action){.state = true, .ops_state = "WaitToBeDeleted"});
    world_run(w, "probe 0 idle true");
    world_run(w, "delete-pod 0");
    expect_text(spec_of(w)->ops_state, "None");
    world_run(w, "probe 0 idle true");
    expect_text(spec_of(w)->ops_state, "WaitToBeDeleted");
}
