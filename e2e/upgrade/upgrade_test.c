/* Today's operator takes over what a release stored. GSS_RELEASE names the release's folder. */
#include <glob.h>
#include <unistd.h>

#include "e2e/upgrade/facts.h"
#include "e2e/upgrade/fixture.h"
#include "e2e/upgrade/story.h"

/* A story that is newer than a release has no fixture there. */
static void require_fixture(const char *name)
{
    glob_t found = {0};
    int r = glob(text("e2e/upgrade/releases/*/%s.yaml", name), 0, NULL, &found);

    globfree(&found);
    if (r != 0)
        fail("no release has a fixture for %s", name);
    if (access(fixture_path(name), F_OK) < 0) {
        arena_done(&scenario.arena);
        cr_skip_test("this release has no fixture for the story");
    }
}

/* Returns the fixture's documents. */
static cJSON *load(const char *name)
{
    require_fixture(name);
    scenario_begin_in(story_namespace(name));

    cJSON *documents = fixture_read(fixture_path(name));

    fixture_load(documents);
    facts_guard(json_member(documents->child, "outcome"));
    return documents;
}

static void take_over(const char *name, const struct upgrade_story *story)
{
    CLEANUP(json_release) cJSON *documents = load(name);
    CLEANUP(json_release) cJSON *work = story_take_over(story);
    const cJSON *release = documents->child;

    if (!cJSON_Compare(work, json_member(release, "work"), true))
        fail("the release finished with %s\n  but today's operator with %s",
             json_text(json_member(release, "work")), json_text(work));
    facts_expect(json_member(release, "outcome"));
    scenario_finish();
}

#define TAKE_OVER(name) \
    Test(upgrade, name, .fini = scenario_clean_up) \
    { \
        take_over(#name, &(name)); \
    }

UPGRADE_STORIES(TAKE_OVER)
