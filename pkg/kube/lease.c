#include "pkg/kube/lease.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "pkg/base/backoff.h"
#include "pkg/base/instant.h"
#include "pkg/base/text.h"
#include "pkg/kube/clock.h"
#include "pkg/kube/election.h"

#define DEFAULT_DURATION_MS (15 * SECOND_MS)
#define DEFAULT_RENEW_DEADLINE_MS (10 * SECOND_MS)
#define DEFAULT_RETRY_MS (2 * SECOND_MS)
#define RELEASE_LIMIT_MS (3 * SECOND_MS)

struct lease {
    struct arena arena;
    struct lease_options options;
    struct kube_client *client;
    struct election election;
    uv_timer_t next_try;
    uv_timer_t deadline; /* of our term, or of the release */
    struct kube_call *call;
    cJSON *object; /* as last read or written; NULL if it is missing or unknown */
    int64_t sent_ms;
    bool announced; /* on_started was the last to fire */
    bool may_hold;  /* a write of ours may be the Lease's last */
    bool troubled;  /* the last request got no answer */
    bool closing;
    void (*on_closed)(void *data);
    void *closed_data;
};

static void on_next_try(uv_timer_t *timer);

/* A NULL `method` reads. The time limit leaves room for a second try within the renew deadline. */
static void send_request(struct lease *lease, const char *method,
                         void (*on_done)(void *data, const struct kube_response *response))
{
    const struct lease_options *options = &lease->options;
    CLEANUP(release) char *body = method ? json_print(lease->object) : NULL;
    CLEANUP(release)
    char *path = kube_path(&kube_leases, options->namespace,
                           text_equal(method, "POST") ? NULL : options->name, NULL);

    lease->sent_ms = clock_boot_ms();
    lease->call = kube_send(lease->client, &(struct kube_request){
                                               .method = method,
                                               .path = path,
                                               .body = body,
                                               .priority = KUBE_DIRECT,
                                               .timeout_ms = options->renew_deadline_ms * 2 / 5,
                                               .one_shot = lease->troubled,
                                               .on_done = on_done,
                                               .data = lease,
                                           });
}

/* Returns the response's error, or -EBADMSG if what came is not a Lease. */
static int receive(struct lease *lease, const struct kube_response *response)
{
    lease->call = NULL;
    lease->troubled = response->status == 0;
    cJSON_Delete(lease->object);
    lease->object = response->error ? NULL : json_parse(response->body, response->body_length);
    if (response->error || json_string(lease->object, "metadata.resourceVersion"))
        return response->error;
    cJSON_Delete(lease->object);
    lease->object = NULL;
    return -EBADMSG;
}

static struct election_record read_record(const struct lease *lease)
{
    const char *holder = text_or(json_string(lease->object, "spec.holderIdentity"), "");
    int64_t seconds = json_int(lease->object, "spec.leaseDurationSeconds", 0);

    if (!lease->object)
        return (struct election_record){.holder = ELECTION_MISSING};
    return (struct election_record){
        .holder = !*holder                                      ? ELECTION_NOBODY
                  : text_equal(holder, lease->options.identity) ? ELECTION_US
                                                                : ELECTION_OTHER,
        .fingerprint =
            hash_text(hash_text(HASH_START, holder), json_string(lease->object, "spec.renewTime")),
        .duration_ms = seconds > 0 ? seconds * SECOND_MS : lease->options.duration_ms,
    };
}

/* The API server demands exactly six fractional digits. */
static void set_now(cJSON *spec, const char *key)
{
    char text[40];

    instant_format_now(text, 6);
    json_set_string(spec, key, text);
}

static void set_holder(struct lease *lease, const char *holder, int64_t duration_ms)
{
    cJSON *spec = json_object_at(lease->object, "spec");

    json_set_string(spec, "holderIdentity", holder);
    json_set_int(spec, "leaseDurationSeconds", (duration_ms + SECOND_MS - 1) / SECOND_MS);
    set_now(spec, "renewTime");
}

