#include "cli/testing/fixture.h"

FIXTURE_SUITE(view);

Test(view, a_set_may_be_named_with_its_kind)
{
    expect_text(set_name_of("gss/g"), "g");
    expect_text(set_name_of("gameserverset.gss.dev/g"), "g");
    expect_text(set_name_of("pod/g"), "pod/g");
}
