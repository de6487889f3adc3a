/* Private to pkg/net: one HTTP exchange on a libcurl easy handle. */
#pragma once

#include <curl/curl.h>

#include "pkg/base/buffer.h"
#include "pkg/net/http_message.h"

struct transfer {
    CURL *easy;
    struct curl_slist *headers, *connect_to;
    struct buffer body, warning;
    size_t max_body, header_bytes;
    int64_t retry_after_ms;
    int status;
    bool truncate, truncated, repeatable, sent;
    /* Set by transfer_fail. It outranks libcurl's result. */
    int error;
    const char *message;
    char detail[CURL_ERROR_SIZE];

    bool (*may_send)(void *data);
    int (*on_data)(void *data, const char *bytes, size_t length);
    void *data;
};

/* Sets up `easy`, which must have default options, and a zeroed `transfer`. A request that cannot
 * be made leaves transfer->error set. */
void transfer_init(struct transfer *transfer, CURL *easy, const struct http_request *request);

/* Leaves the easy handle to the caller. */
void transfer_done(struct transfer *transfer);

/* Stops the callbacks. The first failure is the one kept; `message` must be a constant. */
void transfer_fail(struct transfer *transfer, int error, const char *message);

/* The result borrows from `transfer`. */
struct http_response transfer_response(struct transfer *transfer, CURLcode code);
