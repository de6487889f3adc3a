/* kubectl-gss: reads the command line and runs one command. */
#include "cli/app/cli.h"
#include "cli/app/help.h"
#include "cli/cmd/commands.h"
#include "cli/cmd/complete.h"
#include "pkg/base/log.h"

static int run(struct cli *cli, const char *const *words, size_t count)
{
    const struct args *args = &cli->args;

    if (count && text_equal(words[0], "__complete")) {
        complete(cli, words + 1, count - 1);
        return EXIT_SUCCESS;
    }

    const char *problem = args_parse(&cli->arena, commands, words, count, &cli->args);

    if (problem)
        return cli_misuse(cli, "%s", problem);
    if (args_switch(args, "version", false)) {
        screen_line(&cli->out, PLAIN, "kubectl-gss %s", build_version);
        return EXIT_SUCCESS;
    }
    if (args_switch(args, "help", false) || !count) {
        help_print(&cli->out, args);
        return EXIT_SUCCESS;
    }
    if (!args->command) {
        help_print(&cli->err, args);
        return EXIT_USAGE;
    }
    return args->command->run(cli);
}

int main(int argc, char **argv)
{
    CLEANUP(cli_done) struct cli cli = {0};

    log_set_level("error");
    screen_init(&cli.out, stdout);
    screen_init(&cli.err, stderr);

    int code = run(&cli, (const char *const *)argv + 1, argc > 0 ? (size_t)argc - 1 : 0);

    screen_flush(&cli.out);
    screen_flush(&cli.err);
    return ferror(stdout) ? cli_fail(&cli, "cannot write to standard output") : code;
}
