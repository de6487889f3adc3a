/* The plugin's requests, against the operator. */
#include <signal.h>

#include "e2e/harness/harness.h"

#define REQUEST "{.metadata.annotations.gss\\.dev/request}"
#define JOB(image) \
    "template: {spec: {backoffLimit: 0, template: {spec: {restartPolicy: Never, containers: " \
    "[{name: job, " image "}]}}}}"
#define MIGRATE(image) \
    "jobs:\n" \
    "- {name: migrate, before: [Update], oneWay: true, " JOB( \
        "image: '" image "'") "}\n" \
                              "- {name: restore, " JOB("image: 'restore:1'") "}\n"
#define IMAGE(image) \
    "gameServerTemplate: {spec: {containers: [{name: game, image: '" image "'}]}}\n"

static struct process *start_gss(const char *words)
{
    return process_start("kubectl gss -n \"$NS\" %s </dev/null", words);
}

static const char *output_of(struct process *process, int code)
{
    int actual = process_wait(process);

    cr_assert_eq(actual, code, "exit code %d:\n%s", actual, process_output(process));
    return process_output(process);
}

#define gss(words) output_of(start_gss(words), 0)
#define gss_refused(words) output_of(start_gss(words), 1)

static void wait_server(int id, const char *expected)
{
    wait_value(text("gs g-%d", id), "{.status.access} {.status.waiting.reason}", expected);
}

SCENARIO(plugin_night, a_failed_migration_is_retried_and_then_undone)
{
    add_nodes("n1");
    apply_set("lastId: 1\nmaintenance: {reopen: Manual}\n" MIGRATE("migrate:fail"));
    expect_contains(gss_refused("confirm g"), "--restored LAST_ID");
    expect_contains(gss_refused("confirm g --restored 1"), "--yes skips the question");
    expect_contains(gss("confirm g --restored 1 --yes"), "confirmed: 1 had opened");
    wait_server(1, "Open ");

    allow_stops("1 1");
    patch_set(IMAGE("game:2"));
    wait_server(1, "Maintenance JobFailed");
    expect_contains(gss("servers g"), "Update/Jobs/migrate");
    patch_set(MIGRATE("migrate:2"));
    expect_contains(gss("retry g"), "will retry the Jobs of 1");
    wait_server(1, "Testing Reopen");
    expect_contains(gss("reopen g"), "reopens 1");
    wait_server(1, "Open ");
    expect_contains(gss("downtime g"), "1 planned");

    expect_contains(gss("rollout undo g"), "a oneWay Job has run for 1");
    wait_server(1, "Open OneWay");
    expect_contains(gss_refused("confirm g"), "1 ran image game:1 before a oneWay Job");
    expect_contains(gss("run g 1 --job restore --set AT=noon --revision 3 --yes"),
                    "will run restore for 1");
    wait_server(1, "Testing Reopen");
    expect_value("pod g-1", "{.spec.containers[0].image}", "game:1");
}

SCENARIO(plugin_night, a_request_is_refused_or_taken_back)
{
    add_nodes("n1");
    apply_set("lastId: 1\nmaintenance: {notice: 1h}\n" MIGRATE("migrate:1"));
    gss("confirm g --new");
    wait_server(1, "Open ");
    expect_contains(output_of(process_start("kubectl_complete-gss run -n \"$NS\" g 1 --job r"), 0),
                    "restore\n");
    expect_contains(
        output_of(process_start("kubectl get gss g -n \"$NS\" -o yaml | sed 's/^  lastId: 1/&\\n  "
                                "testingIDs: [1]/' | kubectl gss plan -n \"$NS\" -f - 2>&1"),
                  1),
        "strict decoding error: unknown field \"spec.testingIDs\"");
    expect_contains(gss("run g 1 --job restore --dry-run"), "(server dry run)");
    gss("run g 1 --job restore --yes");
    expect_contains(gss_refused("run g 1 --job restore --yes"),
                    "the operator refused: server 1 is still at its Job restore");
    wait_server(1, "Open Notice");

    stop_operator();
    expect_contains(gss_refused("skip g 1 --yes --timeout 100ms"), "it was taken back");
    expect_value("gss g", REQUEST, "");

    struct process *first = start_gss("skip g 1 --yes --timeout 10m");

    wait_value_contains("gss g", REQUEST, "skip");
    expect_contains(gss_refused("skip g 1 --yes --timeout 100ms"), "an earlier request (skip 1");
    process_signal(first, SIGTERM);
    expect_contains(output_of(first, 1), "interrupted, so the request was taken back");
    expect_value("gss g", REQUEST, "");

    /* It reads its answer only after another request has had one. */
    struct process *slow = start_gss("skip g 1 --yes --timeout 10m");

    wait_value_contains("gss g", REQUEST, "skip");
    process_signal(slow, SIGSTOP);
    start_operator();
    wait_server(1, "Open ");
    gss("run g 1 --job restore --yes");
    process_signal(slow, SIGCONT);
    expect_contains(output_of(slow, 0), "restore has not begun, and is called off");
}
