#include "crd/types/wait.h"

#include <criterion/criterion.h>

/* Two reasons of one rank would leave the choice between them to the order of the rows. */
Test(wait, each_reason_has_a_name_and_a_rank_of_its_own)
{
    for (enum wait_reason a = 0; a < WAIT_REASON_COUNT; a++) {
        cr_expect_eq(wait_from_name(wait_name(a)), a, "%s", wait_name(a));
        for (enum wait_reason b = 0; b < a; b++)
            cr_expect_neq(wait_rank(a), wait_rank(b), "%s and %s", wait_name(a), wait_name(b));
    }
}

Test(wait, a_hold_outranks_every_other_wait)
{
    for (enum wait_reason hold = 0; hold < WAIT_REASON_COUNT; hold++)
        for (enum wait_reason other = 0; other < WAIT_REASON_COUNT; other++)
            if (wait_is_hold(hold) && hold != WAIT_SPREAD && !wait_is_hold(other))
                cr_expect_lt(wait_rank(hold), wait_rank(other), "%s and %s", wait_name(hold),
                             wait_name(other));
}
