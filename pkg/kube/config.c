#include "pkg/kube/config.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "pkg/base/text.h"
#include "pkg/kube/env_proxy.h"
#include "pkg/kube/kubeconfig.h"
#include "pkg/kube/secret.h"
#include "pkg/net/base64.h"

#define SERVICE_ACCOUNT_DIR "/var/run/secrets/kubernetes.io/serviceaccount"
#define PLUGIN_GROUP "client.authentication.k8s.io"
#define PLUGIN_TIMEOUT_MS MINUTE_MS
#define INTERACTIVE_TIMEOUT_MS (5 * MINUTE_MS)

static const char *present(const char *text)
{
    return text && *text ? text : NULL;
}

/* Moves a string from the heap to the arena. */
static const char *keep(struct kubeconfig *merged, char *text)
{
    const char *copy = arena_strdup(merged->arena, text);

    free(text);
    return copy;
}

/* The path is left out of the message if it looks like the secret itself, pasted in its place. */
static const char *read_secret(struct kubeconfig *merged, const struct kubeconfig_entry *entry,
                               const char *field, const char *path,
                               int (*read)(const char *path, char **ret))
{
    char *text = NULL;
    int r = path ? read(path, &text) : 0;

    if (r < 0)
        kubeconfig_fail(merged, entry, r, "cannot read %s %s: %s", field,
                        strlen(path) > 200 || strchr(path, '\n') ? "(not a path)" : path,
                        r != -EBADMSG             ? strerror(-r)
                        : read == secret_read_pem ? "it holds no PEM"
                                                  : "it holds no token");
    return keep(merged, text);
}

/* Reads FIELD-data, or else the file FIELD, whose path it gives in `ret_path`. */
static const char *read_pem(struct kubeconfig *merged, const struct kubeconfig_entry *entry,
                            const char *field, const char **ret_path)
{
    const char *data =
        kubeconfig_string(merged, entry, arena_format(merged->arena, "%s-data", field));

    if (!data) {
        *ret_path = kubeconfig_path(merged, entry, kubeconfig_string(merged, entry, field));
        return read_secret(merged, entry, field, *ret_path, secret_read_pem);
    }

    const char *pem = keep(merged, secret_decode_pem(data));

    if (!pem)
        kubeconfig_fail(merged, entry, -EINVAL, "%s-data is not PEM in base64", field);
    return pem;
}

static const char *with_scheme(struct kubeconfig *merged, const char *url, const char *scheme)
{
    return !url || strstr(url, "://") ? url : arena_format(merged->arena, "%s://%s", scheme, url);
}

/* Neither URL is quoted in a message, since it may hold a password. */
static void set_server(struct kubeconfig *merged, const struct kubeconfig_entry *cluster,
                       const char *server, struct kube_endpoint *endpoint)
{
    CLEANUP(buffer_done) struct buffer text = {0};
    struct url url, proxy;

    if (url_parse(merged->arena, with_scheme(merged, server, "https"), &url) < 0 || url.user ||
        strchr(url.path, '?') ||
        !(text_equal(url.scheme, "https") || text_equal(url.scheme, "http"))) {
        kubeconfig_fail(merged, cluster, -EINVAL, "the server is not a URL like https://host:6443");
        return;
    }
    buffer_printf(&text, "%s://", url.scheme);
    url_add_host(&text, url.host);
    buffer_printf(&text, ":%d%s", url.port, url.path);
    while (text.data[text.length - 1] == '/')
        text.length--;
    endpoint->server = buffer_keep(&text, merged->arena);

    const char *source = endpoint->proxy_url ? "proxy-url" : "the proxy in the environment";
    const char *chosen = text_or(endpoint->proxy_url, env_proxy_for(&url));

    endpoint->proxy_url = arena_strdup(merged->arena, with_scheme(merged, chosen, "http"));
    if (chosen &&
        (url_parse(merged->arena, endpoint->proxy_url, &proxy) < 0 ||
         !strstr(" http https socks5 socks5h ", arena_format(merged->arena, " %s ", proxy.scheme))))
        kubeconfig_fail(merged, cluster, -EINVAL, "%s is not an http, https or socks5 URL", source);
}

