// An action's second try, when the record has no count of a first: it was turned away, or a restored backup lacks it.
import { defaultPayloadConverter } from '@temporalio/common';
import { MockActivityEnvironment } from '@temporalio/testing';
import { afterAll, expect, test } from 'vitest';
import { actionActivity } from '../../src/activities/action.js';
import { writeRecord } from '../../src/store/record.js';
import { startStack } from '../support/stack.js';
import { shop } from './site.js';

let asked;
const open = () => ({
  ...Object.fromEntries(['lookup', 'abort', 'settle'].map((name) => [name, async () => void asked.push(name)])),
  run: async () => (asked.push('run'), { outcome: 'succeeded', reference: 'one' }),
  restore: async () => void asked.push('restore'),
});
const stack = await startStack({ config: { payments: { provider: { name: 'wallet', mode: 'test', open } } } });
afterAll(stack.stop);
const { backend, service } = stack;
const actions = [{ use: 'chargeBuyer', queue: 'nobody', retry: { maxAttempts: 1 } }];
await service.publish({ ...shop, states: [{ name: 'open', actions }] });

async function secondTry(heartbeatDetails) {
  asked = [];
  const { id } = await service.start({ processId: 'shop', buyerId: 'ada' });
  const handle = backend.temporal.workflow.getHandle(id);
  const scheduled = async () =>
    (await handle.fetchHistory()).events
      .map((event) => event.activityTaskScheduledEventAttributes)
      .find((attributes) => attributes?.activityType.name === 'chargeBuyer');
  await expect.poll(scheduled).toBeDefined();
  const call = defaultPayloadConverter.fromPayload((await scheduled()).input.payloads[0]);
  const workflowExecution = { workflowId: id, runId: (await handle.describe()).runId };
  const record = (...write) => writeRecord(backend.db, ...write);
  const activity = actionActivity({ backend, record, observeAttempt() {} });
  return new MockActivityEnvironment({ attempt: 2, heartbeatDetails, workflowExecution }).run(activity, call);
}

test('after a try that said that it was turned away, the one attempt is made', async () => {
  expect(await secondTry(1)).toMatchObject({ outcome: 'succeeded', attempt: 1 });
  expect(asked).toEqual(['run']);
});

test("after a try that said nothing, none is made, and the provider's note is put back for the look-up", async () => {
  expect(await secondTry(undefined)).toMatchObject({ outcome: 'unknown', attempt: 1 });
  expect(asked).toEqual(['restore']);
});
