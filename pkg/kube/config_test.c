#include "pkg/kube/config.h"

#include <errno.h>

#include "pkg/net/base64.h"
#include "pkg/testing/fixture.h"

#define SERVER "server: 'https://api.test'"
#define PLUGIN "apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never"

TestSuite(kube_config, .init = fixture_init, .fini = fixture_done);

static const struct kube_endpoint *const endpoint = &fixture.config.endpoint;

/* Returns the error's text, or "". */
static const char *load(struct kube_config_options options)
{
    CLEANUP(buffer_done) struct buffer error = {0};

    kube_config_done(&fixture.config);

    int r = kube_config_load(&options, &fixture.config, &error);

    cr_expect_eq(r<0, error.length> 0);
    return arena_strdup(&fixture.arena, buffer_text(&error));
}

static const char *load_home(const char *cluster, const char *user)
{
    fixture_write(".kube/config",
                  arena_format(&fixture.arena,
                               "current-context: x\n"
                               "contexts: [{name: x, context: {cluster: c, user: u}}]\n"
                               "clusters: [{name: c, cluster: {%s}}]\n"
                               "users: [{name: u, user: {%s}}]\n",
                               cluster, user));
    return load((struct kube_config_options){0});
}

Test(kube_config, merges_files_and_the_first_name_wins_whole)
{
    const char *first = fixture_write(
        "a/config", "clusters: [{name: c, cluster: {server: 'https://[fd00::1]:6443/k8s/'}}]\n"
                    "contexts: [{name: one, context: {cluster: c, user: u, namespace: games}}]\n");
    const char *second = fixture_write(
        "b/config",
        "current-context: one\n"
        "clusters: [{name: c, cluster: {server: 'https://b.test', tls-server-name: b}}]\n"
        "contexts: [{name: two, context: {cluster: c}}]\n"
        "users: [{name: u, user: {tokenFile: token}}]\n");

    fixture_write("b/token", "\xEF\xBB\xBF from-b\r\n");
    setenv("KUBECONFIG", fixture_json("%s/none::%s:%s", fixture.directory, first, second), 1);
    cr_assert_str_empty(load((struct kube_config_options){0}));
    cr_expect_str_eq(endpoint->server, "https://[fd00::1]:6443/k8s");
    cr_expect_null(endpoint->tls.server_name);
    cr_expect_str_eq(endpoint->token, "from-b");
    cr_expect_str_eq(fixture.config.namespace, "games");

    cr_assert_str_empty(load((struct kube_config_options){.context = "two"}));
    cr_expect_null(endpoint->token);
    cr_expect_str_eq(fixture.config.namespace, "default");
    expect_holds(load((struct kube_config_options){.context = "three"}), "no context \"three\"");
    expect_holds(load((struct kube_config_options){.kubeconfig = first}),
                 "current-context is not set");
}

Test(kube_config, says_when_a_file_is_empty_or_something_else)
{
    expect_holds(load((struct kube_config_options){.kubeconfig = fixture_write("a", "")}),
                 "it defines no cluster");
    expect_holds(load((struct kube_config_options){.kubeconfig = fixture_write("b", "kind: Pod")}),
                 "kind is \"Pod\", not \"Config\"");
}

Test(kube_config, data_overrides_a_path)
{
    const char *pem = pki_authority(&fixture.arena, "ca").cert_pem;
    CLEANUP(release) char *data = base64_encode(pem);

    cr_assert_str_empty(load_home(
        arena_format(&fixture.arena,
                     SERVER
                     ", certificate-authority: none, certificate-authority-data: %.64s\n  %s",
                     data, data + 64),
        ""));
    cr_expect_str_eq(endpoint->tls.ca_pem, pem);
}

Test(kube_config, credentials_never_go_over_plain_http)
{
    cr_assert_str_empty(load_home("server: 'http://api.test'", "token: t"));
    cr_expect_null(endpoint->token);
}

Test(kube_config, proxy_url_overrides_the_environment_which_spares_loopback)
{
    setenv("HTTPS_PROXY", "env.test:3128", 1);
    cr_assert_str_empty(load_home(SERVER, ""));
    cr_expect_str_eq(endpoint->proxy_url, "http://env.test:3128");
    cr_assert_str_empty(load_home("server: 'https://127.0.0.1:6443'", ""));
    cr_expect_null(endpoint->proxy_url);
    setenv("no_proxy", ".test", 1);
    cr_assert_str_empty(load_home(SERVER, ""));
    cr_expect_null(endpoint->proxy_url);
    cr_assert_str_empty(load_home(SERVER ", proxy-url: 'socks5://own.test:1080'", ""));
    cr_expect_str_eq(endpoint->proxy_url, "socks5://own.test:1080");
}

