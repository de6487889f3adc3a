#include "cli/cluster/follow.h"

#include "cli/testing/fixture.h"

FIXTURE_SUITE(follow);

Test(follow, the_bar_fits_the_terminal)
{
    struct progress progress = {.done = 1, .total = 4, .text = "g-2 is Creating"};

    expect_text(progress_line(&fixture.arena, &progress, 0),
                "[#####---------------] 1/4 g-2 is Creating");
    cr_assert_lt(strlen(progress_line(&fixture.arena, &progress, 30)), 30);
}
