import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { sprawling } from './large.js';
import { atOnce, compare, report } from './measure.js';
import { statOf } from './processor.js';
import { spawnWorker } from './programs.js';
import { openWorld, purchase, runApi } from './world.js';

const IDLE_SECONDS = 20;

// From Linux's /proc.
const megabytes = (pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

export default async function memory(defer) {
  const backend = await openWorld(defer);
  const { api } = await runApi(defer, backend);
  await api.publish(purchase);
  const worker = spawnWorker(defer, backend);

  let started = 0;
  async function growTo(count) {
    await atOnce(count - started, 32, () => api.start({ processId: 'purchase', buyerId: 'ada' }));
    started = count;
    while ((await backend.db.query('select from deals where seq = 0 limit 1')).rowCount > 0) await sleep(500);
    await sleep(30_000);
    const before = statOf(worker.pid).ms;
    await sleep(IDLE_SECONDS * 1000);
    return { rss: megabytes(worker.pid), cpu: (100 * (statOf(worker.pid).ms - before)) / (IDLE_SECONDS * 1000) };
  }
  const [few, many] = [await growTo(1000), await growTo(10_000)];
  compare("A worker's memory with 10,000 deals waiting; with 1,000", [many.rss], [few.rss], ' MB', 'flat');
  report('Its share of one core while they wait', [many.cpu], '%', 'none');

  // These push all of the purchases out of the worker's cache.
  const { processId } = await api.publish(sprawling(2000));
  await atOnce(500, 8, () => api.start({ processId }));
  const large = await growTo(started);
  compare('Its memory with 500 more on a definition of 2,000 states; before', [large.rss], [many.rss], ' MB', 'shared');
}
