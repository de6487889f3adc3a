/* Waiting for a libuv loop in a test. */
#pragma once

#include <uv.h>

/* Runs the loop until `condition` holds. The limit only ends a test that has already failed. */
#define RUN_UNTIL(loop, condition) \
    for (uint64_t since_ns = uv_hrtime(); !(condition);) \
    loop_turn((loop), since_ns, #condition)

void loop_turn(uv_loop_t *loop, uint64_t since_ns, const char *awaited);
