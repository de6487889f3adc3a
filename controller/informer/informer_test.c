#include "controller/informer/informer.h"

#include "controller/informer/kinds.h"
#include "pkg/testing/fixture.h"

TestSuite(informer, .init = fixture_init, .fini = fixture_done);

static void on_change(struct set_index *index, bool urgent, void *data)
{
    (void)index, (void)urgent;
    ++*(unsigned *)data;
}

Test(informer, sets_are_reconciled_when_an_optional_kind_goes_and_when_it_comes)
{
    unsigned changes = 0;
    struct cache cache = {.on_change = on_change, .data = &changes};
    struct informer informer = {.cache = &cache, .kind = KIND_JOB, .optional = true};
    struct set *set = object_new(KIND_SET, sizeof *set, "ns", "g");

    set->meta.set = "g";
    cache_put(&cache, &set->meta);
    changes = 0;
    fixture_connect("{token: t}", NULL);
    informer_start(&informer, fixture.client,
                   &(struct kube_query){.resource = kind_resource(KIND_JOB)});
    mock_reply(mock_next(fixture.mock), 404, "", "");
    RUN_UNTIL(&fixture.loop, informer_is_current(&informer));
    cr_expect_eq(changes, 1);
    mock_reply(mock_next(fixture.mock), 200, "",
               fixture_json("{'metadata':{'resourceVersion':'1'},'items':[]}"));
    mock_stream(mock_next(fixture.mock));
    RUN_UNTIL(&fixture.loop, cache_can_see(&cache, KIND_JOB));
    cr_expect_eq(changes, 2);
    informer_close(&informer);
    cr_expect_not(informer_is_current(&informer));
    cache_done(&cache);
}

Test(informer, a_kind_that_comes_keeps_its_list_when_the_first_watch_fails)
{
    struct cache cache = {0};
    struct informer informer = {.cache = &cache, .kind = KIND_JOB, .optional = true};

    fixture_connect("{token: t}", NULL);
    informer_start(&informer, fixture.client,
                   &(struct kube_query){.resource = kind_resource(KIND_JOB)});
    mock_reply(mock_next(fixture.mock), 404, "", "");
    mock_reply(mock_next(fixture.mock), 200, "",
               fixture_json("{'metadata':{'resourceVersion':'1'},'items':[{'metadata':{'namespace':"
                            "'ns','name':'j'}}]}"));
    mock_reply(mock_next(fixture.mock), 429, "", "");
    mock_stream(mock_next(fixture.mock));
    RUN_UNTIL(&fixture.loop, cache_can_see(&cache, KIND_JOB));
    cr_expect_not_null(cache_get(&cache, KIND_JOB, "ns", "j"));
    informer_close(&informer);
    cache_done(&cache);
}