static void read_cluster(struct kubeconfig *merged, const struct kubeconfig_entry *cluster,
                         struct kube_config *config)
{
    struct http_tls *tls = &config->endpoint.tls;
    const char *server = kubeconfig_string(merged, cluster, "server"), *ca_file;

    tls->ca_pem = read_pem(merged, cluster, "certificate-authority", &ca_file);
    tls->server_name = kubeconfig_string(merged, cluster, "tls-server-name");
    tls->insecure = kubeconfig_bool(merged, cluster, "insecure-skip-tls-verify");
    config->endpoint.proxy_url = kubeconfig_string(merged, cluster, "proxy-url");
    config->disable_compression = kubeconfig_bool(merged, cluster, "disable-compression");
    if (tls->insecure && tls->ca_pem)
        kubeconfig_fail(merged, cluster, -EINVAL,
                        "insecure-skip-tls-verify contradicts certificate-authority; remove one");
    if (server)
        set_server(merged, cluster, server, &config->endpoint);
    else
        kubeconfig_fail(merged, cluster, -EINVAL, "server is missing");
}

static void describe_cluster(cJSON *info, const struct kubeconfig_entry *cluster,
                             const struct kube_config *config)
{
    const struct http_tls *tls = &config->endpoint.tls;
    const cJSON *extension =
        json_find(json_member(cluster->fields, "extensions"), "name", PLUGIN_GROUP "/exec");
    CLEANUP(release) char *ca = tls->ca_pem ? base64_encode(tls->ca_pem) : NULL;

    json_set_string(info, "server", json_string(cluster->fields, "server"));
    json_set_string(info, "tls-server-name", tls->server_name);
    json_set_string(info, "certificate-authority-data", ca);
    json_set_string(info, "proxy-url", json_string(cluster->fields, "proxy-url"));
    if (tls->insecure)
        json_set_bool(info, "insecure-skip-tls-verify", true);
    json_set(info, "config", cJSON_Duplicate(json_member(extension, "extension"), true));
}

static void read_plugin_env(struct kubeconfig *merged, const struct kubeconfig_entry *user,
                            const struct kubeconfig_entry *cluster, struct kube_config *config)
{
    struct kube_plugin *plugin = &config->plugin;
    const cJSON *variables = kubeconfig_list(merged, user, "exec.env"), *variable;
    CLEANUP(json_release) cJSON *info = cJSON_CreateObject();

    cJSON_ArrayForEach (variable, variables) {
        const char *name = present(json_string(variable, "name"));
        const cJSON *value = json_member(variable, "value");

        if (!name || (value && !cJSON_IsString(value)))
            kubeconfig_fail(merged, user, -EINVAL, "exec.env needs names and values as strings");
        else
            *PUSH(merged->arena, plugin->env) =
                arena_format(merged->arena, "%s=%s", name, value ? value->valuestring : "");
    }
    json_set_string(info, "kind", "ExecCredential");
    json_set_string(info, "apiVersion", plugin->api_version);
    json_set_bool(json_object_at(info, "spec"), "interactive", plugin->interactive);
    if (kubeconfig_bool(merged, user, "exec.provideClusterInfo"))
        describe_cluster(json_object_at(info, "spec.cluster"), cluster, config);
    *PUSH(merged->arena, plugin->env) =
        arena_format(merged->arena, "KUBERNETES_EXEC_INFO=%s", keep(merged, json_print(info)));
}

