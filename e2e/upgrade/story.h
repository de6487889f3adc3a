/* Work that one operator begins and another finishes. A release plays `begin`, and what it has
 * stored by then is the story's fixture. Today's operator is started on that, and plays `finish`.
 *
 * `finish` must suit the fixtures of every release, so write a new story rather than change what
 * an old one does. */
#pragma once

#include "e2e/harness/harness.h"

struct upgrade_story {
    void (*begin)(void);
    const char *stops; /* that the unfinished work needs, as for allow_stops */
    int jobs;          /* that it needs */
    void (*finish)(void);
};

#define UPGRADE_STORIES(X) \
    X(at_rest) \
    X(node_ports) \
    X(probed) \
    X(halted) \
    X(move_rolling) \
    X(move_recreate_stopping) \
    X(move_recreate_starting) \
    X(move_window_closed) \
    X(update_replacing) \
    X(update_in_place) \
    X(merge_stopping) \
    X(merge_running) \
    X(merge_job_complete) \
    X(merge_job_failed) \
    X(merge_job_deleted) \
    X(merge_restored)

#define DECLARE_STORY(name) extern const struct upgrade_story name;
UPGRADE_STORIES(DECLARE_STORY)

/* A template with these fields, and these containers. Its pods need no token, which keeps the
 * fixtures short, and may take an hour to end, so that a slow machine meets no deadline. */
#define TEMPLATE(fields, containers) \
    "gameServerTemplate: {" fields " spec: {automountServiceAccountToken: false, " \
    "terminationGracePeriodSeconds: 3600, containers: [" containers "]}}\n"
#define GAME "{name: game, image: 'game:1'}"
#define GAME_WITH_ARGS "{name: game, image: 'game:1', args: [--season=2]}"
#define HOST_PORTS \
    "network: {networkType: Kubernetes-HostPort, networkConf: " \
    "[{name: ContainerPorts, value: 'game:7777/UDP'}]}\n"
#define INGRESSES \
    "network: {networkType: Kubernetes-Ingress, networkConf: [{name: Path, value: '/<id>'}, " \
    "{name: PathType, value: Prefix}, {name: Port, value: '8080'}]}\n"
#define MERGE_JOB(image) \
    "mergeJob: {mountClaims: true, template: {spec: {template: {spec: " \
    "{containers: [{name: merge, image: '" image "'}]}}}}}\n"

/* The layout of open_realms on the nodes n1-5. */
#define ONE_ON_EACH_NODE "n1: 1; n3: 3; n4: 4; n5: 5"

/* Opens the servers 1 to 5 with shards and this spec, merges 2 into 1, and gives 3 a hotfix. */
void open_realms(const char *nodes, const char *spec);

/* The story's namespace: a template names it, and so a revision's hash depends on it. */
const char *story_namespace(const char *name);

/* Starts the release's operator, behind the proxy that `withhold` needs. */
void story_start_release(void);

/* Keeps the operator's writes that match a glob from the API server, as if the operator had ended
 * just before them. The glob is for "METHOD path body". */
void withhold(const char *glob);
void wait_withheld(void);

/* Starts the next operator, and plays the story to its end. Returns the work that it took, which
 * the caller frees: {"g-3 stopped": 1, "g-3 created": 1, "Job created": 1}. */
cJSON *story_take_over(const struct upgrade_story *story);
