/* Judges the history against the promises, and keeps what the scenario has allowed. */
#include <fnmatch.h>

#include "e2e/harness/history.h"
#include "e2e/harness/internal.h"

static struct strings allowed_stops; /* names serve once, globs for good */
static int spare_stops;
static struct strings allowed_claims;
static struct strings lost_nodes;

/* Callbacks only note a violation: failing would jump out through libuv and libcurl. */
static const char *violation;
static const char *expected;
static bool expected_came;

void monitor_report(const char *format, ...)
{
    const char *message = FORMATTED(format);

    if (expected && strstr(message, expected))
        expected_came = true;
    else if (!violation)
        violation = message;
}

void monitor_raise(void)
{
    if (violation)
        fail("a promise is broken: %s", violation);
}

static bool matches_any(struct strings globs, const char *name)
{
    EACH (glob, globs) {
        if (fnmatch(*glob, name, 0) == 0)
            return true;
    }
    return false;
}

static bool take_stop(const char *name)
{
    EACH (allowed, allowed_stops) {
        if (text_equal(*allowed, name)) {
            *allowed = "";
            return true;
        }
    }
    if (matches_any(allowed_stops, name))
        return true;
    if (spare_stops == 0)
        return false;
    spare_stops--;
    return true;
}

static void judge_birth(const struct record *pod)
{
    EACH (item, history()) {
        const struct record *other = *item;

        if (other != pod && text_equal(other->set, pod->set) && other->id == pod->id &&
            other->ended == NEVER && !other->unlisted)
            monitor_report("two live pods for one id: %s and %s", other->name, pod->name);
    }
}

static void judge_server(const struct record *before, const struct record *pod)
{
    if (!before->uid)
        judge_birth(pod);
    if (pod->node && strings_contain(&lost_nodes, pod->node))
        return;

    /* A kubelet reports that a pod has ended before it removes it. */
    if (pod->gone && pod->running)
        monitor_report("%s was removed by force while it ran", pod->name);
    if (before->running && !before->deleting && pod->deleting && !take_stop(pod->name))
        monitor_report("%s was stopped, which was not allowed", pod->name);
    if (pod->restarts > before->restarts && before->ready && !take_stop(pod->name))
        monitor_report("%s was restarted in place, which was not allowed", pod->name);
}

/* Whether the pod may be using the data of the server with that name. */
static bool uses_data(const struct record *pod, const char *server)
{
    return pod->released && pod->ended == NEVER && !pod->unlisted &&
           ((pod->set && text_equal(pod->name, server)) || text_equal(pod->works_for, server) ||
            strings_contain(&pod->merging, server));
}

static void judge_company(const struct record *task, const struct record *other)
{
    bool same_job = task == other || (task->owner && text_equal(task->owner, other->owner));

    if (task->works_for && !same_job && uses_data(task, task->works_for) &&
        uses_data(other, task->works_for))
        monitor_report("%s was live beside %s, a pod of the Job %s for %s", other->name, task->name,
                       task->entry, task->works_for);
}

static void judge_release(const struct record *pod)
{
    EACH (other, history()) {
        judge_company(pod, *other);
        judge_company(*other, pod);
    }
}

static void on_change(const struct record *before, const struct record *after)
{
    if (after->released && !before->released)
        judge_release(after);
    if (after->set)
        judge_server(before, after);
    if (after->kind == KIND_CLAIM && after->deleting && !before->deleting &&
        !matches_any(allowed_claims, after->name))
        monitor_report("claim %s was deleted, which was not allowed", after->name);
}

/* Pods and Jobs come on different watches, so this waits for a moment that both have passed. */
static void judge_merge(const struct record *job, int64_t moment)
{
    EACH (item, history()) {
        const struct record *pod = *item;
        int64_t both_born = MAX(pod->born, job->born);

        if (pod->set && strings_contain(&job->merging, pod->name) && both_born <= moment &&
            both_born < MIN(pod->ended, job->ended))
            monitor_report("%s was live while its merge %s ran", pod->name, job->name);
    }
}

/* A backup tool may put a Job beside live servers, and that Job makes a pod. What counts then is
 * whether the pod is let run. */
static bool is_harmless_copy(const struct record *record)
{
    if (record->kind == KIND_JOB)
        return record->restored;
    EACH (job, history()) {
        if ((*job)->restored && text_equal((*job)->uid, record->owner))
            return !record->node;
    }
    return false;
}

void monitor_begin(void)
{
    history_begin(on_change);
}

void monitor_check(void)
{
    int64_t moment = history_catch_up();

    EACH (record, history()) {
        if ((*record)->merging.count > 0 && !is_harmless_copy(*record))
            judge_merge(*record, moment);
    }
    audit_read();
    monitor_raise();
    operator_check_alive();
}

static bool expected_has_come(const void *data, struct buffer *seen)
{
    (void)data;
    (void)seen;
    monitor_check();
    return !expected || expected_came;
}

void monitor_finish(void)
{
    wait_until(text("a violation with \"%s\"", text_or(expected, "")), expected_has_come, NULL);
}

/* Each of these first judges the past, which a new allowance must not excuse. */

void monitor_excuse_node(const char *node, bool lost)
{
    if (!lost && !strings_contain(&lost_nodes, node))
        return;
    monitor_check();
    EACH (known, lost_nodes) {
        if (text_equal(*known, node))
            *known = "";
    }
    if (lost)
        *PUSH(&scenario.arena, lost_nodes) = text("%s", node);
}

static void allow(struct strings *list, struct strings more)
{
    monitor_check();
    EACH (word, more)
        *PUSH(&scenario.arena, *list) = *word;
}

void allow_stops(const char *ids)
{
    allow(&allowed_stops, pod_names(ids));
}

void allow_claim_deletions(const char *globs)
{
    allow(&allowed_claims, split_words(globs, " "));
}

void allow_some_stops(int count)
{
    monitor_check();
    spare_stops += count;
}

void forbid_stops(void)
{
    monitor_check();
    allowed_stops.count = 0;
    spare_stops = 0;
}

void expect_violation(const char *part)
{
    monitor_check();
    expected = text("%s", part);
    expected_came = false;
}

struct totals {
    int creations, deletions, restarts;
};

static struct totals totals_of(const char *ids)
{
    struct strings names = pod_names(ids);
    struct totals totals = {0};

    monitor_check();
    EACH (pod, history()) {
        if (!(*pod)->set || !matches_any(names, (*pod)->name))
            continue;
        totals.creations++;
        totals.deletions += (*pod)->deleting;
        totals.restarts += (*pod)->restarts;
    }
    return totals;
}

int creations(const char *ids)
{
    return totals_of(ids).creations;
}

int deletions(const char *ids)
{
    return totals_of(ids).deletions;
}

int restarts(const char *ids)
{
    return totals_of(ids).restarts;
}

int merge_runs(void)
{
    int count = 0;

    monitor_check();
    EACH (pod, history())
        count += (*pod)->merging.count > 0 && (*pod)->node && !(*pod)->restored &&
                 text_starts((*pod)->name, text("%s-merge-", scenario.set));
    return count;
}
