// The four cards at the top.
import { tone } from './board.js';
import { byId, count, element, groupBy, listFigures, show } from './dom.js';

/** @import { MaintenanceWindow, Picture } from './types.js' */

/**
 * @param {string} id
 * @param {string} title
 * @param {Node | string} figure
 * @param {(Node | string)[]} lines
 */
function showCard(id, title, figure, ...lines) {
  show(byId(id), element('h2', title), element('p.figure', figure),
    ...lines.map((line) => element('p.quiet', line)));
}

/** @param {Picture} picture */
function meter(picture) {
  /** @type {Map<string, unknown[]>} */
  const groups = groupBy(picture.servers, (s) => (s.state === 'Ready' ? 'ready' : tone(s)));
  const looks = ['ready', 'busy', 'down', 'idle'].filter((look) => groups.has(look));
  return element('span.meter', ...looks.map((look) => {
    const part = element(`span.${look}`);
    part.style.flexGrow = String(groups.get(look)?.length ?? 0);
    return part;
  }));
}

/**
 * How many realms have each access, and the sums of their counters.
 *
 * @param {Picture} picture
 */
function realmLines({ servers }) {
  const accesses = [...groupBy(servers.filter((server) => server.access), (s) => s.access)];
  /** @type {Map<string, number>} */
  const sums = new Map();
  for (const [name, value] of servers.flatMap((server) => Object.entries(server.counters ?? {}))) {
    sums.set(name, (sums.get(name) ?? 0) + value);
  }
  return [
    accesses.map(([access, group]) => `${group.length} ${access}`).join(' · '),
    listFigures(sums),
  ].filter(Boolean);
}

/** @param {Picture} picture */
export function showSummary(picture) {
  const { plan, servers } = picture;
  const ready = servers.filter((server) => server.state === 'Ready').length;
  const places = picture.topologyKey ? 'domain' : 'node';
  const jobs = servers.reduce((sum, server) => sum + (server.jobs?.length ?? 0), 0);
  const work = [
    plan.moves && count(plan.moves, 'move'),
    plan.updates && count(plan.updates, 'update'),
    plan.merges && count(plan.merges, 'merge'),
    jobs && count(jobs, 'Job'),
    plan.held && `${plan.held} held`,
  ].filter(Boolean).join(' · ');
  const window = picture.window.state === 'open' ? 'This window' : 'The next window';
  const others = [...groupBy(servers.filter((server) => server.state !== 'Ready'), (s) => s.state)]
    .map(([state, group]) => `${group.length} ${state}`);

  showCard('readiness', 'Ready', `${ready} / ${Math.max(picture.desired, servers.length)}`,
    meter(picture), others.join(' · '), ...realmLines(picture));
  showCard('rebalance', 'Rebalance', picture.phase,
    `${picture.policy}, ${picture.strategy}`,
    picture.observed
      ? `${count(picture.poolSize, places)} in the pool`
      : 'The operator has not seen the last edit');
  showCard('plan', `${plan.inWindow ? window : 'A manual rebalance'} costs`,
    count(plan.restarts, 'restart'), work || 'Nothing is planned',
    plan.ifConfirmed ? 'Once the last edit is confirmed' : '');
}

/**
 * "2d 03:04:05", and never below zero.
 *
 * @param {number} ms
 */
function countdown(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const days = Math.floor(seconds / 86400);
  const clock = new Date((seconds % 86400) * 1000).toISOString().slice(11, 19);
  return days > 0 ? `${days}d ${clock}` : clock;
}

/** @param {number} ms */
function localTime(ms) {
  const format = /** @type {const} */ ({ weekday: 'short', hour: '2-digit', minute: '2-digit' });
  return `${new Date(ms).toLocaleString('en-GB', format)} your time`;
}

/**
 * @param {MaintenanceWindow} window
 * @param {number} now
 */
export function showWindow({ state, opensMs, opens, endsMs }, now) {
  byId('window').dataset.state = state;
  if (endsMs !== undefined && state !== 'blackout') {
    showCard('window', 'Window open; ends in', countdown(endsMs - now),
      state === 'open' ? localTime(endsMs) : 'Closing: nothing more is stopped');
  } else if (opensMs !== undefined) {
    showCard('window', state === 'blackout' ? 'Blackout; window opens in' : 'Window opens in',
      countdown(opensMs - now), opens ?? '', localTime(opensMs));
  } else if (state === 'blackout') {
    showCard('window', 'Window', 'Blackout', 'Nothing moves or merges');
  } else {
    showCard('window', 'Window', 'None ahead', 'Servers move only on a manual rebalance');
  }
}
