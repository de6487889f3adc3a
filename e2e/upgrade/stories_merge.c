/* Sets in the middle of the merge of 4 and 5 into 3. */
#include "e2e/scenarios/operations.h"
#include "e2e/upgrade/story.h"

#define JOB "job g-merge-3-4"
#define UNCERTAIN "may be half merged"

/* The Job comes with this edit, so that the fixture holds none of the earlier merge. */
static void list_merge(const char *job)
{
    patch_set("%sreplicas: 2\nmerges: [{from: [4, 5], into: 3, when: Now}]", job);
}

static void prepare(const char *network)
{
    open_realms("n1-5", text("%s%s", TEMPLATE(DATA_CLAIM ",", GAME), network));
    steer_nodes("n1-5", "hold-job");
}

static void run_job(void)
{
    list_merge(MERGE_JOB("merge:1"));
    wait_value(JOB, "{.status.ready}", "1");
}

static void finish_merge(void)
{
    steer_nodes("n1-5", "");
    wait_server_ids("1 3");
    expect_value("gss g", "{.metadata.annotations.gss\\.dev/retired}", "2:1,4:3,5:3");
    wait_value(JOB, "{.status.succeeded}{.metadata.finalizers}", "1");
}

/* 3 is down, 4 is terminating, and 5 has yet to be stopped. */
static void begin_stopping(void)
{
    prepare(INGRESSES);
    steer_nodes("n4", "hold-termination");
    withhold("DELETE */pods/g-5*");
    list_merge(MERGE_JOB("merge:1"));
    wait_withheld();
    wait_layout("n1: 1; n4: 4(terminating); n5: 5");
}

const struct upgrade_story merge_stopping = {begin_stopping, "5", 1, finish_merge};

static void begin_running(void)
{
    prepare(HOST_PORTS);
    run_job();
}

static void finish_running(void)
{
    expect_value("gss g", "{.status.merges[*].phase}", "Running");
    expect_layout("n1: 1");
    finish_merge();
}

const struct upgrade_story merge_running = {begin_running, "", 0, finish_running};

/* The Job ends between the two operators. */
static void begin_job_complete(void)
{
    begin_running();
    settle();
    stop_operator();
    steer_nodes("n1-5", "");
    wait_value(JOB, "{.status.conditions[?(@.type==\"Complete\")].status}", "True");
}

const struct upgrade_story merge_job_complete = {begin_job_complete, "", 0, finish_merge};

/* The merge stays failed, with these Jobs, until the administrator does as its message says. */
static void retry(const char *cause, const char *jobs, const char *advice)
{
    expect_contains(wait_condition("Stalled", "True", "MergeFailed", cause), advice);
    patch_set(MERGE_JOB("merge:2"));
    wait_observed();
    settle();
    expect_value("jobs", "{.items[*].spec.template.spec.containers[0].image}", jobs);
    expect_layout("n1: 1");
    follow_advice(wait_condition("Stalled", "True", "MergeFailed", advice));
    finish_merge();
}

static void begin_job_failed(void)
{
    prepare(HOST_PORTS);
    list_merge(MERGE_JOB("merge:fail"));
    wait_condition("Stalled", "True", "MergeFailed", "failed");
}

static void finish_job_failed(void)
{
    retry("g-merge-3-4", "merge:fail", "kubectl delete job");
}

const struct upgrade_story merge_job_failed = {begin_job_failed, "", 1, finish_job_failed};

static void finish_uncertain(void)
{
    retry(UNCERTAIN, "", "gss.dev/confirm");
}

static void begin_job_deleted(void)
{
    begin_running();
    kubectl("delete " JOB " --cascade=foreground");
    wait_condition("Stalled", "True", "MergeFailed", UNCERTAIN);
}

const struct upgrade_story merge_job_deleted = {begin_job_deleted, "", 1, finish_uncertain};

static void begin_restored(void)
{
    begin_running();

    const char *backup = kubectl("get gss g -o json");

    kubectl("delete gss g");
    wait_value("pods,gs,jobs", "{.items[*].metadata.name}", "");
    apply_yaml("%s", backup);
    wait_condition("Stalled", "True", "MergeFailed", UNCERTAIN);
    wait_layout("n1: 1");
}

const struct upgrade_story merge_restored = {begin_restored, "", 1, finish_uncertain};
