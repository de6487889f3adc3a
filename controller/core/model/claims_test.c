/* Claims, and what a set takes over from one before it. */
#include "controller/sim/story.h"

#define THREE "nodes n1 n2 n3; start 1; replicas 3; claim data; "
#define CLAIMS "data-g-1 data-g-2 data-g-3"

Test(claims, follow_the_retention_policy)
{
    static const char *const cases[][3] = {
        {"-", CLAIMS, CLAIMS},
        {"scaled", "data-g-1 data-g-2", "data-g-1 data-g-2"},
        {"deleted", CLAIMS, ""},
        {"both", "data-g-1 data-g-2", ""},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WORLD(THREE "delete-claims %s", cases[i][0]);

        world_run(w, "replicas 2; stopped 2; image v2");
        expect_text(world_names(w, KIND_CLAIM), cases[i][1]);
        world_run(w, "delete-set");
        world_advance(w, MINUTE_MS);
        expect_text(world_names(w, KIND_CLAIM), cases[i][2]);
    }
}

Test(claims, are_let_go_when_the_policy_returns_to_retain)
{
    WORLD(THREE "delete-claims deleted");

    world_run(w, "delete-claims -");
    world_run(w, "delete-set");
    world_advance(w, MINUTE_MS);
    expect_text(world_names(w, KIND_CLAIM), CLAIMS);
}

Test(claims, outlive_a_scale_down_that_is_taken_back_in_time)
{
    WORLD(THREE "delete-claims scaled; hold stops");

    world_run(w, "replicas 2");
    world_run(w, "replicas 3");
    world_run(w, "release stops");
    expect_count(w->counts.applied[DO_CREATE_CLAIM], 3);
    expect_converged(w);
}

Test(claims, that_were_there_before_are_used_and_labelled)
{
    WORLD(THREE);
    struct claim *claim = world_find(w, KIND_CLAIM, "data-g-3");

    world_run(w, "replicas 2");
    claim->meta.set = NULL;
    claim->meta.id = NO_ID;
    world_changed(w, claim);
    world_run(w, "replicas 3");
    expect_count(w->counts.applied[DO_CREATE_CLAIM], 3);
    expect_text(claim->meta.set, "g");
}

Test(claims, trouble_is_shown_on_the_server)
{
    WORLD(THREE);

    store_delete(w, world_find(w, KIND_CLAIM, "data-g-2"));
    w->cluster.refuse[DO_CREATE_CLAIM] = "exceeded quota";
    world_run(w, "replicas 4");
    expect_text(world_server(w, 2)->status.conditions[VOLUME_NORMAL].reason, "Terminating");
    expect_text(world_wait(w, 4), "Claim");
    expect_within(why_of(w, 4), "exceeded quota");
    expect_text(world_server(w, 4)->status.conditions[VOLUME_NORMAL].reason, "Missing");
}

Test(adopt, set_applied_again_waits_for_its_old_pods)
{
    WORLD(THREE "hold stops");

    world_run(w, "delete-set");
    world_run(w, "apply");
    expect_text(world_wait(w, 2), "EarlierObjects");
    expect_count(w->counts.applied[DO_CREATE_POD], 3);
    world_run(w, "release stops");
    expect_converged(w);
}

Test(adopt, orphans_keep_running_and_get_an_owner)
{
    WORLD(THREE "network Ingress");

    world_run(w, "delete-set orphan");
    world_run(w, "nodes n0; apply");
    expect_count(w->counts.applied[DO_CREATE_POD], 3);
    world_run(w, "delete-set");
    world_advance(w, MINUTE_MS);
    expect_text(world_names(w, KIND_POD), "");
    expect_text(world_names(w, KIND_SERVER), "");
    expect_text(world_names(w, KIND_REVISION), "");
    expect_text(world_names(w, KIND_INGRESS), "");
    expect_true(!world_find(w, KIND_SERVICE, "g-1"));
    expect_text(world_names(w, KIND_CLAIM), CLAIMS);
}

Test(adopt, restore_brings_back_homes_and_revisions)
{
    WORLD(THREE NIGHTLY);

    world_run(w, "nodes n0; image v2; ops 2 Maintaining");
    world_run(w, "restore");
    expect_text(world_layout(w), "n1: 1; n2: 2; n3: 3");
    expect_text(ids_with_image(w, "game:v1"), "1-3");
    expect_text(world_server(w, 2)->spec.ops_state, "Maintaining");
}

Test(adopt, replaced_game_server_is_filled_in_from_its_pod)
{
    WORLD(THREE);
    struct game_server *server = world_server(w, 2);

    server->meta.set = server->meta.owner = NULL;
    server->meta.id = NO_ID;
    server->meta.owned_by_a_set = server->has_record = false;
    server->record = EMPTY_RECORD;
    world_changed(w, server);
    world_settle(w);
    expect_text(server->meta.set, "g");
    expect_text(server->record.seat.home, "n2");
    expect_count(world_stops(w), 0);
}

Test(claims, that_all_servers_share_keep_them_in_its_zone)
{
    WORLD("nodes n1 n3 zone=a; nodes n2 zone=b; storage zonal; replicas 1; claim data");

    *PUSH(&w->arena, w->spec.template.shared_claims) = "data-g-0";
    w->spec.template.claim_templates.count = 0;
    world_run(w, "replicas 4");
    expect_text(world_layout(w), "n1: 0 2; n3: 1 3");
}

Test(claims, host_path_volume_ties_its_server)
{
    WORLD(THREE);

    STORED (struct volume, volume, w, KIND_VOLUME) {
        volume->host_path = true;
        world_changed(w, volume);
    }
    world_run(w, "drain n2");
    world_advance(w, HOUR_MS);
    expect_text(world_wait(w, 2), "TiedByData");
    expect_text(world_pod(w, 2)->pin, "n2");
}

Test(claims, volume_that_cannot_be_read_holds_a_move)
{
    WORLD(THREE);
    const struct claim *claim = world_find(w, KIND_CLAIM, "data-g-2");

    cache_remove(&w->shell.cache, KIND_VOLUME, NULL, claim->volume);
    world_run(w, "nodes n1 n3 n4 pool=game; select pool=game; trigger now");
    expect_text(world_wait(w, 2), "Claim");
    expect_count(world_stops(w), 0);
}

Test(claims, that_are_not_yet_seen_to_be_bound_hold_a_move)
{
    WORLD("nodes n1 zone=a; storage zonal; claim data; replicas 1");

    world_run(w, "lag claims 20s; replicas 2");
    world_run(w, "nodes n2 zone=b; ops 0 Allocated; taint n1 retired; trigger now");
    expect_text(world_wait(w, 1), "Claim");
    world_advance(w, 10 * MINUTE_MS);
    expect_text(world_layout(w), "n1: 0 1");
    expect_count(world_stops(w), 0);
}
