/* What the scenarios of spec.jobs and the maintenance night share. These work on the current set.
 */
#pragma once

#include "e2e/harness/games.h"
#include "e2e/scenarios/past.h"

/* An entry of spec.jobs. `steer` is for its pods, `fields` for the entry, and `container` for its
 * one container. */
#define JOB_ENTRY(name, fields, steer, container) \
    "{name: " name ", " fields ", template: {spec: {template: {metadata: {annotations: " \
    "{sim.gss.dev/steer: '" steer "'}}, spec: {containers: [{name: job, " container "}]}}}}}"
#define TOOLS "image: 'tools:1'"
#define BACKUP(steer) JOB_ENTRY("backup", "before: [Update]", steer, TOOLS)
#define MIGRATE(steer) \
    JOB_ENTRY("migrate", "before: [Update], imageFrom: game, oneWay: true", steer, "")
#define RESTORE JOB_ENTRY("restore", "before: []", "", TOOLS)

/* A line for a set's spec: a template that reads its access and the time of its stop. */
#define READS_ITS_ACCESS \
    "gameServerTemplate: {spec: {volumes: [{name: realm, downwardAPI: {items: [" \
    "{path: access, fieldRef: {fieldPath: \"metadata.annotations['gss.dev/access']\"}}, " \
    "{path: stop-at, fieldRef: {fieldPath: \"metadata.annotations['gss.dev/stop-at']\"}}]}}]}}\n"

/* What has run on each of these servers' data, in order: a server's pod as its image, and a Job's
 * pod that was let run as its entry or "merge". So: "game:1 backup migrate game:2". */
void expect_runs(const char *ids, const char *runs);
void wait_runs(const char *ids, const char *runs);

/* The most pods of that entry that were ever let run at once for these servers. */
int most_at_once(const char *entry, const char *ids);

/* For kubectl: the pods of an entry for one server. */
const char *job_pods(const char *entry, int id);

/* Waits until such a pod is running, and returns it for kubectl. */
const char *wait_job_pod(const char *entry, int id);

/* A variable of that pod's container. */
const char *job_variable(const char *entry, int id, const char *name);

/* A text in a GameServer, such as "status.access"; "" if it has none. */
const char *server_field(int id, const char *path);
void wait_field(const char *ids, const char *path, const char *expected);

/* Runs `kubectl gss`, which must succeed, and returns its output. */
const char *plugin(const char *arguments);

/* Runs the plugin's command in a message, such as the one that begins "kubectl gss retry". */
void follow_command(const char *message, const char *start, const char *flags);
