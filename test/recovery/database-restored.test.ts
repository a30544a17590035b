// PostgreSQL goes back to a backup, and Temporal stays. Every test looks at other deals of that one restore.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { shop, startSite } from './site.js';

const cart = {
  processId: 'cart',
  kind: 'machine',
  initialState: 'open',
  states: [
    {
      name: 'open',
      actions: [{ use: 'startParts', with: { process: 'shop', each: [{ name: 'mug' }] } }],
      on: [{ event: 'note' }],
    },
  ],
};

const REFUNDED_LATE = ['refunded-again', 'disputed'];
let site, before, cursor, id;

async function refund(name, amount) {
  await site.service.operate(id(name), { type: 'run', action: 'refundBuyer', with: { amount }, id: `back-${amount}` });
  await site.handle(id(name)).result();
}

beforeAll(async () => {
  site = await startSite();
  const run = Math.random().toString(36).slice(2);
  id = (name) => `${name}-${run}`;
  for (const name of ['continued', 'asleep', 'untouched', 'amended', 'retold']) await site.start(id(name));
  await site.send(id('amended'), 'buy', { state: 'paid' });
  await site.send(id('retold'), 'buy', { state: 'paid' });
  for (const name of REFUNDED_LATE) {
    await site.start(id(name));
    await site.send(id(name), 'buy', { state: 'paid' });
    await site.send(id(name), 'close', { status: 'completed' });
  }
  const restore = await site.backUpDatabase();
  for (const name of REFUNDED_LATE) await refund(name, 300);
  await site.send(id('retold'), 'note');

  await site.service.publish({ ...shop, version: 'from the gap' });
  for (const name of ['new', 'ended', 'started-again', 'paid-out']) await site.start(id(name));
  await site.start(id('at-the-bank'), { data: { paymentMethod: 'pm_card_authenticationRequired' } });
  await site.service.send(id('at-the-bank'), { name: 'buy' });
  await site.until(id('at-the-bank'), { action: { pending: true } });
  for (const name of ['continued', 'asleep', 'ended', 'started-again', 'paid-out'])
    await site.send(id(name), 'buy', { state: 'paid' });
  for (const name of ['ended', 'started-again', 'amended']) await site.send(id(name), 'close', { status: 'completed' });
  await site.send(id('paid-out'), 'release', { status: 'completed' });
  // Only the record hears of a late message. The refund's workflow then goes on from there.
  await site.service.send(id('amended'), { name: 'note' });
  await site.service.operate(id('amended'), { type: 'run', action: 'refundBuyer', with: { amount: 100 } });
  await site.handle(id('amended')).result();

  await site.service.publish(cart);
  await site.start(id('cart'), { processId: 'cart' });
  await site.until(id('cart'), { status: 'waiting' });

  const handle = site.handle(id('continued'));
  const { runId } = await handle.describe();
  while ((await handle.describe()).runId === runId) {
    await Promise.all(Array.from({ length: 50 }, () => handle.signal('note')));
    await site.service.send(id('continued'), { name: 'note' });
  }
  await site.send(id('continued'), 'note');

  before = new Map();
  for (const row of await site.query('select id from deals')) before.set(row.id, await site.timeline(row.id));
  for (let page; (page = await site.service.feed({ cursor, limit: 1000 })).items.length > 0;) cursor = page.nextCursor;
  await restore();
}, 240_000);
afterAll(() => site?.stop());

async function expectWhole(name) {
  expect((await site.timeline(id(name))).slice(0, before.get(id(name)).length)).toEqual(before.get(id(name)));
  await site.expectSound(id(name));
}

test('a deal from the gap is in the record again before it is charged, and a stored cursor gets its entries', async () => {
  await expect(site.query('select from deals where id = $1', [id('new')])).resolves.toEqual([]);
  await site.send(id('new'), 'buy', { state: 'paid', status: 'waiting', label: 'from the gap' });
  await expectWhole('new');
  const { items } = await site.service.feed({ cursor, limit: 1000 });
  expect(items.filter(({ dealId }) => dealId === id('new'))).toHaveLength((await site.timeline(id('new'))).length);
});

test('a deal that was paid and continued as new in the gap keeps its ledger, and is refunded', async () => {
  await site.service.send(id('continued'), { name: 'refund' });
  await site.until(id('continued'), { status: 'completed', money: { captured: 4900, refunded: 4900 } });
  await expectWhole('continued');
});

