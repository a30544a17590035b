// A database and a task queue belong together. With another database, a worker would book our payments in it. With
// another namespace, it would take every open deal for lost.
import { WorkflowExecutionAlreadyStartedError } from '@temporalio/client';
import type { Backend } from '../service/backend.js';
import { describeRun, isRunning, orNotFound } from '../service/runs.js';
import { randomId } from '../service/secrets.js';
import { ask, workersOn } from '../service/temporal.js';
import { newestRunning } from '../store/claims.js';
import { databaseLife, getInstallation, setInstallationId } from '../store/installation.js';

type Stores = Pick<Backend, 'db' | 'temporal' | 'taskQueue'>;

/**
 * Temporal keeps the database's ID as the type of a workflow that no worker ever takes. Any client may start one, also
 * on Temporal Cloud, and a type is readable without the encryption keys.
 */
const MARK = 'dealwright-database:';
const markId = (taskQueue: string): string => `${MARK}${taskQueue}`;
const DEALS_SAMPLED = 10;
const WORKER_ANSWERS_MS = 2000;

export type Binding =
  | { state: 'bound' | 'unbound' }
  /** A worker is running with another database, which may be a copy of this one. */
  | { state: 'other-worker' }
  /** Temporal's deals are recorded in the database with this ID. */
  | { state: 'other-database'; id: string }
  /** The database has open deals, of which Temporal knows nothing. */
  | { state: 'other-namespace' };

/** A copy has the same ID as its original, and so does a restored backup. Only a worker that still runs tells them apart. */
async function hasOtherWorker(stores: Stores): Promise<boolean> {
  const { db, temporal, taskQueue } = stores;
  if ((await workersOn(stores)) === 0) return false;
  const life = await databaseLife(db);
  const workflowId = `dealwright-check:${randomId()}:${life}`;
  const handle = await temporal.workflow.start('sameDatabase', { workflowId, taskQueue, workflowRunTimeout: '10s' });
  // Workers that have ended stay on Temporal's list for minutes, so there may be no answer.
  await ask(stores, WORKER_ANSWERS_MS, () => handle.result()).catch(() => {});
  return (await describeRun(stores, workflowId)).status.name === 'FAILED' && life === (await databaseLife(db));
}

async function bindingByMark(stores: Stores): Promise<Binding> {
  const { db, taskQueue } = stores;
  const mark = await describeRun(stores, markId(taskQueue)).catch(orNotFound);
  if (mark && isRunning(mark)) {
    const id = mark.type.slice(MARK.length);
    return id === (await getInstallation(db)).id ? { state: 'bound' } : { state: 'other-database', id };
  }
  const open = await newestRunning(db, DEALS_SAMPLED);
  const runs = await Promise.all(open.map((id) => describeRun(stores, id).catch(orNotFound)));
  return open.length === 0 || runs.some((run) => run?.taskQueue === taskQueue)
    ? { state: 'unbound' }
    : { state: 'other-namespace' };
}

export async function bindingOf(stores: Stores): Promise<Binding> {
  return (await hasOtherWorker(stores)) ? { state: 'other-worker' } : bindingByMark(stores);
}

/** Why these two must not work together, if they must not. */
export function bindingFault({ temporal, taskQueue }: Stores, { state }: Binding): string | undefined {
  const place = `the task queue ${taskQueue} of the namespace ${temporal.options.namespace}`;
  if (state === 'other-worker')
    return (
      `The deals on ${place} are recorded in another database, by a worker that is running. Check DATABASE_URL. Give a ` +
      'copy of a database a namespace of its own. If this one replaces the other, stop those workers first.'
    );
  if (state === 'other-database')
    return (
      `The deals on ${place} are recorded in another database. Check DATABASE_URL, or give this database a namespace ` +
      'or a DEALWRIGHT_TASK_QUEUE of its own. If the other one was lost and this one replaces it, run: dealwright recover'
    );
  if (state !== 'other-namespace') return undefined;
  return (
    `This database has open deals that are not on ${place}. Check TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE and ` +
    'DEALWRIGHT_TASK_QUEUE. If Temporal was lost and this one replaces it, run: dealwright recover'
  );
}

async function leaveMark({ db, temporal, taskQueue }: Stores): Promise<void> {
  const type = `${MARK}${(await getInstallation(db)).id}`;
  await temporal.workflow
    .start(type, { workflowId: markId(taskQueue), taskQueue: markId(taskQueue) })
    .catch((error: unknown) => {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    });
}

/** Binds the two if neither is bound, and throws if either belongs to another. Safe to run twice at once. */
export async function bind(stores: Stores): Promise<void> {
  let binding = await bindingOf(stores);
  if (binding.state === 'unbound') binding = await leaveMark(stores).then(() => bindingByMark(stores));
  const fault = bindingFault(stores, binding);
  if (fault !== undefined) throw new Error(fault);
}

/** For when one of the two was lost, and has been replaced. */
export async function rebind(stores: Stores, binding: Binding): Promise<void> {
  await (binding.state === 'other-database' ? setInstallationId(stores.db, binding.id) : leaveMark(stores));
}
