/* What the scenarios of placement and maintenance share. */
#pragma once

#include "e2e/harness/harness.h"

#define NINE_ON_THREE "n1: 1 4 7; n2: 2 5 8; n3: 3 6 9"

/* For a set's spec, and the label that puts a node in that pool. */
#define GAME_POOL "nodeSelector: {matchLabels: {pool: game}}"
#define IN_GAME_POOL .labels = "pool=game"

/* A set's template whose container has these fields too. */
#define GAME_WITH(fields) \
    "gameServerTemplate: {spec: {containers: [{name: game, image: 'game:1', " fields "}]}}"

/* Takes a node out of GAME_POOL. Its pods go on running. */
void leave_pool(const char *node);

/* Waits until the server's GameServer gives this reason to wait, with `part` in its message. */
void wait_reason(int id, const char *reason, const char *part);

/* The set is Balanced, and has exactly this many pods, all Ready. */
void wait_balanced(int count);

/* Waits for an Event with that reason whose message has that part. */
void wait_event(const char *reason, const char *part);

/* Somebody else's pod, bound to `node`. `spec` is YAML for the fields of its spec. */
void add_tenant(const char *name, const char *node, const char *spec);
void remove_tenant(const char *name);

enum {
    FLEET_LIMIT = 512
};

/* The layout in numbers: n7 is 7, and no node is 0. */
struct seating {
    int node_of[FLEET_LIMIT]; /* by id */
    int load[FLEET_LIMIT];    /* by node */
    int nodes_used, highest_load;
};

struct seating seating(void);

/* Any `consecutive` of the ids from 1 to `last` are on different nodes. */
void expect_spread(int last, int consecutive);

/* Of the ids from 1 to `last`, none has been stopped more than once. */
void expect_nobody_stopped_twice(int last);
