/* Admission reviews. Whatever is asked, the pod is allowed, and it gets a patch or a warning only.
 */
#include "controller/shell/serve/webhook.h"
#include "crd/codec/codec.h"
#include "pkg/base/log.h"
#include "pkg/fuzz/fuzz.h"

static void add_nodes(struct webhook *webhook)
{
    static const char *const nodes[] = {
        "{\"metadata\": {\"name\": \"n1\", \"labels\": {\"pool\": \"game\", \"size\": \"8\"}}}",
        "{\"metadata\": {\"name\": \"n2\"}}",
        ("{\"metadata\": {\"name\": \"n3\"},"
         " \"spec\": {\"taints\": [{\"key\": \"gpu\", \"effect\": \"NoSchedule\"}]}}"),
    };

    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        CLEANUP(json_release) cJSON *node = json_parse(nodes[i], strlen(nodes[i]));

        cache_put(&webhook->nodes, object_decode(KIND_NODE, node));
    }
    webhook->listed = true;
}

static void check_answer(const struct buffer *body, const char *uid)
{
    CLEANUP(json_release) cJSON *answer = json_parse(body->data, body->length);
    const cJSON *response = json_member(answer, "response");
    const cJSON *warning = cJSON_GetArrayItem(json_member(response, "warnings"), 0);

    REQUIRE(json_bool(response, "allowed", false) && text_equal(json_string(response, "uid"), uid));
    REQUIRE(!warning ||
            (fuzz_is_printable(warning->valuestring) && !json_member(response, "patch")));
}

static void check_review(struct fuzz_input in)
{
    CLEANUP(webhook_done) struct webhook webhook = {0};
    CLEANUP(json_release) cJSON *review = fuzz_document(in.text, in.length);
    CLEANUP(release) char *json = review ? json_print(review) : NULL;
    struct http_incoming request = {.body = text_or(json, in.text),
                                    .body_length = json ? strlen(json) : in.length};
    struct http_reply reply = {.status = 200};

    log_set_level("error");
    add_nodes(&webhook);
    webhook_answer(&webhook, &request, &reply);
    if (reply.status != 400)
        check_answer(&reply.body, json_string(review, "request.uid"));
    buffer_done(&reply.body);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return fuzz_mutate_document(data, size, room, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_dispatch(&(struct fuzz_parser){'a', check_review}, 1, data, size);
}
