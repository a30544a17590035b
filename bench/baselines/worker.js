import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { activityInfo } from '@temporalio/activity';
import { bundleWorkflowCode, DefaultLogger, Worker } from '@temporalio/worker';
import { attempt } from '../../dist/actions/attempt.js';

let bundle;

/** The baselines' worker. Its actions do the same work in the same database as a deal's. `states` has where each waits. */
export async function startBaselines({ registry, services }, connection, taskQueue) {
  const states = new Map();
  async function effect(action, { buyerId = 'ada', ...fields }) {
    const id = activityInfo().workflowExecution.workflowId;
    const parties = { buyer: buyerId, seller: 'sam' };
    const deal = {
      id,
      processId: 'purchase',
      itemId: 'item',
      itemName: 'Item',
      buyerId,
      parties,
      startedAt: 0,
      zone: 'UTC',
    };
    const key = `${id}-${action}${fields.with?.topic ?? ''}`;
    const call = {
      kind: 'run',
      action,
      key,
      with: {},
      data: {},
      message: null,
      deal,
      sandbox: true,
      at: Date.now(),
      ...fields,
    };
    const report = await attempt(registry, services, { ...call, policy: { timeout: 30_000 } }, { attempt: 1 });
    assert.equal(report.outcome, 'succeeded', report.error?.message);
    return report.data;
  }
  const activities = {
    initialise: async (definition) => ({ name: definition.initialState, data: definition.initialStateData }),
    enter: async (definition, name) => definition.states.find((state) => state.name === name),
    decide: async (state) => state.transition?.elseState ?? null,
    effect,
    act(action, buyerId, data) {
      const money =
        action === 'chargeBuyer' ? { kind: 'charge', amount: data.price, currency: data.currency } : undefined;
      return effect(action, { buyerId, data, money });
    },
  };
  const workflowsPath = fileURLToPath(new URL('workflows.js', import.meta.url));
  bundle ??= await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger('ERROR') });
  const sinks = { bench: { waits: { fn: (_info, id, state) => void states.set(id, state) } } };
  const worker = await Worker.create({ connection, taskQueue, workflowBundle: bundle, activities, sinks });
  const done = worker.run();
  return { states, stop: () => (worker.shutdown(), done) };
}
