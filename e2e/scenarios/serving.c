#include "e2e/scenarios/serving.h"

#include "e2e/harness/replicas.h"
#include "pkg/base/buffer.h"
#include "pkg/base/text.h"

const char *serving_run(const char *command)
{
    struct process *process = process_start("%s", command);

    if (process_wait(process) != 0)
        fail("%s failed: %s", command, process_output(process));
    return process_output(process);
}

struct announcement {
    const struct process *process;
    const char *words;
};

static const char *find_port(const struct announcement *wanted)
{
    const char *at =
        strstr(wanted->process ? process_output(wanted->process) : operator_log(), wanted->words);

    return at && strchr(at, '\n') ? at + strlen(wanted->words) : NULL;
}

static bool is_announced(const void *wanted, struct buffer *seen)
{
    (void)seen;
    return find_port(wanted) != NULL;
}

int serving_port(const struct process *operator, const char * what)
{
    struct announcement wanted = {operator, text("what=%s port=", what)};

    wait_until(wanted.words, is_announced, &wanted);
    return (int)strtol(text_or(find_port(&wanted), ""), NULL, 10);
}

const char *serving_get(int port, const char *path)
{
    return serving_run(
        text("curl -sS --noproxy '*' -w '%%{http_code}\\n' http://127.0.0.1:%d%s", port, path));
}

struct page {
    int port;
    const char *path, *part;
};

static bool page_holds(const void *data, struct buffer *seen)
{
    const struct page *page = data;

    buffer_puts(seen, serving_get(page->port, page->path));
    return strstr(buffer_text(seen), page->part) != NULL;
}

void serving_wait(int port, const char *path, const char *part)
{
    wait_until(text("%s in %s", part, path), page_holds, &(struct page){port, path, part});
}

void serving_hold_lease(void)
{
    grant_lease();
    apply_yaml("{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: gss-operator}, "
               "spec: {holderIdentity: another, leaseDurationSeconds: 86400}}");
}