Test(kube_config, describes_a_plugin)
{
    const struct kube_plugin *plugin = &fixture.config.plugin;

    cr_assert_str_empty(load_home(
        SERVER ", extensions: [{name: client.authentication.k8s.io/exec, extension: {k: v}}]",
        "exec: {" PLUGIN ", command: bin/login, args: null, env: null, provideClusterInfo: true}"));
    cr_assert(plugin->argv.count == 1 && plugin->env.count == 1);
    cr_expect_str_eq(plugin->argv.at[0], fixture_json("%s/.kube/bin/login", fixture.directory));
    cr_expect_str_eq(plugin->env.at[0],
                     fixture_json("KUBERNETES_EXEC_INFO={'kind':'ExecCredential','apiVersion':"
                                  "'client.authentication.k8s.io/v1','spec':{'interactive':false,"
                                  "'cluster':{'server':'https://api.test','config':{'k':'v'}}}}"));
    cr_assert_str_empty(load_home(SERVER, "exec: {" PLUGIN ", command: aws}"));
    cr_expect_str_eq(plugin->argv.at[0], "aws");
}

Test(kube_config, falls_back_to_the_pods_account)
{
    struct kube_config_options options = {.service_account_dir = fixture.directory};

    expect_holds(load(options), "no kubeconfig found");
    setenv("KUBERNETES_SERVICE_HOST", "fd00::1", 1);
    setenv("KUBERNETES_SERVICE_PORT", "6443", 1);
    expect_holds(load(options), "cannot read the service account's token");
    fixture_write("token", "t\n");
    fixture_write("namespace", "games");
    fixture_write("ca.crt", pki_authority(&fixture.arena, "ca").cert_pem);
    cr_assert_str_empty(load(options));
    cr_expect(fixture.config.in_cluster && endpoint->tls.ca_pem);
    cr_expect_str_eq(endpoint->server, "https://[fd00::1]:6443");
    cr_expect_str_eq(endpoint->token, "t");
    cr_expect_str_eq(fixture.config.namespace, "games");

    /* A mistyped path must not lead to another cluster. */
    setenv("KUBECONFIG", fixture_json("%s/typo", fixture.directory), 1);
    expect_holds(load(options), "no file in KUBECONFIG exists");
}

Test(kube_config, errors_name_the_cause_and_no_secret)
{
    static const char *const cases[][3] = {
        {"", "", "/.kube/config: cluster \"c\": server is missing"},
        {"server: 'https://me:hunter2@api.test'", "", "the server is not a URL"},
        {SERVER ", proxy-url: 'ftp://me:hunter2@p.test'", "", "proxy-url is not an http"},
        {SERVER ", insecure-skip-tls-verify: 'false'", "", "must be true or false"},
        {SERVER ", insecure-skip-tls-verify: true, certificate-authority: crt", "", "contradicts"},
        {SERVER ", certificate-authority: none", "", "/.kube/none: No such file"},
        {SERVER, "client-key-data: hunter2", "user \"u\": client-key-data is not PEM in base64"},
        {SERVER, "client-key: \"hunter2\\nhunter2\"", "cannot read client-key (not a path)"},
        {SERVER, "client-certificate: crt", "go together"},
        {SERVER, "client-certificate: crt, client-key: key", "not the key of client-certificate"},
        {SERVER, "token: \"hunter2\\r\\nX: y\"", "token is not one line"},
        {SERVER, "token: 123", "token must be a string"},
        {SERVER, "token: 'hunter2", "/.kube/config: line 5: "},
        {SERVER, "username: me, password: hunter2", "not supported"},
        {SERVER, "exec: {command: x}", "exec.apiVersion must be"},
        {SERVER, "exec: {" PLUGIN ", command: x, args: [1]}", "exec.args must hold strings"},
        {SERVER, "}}, {name: u, user: {", "the name is defined twice"},
    };

    fixture_write(".kube/crt", pki_authority(&fixture.arena, "a").cert_pem);
    fixture_write(".kube/key", pki_authority(&fixture.arena, "b").key_pem);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = load_home(cases[i][0], cases[i][1]);

        expect_holds(message, cases[i][2]);
        cr_expect_null(strstr(message, "hunter2"));
    }
}
