import { WorkflowExecutionAlreadyStartedError, WorkflowFailedError, WorkflowNotFoundError } from '@temporalio/client';
import { ActionFailed } from '../config/index.js';
import { CANCEL_BY_PARENT } from '../actions/built-ins/children.js';
import type { Children, ChildWorkflow } from '../actions/services.js';
import { isEnd, kindOfMoney, startFault, type KindOfMoney, type Start } from '../core/index.js';
import { getDeal } from '../store/deals.js';
import type { Backend } from './backend.js';
import { readProcess } from './catalog.js';
import { deliver } from './deliver.js';
import { operate } from './operate.js';
import { RequestError } from './request-error.js';
import { describeRun } from './runs.js';
import { snapshotById } from './snapshots.js';
import { startDeal } from './start.js';
import { ask, GRPC, grpcCode, PATIENCE, untouchedFor } from './temporal.js';
import { startTransitFault } from './transit.js';

/** Waits a while for a workflow to end. How it ended, if it did, is for a later read to say. */
async function awaitEnd(backend: Backend, id: string): Promise<void> {
  await ask(backend, 5000, () => backend.temporal.workflow.getHandle(id).result()).catch(() => {});
}

async function readWorkflow(backend: Backend, id: string): Promise<ChildWorkflow | undefined> {
  const handle = backend.temporal.workflow.getHandle(id);
  try {
    const { status } = await describeRun(backend, id);
    if (status.name === 'RUNNING' || status.name === 'CONTINUED_AS_NEW') return { status: 'open' };
    return { status: 'completed', result: await ask(backend, PATIENCE, () => handle.result()) };
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return undefined;
    if (error instanceof WorkflowFailedError) return { status: 'failed', message: (error.cause ?? error).message };
    throw error;
  }
}

/** Whatever the configuration says by now, pretend money never starts a deal with real money, nor the reverse. */
async function moneyOfParent(backend: Backend, { part, parent }: Start): Promise<KindOfMoney> {
  const id = part?.parent ?? parent?.id;
  const row = id === undefined ? undefined : await getDeal(backend.db, id);
  if (!row) throw new Error(`the record does not have the parent deal "${id}"`);
  return kindOfMoney(row.view ?? (await snapshotById(backend, row.snapshotId)));
}

/** Nested deals and other workflows, on Temporal. The backend is asked for late, since it holds these. */
export function createChildren(backendOf: () => Backend): Children {
  return {
    async startDeal(order) {
      const backend = backendOf();
      await startDeal(backend, { ...order, money: await moneyOfParent(backend, order.start) }).catch(
        (error: unknown) => {
          if (!(error instanceof RequestError) || error.code === 'unavailable') throw error;
          throw new ActionFailed(`the nested deal cannot start: ${error.message}`, { code: error.code });
        },
      );
    },

    async startFault({ id, processId, version, start }) {
      const backend = backendOf();
      const { definition } = await readProcess(backend, processId, version);
      // By its view, since a row that was mended after a restore lacks the request that started it.
      const earlier = await getDeal(backend.db, id);
      if (earlier && (earlier.view ? earlier.view.parent !== start.part?.parent : !earlier.requested))
        return `the ID "${id}" is taken by another deal`;
      return startTransitFault(start) ?? startFault(definition, start, await moneyOfParent(backend, start));
    },

    deliver: (id, delivery) => deliver(backendOf(), id, delivery),

    // From the record, which is final before a nested deal tells its parent that it has ended.
    async readDeal(id) {
      const row = await getDeal(backendOf().db, id);
      if (!row) return undefined;
      const { view, open } = row;
      return view && !open && isEnd(view.status)
        ? { status: view.status, state: view.state, data: view.data }
        : { status: 'open' };
    },

    async cancelDeal(id) {
      const backend = backendOf();
      if (!(await getDeal(backend.db, id))) return undefined;
      const { verdict, detail } = await operate(backend, id, CANCEL_BY_PARENT);
      if (verdict !== 'refused') await awaitEnd(backend, id);
      return detail;
    },

    async startWorkflow({ id, type, queue, args }) {
      const backend = backendOf();
      const options = { workflowId: id, taskQueue: queue, args, workflowIdReusePolicy: 'REJECT_DUPLICATE' } as const;
      await ask(backend, PATIENCE, () => backend.temporal.workflow.start(type, options)).catch((error: unknown) => {
        if (error instanceof WorkflowExecutionAlreadyStartedError) return;
        if (grpcCode(error) !== GRPC.invalidArgument) throw error;
        const why = error instanceof Error && error.cause instanceof Error ? error.cause.message : String(error);
        throw new ActionFailed(`Temporal refused to start the workflow: ${why}`, { code: 'invalid' });
      });
    },

    readWorkflow: (id) => readWorkflow(backendOf(), id),

    async cancelWorkflow(id) {
      const backend = backendOf();
      const handle = backend.temporal.workflow.getHandle(id);
      await ask(backend, PATIENCE, () => handle.cancel()).catch((error: unknown) => {
        if (!(error instanceof WorkflowNotFoundError)) throw error;
      });
      await awaitEnd(backend, id);
      // Only a worker can act on a cancellation. A workflow that none has taken has done nothing.
      if ((await untouchedFor(backend, id)) > 0)
        await ask(backend, PATIENCE, () => handle.terminate('it was called off before any worker took it'));
    },
  };
}
