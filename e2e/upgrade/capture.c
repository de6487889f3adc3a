/* Plays each story with a release's operator, and writes its fixture. capture.sh runs this. */
#include "e2e/upgrade/facts.h"
#include "e2e/upgrade/fixture.h"
#include "e2e/upgrade/story.h"

static void play_beginning(const struct upgrade_story *story)
{
    story_start_release();
    allow_stops("*");
    story->begin();
    if (operator_is_running()) {
        settle();
        kill_operator();
    }
    /* It confirms no generation, and lasts only as long as no operator suspects a restore. */
    kubectl("annotate gss g gss.dev/confirm=0");
}

/* The release takes over from itself, which shows what a later operator must come to. */
static void capture(const char *name, const struct upgrade_story *story)
{
    scenario_begin_in(story_namespace(name));
    play_beginning(story);

    CLEANUP(json_release) cJSON *documents = fixture_capture();

    json_set(documents->child, "work", story_take_over(story));
    json_set(documents->child, "outcome", facts_read());
    scenario_finish();
    fixture_save(documents, fixture_path(name));
}

#define CAPTURE(name) \
    Test(capture, name, .fini = scenario_clean_up) \
    { \
        capture(#name, &(name)); \
    }

UPGRADE_STORIES(CAPTURE)
