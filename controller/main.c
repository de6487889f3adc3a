/* gss-operator: flags, signals and the loop. */
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>

#include "controller/shell/operator.h"
#include "pkg/base/log.h"
#include "pkg/json/scratch.h"

enum {
    EXIT_USAGE = 2
};

static int set_up_log(const struct options *options, struct buffer *error)
{
    const char *level = text_or(options->log_level, ""), *format = text_or(options->log_format, "");

    if (log_set_level(level) < 0) {
        buffer_puts(error, "--log-level takes debug, info, warn or error, not ");
        buffer_quote(error, level);
    } else if (log_set_format(format) < 0) {
        buffer_puts(error, "--log-format takes text or json, not ");
        buffer_quote(error, format);
    }
    return error->length ? -EINVAL : 0;
}

static void on_signal(uv_signal_t *handle, int number)
{
    operator_stop(handle->data, number == SIGINT ? "SIGINT" : "SIGTERM");
}

static int run(const struct options *options, const struct kube_config *config)
{
    static const int numbers[] = {SIGTERM, SIGINT};
    uv_signal_t signals[COUNT_OF(numbers)];
    uv_loop_t *loop = uv_default_loop();
    struct gss_operator op;

    /* A peer that hangs up is an error of one request, not the end of the process. */
    signal(SIGPIPE, SIG_IGN);
    json_scratch_enable();
    /* Each request frees large buffers, at which glibc would sweep its bins of small blocks. */
    mallopt(M_MXFAST, 0);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        uv_signal_init(loop, &signals[i]);
        signals[i].data = &op;
        uv_signal_start(&signals[i], on_signal, numbers[i]);
        uv_unref((uv_handle_t *)&signals[i]);
    }
    operator_start(&op, loop, options, config);
    uv_run(loop, UV_RUN_DEFAULT);

    for (size_t i = 0; i < COUNT_OF(signals); i++)
        uv_close((uv_handle_t *)&signals[i], NULL);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
    return op.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    CLEANUP(buffer_done) struct buffer error = {0};
    CLEANUP(kube_config_done) struct kube_config config = {0};
    struct options options;

    if (options_parse(argc, (const char *const *)argv, &options, &error) < 0 ||
        set_up_log(&options, &error) < 0) {
        fprintf(stderr, "gss-operator: %s\nTry gss-operator --help.\n", buffer_text(&error));
        return EXIT_USAGE;
    }
    if (options.help) {
        options_print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (options.version) {
        printf("gss-operator %s\n", build_version);
        return EXIT_SUCCESS;
    }

    struct kube_config_options where = {.kubeconfig = options.kubeconfig,
                                        .context = options.context};

    if (kube_config_load(&where, &config, &error) < 0) {
        log_error("cannot load credentials", "cause", buffer_text(&error));
        return EXIT_FAILURE;
    }
    return run(&options, &config);
}
