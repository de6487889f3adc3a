#include "pkg/kube/response.h"

#include <errno.h>

#include "pkg/base/text.h"
#include "pkg/json/json.h"

#define MESSAGE_LIMIT 2048
#define PLAIN_BODY_LIMIT 200

int response_error(int status, const char *reason)
{
    switch (status) {
    case 400:
    case 422:
        return -EINVAL;
    case 401:
    case 403:
        return -EACCES;
    case 404:
        return -ENOENT;
    case 409:
    case 410:
        return text_equal(reason, "AlreadyExists") ? -EEXIST : -ESTALE;
    case 429:
        return -EBUSY;
    default:
        return -EREMOTEIO;
    }
}

struct kube_response response_unsent(int error, const char *message)
{
    return (struct kube_response){
        .error = error,
        .outcome = KUBE_NOT_APPLIED,
        .body = "",
        .reason = "",
        .cause = "",
        .message = message,
        .warning = "",
    };
}

static const char *printable(struct arena *arena, const char *text)
{
    return text ? text_printable(arena, text, MESSAGE_LIMIT) : "";
}

/* Proxies, and the API server for unknown paths, answer in plain text. */
static const char *plain_message(struct arena *arena, const struct http_response *answer)
{
    char *line = arena_strndup(arena, answer->body, strcspn(answer->body, "\r\n"));

    return arena_format(arena, "HTTP %d%s%s", answer->status, *line ? ": " : "",
                        text_printable(arena, line, PLAIN_BODY_LIMIT));
}

static void read_status(struct arena *arena, const struct http_response *answer,
                        struct kube_response *response)
{
    CLEANUP(json_release) cJSON *status = json_parse(answer->body, answer->body_length);
    const cJSON *cause = cJSON_GetArrayItem(json_get(status, "details.causes"), 0);

    response->reason = printable(arena, json_string(status, "reason"));
    response->cause = printable(arena, json_string(cause, "reason"));
    response->message = printable(arena, json_string(status, "message"));
    if (!*response->message)
        response->message = plain_message(arena, answer);
    /* Only the cause names the budget. */
    if (text_equal(response->cause, "DisruptionBudget") && json_string(cause, "message"))
        response->message = arena_format(arena, "%s %s", response->message,
                                         printable(arena, json_string(cause, "message")));
    if (answer->status == 401)
        response->message =
            arena_format(arena, "the API server rejected the credentials: %s", response->message);
    response->error = response_error(answer->status, response->reason);
    response->outcome = answer->status >= 500 ? KUBE_UNKNOWN : KUBE_NOT_APPLIED;
}

static const char *transport_message(struct arena *arena, const struct http_response *answer,
                                     const char *server)
{
    const char *what = answer->error == -EKEYREJECTED ? "cannot trust the certificate of"
                       : answer->sent                 ? "no whole answer from"
                                                      : "cannot reach";

    return printable(
        arena, arena_format(arena, "%s the API server at %s: %s", what, server, answer->message));
}

struct kube_response response_from_http(struct arena *arena, const struct http_response *answer,
                                        const char *server)
{
    struct kube_response response = response_unsent(answer->error, "");

    if (answer->error) {
        response.outcome = answer->sent ? KUBE_UNKNOWN : KUBE_NOT_APPLIED;
        response.message = transport_message(arena, answer, server);
        return response;
    }
    response.outcome = KUBE_APPLIED;
    response.status = answer->status;
    response.body = answer->body;
    response.body_length = answer->body_length;
    response.warning = printable(arena, answer->warning);
    if (answer->status / 100 != 2)
        read_status(arena, answer, &response);
    return response;
}
