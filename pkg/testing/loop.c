#include "pkg/testing/loop.h"

#include <criterion/criterion.h>
#include <poll.h>

#define PATIENCE_NS UINT64_C(120000000000)

void loop_turn(uv_loop_t *loop, uint64_t since_ns, const char *awaited)
{
    cr_assert(uv_hrtime() - since_ns < PATIENCE_NS, "this never came true: %s", awaited);
    /* UV_RUN_ONCE could block after a timer has already made the condition true. */
    if (uv_backend_timeout(loop) != 0 || !uv_loop_alive(loop))
        poll(&(struct pollfd){.fd = uv_backend_fd(loop), .events = POLLIN}, 1, 2);
    uv_run(loop, UV_RUN_NOWAIT);
}
