// Many timers that are due at one instant, and what a second worker process adds. Each worker is a process of its own.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { atOnce, compare, median, timed, until } from './measure.js';
import { spawnWorker } from './programs.js';
import { openWorld, purchase, runApi } from './world.js';

const RENEWALS = Number(process.env.BENCH_RENEWALS ?? 10_000);
/** Few enough that a worker keeps them all in memory. */
const WARM = 400;
/** Starts a second, on the low side, so that all have started before they are due. */
const START_RATE = Number(process.env.BENCH_START_RATE ?? 50);

const renewing = {
  processId: 'renewing',
  itemId: 'plan',
  itemName: 'Plan',
  initialState: 'active',
  initialStateData: { price: 1200, currency: 'USD' },
  states: [
    { name: 'active', on: [{ at: '${ data.due }', actions: ['chargeBuyer'], goToState: 'renewed' }] },
    { name: 'renewed', on: [{ event: 'stop' }] },
  ],
};

export default async function renewals(defer) {
  const backend = await openWorld(defer);
  const { api } = await runApi(defer, backend);
  spawnWorker(defer, backend);
  for (const definition of [purchase, renewing]) await api.publish(definition);

  const buy = () =>
    timed(async () => {
      const { id } = await api.start({ processId: 'purchase', buyerId: 'ada', message: { name: 'confirm' } });
      await until(async () => (await api.deal(id, { wait: 30 })).status === 'completed');
    });
  let renewed = 0;
  const countRenewed = async () =>
    Number((await backend.db.query("select count(*) from deals where state = 'renewed'")).rows[0].count);

  async function renew(count) {
    const due = Date.now() + 3000 + Math.round((1000 * count) / START_RATE);
    await atOnce(count, 32, () => api.start({ processId: 'renewing', buyerId: 'ada', data: { due } }));
    assert.ok(Date.now() < due, 'the starts took too long: lower BENCH_START_RATE');
    await sleep(due - Date.now());
    renewed += count;
    let over = false;
    const purchases = [];
    const buying = (async () => {
      for (await sleep(1000); !over || purchases.length === 0; await sleep(1000)) purchases.push(await buy());
    })();
    await until(async () => (await countRenewed()) === renewed, 250);
    const rate = (1000 * count) / (Date.now() - due);
    over = true;
    await buying;
    return { rate: [rate], purchase: [median(purchases)] };
  }

  await renew(WARM / 4);
  const alone = [];
  for (let n = 0; n < 9; n += 1) alone.push(await buy());
  const [warm, cold] = [await renew(WARM), await renew(RENEWALS)];
  compare(
    `Renewals a second, ${RENEWALS.toLocaleString('en-US')} due at one instant; ${WARM} in the cache`,
    cold.rate,
    warm.rate,
    '',
    '≥ 0.8',
  );
  compare('A new purchase meanwhile; on an idle server', cold.purchase, [median(alone)], ' ms', '≤ 3');

  const rate = async () => [(1000 * 256) / (await timed(() => atOnce(256, 32, buy)))];
  const one = await rate();
  spawnWorker(defer, backend);
  await rate();
  compare('Purchases a second with two worker processes; with one', await rate(), one, '');
}
