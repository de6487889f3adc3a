#include <netinet/in.h>
#include <stdatomic.h>
#include <unistd.h>

#include "e2e/bench/replay/replay.h"
#include "pkg/base/text.h"
#include "pkg/kube/clock.h"

#define GAP_US 5000

static struct sockaddr_in address = {.sin_family = AF_INET};
static _Atomic int64_t longest_ms, answered_ms;
static atomic_bool polling;

static bool is_answered(void)
{
    static const char question[] = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n";
    char answer[512] = "";
    int fd = socket(AF_INET, SOCK_STREAM, 0);

    if (fd < 0)
        return false;

    bool answered = connect(fd, (struct sockaddr *)&address, sizeof address) == 0 &&
                    write(fd, question, strlen(question)) > 0 &&
                    recv(fd, answer, sizeof answer - 1, MSG_WAITALL) > 0;

    close(fd);
    return answered && text_starts(answer, "HTTP/1.1 200");
}

static void *poll_health(void *unused)
{
    while (is_answered()) {
        int64_t now_ms = clock_steady_ms(), pause_ms = now_ms - answered_ms;

        answered_ms = now_ms;
        if (pause_ms > longest_ms)
            longest_ms = pause_ms;
        usleep(GAP_US);
    }
    polling = false;
    return unused;
}

void pauses_start(int port)
{
    pthread_t thread;

    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons((uint16_t)port);
    answered_ms = clock_steady_ms();
    polling = true;
    if (pthread_create(&thread, NULL, poll_health, NULL))
        polling = false;
}

int64_t pauses_take_ms(void)
{
    int64_t open_ms = clock_steady_ms() - answered_ms, past_ms = atomic_exchange(&longest_ms, 0);

    return polling ? MAX(open_ms, past_ms) : -1;
}
