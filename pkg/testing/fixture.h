/* What tests of the HTTP and Kubernetes clients share: a loop, a scratch directory, a mock API
 * server and a client for it. Each Criterion test is a process, so one global serves. */
#pragma once

#include <criterion/criterion.h>

#include "pkg/kube/client.h"
#include "pkg/testing/loop.h"
#include "pkg/testing/mock.h"

struct fixture {
    uv_loop_t loop;
    struct arena arena;
    const char *directory;
    struct pki_pair authority;
    struct mock *mock;
    struct kube_config config;
    struct kube_client *client;
};

extern struct fixture fixture;

/* A suite's .init and .fini. The first hides the user's kubeconfig and proxies. The second closes
 * the client and the mock, and aborts unless the loop then closes. */
void fixture_init(void);
void fixture_done(void);

/* Starts fixture.mock with a certificate for 127.0.0.1 and api.test from fixture.authority. */
void fixture_serve(void);

/* Starts the mock if need be, and fixture.client with `user`, a kubeconfig's user in flow style. */
void fixture_connect(const char *user, const struct kube_client_options *options);

/* Writes an executable file under the scratch directory and returns its path. */
const char *fixture_write(const char *name, const char *text);

/* Replaces ' with ", so that JSON in tests stays readable. */
const char *fixture_json(const char *format, ...) PRINTF(1, 2);

void expect_holds(const char *text, const char *part);
