// The page in a real browser, fed by the real plugin and operator. The steps tell one story.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:http';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  PATIENCE_MS, cluster, createSet, kubectl, patch, setting, startBrowser, startUi,
} from './rig.js';

const MARKUP = '<img src=x><b>bold</b>';
const HOUR_MS = 3_600_000;

const browser = await startBrowser();
const page = await browser.newPage();
page.setDefaultTimeout(PATIENCE_MS);

/** @type {string[]} Script errors, refusals by the security policy, and requests to elsewhere. */
const faults = [];
page.on('pageerror', (error) => faults.push(error.message));
page.on('console', (message) => {
  const outage = message.text().startsWith('WebSocket connection to');
  if (message.type() === 'error' && !outage) faults.push(message.text());
});
page.on('request', (request) => {
  if (new URL(request.url()).hostname !== '127.0.0.1') faults.push(request.url());
});

/**
 * @param {string} selector
 * @param {string | RegExp} text
 */
function sees(selector, text) {
  return page.locator(selector, { hasText: text }).first().waitFor();
}

/**
 * Waits until the board reads "n1: 1 4; n2: 2", counting only the chips that `selector` picks.
 *
 * @param {string} selector
 * @param {string} expected
 */
async function seesBoard(selector, expected) {
  const read = () => page.locator('.place').evaluateAll((places, chips) => places
    .filter((place) => place.querySelector(chips))
    .map((place) => [
      `${place.getAttribute('data-place')}:`,
      ...[...place.querySelectorAll(chips)].map((chip) => chip.textContent),
    ].join(' '))
    .join('; '), selector);
  const deadline = Date.now() + PATIENCE_MS;
  while (await read() !== expected && Date.now() < deadline) await sleep(100);
  assert.equal(await read(), expected);
}

/** @param {number} fromNowMs */
function setWindow(fromNowMs) {
  const start = new Date(Date.now() + fromNowMs).toISOString().replace(/\.\d+/, '');
  patch('gss/g', { maintenance: { windows: [{ start, duration: '4h' }] } });
}

/**
 * @param {URL} url
 * @param {Record<string, string>} headers
 */
async function statusOf(url, headers) {
  const request = get(url, { headers, agent: false });
  const [response] = await Promise.race([once(request, 'response'), once(request, 'upgrade')]);
  response.socket.destroy();
  return response.statusCode;
}

cluster('add-nodes', 'n1', 'n2', 'n3');
cluster('start', 'operator', setting('GSS_OPERATOR'),
  '--kubeconfig', `${setting('GSS_CLUSTER')}/operator.kubeconfig`);
createSet('g', { replicas: 9, maintenance: { rebalance: { settleSeconds: 0 } } });
let ui = await startUi('g');

async function followRebalance() {
  await page.goto(ui.url.href);
  await seesBoard('.ready', 'n1: 1 4 7; n2: 2 5 8; n3: 3 6 9');
  await sees('#window', 'None ahead');

  setWindow(26 * HOUR_MS);
  await sees('#window', /Window opens in1d 01:5\d:\d\d/);
  const shown = await page.locator('#window .figure').innerText();
  await page.locator('#window .figure', { hasNotText: shown }).waitFor();

  cluster('add-nodes', 'n4');
  await seesBoard('.ready, .arriving', 'n1: 1 5 9; n2: 2 6; n3: 3 7; n4: 4 8');
  await sees('#plan', '6 restarts');
  await sees('#moves .move', '4n1 → n4');

  patch('gs/g-9', { opsState: 'Allocated' });
  await seesBoard('.held', 'n3: 9');
  await sees('#waits h3', 'Allocated');

  kubectl('annotate', 'pod', 'g-4', 'sim.gss.dev/steer=hold-termination');
  setWindow(0);
  await sees('#window', 'Window open; ends in');
  await sees('#rebalance', 'Running');
  await sees('[data-place=n1] .busy', '4');
  await sees('#operations .group', /^Move\/\D+4$/);
  await sees('#readiness', /\d Maintenance/);
  kubectl('annotate', 'pod', 'g-4', 'sim.gss.dev/steer-');
  await sees('#rebalance', 'Held');

  patch('gs/g-9', { opsState: 'None' });
  await seesBoard('.ready', 'n1: 1 5 9; n2: 2 6; n3: 3 7; n4: 4 8');
  await sees('#rebalance', 'Balanced');
  await sees('#plan', 'Nothing is planned');

  patch('gss/g', { testingIds: [2] });
  await seesBoard('.shut', 'n2: 2');
  patch('gss/g', { testingIds: null });
}

async function showLineage() {
  setWindow(26 * HOUR_MS);
  patch('gss/g', { replicas: 8, merges: [{ from: [3], into: 2, when: 'Now' }] });
  await sees('#merges .tree', /^23Merged$/);
  await sees('#readiness', '8 / 8');
  patch('gss/g', { replicas: 7, merges: [{ from: [2], into: 1 }] });
  await sees('#merges .tree', /^12Pending3Merged$/);
  await seesBoard('.leaving', 'n2: 2');
}

// Both sets list a merge, and have no history to say whether it has run.
async function showDoubts() {
  const merges = [{ from: [2], into: 1 }];
  createSet('assumed', { replicas: 1, merges });
  createSet('unknown', { lastId: 3, merges });
  const [assumed, unknown] = [await startUi('assumed'), await startUi('unknown')];
  try {
    await page.goto(assumed.url.href);
    await sees('#merges .tree', /^12Assumed merged$/);
    await sees('#warnings p', 'assumed done');
    await page.goto(unknown.url.href);
    await sees('#merges .failed', /^Unknown: /);
    await sees('#readiness', '1 / 3');
    await sees('#warnings p', '--not-merged 2');
    await page.goto(ui.url.href);
  } finally {
    await assumed.stop();
    await unknown.stop();
  }
  kubectl('delete', 'gss', 'assumed', 'unknown');
}

