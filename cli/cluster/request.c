#include "cli/cluster/request.h"

#include <errno.h>
#include <signal.h>

#include "cli/cluster/follow.h"
#include "cli/cluster/ids.h"
#include "controller/informer/kinds.h"
#include "crd/codec/codec.h"
#include "pkg/kube/clock.h"

#define DEFAULT_PATIENCE_MS (30 * SECOND_MS)
#define FIRST_PAUSE_MS 25u
#define LONGEST_PAUSE_MS 400u

/* The request that we wait for. It outlives the versions of the set. */
struct sent {
    int64_t number, version;
    const char *text;
};

static volatile sig_atomic_t interrupted;

int64_t request_patience_ms(const struct args *args)
{
    int64_t ms = args_duration(args, "timeout", 0);

    /* The operator refuses an older request, so no wait is without a limit. */
    return ms ? MIN(ms, REQUEST_LIFE_MS) : DEFAULT_PATIENCE_MS;
}

/* One that the operator would only discard is in nobody's way. */
static bool is_pending(const struct view *view)
{
    const struct request *request = view->set->request;

    return request && !request->error && text_equal(request->set_uid, view->set->meta.uid) &&
           request->number > view->set->record.realms.requests &&
           llabs(view->now_ms - request->at_ms) <= REQUEST_LIFE_MS;
}

/* The halts under which the operator takes no request. */
static const char *deafness(struct arena *arena, const struct set *set)
{
    enum halt_reason halt = halt_from_name(set->status.conditions[SET_STALLED].reason);

    if (!set_stall(set) || (halt != HALT_INVALID_SPEC && halt != HALT_BAD_RECORD))
        return NULL;
    return arena_format(arena, "%s takes no request while it is halted with %s: %s", set->meta.name,
                        halt_name(halt), set_stall(set));
}

static const char *why_silent(struct arena *arena, const struct set *set)
{
    if (deafness(arena, set))
        return deafness(arena, set);
    if (set_stall(set) && !set_stalls_on_servers(set) &&
        !text_equal(set->checked, set->spec.digest))
        return arena_format(arena, "Its spec has not been accepted: %s", set_stall(set));
    return "Is the operator running, and does it watch this namespace?";
}

const char *request_pending(struct arena *arena, const struct view *view)
{
    const struct request *request = view->set->request;

    if (!is_pending(view))
        return NULL;
    return arena_format(arena, "%s%s%s, sent %s ago", request_verb_names[request->verb],
                        request->ids.count ? " " : "", ids_brief(arena, &request->ids),
                        words_span(arena, view->now_ms - request->at_ms));
}

/* Why a request cannot be sent just now, or NULL. */
static const char *obstacle_of(struct arena *arena, const struct view *view)
{
    if (is_pending(view))
        return arena_format(arena, "the operator has not taken an earlier request (%s)",
                            request_pending(arena, view));
    return set_is_observed(view->set) ? NULL : "the operator has not seen the latest edit";
}

static int pause_and_read(struct cli *cli, struct view *view, unsigned *pause_ms)
{
    uv_sleep(*pause_ms);
    *pause_ms = MIN(*pause_ms * 2, LONGEST_PAUSE_MS);
    return edit_read_again(cli, view, REDO);
}

int request_await_turn(struct cli *cli, struct view *view)
{
    int64_t deadline_ms = clock_steady_ms() + request_patience_ms(&cli->args);
    unsigned pause_ms = FIRST_PAUSE_MS;

    for (;;) {
        const char *obstacle = obstacle_of(&cli->arena, view);

        if (deafness(&cli->arena, view->set))
            return cli_fail(cli, "%s", deafness(&cli->arena, view->set));
        if (view->set->record_error)
            return cli_fail(cli, "cannot read the set's record: %s", view->set->record_error);
        if (!obstacle)
            return 0;
        if (clock_steady_ms() >= deadline_ms)
            return cli_fail(cli, "%s, so nothing was changed. %s", obstacle,
                            why_silent(&cli->arena, view->set));
        if (pause_and_read(cli, view, &pause_ms))
            return EXIT_FAILURE;
    }
}

const char *request_annotate(struct arena *arena, const struct view *view, struct request request,
                             cJSON *doc)
{
    request.set_uid = view->set->meta.uid;
    request.number = view->set->record.realms.requests + 1;
    request.at_ms = view->now_ms;

    CLEANUP(release) char *text = request_encode(&request);
    const char *error = request_decode(arena, text)->error;

    if (!error)
        json_set_string(json_object_at(doc, "metadata.annotations"), ANNOTATION_REQUEST, text);
    return error;
}

static const char *request_text(const cJSON *doc)
{
    return cJSON_GetStringValue(
        json_member(json_get(doc, "metadata.annotations"), ANNOTATION_REQUEST));
}

