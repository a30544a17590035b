// Temporal goes back to a backup, and the record stays. Every test looks at other deals of that one restore.
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { shop, startSite } from './site.js';

const REMINDER = 20_000;
const RESTORED = { status: 'incident', incident: { kind: 'restored' } };
let site, before, remindedAt;

beforeAll(async () => {
  site = await startSite({ ownTemporal: true });
  const [open, paid, closed] = shop.states;
  const refundsLate = { at: '${ data.refundAt }', actions: ['refundBuyer'], goToState: 'closed' };
  await site.service.publish({
    ...shop,
    processId: 'timed',
    states: [open, { ...paid, on: [...paid.on, refundsLate] }, closed],
  });
  for (const id of ['resent', 'resent-anew', 'asleep', 'untouched', 'cancelled']) await site.start(id);
  remindedAt = Date.now() + REMINDER;
  await site.start('paid-out', { processId: 'timed', data: { refundAt: remindedAt } });
  await site.send('paid-out', 'buy', { state: 'paid' });

  const restore = await site.backUpTemporal();
  await site.send('paid-out', 'release', { status: 'completed' });
  for (const id of ['lost', 'lost-and-asleep']) await site.start(id);
  for (const id of ['resent', 'resent-anew', 'asleep', 'lost', 'lost-and-asleep', 'cancelled'])
    await site.send(id, 'buy', { state: 'paid' });
  before = new Map();
  for (const { id } of await site.query('select id from deals')) before.set(id, await site.timeline(id));
  await restore();
}, 240_000);
afterAll(() => site?.stop());

async function expectNothingUndone(id) {
  expect((await site.timeline(id)).slice(0, before.get(id).length)).toEqual(before.get(id));
  await site.expectSound(id);
}

test.each([
  ['resent', 'buy'],
  ['resent-anew', 'another'],
])('%s: a purchase that is sent again charges once, and the deal goes on from the truth', async (id, messageId) => {
  await site.service.send(id, { name: 'buy', id: messageId });
  await site.until(id, { ...RESTORED, state: 'paid', money: { captured: 4900 } });
  await site.service.operate(id, { type: 'retry' });
  await site.send(id, 'refund', { status: 'completed', money: { captured: 4900, refunded: 4900 } });
  await expectNothingUndone(id);
});

test("a caller gets the true deal's verdict, and not that of the outdated one", async () => {
  expect(await site.service.operate('cancelled', { type: 'cancel' })).toMatchObject({ reason: 'money' });
  await expectNothingUndone('cancelled');
});

test('a deal that was paid out does not refund when its old timer fires', async () => {
  await sleep(remindedAt - Date.now());
  expect(await site.handle('paid-out').result()).toMatchObject({ status: 'completed' });
  expect(site.stripe.books('paid-out')).toMatchObject({ paidOut: 4900, refunded: 0 });
  await expectNothingUndone('paid-out');
});

test('a paid deal that Temporal has lost takes the next message, and can be refunded', async () => {
  expect(await site.service.send('lost', { name: 'refund' })).toMatchObject({ verdict: 'held' });
  await site.until('lost', RESTORED);
  await site.service.operate('lost', { type: 'retry' });
  await site.until('lost', { status: 'completed', money: { refunded: 4900 } });
  await expectNothingUndone('lost');
});

test('recover finds the deals that nobody has touched, and its preview changes nothing', async () => {
  const differences = [
    { id: 'asleep', kind: 'temporal-behind', record: before.get('asleep').length, temporal: 3 },
    { id: 'lost-and-asleep', kind: 'workflow-lost', record: before.get('asleep').length, temporal: null },
  ];
  const found = async (options) => {
    const { faults, differences: all } = await site.recover(options);
    expect(faults).toEqual([]);
    return all.toSorted((a, b) => a.id.localeCompare(b.id));
  };
  expect(await found({ preview: true })).toEqual(differences);
  expect(await found()).toEqual(differences);
  for (const { id } of differences) {
    await site.until(id, RESTORED);
    await expectNothingUndone(id);
  }
  expect(await found()).toEqual([]);
  expect(await site.service.deal('untouched')).toMatchObject({ status: 'waiting', seq: 3 });
});
