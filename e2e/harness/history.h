/* Every pod, claim and Job that the scenario's namespace has held, followed by watches.
 *
 * Moments are resource versions. A client may not compare those in general, but this cluster has
 * one etcd, whose revisions put the events of all three watches in one order. */
#pragma once

#include "pkg/base/arena.h"

enum kind {
    KIND_POD,
    KIND_CLAIM,
    KIND_JOB
};

struct record {
    enum kind kind;
    const char *uid, *name;
    int64_t version;
    int64_t born;
    int64_t ended; /* finished or gone; NEVER until then */
    bool deleting; /* also once it is gone */
    bool gone;
    bool unlisted; /* not yet seen in the list that is under way */

    /* Pods. `set` is NULL unless it is a server's. */
    const char *set;
    int64_t id;
    const char *node;     /* without the prefix; NULL until it is bound */
    const char *revision; /* at birth */
    bool running, ready;
    int64_t container_restarts;
    int restarts; /* the events in which that number rose */

    const char *image; /* of its last container at birth, without a registry */
    int64_t released;  /* when it was first seen without a scheduling gate; 0 until then */

    /* The pods of spec.jobs: the entry's name, and the name of the server's pod. */
    const char *entry, *works_for;

    /* Merge Jobs and their pods: the names of the participants' pods. */
    struct strings merging;
    const char *owner; /* its uid, at birth */
    bool restored;     /* by e2e/scenarios/backup.c */
};

struct records {
    LIST(struct record *);
};

/* `on_change` gets each record before and after; a new one was all zeroes. It must not fail. */
void history_begin(void (*on_change)(const struct record *before, const struct record *after));
void history_close(void);

/* Oldest first. */
struct records history(void);

/* Returns a moment, not before the call, up to which all three watches have been read. */
int64_t history_catch_up(void);

/* The latest changes in words, a line each. */
const char *history_diary(void);

/* "pending", "ready", "unready", "terminating", "ended" or "gone", for a pod. */
const char *record_state(const struct record *record);
