#include "controller/shell/probe/run.h"

#include <errno.h>
#include <stdlib.h>

#include "crd/types/counters.h"
#include "pkg/net/tcp.h"
#include "pkg/net/url.h"

/* One byte more than counters may take, so that a longer result is refused and not read in part. */
#define KEPT_OUTPUT ((size_t)MAX_COUNTERS_TEXT + 1)

struct probe_run {
    struct kube_exec *exec;
    struct http_call *http;
    struct tcp_check *tcp;
    void (*on_done)(void *data, const struct probe_outcome *outcome);
    void *data;
};

void probe_tools_close(struct probe_tools *tools)
{
    http_client_close(tools->http);
    websocket_client_close(tools->sockets);
    *tools = (struct probe_tools){0};
}

/* Link-local addresses are where clouds serve credentials, and a probe's output is published. */
static bool is_pod_address(const char *ip)
{
    struct in6_addr v6;
    uint8_t v4[4];

    if (inet_pton(AF_INET, ip, v4) == 1)
        return v4[0] != 0 && !IN_MULTICAST((uint32_t)v4[0] << 24) &&
               !(v4[0] == 169 && v4[1] == 254);
    return inet_pton(AF_INET6, ip, &v6) == 1 && !IN6_IS_ADDR_UNSPECIFIED(&v6) &&
           !IN6_IS_ADDR_LINKLOCAL(&v6) && !IN6_IS_ADDR_MULTICAST(&v6) && !IN6_IS_ADDR_V4MAPPED(&v6);
}

const char *probe_objection(const struct probe *probe, const struct probe_target *target)
{
    if (probe->type == PROBE_EXEC)
        return probe->command.count ? NULL : "it has no command";
    if (!probe->port)
        return "its port is unknown";
    if (!target->ip)
        return "the pod has no address";
    return is_pod_address(target->ip) ? NULL : "the pod's address is not one that a pod can have";
}

const char *probe_url(struct arena *arena, const struct probe *probe, const char *ip)
{
    CLEANUP(buffer_done) struct buffer url = {0};
    const char *path = text_or(probe->path, "");

    buffer_puts(&url, probe->https ? "https://" : "http://");
    url_add_host(&url, ip);
    buffer_printf(&url, ":%u/", probe->port);
    for (const char *c = path + (*path == '/'); *c; c++) {
        unsigned char byte = (unsigned char)*c;

        if (byte <= ' ' || byte > '~')
            buffer_printf(&url, "%%%02X", byte);
        else
            buffer_add(&url, c, 1);
    }
    return arena_strdup(arena, buffer_text(&url));
}

static void finish(struct probe_run *run, struct probe_outcome outcome)
{
    run->on_done(run->data, &outcome);
    free(run);
}

static enum probe_trouble exec_trouble(const struct kube_exec_result *result)
{
    if (result->status == 403)
        return TROUBLE_DENIED;
    if (result->status == 401 || result->status == 429)
        return TROUBLE_API_SERVER;
    /* The API server also stays silent while it tries to reach one pod's node. */
    if (result->reached || result->status || result->error == -ETIMEDOUT)
        return TROUBLE_OTHER;
    return TROUBLE_API_SERVER;
}

static void on_exec(void *data, const struct kube_exec_result *result)
{
    CLEANUP(arena_done) struct arena arena = {0};
    CLEANUP(buffer_done) struct buffer output = {0};
    struct probe_outcome outcome = {.timed_out = result->error == -ETIMEDOUT, .text = ""};

    outcome.abandoned = result->reached && (outcome.timed_out || result->error == -EMSGSIZE);
    if (!result->error) {
        buffer_add(&output, buffer_text(result->out), result->out->length);
        buffer_add(&output, buffer_text(result->err), result->err->length);
        outcome.passed = result->exit_code == 0;
        outcome.text = probe_clean_output(&arena, output.data, output.length);
        outcome.raw = buffer_text(result->out);
        outcome.raw_length = result->out->length;
    } else if (!outcome.timed_out || !result->reached) {
        outcome.trouble = exec_trouble(result);
        outcome.text = result->message;
    }
    finish(data, outcome);
}

