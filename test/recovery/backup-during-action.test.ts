// The backup is made while one action runs, and put back while the next does. The timeline then has no gap to show it.
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { gate } from '../support/calls.js';
import { uniqueId } from '../support/stack.js';
import { eventually } from '../workflow/stock-client.js';
import { shop, startSite } from './site.js';

const id = uniqueId('deal');
const attempts = [];
const signalIn = (event) => event.workflowExecutionSignaledEventAttributes?.signalName;
let site;

beforeAll(async () => {
  const [charging, shipping] = [gate(), gate()];
  async function ship({ attempt }) {
    attempts.push(attempt);
    await shipping.wait();
    throw new Error('the carrier did not answer');
  }
  site = await startSite({ actions: { ship } });
  const actions = ['chargeBuyer', { use: 'ship', retry: { maxAttempts: 2 } }];
  await site.service.publish({ ...shop, states: [{ name: 'open', actions }] });
  site.failAtStripe(/POST \/v1\/payment_intents$/, { before: charging.wait });
  await site.start(id);
  await charging.reached;
  const restore = await site.dumpDatabase();
  // A slow action says what it has recorded. The second one's word is lost, as when its worker dies.
  const signals = async () => (await site.handle(id).fetchHistory()).events.map(signalIn).filter(Boolean);
  await eventually(async () => expect(await signals()).toEqual(['deal:nudge']));
  vi.spyOn(site.backend.temporal.workflowService, 'signalWorkflowExecution').mockRejectedValue(new Error('lost'));
  charging.open();
  await shipping.reached;
  await restore();
  shipping.open();
  await site.until(id, { incident: { kind: 'unknown' } });
});
afterAll(() => site?.stop());

test('what the first action left in the database is put back', async () => {
  expect(await site.query('select intent from stripe_moves')).toEqual([{ intent: site.stripe.intents(id)[0].id }]);
  await site.expectSound(id);
});

test('the attempt that the backup lacks still counts', () => {
  expect(attempts).toEqual([1, 2]);
});