/* Leaves in the view the first version of the set without our request. The record keeps only the
 * last answer, and someone else's request may have followed ours between two reads. */
static void rewind_to_answer(struct cli *cli, struct view *view, const struct sent *sent)
{
    CLEANUP(kube_result_done) struct kube_result result = {0};
    CLEANUP(release)
    char *path = kube_path(kind_resource(KIND_SET), view->set->namespace, NULL, NULL);
    struct kube_request watch = {
        .path = arena_format(&cli->arena,
                             "%s?watch=true&timeoutSeconds=1&resourceVersion=%lld&"
                             "fieldSelector=metadata.name%%3D%s",
                             path, (long long)sent->version, view->set->meta.name)};

    if (kube_send_sync(cli->client, &watch, &result) < 0)
        return;

    struct strings lines = words_split(&result.arena, result.response.body, '\n');

    EACH (line, lines) {
        CLEANUP(json_release) cJSON *event = json_parse(*line, strlen(*line));
        const cJSON *doc = json_member(event, "object");

        if (text_equal(json_string(doc, "metadata.uid"), view->set->meta.uid) &&
            !text_equal(request_text(doc), sent->text))
            return view_put_set(view, cJSON_Duplicate(doc, true));
    }
}

static int read_answer(struct cli *cli, struct view *view, const struct sent *sent)
{
    if (view->set->record.realms.requests > sent->number)
        rewind_to_answer(cli, view, sent);

    const struct realms *realms = &view->set->record.realms;

    if (realms->requests < sent->number)
        return cli_fail(cli, "the request was removed before the operator took it, perhaps by a "
                             "sync from Git, so nothing was changed; run this again");
    if (realms->requests > sent->number)
        return cli_fail(cli, "a later request has replaced the answer to this one, so look at the "
                             "set's events before you repeat it");
    return realms->refusal ? cli_fail(cli, "the operator refused: %s", realms->refusal) : 0;
}

/* The operator's write has a precondition too, so only one of the two succeeds. */
static int take_back(struct cli *cli, struct view *view)
{
    CLEANUP(json_release) cJSON *doc = cJSON_Duplicate(view->doc, true);
    struct edit edit = {.arena = &cli->arena};

    cJSON_DeleteItemFromObjectCaseSensitive(json_get(doc, "metadata.annotations"),
                                            ANNOTATION_REQUEST);
    return edit_send(cli, view, doc, &edit);
}

static int lose_track(struct cli *cli, const struct set *set)
{
    return cli_fail(cli,
                    "the request may still be carried out within an hour. To take it back, run: "
                    "kubectl annotate gss %s -n %s " ANNOTATION_REQUEST "-",
                    set->meta.name, set->namespace);
}

static int await(struct cli *cli, struct view *view, const struct sent *sent)
{
    int64_t deadline_ms = clock_steady_ms() + request_patience_ms(&cli->args);
    unsigned pause_ms = FIRST_PAUSE_MS;

    while (text_equal(request_text(view->doc), sent->text)) {
        bool gives_up =
            interrupted || clock_steady_ms() >= deadline_ms || deafness(&cli->arena, view->set);
        int code = gives_up ? take_back(cli, view) : -ESTALE;

        if (!code && interrupted)
            return cli_fail(cli,
                            "interrupted, so the request was taken back and nothing was changed");
        if (!code)
            return cli_fail(cli,
                            "the operator did not take the request, so it was taken back and "
                            "nothing was changed. %s",
                            why_silent(&cli->arena, view->set));
        if (gives_up)
            pause_ms = 0;
        if (code != -ESTALE || pause_and_read(cli, view, &pause_ms))
            return lose_track(cli, view->set);
    }
    return read_answer(cli, view, sent);
}

static void on_signal(int number)
{
    (void)number;
    interrupted = true;
}

int request_await_answer(struct cli *cli, struct view *view)
{
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction once = {.sa_handler = on_signal, .sa_flags = SA_RESETHAND};
    struct sigaction before[COUNT_OF(stops)];

    if (!view->set->request)
        return cli_fail(cli, "the API server dropped the annotation " ANNOTATION_REQUEST
                             ", so nothing was changed; does a webhook remove it?");

    struct sent sent = {view->set->request->number, reflector_version_of(view->doc),
                        arena_strdup(&cli->arena, request_text(view->doc))};

    for (size_t i = 0; i < COUNT_OF(stops); i++)
        sigaction(stops[i], &once, &before[i]);

    int code = await(cli, view, &sent);

    for (size_t i = 0; i < COUNT_OF(stops); i++)
        sigaction(stops[i], &before[i], NULL);
    return code;
}
