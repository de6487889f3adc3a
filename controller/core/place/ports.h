/* Host ports for Kubernetes-HostPort. A server keeps its ports for life. Each is the number that is
 * least used in the whole cluster, so that moves seldom meet a clash. */
#pragma once

#include "controller/core/place/room.h"

/* How often each port of the range is used. Set `positions`; the rest is counted on first use. */
struct port_ledger {
    const struct positions *positions;
    struct range range;
    uint32_t *uses; /* by offset in the range */
};

/* Whether a server's ports are those that the spec asks for. */
bool ports_are_current(const struct set_spec *spec, const struct network_ports *ports);

/* Whether its next pod needs other ports than its draft has. */
bool ports_are_due(const struct view *view, const struct draft *draft);

/* The ports that the spec asks for, keeping the numbers that `have` has, and choosing others that
 * are free on `node`, which may be NULL. Returns false if the range has too few. Takes none. */
bool ports_choose(struct port_ledger *ledger, struct rooms *rooms, const struct node *node,
                  const struct network_ports *have, struct network_ports *ret);

/* Chooses and takes them for a server, if any are due. Returns false likewise. */
bool ports_give(struct port_ledger *ledger, struct rooms *rooms, const struct node *node,
                struct draft *draft);

struct wait ports_exhausted(const struct context *cx);
