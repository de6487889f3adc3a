// The side: one server in detail, operations, waits, moves and merges.
import { chip, step } from './board.js';
import { byId, element, groupBy, listFigures, show } from './dom.js';

/** @import { Merge, Picture, Server } from './types.js' */

const WAITS_LISTED = 12;
const MOVES_LISTED = 100;

/** @type {Record<string, string>} */
const MERGE_LOOKS = { Done: 'idle', Pending: 'ready.leaving', Assumed: 'held', Unknown: 'down' };
/** @type {Record<string, string>} */
const MERGE_WORDS = { Done: 'Merged', Assumed: 'Assumed merged' };

/**
 * @template T
 * @param {T[]} items
 * @param {number} limit Beyond it, the board's filter is the way to find a server.
 * @param {(item: T) => Node} draw
 */
function some(items, limit, draw) {
  const rest = items.length - limit;
  return [...items.slice(0, limit).map(draw), rest > 0 && element('p.quiet', `and ${rest} more`)];
}

/**
 * @param {string} id
 * @param {string} title
 * @param {number} total
 * @param {import('./dom.js').Child[]} content
 */
function showPanel(id, title, total, ...content) {
  show(byId(id), element('h2', title, element('span.load', total ? String(total) : 'none')),
    total > 0 && element('div.scroll', ...content));
}

/**
 * @param {Picture} picture
 * @param {number | undefined} id
 */
export function showDetail(picture, id) {
  const server = picture.servers.find((candidate) => candidate.id === id);
  byId('detail').hidden = !server;
  if (!server) return;
  const plans = [
    server.target && `moves to ${server.target}`,
    server.updates && 'updates',
    server.mergesInto !== undefined && `merges into ${server.mergesInto}`,
    server.closes && 'closes',
    server.restarts && 'restarts',
    server.jobs && `runs ${server.jobs.join(', then ')}`,
  ];
  const rows = Object.entries({
    State: server.state,
    Access: server.access,
    Operation: step(server),
    'Stops at': server.operation?.stopAt && new Date(server.operation.stopAt).toLocaleString('en-GB'),
    Counters: listFigures(Object.entries(server.counters ?? {})),
    'Ops state': server.opsState,
    Node: server.node,
    Home: server.place === server.node ? undefined : server.place,
    Pool: server.pool,
    Address: server.address,
    Revision: server.revision,
    'Tied by': server.tiedBy,
    Plan: plans.filter(Boolean).join(', '),
    [server.held ? 'Held' : 'Waiting']: [server.reason, server.message].filter(Boolean).join(': '),
  }).filter(([, value]) => value);
  const close = element('button.load', 'Close');
  close.dataset.id = String(server.id);
  show(byId('detail'), element('h2', `${picture.name}-${server.id}`, close),
    element('dl', ...rows.flatMap(([key, value]) => [element('dt', key), element('dd', value)])));
}

/** @param {Picture} picture */
function showOperations(picture) {
  const busy = picture.servers.filter((server) => server.operation);
  byId('operations').hidden = busy.length === 0;
  showPanel('operations', 'Under way', busy.length, ...[...groupBy(busy, step)].map(
    ([name, servers]) => element('div.group', element('h3', name),
      element('div.chips', ...some(servers, WAITS_LISTED, (server) => chip(server))))));
}

/** @param {Picture} picture */
function showWaits(picture) {
  const waiting = picture.servers.filter((server) => server.reason);
  waiting.sort((a, b) => Number(b.held ?? false) - Number(a.held ?? false));
  const groups = [...groupBy(waiting, (server) => server.reason)];
  showPanel('waits', 'Held or waiting', waiting.length, ...groups.map(([reason, servers]) => {
    const [first] = servers;
    const alike = servers.every((server) => server.message === first?.message);
    return element('div.group',
      element('h3', reason),
      first?.message && element('p.quiet', alike ? first.message : `${first.id}: ${first.message}`),
      element('div.chips', ...some(servers, WAITS_LISTED, (server) => chip(server))));
  }));
}

/** @param {Picture} picture */
function showMoves(picture) {
  const moves = picture.servers.filter((server) => server.target);
  const { limit } = picture.plan;
  const rows = some(moves, MOVES_LISTED, (server) => element('div.move',
    chip(server), element('span', `${server.place ?? 'no node'} → ${server.target}`)));
  showPanel('moves', 'Planned moves', moves.length, element('div.moves', ...rows));
  if (limit) byId('moves').append(element('p.quiet', limit));
}

/** @param {Merge} merge */
function source({ id, phase, message }) {
  const row = element('div.source', element(`span.chip.${MERGE_LOOKS[phase] ?? 'busy'}`, String(id)),
    phase === 'Failed' || phase === 'Unknown'
      ? element('span.failed', `${phase}: ${message ?? ''}`)
      : element('span.quiet', MERGE_WORDS[phase] ?? phase));
  row.title = message ?? '';
  return row;
}

/**
 * The sources of `id`, each with its own.
 *
 * @param {number} id
 * @param {Map<number, Merge[]>} sources Loses what is drawn, so bad input cannot make a loop.
 * @returns {HTMLElement | undefined}
 */
function lineage(id, sources) {
  const merges = sources.get(id);
  sources.delete(id);
  return merges && element('ul', ...merges.map((merge) => element('li', source(merge),
    lineage(merge.id, sources))));
}

/** @param {Picture} picture */
function showMerges(picture) {
  const sources = groupBy(picture.merges, (merge) => merge.into);
  const merged = new Set(picture.merges.map((merge) => merge.id));
  const servers = new Map(picture.servers.map((server) => [server.id, server]));
  const survivors = [...sources.keys()].filter((id) => !merged.has(id)).sort((a, b) => a - b);
  showPanel('merges', 'Merge lineage', picture.merges.length, ...survivors.map((id) => {
    const server = servers.get(id);
    return element('div.tree', server ? chip(server) : element('span.chip.idle', String(id)),
      lineage(id, sources));
  }));
}

/** @param {Picture} picture */
export function showPanels(picture) {
  showOperations(picture);
  showWaits(picture);
  showMoves(picture);
  showMerges(picture);
}
