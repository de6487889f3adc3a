// The nodes, each with its servers.
import { byId, element, groupBy, show } from './dom.js';

/** @import { Picture, Server } from './types.js' */
/** @typedef {{words: string[], changing: boolean, selected: number | undefined}} Lens */

const NOWHERE = '';
const CROWDED = 300;
const natural = new Intl.Collator('en', { numeric: true }).compare;

/**
 * The class that colours a server.
 *
 * @param {Server} server
 */
export function tone(server) {
  if (['NotReady', 'Crash', 'Unknown'].includes(server.state)) return 'down';
  if (['Stopped', 'Planned'].includes(server.state)) return 'idle';
  if (server.state !== 'Ready') return 'busy';
  if (server.held) return 'held';
  return server.target ? 'moving' : 'ready';
}

/** @param {Server} server */
function leaves(server) {
  return Boolean(server.closes) || server.mergesInto !== undefined;
}

/**
 * "Update/Jobs/migrate", as in the plugin's tables.
 *
 * @param {Server} server
 */
export function step({ operation }) {
  return operation && [operation.type, operation.step, operation.job].filter(Boolean).join('/');
}

/**
 * A button that selects the server.
 *
 * @param {Server} server
 * @param {string} look
 */
export function chip(server, look = tone(server)) {
  const button = element(`button.chip.${look}`, String(server.id));
  button.dataset.id = String(server.id);
  button.classList.toggle('leaving', leaves(server));
  button.classList.toggle('restarting', !server.target && Boolean(server.restarts || server.updates));
  button.classList.toggle('shut', server.state === 'Ready' && (server.access ?? 'Open') !== 'Open');
  button.title = [
    server.state,
    server.access !== 'Open' && server.access,
    step(server),
    server.target && `from ${server.place ?? 'nowhere'} to ${server.target}`,
    server.reason,
  ].filter(Boolean).join(', ');
  return button;
}

/**
 * A number means that id; any other word may be part of a place, state, access, step, reason or
 * address.
 *
 * @param {Server} server
 * @param {Lens} lens
 */
function passes(server, lens) {
  const changes = server.updates || server.restarts || leaves(server) || server.reason
    || server.operation || server.access === 'Testing';
  if (lens.changing && tone(server) === 'ready' && !changes) return false;
  if (lens.words.length === 0) return true;
  const { place, node, target, pool, state, opsState, access, reason, address } = server;
  const text = [place, node, target, pool, state, opsState, access, step(server), reason, address]
    .join(' ').toLowerCase();
  return lens.words.some((word) => (/^\d+$/.test(word) ? +word === server.id : text.includes(word)));
}

/**
 * The pools' places in order, then any other that a server is on.
 *
 * @param {Picture} picture
 */
function listPlaces(picture) {
  const used = new Set(picture.servers.map((server) => server.place ?? NOWHERE));
  const homeless = used.delete(NOWHERE) ? [NOWHERE] : [];
  return [...new Set([...homeless, ...picture.places, ...[...used].sort(natural)])];
}

/**
 * @param {string} place
 * @param {string | undefined} badge
 * @param {Server[]} residents
 * @param {Server[]} arrivals
 */
function heading(place, badge, residents, arrivals) {
  const now = residents.length;
  const staying = residents.filter((server) => !server.target || server.held);
  const then = [...staying, ...arrivals.filter((s) => !s.held)].filter((s) => !leaves(s)).length;
  const name = element('span.name', place === NOWHERE ? 'No node' : place);
  name.title = place;
  return element('h2', name, badge && element('span.badge', badge),
    element('span.load', then === now ? String(now) : `${now} → ${then}`));
}

/**
 * @param {Picture} picture
 * @param {Lens} lens
 */
export function showBoard(picture, lens) {
  const residents = groupBy(picture.servers, (server) => server.place ?? NOWHERE);
  const arrivals = groupBy(picture.servers, (server) => server.target);
  const troubles = new Map(picture.troubles.map(({ node, state }) => [node, state]));
  const pool = new Set([NOWHERE, ...picture.places]);
  const newest = new Set(picture.servers.slice(-picture.consecutive));

  /** @type {(servers: Server[], look?: string) => HTMLElement[]} */
  const chips = (servers, look) => servers.filter((server) => passes(server, lens)).map((server) => {
    const button = chip(server, look);
    button.classList.toggle('newest', !look && newest.has(server));
    button.classList.toggle('selected', server.id === lens.selected);
    return button;
  });

  const cards = listPlaces(picture).flatMap((place) => {
    const here = residents.get(place) ?? [];
    const coming = arrivals.get(place) ?? [];
    const [present, future] = [chips(here), chips(coming, 'arriving')];
    if (present.length + future.length === 0 && (lens.changing || lens.words.length > 0)) return [];
    const outside = picture.places.length > 0 && !pool.has(place);
    const badge = troubles.get(place) ?? (outside ? 'Outside the pool' : undefined);
    const card = element('article.card.place', heading(place, badge, here, coming),
      element('div.chips.present', ...present), element('div.chips.future', ...future));
    card.dataset.place = place;
    return [card];
  });
  byId('board').classList.toggle('crowded', picture.servers.length > CROWDED);
  byId('nothing').hidden = cards.length > 0;
  show(byId('board'), ...cards);
}
