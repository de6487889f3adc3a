/* The clocks. They are kept out of pkg/base, so that code which must be pure cannot include them.
 */
#pragma once

#include <time.h>

#include "pkg/base/base.h"

static inline int64_t clock_ns(clockid_t clock)
{
    struct timespec now;

    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* Since the Unix epoch. It may jump. */
static inline int64_t clock_wall_ms(void)
{
    return clock_ns(CLOCK_REALTIME) / 1000000;
}

static inline int64_t clock_steady_ms(void)
{
    return clock_ns(CLOCK_MONOTONIC) / 1000000;
}

/* For deadlines that protect something. Unlike the loop's clock it is never cached, and it runs on
 * while the machine is suspended. */
static inline int64_t clock_boot_ms(void)
{
    return clock_ns(CLOCK_BOOTTIME) / 1000000;
}
