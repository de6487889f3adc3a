// What cli/ui/picture.c sends. Only the type checker reads this file.

/**
 * @typedef {object} Picture
 * @property {string} namespace
 * @property {string} name
 * @property {boolean} observed The operator has seen the latest edit.
 * @property {number} desired
 * @property {string} phase
 * @property {string} policy
 * @property {string} strategy
 * @property {number} consecutive
 * @property {string} [topologyKey] Places are values of this label, not nodes.
 * @property {MaintenanceWindow} window
 * @property {Plan} plan
 * @property {number} poolSize
 * @property {string[]} places Those of the pools, in order; empty if they are not known.
 * @property {{node: string, state: string}[]} troubles
 * @property {Server[]} servers By id.
 * @property {Merge[]} merges
 * @property {string[]} problems
 * @property {string[]} warnings What needs attention, and halts nothing.
 */

/**
 * @typedef {object} MaintenanceWindow
 * @property {'open' | 'closing' | 'closed' | 'blackout' | 'none'} state
 * @property {number} [opensMs]
 * @property {string} [opens] In the window's own zone.
 * @property {number} [endsMs]
 */

/**
 * @typedef {object} Plan
 * @property {boolean} inWindow Otherwise it is what a manual trigger does.
 * @property {boolean} [ifConfirmed] The set is halted until its last edit is confirmed.
 * @property {number} moves
 * @property {number} held
 * @property {number} updates
 * @property {number} merges
 * @property {number} restarts
 * @property {string} [limit]
 */

/**
 * @typedef {object} Server
 * @property {number} id
 * @property {string} state
 * @property {string} [place]
 * @property {string} [node]
 * @property {string} [target]
 * @property {string} [pool]
 * @property {string} [address]
 * @property {string} [revision]
 * @property {string} [tiedBy]
 * @property {string} [opsState]
 * @property {number} [mergesInto]
 * @property {boolean} [updates]
 * @property {boolean} [restarts]
 * @property {boolean} [closes]
 * @property {boolean} [held]
 * @property {string} [reason]
 * @property {string} [message]
 * @property {string} [access]
 * @property {Operation} [operation]
 * @property {Record<string, number>} [counters]
 * @property {string[]} [jobs] Those that the plan runs for it, in their order.
 */

/**
 * @typedef {object} Operation
 * @property {string} type
 * @property {string} step
 * @property {string} [job]
 * @property {string} [stopAt] The time in its notice.
 */

/**
 * @typedef {object} Merge One source of a merge.
 * @property {number} id
 * @property {number} into
 * @property {string} phase As in the set's status, or Assumed for one that is only taken for done.
 * @property {string} [message]
 */

export {};
