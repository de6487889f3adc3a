/* Host ports for Kubernetes-HostPort. A server keeps its ports for life. Each is the number that is
 * least used in the whole cluster, so that moves seldom meet a clash. */
#pragma once

#include "controller/core/room.h"

/* Whether a server's ports are those that the spec asks for. */
bool ports_are_current(const struct pass *pass, const struct network_ports *ports);

/* The ports that the spec asks for, keeping the numbers that `have` has, and taking others that are
 * free on `node` (which may be NULL). Returns false if the range has too few. Nothing is taken. */
bool ports_choose(struct pass *pass, struct rooms *rooms, const struct node *node,
                  const struct network_ports *have, struct network_ports *ret);

/* Chooses and takes them for a server, if it is due some. Returns false likewise. */
bool ports_give(struct pass *pass, struct rooms *rooms, struct server *server,
                const struct node *node);

/* The same, on their homes, for all servers that are down. */
void ports_give_all(struct pass *pass);

struct wait ports_exhausted(struct pass *pass);

/* Appends them, as the scheduler sees them. */
void ports_add(struct arena *arena, struct host_ports *list, const struct network_ports *ports);

/* Visits each record with ports in every other set, unconfirmed ones too. */
void ports_of_other_sets(const struct pass *pass,
                         void (*visit)(const struct server_record *record, void *data), void *data);
