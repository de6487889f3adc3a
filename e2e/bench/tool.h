/* bench-tool: what the benchmarks need and kubectl is too slow for. Each command gets its own
 * arguments and returns the exit status. The cluster is that of KUBECONFIG. */
#pragma once

#include "pkg/kube/client.h"

/* METHOD PATH COUNT MODULUS PAUSE_MS, with the body on standard input. Sends COUNT requests, in
 * which @N@ stands for 1 to COUNT and @M@ for that number wrapped at MODULUS. With a pause, one at
 * a time. */
int tool_send(struct kube_client *client, char **args);

/* NAMESPACE COUNT. Returns when that many pods are Ready. */
int tool_ready(struct kube_client *client, char **args);

/* NAMESPACE COUNT SINCE. The same, of pods that were created at that Unix time or later. */
int tool_renewed(struct kube_client *client, char **args);

/* NODES, with each server's node number (from 1) on standard input, in id order. Prints the
 * percentage of servers on their slot, and the most that one node has of NODES consecutive ones. */
int tool_score(struct kube_client *client, char **args);

/* ADDRESSES, on loopback and separated by spaces. Plays a game at each, whose counters change with
 * every request, until it is killed. Prints their port on a line, and then a dot for each answer.
 */
int tool_census(struct kube_client *client, char **args);

/* Exits if `text` is no number from 0 up. */
uint32_t tool_number(const char *text);
