#include "pkg/testing/fixture.h"

#include <ftw.h>
#include <sys/stat.h>

#include "pkg/base/text.h"

struct fixture fixture;

void fixture_init(void)
{
    static const char *const hidden[] = {
        "KUBECONFIG",  "KUBERNETES_SERVICE_HOST",
        "HTTPS_PROXY", "https_proxy",
        "HTTP_PROXY",  "http_proxy",
        "ALL_PROXY",   "all_proxy",
        "NO_PROXY",    "no_proxy",
    };

    cr_assert_eq(uv_loop_init(&fixture.loop), 0);
    fixture.directory = mkdtemp(
        arena_format(&fixture.arena, "%s/kube-test-XXXXXX", text_or(getenv("TMPDIR"), "/tmp")));
    cr_assert(fixture.directory);
    setenv("HOME", text_or(fixture.directory, ""), 1);
    for (size_t i = 0; i < COUNT_OF(hidden); i++)
        unsetenv(hidden[i]);
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place)
{
    (void)info, (void)type, (void)place;
    return remove(path);
}

void fixture_done(void)
{
    kube_client_close(fixture.client);
    mock_close(fixture.mock);
    uv_run(&fixture.loop, UV_RUN_DEFAULT);
    nftw(fixture.directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    /* A failed expectation in .fini would not fail the test. */
    if (uv_loop_close(&fixture.loop) != 0)
        abort();
    kube_config_done(&fixture.config);
    arena_done(&fixture.arena);
    fixture = (struct fixture){0};
}

void fixture_serve(void)
{
    fixture.authority = pki_authority(&fixture.arena, "test authority");
    fixture.mock = mock_start(
        &fixture.loop,
        &(struct mock_options){
            .tls = pki_issue(&fixture.arena, fixture.authority, "api", "IP:127.0.0.1,DNS:api.test"),
            .client_ca = fixture.authority.cert_pem,
        });
    fixture_write("ca.crt", fixture.authority.cert_pem);
}

void fixture_connect(const char *user, const struct kube_client_options *options)
{
    CLEANUP(buffer_done) struct buffer error = {0};

    if (!fixture.mock)
        fixture_serve();

    const char *text = arena_format(
        &fixture.arena,
        "current-context: x\n"
        "contexts: [{name: x, context: {cluster: c, user: u}}]\n"
        "clusters: [{name: c, cluster: {server: '%s', certificate-authority: ca.crt}}]\n"
        "users: [{name: u, user: %s}]\n",
        fixture.mock->url, user);
    struct kube_config_options source = {.kubeconfig = fixture_write("kubeconfig", text)};

    cr_assert_eq(kube_config_load(&source, &fixture.config, &error), 0, "%s", buffer_text(&error));
    fixture.client = kube_client_new(&fixture.loop, &fixture.config, options);
}

const char *fixture_write(const char *name, const char *text)
{
    char *path = arena_format(&fixture.arena, "%s/%s", fixture.directory, name);

    for (char *c = path + strlen(fixture.directory) + 1; (c = strchr(c, '/')); c++)
        mkdir(arena_strndup(&fixture.arena, path, (size_t)(c - path)), 0700);

    FILE *file = fopen(path, "we");

    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0 && chmod(path, 0700) == 0);
    return path;
}

const char *fixture_json(const char *format, ...)
{
    va_list args;

    va_start(args, format);
    char *text = arena_vformat(&fixture.arena, format, args);
    va_end(args);
    for (char *c = text; (c = strchr(c, '\''));)
        *c = '"';
    return text;
}

void expect_holds(const char *text, const char *part)
{
    cr_expect(text && strstr(text, part), "\"%s\" is not in \"%s\"", part, text_or(text, "NULL"));
}
