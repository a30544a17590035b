// The backup is made when the record has a deal's end, and its workflow is about to close. An operation then reaches
// that same run. So the backup has the run as over, and lacks what it went on to do.
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { OPERATION } from '../../src/workflows/names.js';
import { gate } from '../support/calls.js';
import { uniqueId } from '../support/stack.js';
import { startSite } from './site.js';

const [recovered, refundedAgain] = [uniqueId('deal'), uniqueId('deal')];
const refund = (amount) => ({ type: 'run', action: 'refundBuyer', with: { amount }, id: `back-${amount}` });
let site;

/** Holds back the answer to the write that closes each of these deals. */
function holdFinalWrites(ids) {
  const gates = new Map(ids.map((id) => [id, gate()]));
  const { db } = site.backend;
  const query = db.query.bind(db);
  vi.spyOn(db, 'query').mockImplementation(async (sql, values) => {
    const result = await query(sql, values);
    const held = String(sql).includes('write_record') && gates.get(values[0]);
    if (held && (await query('select from deals where id = $1 and not open', [values[0]])).rowCount) await held.wait();
    return result;
  });
  return [...gates.values()];
}

beforeAll(async () => {
  site = await startSite();
  const ids = [recovered, refundedAgain];
  for (const id of ids) {
    await site.start(id);
    await site.send(id, 'buy', { state: 'paid' });
  }
  const gates = holdFinalWrites(ids);
  for (const id of ids) await site.service.send(id, { name: 'close' });
  await Promise.all(gates.map(({ reached }) => reached));
  const restore = await site.dumpDatabase();
  for (const id of ids) await site.handle(id).startUpdate(OPERATION, { args: [refund(300)], waitForStage: 'ACCEPTED' });
  for (const { open } of gates) open();
  for (const id of ids) await site.handle(id).result();
  await restore();
  for (const id of ids) expect(await site.service.deal(id)).toMatchObject({ money: { refunded: 0 } });
});
afterAll(() => site?.stop());

test('the deal has the refund before it takes another', async () => {
  await site.service.operate(refundedAgain, refund(100));
  await site.handle(refundedAgain).result();
  expect(site.stripe.books(refundedAgain).refunded).toBe(400);
  await site.expectSound(refundedAgain);
});

test('recover puts the refund back', async () => {
  expect(await site.recover()).toMatchObject({ differences: [{ id: recovered, kind: 'record-behind' }], faults: [] });
  expect(await site.service.deal(recovered)).toMatchObject({ status: 'completed', money: { refunded: 300 } });
  await site.expectSound(recovered);
  expect(await site.recover()).toMatchObject({ differences: [] });
});
