// In a rolling deployment, workers with the configuration before still take their share of the work.
import pino from 'pino';
import { afterAll, expect, test } from 'vitest';
import { openBackend } from '../../src/runtime/backend.js';
import { createService } from '../../src/service/service.js';
import { startWorker } from '../../src/worker/worker.js';
import { startReceiver } from '../support/receiver.js';
import { startStack, uniqueId } from '../support/stack.js';

const shop = await startReceiver();
let packed = 0;
let unbooked = 0;
const stack = await startStack({
  config: {
    endpoints: { shop: { ...shop.endpoint, receives: ['fulfilment', 'notifications'] } },
    actions: { pack: () => void (packed += 1), book: { run() {}, undo: 'unbook' }, unbook: () => void (unbooked += 1) },
    guards: { known: () => true },
  },
});
const { service, backend, databaseUrl } = stack;
const { taskQueue, temporalAddress } = backend;
const before = await openBackend({
  config: {},
  databaseUrl,
  taskQueue,
  temporalAddress,
  logger: pino({ level: 'silent' }),
});
const oldWorker = await startWorker(before);
afterAll(async () => {
  await oldWorker.stop();
  await Promise.all([before.close(), shop.stop()]);
  await stack.stop();
});

test('what one worker lacks is left to the other, and costs no attempt', async () => {
  await service.publish({
    processId: 'parcel',
    itemId: 'lamp',
    itemName: 'Lamp',
    defaults: { retry: { maxAttempts: 1 } },
    initialState: 'open',
    states: [
      { name: 'open', on: [{ event: 'go', guard: 'known', goToState: 'sent' }] },
      {
        name: 'sent',
        actions: [
          'pack',
          { use: 'http', with: { endpoint: 'shop', body: { type: 'label' } } },
          'deliverItemToBuyer',
          { use: 'notify', with: { to: 'buyer' } },
        ],
      },
    ],
  });
  // A start hands the deal to the worker that shares its connection.
  const ids = [];
  for (let n = 0; n < 10; n++)
    ids.push((await createService(n % 2 ? before : backend).start({ processId: 'parcel', buyerId: 'ada' })).id);
  await Promise.all(ids.map((id) => service.send(id, { name: 'go' })));

  for (const id of ids)
    await expect.poll(() => service.deal(id), { timeout: 100_000 }).toMatchObject({ status: 'completed' });
  const told = (type) => shop.received.filter(({ body }) => body.type === type).length;
  await expect.poll(() => [packed, ...['label', 'item.delivered', 'notification'].map(told)]).toEqual([10, 10, 10, 10]);
}, 180_000);

test('a deal that is started where its action is lacking still runs, and has the undo', async () => {
  const definition = {
    processId: 'trip',
    kind: 'machine',
    initialState: 'booked',
    states: [
      { name: 'booked', actions: ['book'], on: [{ event: 'go', guard: 'known', goToState: 'gone' }] },
      { name: 'gone' },
    ],
  };
  await service.publish(definition);
  const ids = [uniqueId('straight'), uniqueId('through-serve')];
  const straight = { workflowId: ids[0], taskQueue, args: [{ definition }], requestEagerStart: true };
  await before.temporal.workflow.start('deal', straight);
  await createService(before).start({ id: ids[1], processId: 'trip' });
  for (const id of ids) {
    await expect.poll(() => service.deal(id)).toMatchObject({ status: 'waiting' });
    await service.operate(id, { type: 'rollback' });
    await expect.poll(() => service.deal(id)).toMatchObject({ status: 'rolledBack' });
  }
  expect(unbooked).toBe(2);
});
