#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "e2e/bench/tool.h"
#include "pkg/base/text.h"

static const struct command {
    const char *name;
    int arguments;
    int (*run)(struct kube_client *client, char **args);
} commands[] = {{"send", 5, tool_send},
                {"ready", 2, tool_ready},
                {"renewed", 3, tool_renewed},
                {"score", 1, tool_score},
                {"census", 1, tool_census}};

uint32_t tool_number(const char *text)
{
    int64_t number;

    if (text_to_int(text, 0, INT32_MAX, &number) < 0) {
        fprintf(stderr, "bench-tool: not a number: %s\n", text);
        exit(2);
    }
    return (uint32_t)number;
}

static int run(const struct command *command, char **args)
{
    CLEANUP(kube_config_done) struct kube_config config = {0};
    CLEANUP(buffer_done) struct buffer error = {0};
    /* Never the default kubeconfig: this fills a cluster with rubbish. */
    const char *cluster = getenv("GSS_CLUSTER");
    CLEANUP(release) char *path = xformat("%s/admin.kubeconfig", text_or(cluster, "$GSS_CLUSTER"));

    if (kube_config_load(&(struct kube_config_options){.kubeconfig = path}, &config, &error) < 0) {
        fprintf(stderr, "bench-tool: %s\n", buffer_text(&error));
        return 1;
    }

    struct kube_client *client = kube_client_new(
        uv_default_loop(), &config, &(struct kube_client_options){.user_agent = "bench-tool"});
    int status = command->run(client, args);

    kube_client_close(client);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    return status;
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (argc == commands[i].arguments + 2 && text_equal(argv[1], commands[i].name))
            return run(&commands[i], argv + 2);
    fputs("usage: bench-tool send|ready|renewed|score|census ...; see e2e/bench/tool.h\n", stderr);
    return 2;
}