static void on_deadline(uv_timer_t *timer);

/* Tells the owner of a change. Returns false if the owner closed the lease. */
static bool announce(struct lease *lease)
{
    int64_t now_ms = clock_boot_ms();
    bool leading = election_is_leader(&lease->election, now_ms);
    void (*tell)(void *data) = leading ? lease->options.on_started : lease->options.on_stopped;

    if (leading)
        uv_timer_start(&lease->deadline, on_deadline,
                       (uint64_t)(lease->election.ours_until_ms - now_ms), 0);
    if (leading != lease->announced) {
        lease->announced = leading;
        if (tell)
            tell(lease->options.data);
    }
    return !lease->closing;
}

static void on_deadline(uv_timer_t *timer)
{
    announce(CONTAINER_OF(timer, struct lease, deadline));
}

/* Candidates spread out by half a period only, so that a released Lease is taken within seconds. */
static void try_later(struct lease *lease)
{
    int64_t delay_ms = lease->options.retry_ms;

    if (lease->announced)
        delay_ms = MAX(delay_ms - (clock_boot_ms() - lease->sent_ms), 1);
    else
        delay_ms += backoff_random() % (delay_ms / 2 + 1);
    uv_timer_start(&lease->next_try, on_next_try, (uint64_t)delay_ms, 0);
}

static void fail(struct lease *lease, const char *verb, const struct kube_response *response)
{
    const struct lease_options *options = &lease->options;
    CLEANUP(release)
    char *message =
        xformat("cannot %s the Lease %s/%s: %s", verb, options->namespace, options->name,
                response->error ? response->message : "the answer is not a Lease");

    try_later(lease);
    if (options->on_error)
        options->on_error(options->data, message);
}

static void on_written(void *data, const struct kube_response *response)
{
    struct lease *lease = data;
    int r = receive(lease, response);

    /* A term that lapsed while we waited is reported before the next one begins. */
    if (!announce(lease))
        return;
    if (r == -ESTALE || r == -EEXIST) {
        /* A leader must learn at once who else wrote. */
        if (lease->announced)
            on_next_try(&lease->next_try);
        else
            try_later(lease);
    } else if (r < 0) {
        fail(lease, "write", response);
    } else {
        election_won(&lease->election, lease->sent_ms);
        if (announce(lease))
            try_later(lease);
    }
}

static void claim(struct lease *lease)
{
    enum election_holder holder = read_record(lease).holder;

    if (!lease->object) {
        lease->object = cJSON_CreateObject();
        json_set_string(lease->object, "apiVersion", "coordination.k8s.io/v1");
        json_set_string(lease->object, "kind", "Lease");
        json_set_string(json_object_at(lease->object, "metadata"), "name", lease->options.name);
    }
    if (holder != ELECTION_US) {
        cJSON *spec = json_object_at(lease->object, "spec");

        set_now(spec, "acquireTime");
        json_set_int(spec, "leaseTransitions",
                     json_int(spec, "leaseTransitions", 0) + (holder != ELECTION_MISSING));
    }
    set_holder(lease, lease->options.identity, lease->options.duration_ms);
    lease->may_hold = true;
    send_request(lease, holder == ELECTION_MISSING ? "POST" : "PUT", on_written);
}

static void on_read(void *data, const struct kube_response *response)
{
    struct lease *lease = data;
    int r = receive(lease, response);

    if (r < 0 && r != -ENOENT) {
        fail(lease, "read", response);
        return;
    }

    struct election_record record = read_record(lease);
    bool may_write = election_observe(&lease->election, &record, clock_boot_ms());

    lease->may_hold = record.holder == ELECTION_US;
    if (!announce(lease))
        return;
    if (may_write)
        claim(lease);
    else
        try_later(lease);
}

/* A leader skips the read: the resource version in its write catches any change. */
static void on_next_try(uv_timer_t *timer)
{
    struct lease *lease = CONTAINER_OF(timer, struct lease, next_try);

    if (lease->object && lease_is_leader(lease))
        claim(lease);
    else
        send_request(lease, NULL, on_read);
}

