import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, Connection } from '@temporalio/client';
import pg from 'pg';
import { parseAllDocuments } from 'yaml';
import { scoped } from '../../src/cli/lifetime.js';
import { createClient } from '../../src/client/index.js';
import { createCallers } from './callers.js';
import { chanceOf } from './chance.js';
import { startCluster } from './cluster.js';
import { followFeed, gather } from './evidence.js';
import { flood } from './flood.js';
import { startOutside } from './outside.js';
import { storiesOf } from './stories.js';

const WORKERS = ['worker-1', 'worker-2'];
const kill =
  (...names) =>
  ({ cluster }) =>
  (ms) =>
    cluster.kill(names, ms);
const loseReplies =
  (store) =>
  ({ cluster }) =>
  (ms) =>
    cluster.relays[store].loseReplies(ms);

/** Does what docs/deploying.md says to do after a restore. */
const restore =
  (store) =>
  async ({ cluster, callers, api, tally }) => {
    if (store === 'temporal') callers.noteBackupOfTemporal();
    const putBack = await cluster.backUp(store);
    return () =>
      callers.duringRestore(putBack, async () => {
        tally.mended += (await cluster.command('recover')).differences.length;
        await retryRestored(api, tally);
      });
  };

async function retryRestored(api, tally) {
  for (const { id, seq } of (await api.deals({ incident: 'restored', limit: 1000 })).items) {
    const { verdict } = await api.operate(id, { type: 'retry', id: `restored-${seq}` });
    if (verdict === 'applied') tally.retried += 1;
  }
}

/** Each is called before its wave of deals, and gives what strikes during it. */
export const FAULTS = {
  'kill one worker':
    ({ cluster }) =>
    (ms) =>
      cluster.kill([WORKERS[ms % 2]], ms),
  'kill both workers': kill(...WORKERS),
  'kill serve': kill('serve'),
  'kill Temporal': kill('temporal'),
  'kill PostgreSQL': kill('postgres'),
  'kill everything': kill('serve', ...WORKERS, 'temporal', 'postgres'),
  "lose Temporal's replies": loseReplies('temporal'),
  "lose PostgreSQL's replies": loseReplies('postgres'),
  'restore Temporal': restore('temporal'),
  'restore PostgreSQL': restore('postgres'),
  async 'mix two configs'({ cluster }) {
    await cluster.relaunch('worker-2', { OLD_CONFIG: 'yes' });
    return (ms) => sleep(2 * ms).then(() => cluster.relaunch('worker-2'));
  },
  "flood with parties' tokens":
    ({ cluster, api, tally }) =>
    () =>
      flood(api, cluster.url, tally.floods),
};
const DEALS_PER_FAULT = 12;
/** After the last fault, deals get this long without any progress before they count as stuck. */
const PATIENCE = 90_000;

/** Attempts come quickly, so that the run need not wait minutes for the next one. */
const defaults = { retry: { maxAttempts: 1000, initial: 'PT0.5S', max: 'PT5S' }, timeout: 'PT8S' };
const definitions = parseAllDocuments(readFileSync('test/faults/processes.yaml', 'utf8')).map((document) => ({
  ...document.toJS(),
  defaults,
}));

/** Waits until `left` gives 0, or has not fallen for `patience` ms. */
async function drain(left, patience) {
  for (let least = Infinity, since; ; await sleep(100)) {
    const now = await left();
    if (now < least) [least, since] = [now, Date.now()];
    if (now <= 0 || Date.now() - since > patience) return;
  }
}

/** How many deals and webhooks still have something to do. */
async function unsettled(db, stories) {
  const staying = stories.filter(({ end }) => ['waiting', 'incident'].includes(end.status)).map(({ id }) => id);
  const { rows } = await db.query(
    `select (select count(*) from outbox where status = 'waiting') + count(*) as count from deals
     where open and not (id = any($1) and status <> 'running' and json_array_length(view->'held') = 0)`,
    [staying],
  );
  return Number(rows[0].count);
}

/** Plays `deals` stories through a storm of faults, lets things settle, and returns the evidence. */
export function runFaults({ seed, deals, names = Object.keys(FAULTS), log = () => {} }) {
  return scoped(async (defer) => {
    const folder = mkdtempSync(join(tmpdir(), 'dealwright-faults-'));
    log(`The logs are in ${folder}`);
    const outside = await startOutside(chanceOf(seed, 'outside'));
    defer(outside.stop);
    const cluster = await startCluster(folder, outside.settings, defer);
    const connection = await Connection.connect({ address: cluster.temporalAddress });
    defer(() => connection.close());
    const temporal = new Client({ connection });
    const over = new AbortController();
    defer(() => over.abort());

    const api = createClient(cluster);
    for (const definition of definitions) await api.publish(definition);
    await api.setStock('lamp', deals);
    const feed = followFeed(api, over.signal);
    const givingUp = new AbortController();
    const signal = AbortSignal.any([over.signal, givingUp.signal]);
    const chance = chanceOf(seed, 'callers');
    const callers = createCallers({ cluster, temporal, outside, definitions, chance, signal, log });
    const { told, play } = callers;
    const tally = { mended: 0, retried: 0, floods: [] };

    const stories = storiesOf(seed, deals);
    const storm = chanceOf(seed, 'faults');
    const faults = storm.rounds(names, Math.max(names.length, Math.round(deals / DEALS_PER_FAULT)));
    const playing = new Set();
    const began = Date.now();
    // Each fault has a wave of new deals of its own, and strikes while they and the earlier ones are under way.
    for (const [index, fault] of faults.entries()) {
      const [from, to] = [index, index + 1].map((n) => Math.round((n * deals) / faults.length));
      const heard = told.starts.length;
      const strike = await FAULTS[fault]({ cluster, callers, api, tally });
      for (const story of stories.slice(from, to)) {
        const played = sleep(storm.between(0, 1500)).then(() => play(story));
        playing.add(played);
        void played.then(() => playing.delete(played));
      }
      await drain(() => heard + 1 - told.starts.length, 20_000);
      await sleep(storm.between(0, 2000));
      log(`${index + 1}/${faults.length}: ${fault}, with ${playing.size} callers at work`);
      await strike(storm.between(200, 2000));
      await drain(() => playing.size - 3 * DEALS_PER_FAULT, 20_000);
    }

    const calm = Date.now();
    const db = new pg.Pool({ connectionString: cluster.databaseUrl });
    defer(() => db.end());
    await drain(async () => playing.size + (await unsettled(db, stories)) + (await unbegun()), PATIENCE);
    givingUp.abort(new Error('the deal never got to where its next step could be taken'));
    await Promise.all(playing);
    const seconds = { storm: (calm - began) / 1000, settling: (Date.now() - calm) / 1000 };

    /** Workflows that have work in hand, of which the record may know nothing yet. */
    async function unbegun() {
      const { rows } = await db.query('select id from deals where open');
      const { count } = await temporal.workflow
        .count("WorkflowType = 'deal' AND ExecutionStatus = 'Running'")
        .catch(() => ({ count: 0 }));
      return Math.abs(count - rows.length);
    }

    log('Gathering the evidence');
    const found = await gather({ db, temporal, outside });
    const { lostReplies, repeats } = outside;
    const { crashes } = cluster;
    return {
      ...found,
      feed: await feed.finish(),
      stories,
      told,
      crashes,
      ...tally,
      faults,
      seconds,
      folder,
      lostReplies,
      repeats,
    };
  });
}
