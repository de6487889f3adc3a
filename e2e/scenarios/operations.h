/* Shorthands for scenarios about single servers of the set "g". A GameServer and its status are
 * written in the background, so they may come after the pod and after the set's status. */
#pragma once

#include "e2e/harness/harness.h"

#define SERVER_PODS "pods -l gss.dev/set=g"
#define DATA_CLAIM \
    "volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], " \
    "resources: {requests: {storage: 1Gi}}}}]"

/* Merges JSON into a GameServer's spec, once it exists. */
void edit_server(int id, const char *json);
void set_ops_state(int id, const char *state);

/* Gives the template one container, "game", with this image. */
void change_image(const char *image);

void wait_server_state(int id, const char *state);

/* The first container's image in each pod, by name: "game:1 game:2". */
void wait_server_images(const char *images);

/* The same for one variable's values. */
void expect_server_variables(const char *name, const char *values);

/* Waits until the set is Ready with exactly these GameServers: "1 3 4". */
void wait_server_ids(const char *ids);

/* Runs the kubectl command that a message ends with, as its reader would. */
void follow_advice(const char *message);