/* A failure's own words would differ from run to run, and each change of output fires actions. */
static struct probe_outcome outcome_of_error(int error, bool peer_fault, const char *message)
{
    return (struct probe_outcome){
        .trouble = peer_fault ? TROUBLE_NONE : TROUBLE_OTHER,
        .timed_out = error == -ETIMEDOUT,
        .text = peer_fault ? "" : message,
    };
}

static void on_http(void *data, const struct http_response *response)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct probe_outcome answered = {
        .passed = response->status >= 200 && response->status < 400,
        .text = probe_clean_output(&arena, response->body, response->body_length),
        .raw = text_or(response->body, ""),
        .raw_length = response->body_length,
    };

    finish(data, response->error
                     ? outcome_of_error(response->error, response->peer_fault, response->message)
                     : answered);
}

static void on_tcp(void *data, int error)
{
    finish(data, error ? outcome_of_error(error, tcp_is_peer_fault(error), strerror(-error))
                       : (struct probe_outcome){.passed = true, .text = ""});
}

static struct kube_exec *start_exec(struct probe_tools *tools, const struct probe *probe,
                                    const struct probe_target *target, struct probe_run *run)
{
    struct kube_exec_request request = {
        .namespace = target->namespace,
        .pod = target->pod,
        .container = probe->container,
        .command = probe->command,
        .timeout_ms = probe->timeout_ms,
        .max_output = KEPT_OUTPUT,
        .on_done = on_exec,
        .data = run,
    };

    if (!tools->sockets)
        tools->sockets = websocket_client_new(kube_client_loop(tools->client));
    return kube_exec_start(tools->client, tools->sockets, &request);
}

static struct http_call *start_http(struct probe_tools *tools, const struct probe *probe,
                                    const char *ip, struct probe_run *run)
{
    CLEANUP(arena_done) struct arena arena = {0};
    struct strings headers = {0};

    /* To libcurl, "Name:" leaves a header out, and "Name;" sends an empty one. */
    EACH (header, probe->headers)
        *PUSH(&arena, headers) =
            arena_format(&arena, "%s%s%s", header->key, *header->value ? ": " : ";", header->value);
    *PUSH(&arena, headers) = NULL;

    struct http_request request = {
        .url = probe_url(&arena, probe, ip),
        .headers = headers.at,
        .tls.insecure = true, /* as the kubelet's: no certificate names a pod's address */
        .no_proxy = true,
        .one_shot = true,
        .timeout_ms = probe->timeout_ms,
        .max_body = KEPT_OUTPUT,
        .truncate = true,
        .on_done = on_http,
        .data = run,
    };

    if (!tools->http)
        tools->http = http_client_new(kube_client_loop(tools->client));
    return http_start(tools->http, &request);
}

struct probe_run *probe_run_start(struct probe_tools *tools, const struct probe *probe,
                                  const struct probe_target *target,
                                  void (*on_done)(void *data, const struct probe_outcome *outcome),
                                  void *data)
{
    struct probe_run *run = xcalloc(1, sizeof *run);
    struct tcp_request tcp = {target->ip, probe->port, probe->timeout_ms, on_tcp, run};

    run->on_done = on_done;
    run->data = data;
    if (probe->type == PROBE_EXEC)
        run->exec = start_exec(tools, probe, target, run);
    else if (probe->type == PROBE_HTTP)
        run->http = start_http(tools, probe, target->ip, run);
    else
        run->tcp = tcp_check_start(kube_client_loop(tools->client), &tcp);
    return run;
}

void probe_run_cancel(struct probe_run *run)
{
    if (!run)
        return;
    kube_exec_cancel(run->exec);
    http_cancel(run->http);
    tcp_check_cancel(run->tcp);
    free(run);
}