static void read_plugin(struct kubeconfig *merged, const struct kubeconfig_entry *user,
                        const struct kubeconfig_entry *cluster, struct kube_config *config)
{
    struct kube_plugin *plugin = &config->plugin;
    const char *command = kubeconfig_string(merged, user, "exec.command");
    const char *mode = kubeconfig_string(merged, user, "exec.interactiveMode");

    plugin->api_version = kubeconfig_string(merged, user, "exec.apiVersion");
    plugin->install_hint = kubeconfig_string(merged, user, "exec.installHint");
    plugin->interactive = !text_equal(mode, "Never") && isatty(STDIN_FILENO);
    plugin->timeout_ms = plugin->interactive ? INTERACTIVE_TIMEOUT_MS : PLUGIN_TIMEOUT_MS;
    if (!command) {
        kubeconfig_fail(merged, user, -EINVAL, "exec.command is missing");
        return;
    }
    if (!text_equal(plugin->api_version, PLUGIN_GROUP "/v1") &&
        !text_equal(plugin->api_version, PLUGIN_GROUP "/v1beta1"))
        kubeconfig_fail(merged, user, -EINVAL,
                        "exec.apiVersion must be " PLUGIN_GROUP "/v1 or /v1beta1");
    if (text_equal(mode, "Always") && !plugin->interactive)
        kubeconfig_fail(merged, user, -EINVAL,
                        "exec.interactiveMode is Always, but standard input is not a terminal");
    *PUSH(merged->arena, plugin->argv) =
        strchr(command, '/') ? kubeconfig_path(merged, user, command) : command;
    kubeconfig_strings(merged, user, "exec.args", &plugin->argv);
    read_plugin_env(merged, user, cluster, config);
}

static void impersonate(struct kubeconfig *merged, struct kube_config *config, const char *header,
                        const char *value)
{
    if (value)
        *PUSH(merged->arena, config->impersonation) =
            arena_format(merged->arena, "Impersonate-%s: %s", header, value);
}

static void read_impersonation(struct kubeconfig *merged, const struct kubeconfig_entry *user,
                               struct kube_config *config)
{
    const cJSON *extras = json_member(user->fields, "as-user-extra"), *extra, *value;
    struct strings groups = {0};

    impersonate(merged, config, "User", kubeconfig_string(merged, user, "as"));
    impersonate(merged, config, "Uid", kubeconfig_string(merged, user, "as-uid"));
    kubeconfig_strings(merged, user, "as-groups", &groups);
    EACH (group, groups)
        impersonate(merged, config, "Group", *group);
    cJSON_ArrayForEach (extra, extras) {
        CLEANUP(buffer_done) struct buffer header = {0};

        buffer_puts(&header, "Extra-");
        url_add_escaped(&header, text_or(extra->string, ""));
        cJSON_ArrayForEach (value, extra)
            impersonate(merged, config, header.data, cJSON_GetStringValue(value));
    }
}

static void read_token(struct kubeconfig *merged, const struct kubeconfig_entry *user,
                       struct kube_config *config)
{
    const char *token = kubeconfig_string(merged, user, "token");

    config->token_file =
        kubeconfig_path(merged, user, kubeconfig_string(merged, user, "tokenFile"));
    if (config->token_file) {
        config->endpoint.token =
            read_secret(merged, user, "tokenFile", config->token_file, secret_read_token);
    } else if (token) {
        config->endpoint.token = keep(merged, secret_token(token));
        if (!config->endpoint.token)
            kubeconfig_fail(merged, user, -EINVAL, "token is not one line of ASCII");
    }
}

static void read_user(struct kubeconfig *merged, const struct kubeconfig_entry *user,
                      const struct kubeconfig_entry *cluster, struct kube_config *config)
{
    struct http_tls *tls = &config->endpoint.tls;

    tls->cert_pem = read_pem(merged, user, "client-certificate", &config->cert_file);
    tls->key_pem = read_pem(merged, user, "client-key", &config->key_file);
    if (!tls->cert_pem != !tls->key_pem)
        kubeconfig_fail(merged, user, -EINVAL, "client-certificate and client-key go together");
    else if (tls->cert_pem && !secret_is_pair(tls->cert_pem, tls->key_pem))
        kubeconfig_fail(merged, user, -EINVAL,
                        "client-key is encrypted, damaged or not the key of client-certificate");
    read_token(merged, user, config);
    read_impersonation(merged, user, config);
    if (config->endpoint.token || tls->cert_pem)
        return;
    if (json_member(user->fields, "exec"))
        read_plugin(merged, user, cluster, config);
    else if (json_member(user->fields, "auth-provider") || json_member(user->fields, "password"))
        kubeconfig_fail(merged, user, -ENOTSUP,
                        "auth-provider and passwords are not supported; use an exec plugin, a "
                        "token or a client certificate");
}