static const char *make_identity(struct arena *arena)
{
    char host[256] = "";

    gethostname(host, sizeof host - 1);
    return arena_format(arena, "%s_%d-%08x%08x", host, (int)getpid(), backoff_random(),
                        backoff_random());
}

struct lease *lease_start(struct kube_client *client, const struct lease_options *options)
{
    struct lease *lease = xcalloc(1, sizeof *lease);
    struct lease_options *own = &lease->options;
    struct arena *arena = &lease->arena;

    *own = *options;
    own->namespace =
        arena_strdup(arena, text_or(own->namespace, kube_client_config(client)->namespace));
    own->name = arena_strdup(arena, own->name);
    own->identity = own->identity ? arena_strdup(arena, own->identity) : make_identity(arena);
    own->duration_ms = own->duration_ms > 0 ? own->duration_ms : DEFAULT_DURATION_MS;
    own->retry_ms = own->retry_ms > 0 ? own->retry_ms : DEFAULT_RETRY_MS;
    /* A term as long as the Lease would overlap the next leader's. */
    if (own->renew_deadline_ms <= 0 || own->renew_deadline_ms >= own->duration_ms)
        own->renew_deadline_ms = MIN(DEFAULT_RENEW_DEADLINE_MS, own->duration_ms * 2 / 3);
    lease->client = client;
    lease->election.renew_deadline_ms = own->renew_deadline_ms;
    uv_timer_init(kube_client_loop(client), &lease->next_try);
    uv_timer_init(kube_client_loop(client), &lease->deadline);
    uv_timer_start(&lease->next_try, on_next_try, 0, 0);
    return lease;
}

bool lease_is_leader(const struct lease *lease)
{
    return lease && !lease->closing && election_is_leader(&lease->election, clock_boot_ms());
}

static void on_deadline_closed(uv_handle_t *timer)
{
    struct lease *lease = CONTAINER_OF(timer, struct lease, deadline);

    if (lease->on_closed)
        lease->on_closed(lease->closed_data);
    cJSON_Delete(lease->object);
    arena_done(&lease->arena);
    free(lease);
}

static void on_next_try_closed(uv_handle_t *timer)
{
    uv_close((uv_handle_t *)&CONTAINER_OF(timer, struct lease, next_try)->deadline,
             on_deadline_closed);
}

static void end_release(uv_timer_t *deadline)
{
    struct lease *lease = CONTAINER_OF(deadline, struct lease, deadline);

    kube_cancel(lease->call);
    uv_timer_stop(deadline);
    uv_close((uv_handle_t *)&lease->next_try, on_next_try_closed);
}

static void on_read_for_release(void *data, const struct kube_response *response);

static void on_released(void *data, const struct kube_response *response)
{
    struct lease *lease = data;

    /* A renewal that was still on its way may have got in first. */
    if (receive(lease, response) == -ESTALE)
        send_request(lease, NULL, on_read_for_release);
    else
        end_release(&lease->deadline);
}

static void on_read_for_release(void *data, const struct kube_response *response)
{
    struct lease *lease = data;

    if (receive(lease, response) < 0 || read_record(lease).holder != ELECTION_US) {
        end_release(&lease->deadline);
        return;
    }
    set_holder(lease, "", SECOND_MS);
    send_request(lease, "PUT", on_released);
}

void lease_close(struct lease *lease, void (*on_closed)(void *data), void *data)
{
    lease->closing = true;
    lease->on_closed = on_closed;
    lease->closed_data = data;
    kube_cancel(lease->call);
    lease->call = NULL;
    uv_timer_stop(&lease->next_try);
    uv_timer_start(&lease->deadline, end_release, lease->may_hold ? RELEASE_LIMIT_MS : 0, 0);
    if (lease->may_hold)
        send_request(lease, NULL, on_read_for_release);
}
