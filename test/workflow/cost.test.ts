import { afterAll, expect, test } from 'vitest';
import { startReceiver } from '../support/receiver.js';
import { eventually, machine, useStockClient } from './stock-client.js';

const receiver = await startReceiver();
afterAll(receiver.stop);
const world = useStockClient({
  config: { endpoints: { shop: { ...receiver.endpoint, receives: ['notifications'] } } },
});

const notify = (topic, more) => ({ use: 'notify', with: { to: 'buyer', topic }, ...more });
const topicsOf = ({ workflowId }) =>
  receiver.received.flatMap(({ body: { data } }) => (data.deal.id === workflowId ? data.topic : []));
const scheduled = async (handle) =>
  (await handle.fetchHistory()).events.flatMap(
    (event) => event.activityTaskScheduledEventAttributes?.activityType.name ?? [],
  );

test('a notification goes with the record: once, with no activity, and not before its step is recorded', async () => {
  const on = [{ event: 'go', actions: [notify('one'), notify('two')], goToState: 'b' }];
  const handle = await world.start(machine([{ name: 'a', on }, { name: 'b' }]));
  await eventually(async () => expect((await world.row(handle.workflowId))?.status).toBe('waiting'));
  await world.query('alter table entries rename to away');
  await handle.executeUpdate('deal:message', { args: [{ name: 'go' }] });
  await eventually(async () => expect((await handle.describe()).raw.pendingActivities[0].attempt).toBeGreaterThan(1));
  expect((await world.stack.backend.db.query('select from outbox')).rowCount).toBe(0);
  await world.query('alter table away rename to entries');
  await handle.result();

  await eventually(() => expect(topicsOf(handle).toSorted()).toEqual(['one', 'two']));
  expect(await scheduled(handle)).not.toContain('notify');
  expect((await world.entries(handle.workflowId)).filter((entry) => 'notification' in entry)).toEqual([]);
});

test('one with a priority stays an activity', async () => {
  const handle = await world.start(machine([{ name: 'a', actions: [notify('urgent', { priority: 1 })] }]));
  await handle.result();
  expect(await scheduled(handle)).toContain('notify');
  await eventually(() => expect(topicsOf(handle)).toEqual(['urgent']));
});

test("a large definition is compressed in a deal's history", async () => {
  const states = Array.from({ length: 1500 }, (_, n) => ({
    name: `state-${n}`,
    description: 'A state with a long description, as a large process has many of. '.repeat(3),
    on: [{ event: 'next', goToState: `state-${n + 1}` }],
  }));
  const { service, backend } = world.stack;
  const definition = { ...machine([...states, { name: 'state-1500' }]), processId: 'large' };
  expect(JSON.stringify(definition).length).toBeGreaterThan(400_000);
  await service.publish(definition);
  const { id } = await service.start({ processId: 'large' });
  expect((await service.send(id, { name: 'next' })).verdict).toBe('applied');
  expect((await backend.temporal.workflow.getHandle(id).describe()).historySize).toBeLessThan(40_000);
});

test('deals that wake by the calendar give way to others in a backlog', async () => {
  const { service, backend } = world.stack;
  async function priorityOf(processId, route) {
    await service.publish({
      ...machine([{ name: 'a', on: [{ ...route, goToState: 'b' }] }, { name: 'b' }]),
      processId,
    });
    const { id } = await service.start({ processId });
    const [started] = (await backend.temporal.workflow.getHandle(id).fetchHistory()).events;
    return started.workflowExecutionStartedEventAttributes.priority?.priorityKey || 'default';
  }
  expect(await priorityOf('renewing', { every: 'P1M' })).toBe(4);
  expect(await priorityOf('lapsing', { after: 'P1D' })).toBe('default');
});