test('what the backup has of a task that failed is replaced by what its next try told', async () => {
  const earlier = `update entries set stamp = 0, body = jsonb_set(body::jsonb, '{at}', to_jsonb((body->>'at')::bigint - 10))
    where deal_id = $1 and seq > (select committed_seq from deals where id = $1) returning seq`;
  expect(await site.query(earlier, [id('retold')])).not.toEqual([]);
  await site.send(id('retold'), 'close', { status: 'completed' });
  await expectWhole('retold');
});

test('an ended deal that was refunded in the gap has that refund before it takes another', async () => {
  for (const amount of [100, 300]) await refund('refunded-again', amount);
  expect(site.stripe.books(id('refunded-again')).refunded).toBe(400);
  await expectWhole('refunded-again');
});

test('it also has it before a chargeback is booked', async () => {
  site.stripe.dispute(site.stripe.intents(id('disputed'))[0].id, 1000);
  await site.service.operate(id('disputed'), { type: 'chargeback', amount: 1000 });
  await site.until(id('disputed'), { money: { refunded: 1300 } });
  await expectWhole('disputed');
});

test('a start that comes again for a deal that ended in the gap does not sell again', async () => {
  await site.service.publish({ ...shop, version: 'from the gap' });
  await expect(site.start(id('started-again'))).rejects.toMatchObject({ code: 'unavailable' });
  expect(await site.start(id('started-again'))).toMatchObject({ created: false, status: 'completed' });
  await expectWhole('started-again');
});

test('recover puts back the rest, with their stock and entitlements, and its preview changes nothing', async () => {
  const found = async (options) => {
    const { faults, differences } = await site.recover(options);
    expect(faults).toEqual([]);
    return differences.map((one) => `${one.id} ${one.kind}`).toSorted();
  };
  // A pending payment is looked up now and then, which may have mended that one already.
  const asleep = (lines) => lines.filter((line) => !line.startsWith('at-the-bank'));
  const ids = [...['amended', 'asleep', 'cart', 'ended', 'paid-out'].map(id), `${id('cart')}:mug`];
  const behind = ids.map((one) => `${one} record-behind`).toSorted();
  expect(asleep(await found({ preview: true }))).toEqual(behind);
  expect(asleep(await found())).toEqual(behind);
  expect(await found()).toEqual([]);
  for (const name of ['asleep', 'ended', 'paid-out', 'untouched']) {
    await expectWhole(name);
    expect(await site.service.deal(id(name))).toMatchObject({ incident: null });
  }
  expect(await site.query('select available::integer from stock')).toEqual([{ available: 100 - 11 }]);
  expect(await site.query('select from entitlements')).toHaveLength(10);
});

test('payments and payouts from the gap can be finished and taken back', async () => {
  site.stripe.finishPayment(site.stripe.intents(id('at-the-bank'))[0].id);
  await site.service.operate(id('at-the-bank'), { type: 'poll' });
  await site.until(id('at-the-bank'), { state: 'paid', money: { captured: 4900 } });
  await site.service.operate(id('ended'), { type: 'run', action: 'refundBuyer' });
  await site.service.operate(id('paid-out'), { type: 'run', action: 'refundBuyer', with: { fundedBy: 'seller' } });
  for (const name of ['ended', 'paid-out']) await site.until(id(name), { money: { refunded: 4900, paidOut: 0 } });
  for (const name of ['at-the-bank', 'ended', 'paid-out']) await site.expectSound(id(name));
});

test('an entry that only the record had gets a stand-in, and the deal says so', async () => {
  expect(await site.service.deal(id('amended'))).toMatchObject({
    money: { refunded: 100 },
    incident: { kind: 'restored', message: expect.stringContaining('but for 1 of its entries') },
  });
  await site.expectSound(id('amended'));
  await site.service.operate(id('amended'), { type: 'retry' });
  await site.until(id('amended'), { status: 'completed', incident: null });
});

test("a part that was put back is still known as its parent's, if `startParts` is tried again", async () => {
  const order = (parent) => ({
    id: `${id('cart')}:mug`,
    processId: 'shop',
    start: { buyerId: 'ada', part: { parent: id(parent), name: 'mug' } },
  });
  const { children } = site.backend.services;
  expect(await children.startFault(order('cart'))).toBeUndefined();
  expect(await children.startFault(order('asleep'))).toMatch(/is taken by another deal/);
});
