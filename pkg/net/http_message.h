/* The requests of the HTTP client, and their responses. */
#pragma once

#include "pkg/base/base.h"

struct http_tls {
    const char *ca_pem; /* the only roots trusted; NULL trusts the system's */
    const char *cert_pem;
    const char *key_pem;
    const char *server_name; /* the name to verify, if not the URL's host */
    bool insecure;
};

/* Borrowed for the callback. */
struct http_response {
    /* Zero if a whole answer came, whatever its status. Else:
     *   -ECONNREFUSED  the peer refused, or its host does not answer
     *   -ETIMEDOUT     the time ran out
     *   -ECONNRESET    the peer hung up early
     *   -EPROTO        the peer does not speak HTTP, or the TLS handshake failed
     *   -EKEYREJECTED  its certificate is not trusted
     *   -EMSGSIZE      the body is larger than max_body
     *   -ENXIO         a name did not resolve
     *   -EINVAL        the URL, a header or our own certificates cannot be used
     *   -EPERM         may_send refused
     *   -ECANCELED     the client was closed
     *   -EIO           another failure on this side, such as running out of descriptors */
    int error;
    const char *message; /* the cause in words; "" without an error */
    bool peer_fault;     /* the error is the peer's or the network's, not this process's */
    bool sent;           /* the peer may have received the request */
    int status;          /* zero if none came */
    const char *body;    /* NUL-terminated, never NULL */
    size_t body_length;
    bool truncated;
    int64_t retry_after_ms; /* -1 without a Retry-After header in seconds */
    const char *warning;    /* the Warning headers' texts, or NULL */
};

/* http_start copies what it needs. */
struct http_request {
    const char *method; /* default GET */
    const char *url;
    const char *const *headers; /* "Name: value", ending with NULL */
    const char *body;
    size_t body_length;
    struct http_tls tls;
    const char *proxy_url; /* NULL follows the environment */
    bool no_proxy;
    bool gzip;          /* accept a compressed answer */
    bool one_shot;      /* use a connection of its own and close it afterwards */
    int64_t timeout_ms; /* for the whole call; default 30 s */
    size_t max_body;    /* default 16 MiB */
    bool truncate;      /* keep the first max_body bytes rather than fail */

    /* Optional. Asked once the connection stands, just before the first byte is sent. */
    bool (*may_send)(void *data);
    /* Optional. Takes the body of a 2xx answer piece by piece, first an empty one; other bodies are
     * collected as usual. A negative errno ends the call with that error. It may start and cancel
     * calls. */
    int (*on_data)(void *data, const char *bytes, size_t length);
    /* Fires exactly once unless the call is cancelled, and never from inside http_start. */
    void (*on_done)(void *data, const struct http_response *response);
    void *data;
};
