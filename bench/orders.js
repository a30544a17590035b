// The examples as users would run them, beside hand-written workflows that do the same work.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { readDefinition } from '../dist/index.js';
import { startBaselines } from './baselines/worker.js';
import { costOf, countQueries } from './billing.js';
import { pluck } from './buying.js';
import { atOnce, compare, inTurns, report, timed, until } from './measure.js';
import { processorSince } from './processor.js';
import { openWorld, runApi, runWorker, uniqueId } from './world.js';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
const ORDERS = Number(process.env.BENCH_DEALS ?? 96);
const CARTS = ORDERS / 2;
const AT_ONCE = 32;
const LOOK_EVERY = 50;

export const example = (name) =>
  readDefinition(readFileSync(new URL(`../examples/${name}.yaml`, import.meta.url), 'utf8')).definition;

const REVIEW = { stars: 5, text: 'As described' };
/** Each message, with the state that it leads to. */
const ORDER = [
  { name: 'check-out', from: 'buyer', data: { quantity: 2 }, state: 'paying' },
  { name: 'pay', from: 'buyer', state: 'paid' },
  { name: 'ship', from: 'seller', state: 'shipped' },
  { name: 'receive', from: 'buyer', state: 'received' },
  { name: 'review', from: 'buyer', data: { buyerReview: REVIEW } },
  { name: 'review', from: 'seller', data: { sellerReview: REVIEW } },
];
const SELLERS = ['pia', 'walt', 'arno'];
const partsOf = (id) => SELLERS.map((seller) => `${id}:${seller}`);
const CART = [
  { name: 'pay', from: 'buyer', state: 'packing', reaches: partsOf },
  { name: 'ship', from: 'seller', state: 'shipped', to: partsOf, reaches: partsOf },
  { name: 'receive', from: 'buyer', state: 'received', to: partsOf, reaches: partsOf },
];

/** Sends each message to all the deals, and the next only once they all wait for it, as people would. */
async function inWaves(count, messages, { start, send, awaitRest, awaitEnd }) {
  const ids = Array.from({ length: count }, () => uniqueId('deal'));
  const each = (list, work) => atOnce(list.length, AT_ONCE, (n) => work(list[n]));
  const used = processorSince(count);
  const ms = await timed(async () => {
    await each(ids, start);
    for (const { to = (id) => id, reaches = (id) => id, state, ...message } of messages) {
      await each(ids.flatMap(to), (id) => send(id, message));
      if (state) await awaitRest(ids.flatMap(reaches), state);
    }
    if (awaitEnd) await each(ids, awaitEnd);
  });
  return { rate: (1000 * count) / ms, ids, ...used() };
}

export default async function orders(defer) {
  const backend = await openWorld(defer);
  const { temporal: client, taskQueue, db } = backend;
  await runWorker(defer, backend);
  const baselines = await startBaselines(backend, backend.connection, 'baselines');
  defer(baselines.stop);
  const { api } = await runApi(defer, backend);
  const [purchase, cart, parcel] = ['purchase', 'cart', 'parcel'].map(example);
  for (const definition of [purchase, parcel, cart]) await api.publish(definition);
  await backend.services.stock.set(purchase.itemId, 1_000_000);

  const starter = (type, queue, argument) => (workflowId) =>
    client.workflow.start(type, { workflowId, taskQueue: queue, requestEagerStart: true, args: [argument] });
  const signal = (id, { name, data, from }) => client.workflow.getHandle(id).signal(name, data ?? {}, { from });
  const ended = async (id) => assert.equal((await client.workflow.getHandle(id).result()).status, 'completed');
  const sql = "select count(*)::integer from deals where id = any($1) and state = $2 and status = 'waiting'";
  const recorded = (ids, state) =>
    until(async () => (await db.query(sql, [ids, state])).rows[0].count === ids.length, LOOK_EVERY);
  const told = (ids, state) => until(() => ids.every((id) => baselines.states.get(id) === state), LOOK_EVERY);

  const people = { buyerId: 'ada', parties: { seller: 'sam' } };
  const items = SELLERS.map((seller, n) => ({ sku: `sku-${n}`, price: 1200 + n * 700, quantity: 3 - n, seller }));
  const ours = { send: signal, awaitRest: recorded };
  const byHand = { send: signal, awaitRest: told };
  const queries = countQueries(client);
  const results = await inTurns(
    {
      order: () =>
        inWaves(ORDERS, ORDER, {
          ...ours,
          start: starter('deal', taskQueue, { definition: purchase, ...people }),
          awaitEnd: ended,
        }),
      handOrder: () =>
        inWaves(ORDERS, ORDER, {
          ...byHand,
          start: starter('handWrittenOrder', 'baselines', { ...people, item: purchase.itemId }),
          awaitEnd: ended,
        }),
      http: () =>
        inWaves(ORDERS, ORDER, {
          start: (id) => api.start({ id, processId: 'purchase', ...people }),
          send: (id, message) => api.send(id, message),
          awaitRest: recorded,
          awaitEnd: async (id) => assert.equal((await api.deal(id, { wait: 30 })).status, 'completed'),
        }),
      cart: () =>
        inWaves(CARTS, CART, {
          ...ours,
          start: starter('deal', taskQueue, { definition: cart, buyerId: 'ada', data: { items, sellers: SELLERS } }),
        }),
      handCart: () =>
        inWaves(CARTS, CART, {
          ...byHand,
          start: starter('handWrittenCart', 'baselines', {
            buyerId: 'ada',
            shares: { pia: 4500, walt: 4800, arno: 3400 },
          }),
        }),
    },
    ROUNDS,
  );
  const rate = (name) => pluck(results[name], 'rate');
  const cost = (name, related) => costOf(client, results[name][0].ids, related);
  const [order, handOrder] = [await cost('order'), await cost('handOrder')];
  compare('`purchase` from start to reviews, a second; hand-written', rate('order'), rate('handOrder'), '', '≥ 2');
  compare('The same through HTTP; through the SDK', rate('http'), rate('order'), '');
  compare('Its billable Actions; hand-written', order.actions, handOrder.actions, '', '≤ 0.5');
  compare('Its workflow tasks; hand-written', order.tasks, handOrder.tasks, '');
  compare('Its history events; hand-written', order.events, handOrder.events, '');
  for (const program of ['Temporal', 'Node', 'PostgreSQL']) {
    const [our, hand] = ['order', 'handOrder'].map((name) => pluck(results[name], program));
    compare(`Its processor time in ${program}; hand-written`, our, hand, ' ms');
  }
  compare('Three-seller carts, to their payouts, a second; hand-written', rate('cart'), rate('handCart'), '', '> 1');
  const [ourCart, handCart] = [await cost('cart', partsOf), await cost('handCart', partsOf)];
  compare("A cart's billable Actions; hand-written", ourCart.actions, handCart.actions, '');
  report('Queries in all of these rounds', [queries()], '', 'none');
}
