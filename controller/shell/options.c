#include "controller/shell/options.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "crd/types/syntax.h"
#include "pkg/base/text.h"

/* Each reader stores a value, or returns what it expected instead. */

static const char *read_text(const char *value, void *field)
{
    *(const char **)field = *value ? value : NULL;
    return NULL;
}

static const char *read_namespace(const char *value, void *field)
{
    if (*value && !syntax_is_dns_label(value))
        return "one namespace's name";
    return read_text(value, field);
}

static const char *read_switch(const char *value, void *field)
{
    *(bool *)field = text_equal(value, "true");
    return *(bool *)field || text_equal(value, "false") ? NULL : "true or false";
}

static const char *read_rate(const char *value, void *field)
{
    char *end;
    double rate = strtod(value, &end);

    *(double *)field = rate;
    return !*end && isfinite(rate) && rate > 0 ? NULL : "a number above 0";
}

static const char *read_count(const char *value, void *field)
{
    int64_t count;

    if (text_to_int(value, 1, INT32_MAX, &count) < 0)
        return "a whole number above 0";
    *(int *)field = (int)count;
    return NULL;
}

static const char *read_ports(const char *value, void *field)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct range *range = field;

    if (range_parse(&arena, value, range) || range->first < 1 || range->last > UINT16_MAX)
        return "a range of ports from 1 to 65535, such as 8000-9000";
    return NULL;
}

#define FIELD(name) offsetof(struct options, name)

static const struct flag {
    const char *name;
    const char *argument; /* NULL for a switch */
    const char *(*read)(const char *value, void *field);
    size_t offset;
    const char *fallback, *help;
} flags[] = {
    {"kubeconfig", "FILE", read_text, FIELD(kubeconfig), NULL,
     "Credentials; else $KUBECONFIG, ~/.kube/config or the pod's own"},
    {"context", "NAME", read_text, FIELD(context), NULL, "The kubeconfig's context to use"},
    {"namespace", "NAME", read_namespace, FIELD(namespace), NULL,
     "Serve this namespace alone, not all"},
    {"leader-elect", NULL, read_switch, FIELD(leader_elect), NULL,
     "Act only while holding the Lease gss-operator"},
    {"leader-election-namespace", "NAME", read_namespace, FIELD(leader_election_namespace), NULL,
     "Where the Lease is; else in the pod's or the context's namespace"},
    {"host-port-range", "FIRST-LAST", read_ports, FIELD(host_ports), "8000-9000",
     "The ports that Kubernetes-HostPort hands out"},
    {"metrics-bind-address", "[HOST]:PORT", read_text, FIELD(metrics_address), NULL,
     "Serve /metrics here"},
    {"health-probe-bind-address", "[HOST]:PORT", read_text, FIELD(health_address), NULL,
     "Serve /healthz and /readyz here"},
    {"webhook-bind-address", "[HOST]:PORT", read_text, FIELD(webhook_address), NULL,
     "Serve the /mutate webhook here, over TLS"},
    {"webhook-cert-dir", "DIR", read_text, FIELD(webhook_cert_dir), NULL,
     "Holds the webhook's tls.crt and tls.key"},
    {"kube-api-qps", "RATE", read_rate, FIELD(qps), "1000", "Requests a second to the API server"},
    {"kube-api-burst", "COUNT", read_count, FIELD(burst), "2000",
     "Requests that may go at once, above that rate"},
    {"log-level", "LEVEL", read_text, FIELD(log_level), "info", "debug, info, warn or error"},
    {"log-format", "FORMAT", read_text, FIELD(log_format), "text", "text or json"},
    {"version", NULL, read_switch, FIELD(version), NULL, "Print the version"},
    {"help", NULL, read_switch, FIELD(help), NULL, "Print this text"},
};

static const struct flag *find_flag(const char *word)
{
    if (text_equal(word, "-h"))
        word = "--help";
    if (!text_starts(word, "--"))
        return NULL;

    size_t length = strcspn(word + 2, "=");

    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (strncmp(flags[i].name, word + 2, length) == 0 && !flags[i].name[length])
            return &flags[i];
    return NULL;
}

static int store(const struct flag *flag, const char *value, struct options *options,
                 struct buffer *error)
{
    if (!value) {
        buffer_printf(error, "--%s needs a value: %s", flag->name, flag->argument);
        return -EINVAL;
    }

    const char *expected = flag->read(value, (char *)options + flag->offset);

    if (!expected)
        return 0;
    buffer_printf(error, "--%s takes %s, not ", flag->name, expected);
    buffer_quote(error, value);
    return -EINVAL;
}

int options_parse(int argc, const char *const *argv, struct options *ret, struct buffer *error)
{
    struct options options = {0};

    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i].fallback)
            store(&flags[i], flags[i].fallback, &options, error);

    for (int i = 1; i < argc; i++) {
        const struct flag *flag = find_flag(argv[i]);
        const char *equals = strchr(argv[i], '='), *value = NULL;

        if (!flag) {
            buffer_puts(error, argv[i][0] == '-' ? "unknown flag " : "unexpected argument ");
            buffer_quote(error, argv[i]);
            return -EINVAL;
        }
        if (equals)
            value = equals + 1;
        else if (!flag->argument)
            value = "true";
        else if (i + 1 < argc && !text_starts(argv[i + 1], "--"))
            value = argv[++i];
        if (store(flag, value, &options, error) < 0)
            return -EINVAL;
    }
    *ret = options;
    return 0;
}

void options_print_help(FILE *stream)
{
    fputs("Usage: gss-operator [FLAG]...\n\n"
          "Runs the numbered game servers of each GameServerSet in a Kubernetes cluster.\n"
          "It listens on nothing unless an address is given.\n\n",
          stream);
    for (const struct flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        fprintf(stream, "  --%s%s%s\n        %s", flag->name, flag->argument ? " " : "",
                text_or(flag->argument, ""), flag->help);
        if (flag->fallback)
            fprintf(stream, " (default %s)", flag->fallback);
        fputc('\n', stream);
    }
}
