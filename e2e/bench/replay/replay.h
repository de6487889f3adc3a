/* The parts of the replay server. Each connection has a thread, and blocks. */
#pragma once

#include <openssl/bio.h>

#include "e2e/bench/replay/store.h"

struct request {
    BIO *peer;
    struct arena *arena;
    const char *method, *path, *query, *body;
    /* What an API path names; "" for a part that it lacks. */
    const char *namespace, *resource, *name;
};

/* http.c: serves HTTPS on loopback for ever, once it has printed its port. */
int http_serve(const char *cert_path, const char *key_path, void (*handle)(struct request *));
void http_reply(const struct request *request, int status, const char *body);
/* A chunked 200, which an empty chunk ends. http_chunk is false once the peer has gone. */
void http_stream(const struct request *request);
bool http_chunk(const struct request *request, const char *text);
/* Still escaped; "" if it is absent. */
const char *http_parameter(const struct request *request, const char *name);
int64_t http_number(const struct request *request, const char *name);

/* reads.c and writes.c: the Kubernetes API. They take the store's lock, as does events.c. */
void api_read(const struct request *request);
void api_write(const struct request *request);

/* events.c: a busy cluster for that long; and the end of the pods' watch, with 410. */
void events_play(int64_t seconds);
void events_expire_pods(void);

/* pauses.c: polls /healthz on that port until it is closed. */
void pauses_start(int port);
/* The longest time between two answers since the last call. Negative if the polling has ended. */
int64_t pauses_take_ms(void);