async function keepMarkupAsText() {
  cluster('stop', 'operator');
  const status = { waiting: { reason: 'NoRoom', message: MARKUP } };
  kubectl('patch', 'gs/g-1', '--subresource=status', '--type=merge', '-p', JSON.stringify({ status }));
  await sees('#waits p', MARKUP);
  await page.locator('#board .present [data-id="1"]').click();
  await sees('#detail dd', MARKUP);
  const windows = [{ schedule: '0 4 * * *', duration: '1h', timeZone: MARKUP }];
  patch('gss/g', { maintenance: { windows } });
  await sees('#problems p', MARKUP);
  assert.equal(await page.locator('main img, main b, #problems img, #problems b').count(), 0);
  setWindow(26 * HOUR_MS);
  await page.locator('#problems p').waitFor({ state: 'detached' });
}

async function refuseOtherSites() {
  const feed = new URL('/feed', ui.url);
  const upgrade = {
    Connection: 'Upgrade',
    Upgrade: 'websocket',
    'Sec-WebSocket-Version': '13',
    'Sec-WebSocket-Key': Buffer.alloc(16).toString('base64'),
  };
  const other = { Host: 'example.test', Origin: 'http://example.test' };
  assert.equal(await statusOf(ui.url, {}), 200);
  assert.equal(await statusOf(ui.url, { Host: other.Host }), 403);
  assert.equal(await statusOf(feed, { ...upgrade, Origin: ui.url.origin }), 101);
  assert.equal(await statusOf(feed, { ...upgrade, Origin: other.Origin }), 403);
  assert.equal(await statusOf(feed, { ...upgrade, ...other }), 403);
  assert.equal(await statusOf(feed, upgrade), 403);
}

async function reconnect() {
  await ui.stop();
  await sees('#link', 'Reconnecting');
  kubectl('cordon', 'n2');
  ui = await startUi('g', ui.url.port);
  await sees('#link', 'Live');
  await sees('[data-place=n2] .badge', 'Cordoned');
  kubectl('uncordon', 'n2');
}

// Without the operator no pod is made, and the page shows where each server would open.
async function showLargeSet() {
  kubectl('delete', 'gss', 'g');
  await sees('#problems', 'The set has been deleted');
  await ui.stop();

  cluster('add-nodes', ...Array.from({ length: 36 }, (_, i) => `n${i + 5}`));
  createSet('big', { replicas: 2000 });
  ui = await startUi('big');
  await page.goto(ui.url.href);
  await sees('#rebalance', 'has not seen the last edit');
  assert.equal(await page.locator('#board .chip').count(), 2000);
  await page.getByLabel('Filter').fill('41, 2000');
  await seesBoard('.chip', 'n1: 41; n40: 2000');
}

async function admitOutage() {
  cluster('stop', 'apiserver');
  await sees('#problems', 'Out of date');
  cluster('start', 'apiserver');
  await page.locator('#problems p').waitFor({ state: 'detached' });
}

// No name in a cluster can hold markup, so this picture is made up.
async function keepAnyTextAsText() {
  const text = MARKUP;
  /** @type {import('../../cli/ui/page/types.js').Picture} */
  const picture = {
    namespace: text, name: text, phase: text, policy: text, strategy: text,
    observed: true, desired: 1, poolSize: 1, consecutive: 2,
    window: { state: 'closed', opensMs: 0, opens: text },
    plan: { inWindow: true, moves: 1, held: 1, updates: 0, merges: 0, restarts: 0, limit: text },
    places: [text],
    troubles: [{ node: text, state: text }],
    servers: [{
      id: 1, state: text, place: text, target: text, held: true, reason: text, message: text,
      access: text, operation: { type: text, step: text, job: text }, counters: { [text]: 1200 }, jobs: [text],
    }],
    merges: [{ id: 2, into: 1, phase: 'Failed', message: text }],
    problems: [text],
    warnings: [text],
  };
  await page.routeWebSocket(/feed/, (socket) => socket.send(JSON.stringify(picture)));
  await page.reload();
  for (const part of ['#title', '#window', '.place .name', '#waits h3', '#moves', '#merges', '#warnings']) {
    await sees(part, text);
  }
  await sees('#operations h3', `${text}/${text}/${text}`);
  await sees('#readiness', `${text} 1,200`);
  await page.locator('#board .present [data-id="1"]').click();
  await sees('#detail dd', `runs ${text}`);
  assert.equal(await page.locator('h1 img, main img, #problems img, #warnings img, b').count(), 0);
}

await test('the page', async (story) => {
  const steps = Object.entries({
    'follows a rebalance live': followRebalance,
    'shows merge lineage, pruned entries too': showLineage,
    'shows no assumed or unknown merge as done': showDoubts,
    'keeps markup from the cluster as text': keepMarkupAsText,
    'is refused to other sites': refuseOtherSites,
    reconnects: reconnect,
    'shows and filters 2,000 servers': showLargeSet,
    'says when it is out of date': admitOutage,
    'keeps markup in any name or reason as text': keepAnyTextAsText,
  });
  try {
    for (const [name, step] of steps) {
      let passed = false;
      await story.test(name, async () => {
        await step();
        assert.deepEqual(faults, []);
        passed = true;
      });
      if (passed) continue;
      story.diagnostic(await page.locator('body').innerText());
      break;
    }
  } finally {
    await browser.close();
    await ui.stop();
  }
});