static void read_context(struct kubeconfig *merged, const char *name, struct kube_config *config)
{
    const struct kubeconfig_entry *context = kubeconfig_find(merged, "context", name);

    if (!context)
        return;

    const char *user_name = kubeconfig_string(merged, context, "user");
    const struct kubeconfig_entry *cluster = kubeconfig_find(
        merged, "cluster", text_or(kubeconfig_string(merged, context, "cluster"), ""));
    const struct kubeconfig_entry *user =
        user_name ? kubeconfig_find(merged, "user", user_name) : NULL;

    config->context = context->name;
    config->namespace = text_or(kubeconfig_string(merged, context, "namespace"), "default");
    if (cluster)
        read_cluster(merged, cluster, config);
    /* As with kubectl, credentials never travel without TLS. */
    if (user && !merged->result && text_starts(config->endpoint.server, "https:"))
        read_user(merged, user, cluster, config);
}

static void read_pod(struct kubeconfig *merged, const char *directory, struct kube_config *config)
{
    CLEANUP(buffer_done) struct buffer server = {0};
    struct arena *arena = merged->arena;
    char *namespace = NULL;

    url_add_host(&server, getenv("KUBERNETES_SERVICE_HOST"));
    buffer_printf(&server, ":%s", text_or(present(getenv("KUBERNETES_SERVICE_PORT")), "443"));
    set_server(merged, NULL, server.data, &config->endpoint);
    config->in_cluster = true;
    config->token_file = arena_format(arena, "%s/token", directory);
    config->endpoint.token = read_secret(merged, NULL, "the service account's token",
                                         config->token_file, secret_read_token);
    config->endpoint.tls.ca_pem =
        read_secret(merged, NULL, "the cluster's CA", arena_format(arena, "%s/ca.crt", directory),
                    secret_read_pem);
    secret_read_token(arena_format(arena, "%s/namespace", directory), &namespace);
    config->namespace = text_or(keep(merged, namespace), "default");
}

static void add_files(struct kubeconfig *merged, const char *flag)
{
    const char *list = present(getenv("KUBECONFIG")), *home = present(getenv("HOME"));

    if (flag) {
        kubeconfig_add(merged, flag, false);
    } else if (list) {
        char *paths = arena_strdup(merged->arena, list), *rest = NULL;

        for (char *path = strtok_r(paths, ":", &rest); path; path = strtok_r(NULL, ":", &rest))
            kubeconfig_add(merged, path, true);
        if (!merged->documents)
            kubeconfig_fail(merged, NULL, -ENOENT, "no file in KUBECONFIG exists: %s", list);
    } else if (home) {
        kubeconfig_add(merged, arena_format(merged->arena, "%s/.kube/config", home), true);
    }
}

static void choose(struct kubeconfig *merged, const struct kube_config_options *options,
                   struct kube_config *config)
{
    const char *context = text_or(present(options->context), merged->current_context);

    if (merged->documents && context)
        read_context(merged, context, config);
    else if (merged->documents && !merged->entries.count)
        kubeconfig_fail(merged, NULL, -ENOENT, "kubeconfig %s: it defines no cluster",
                        buffer_text(&merged->files));
    else if (merged->documents)
        kubeconfig_fail(merged, NULL, -ENOENT,
                        "kubeconfig %s: current-context is not set; choose one with --context",
                        buffer_text(&merged->files));
    else if (!context && present(getenv("KUBERNETES_SERVICE_HOST")))
        read_pod(merged, text_or(options->service_account_dir, SERVICE_ACCOUNT_DIR), config);
    else
        kubeconfig_fail(merged, NULL, -ENOENT,
                        "no kubeconfig found: pass --kubeconfig, set KUBECONFIG or create "
                        "~/.kube/config");
}

int kube_config_load(const struct kube_config_options *options, struct kube_config *ret,
                     struct buffer *error)
{
    struct kube_config config = {0};
    CLEANUP(kubeconfig_done) struct kubeconfig merged = {.arena = &config.arena, .error = error};

    add_files(&merged, present(options->kubeconfig));
    if (!merged.result)
        choose(&merged, options, &config);
    if (merged.result)
        kube_config_done(&config);
    else
        *ret = config;
    return merged.result;
}

void kube_config_done(struct kube_config *config)
{
    arena_done(&config->arena);
    *config = (struct kube_config){0};
}
