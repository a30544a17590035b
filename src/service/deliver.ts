import { setTimeout as sleep } from 'node:timers/promises';
import { WithStartWorkflowOperation, WorkflowNotFoundError, WorkflowUpdateFailedError } from '@temporalio/client';
import { ApplicationFailure } from '@temporalio/common';
import pLimit, { type LimitFunction } from 'p-limit';
import pRetry from 'p-retry';
import { idFault, step, type Answer, type Input } from '../core/index.js';
import { amendEnded } from '../store/record.js';
import { getReservedDeal } from '../store/starts.js';
import { MESSAGE, OPERATION, TURNED_AWAY, WORKFLOW_TYPE, type Revival, type UpdateAnswer } from '../workflows/names.js';
import type { Backend } from './backend.js';
import { mendIfWithoutWorkflow } from './mending/without-workflow.js';
import { perBackend } from './per-backend.js';
import { recordDiffers, untilRecorded } from './recorded-answers.js';
import { noSuch, RequestError } from './request-error.js';
import { finishStart } from './start.js';
import { ask, GRPC, grpcCode, PATIENCE } from './temporal.js';

export type Delivery = Extract<Input, { type: 'message' | 'operation' }>;

/** Temporal allows 10 updates in flight for a workflow. Past that the SDK pauses for seconds, so leave room for a second server. */
const UPDATES_AT_ONCE = 5;
const LONGEST_QUEUE_MS = 30_000;
const SHORTEST_TRY_MS = 500;
const MENDING_MS = 200;

const queues = perBackend(() => new Map<string, { limit: LimitFunction; jobs: number }>());

/** Runs the job in its order of arrival among those for this deal. */
async function queued<T>(backend: Backend, id: string, job: () => Promise<T>): Promise<T> {
  const queue = queues(backend).get(id) ?? { limit: pLimit(UPDATES_AT_ONCE), jobs: 0 };
  queues(backend).set(id, queue);
  queue.jobs += 1;
  try {
    return await queue.limit(job);
  } finally {
    if (--queue.jobs === 0) queues(backend).delete(id);
  }
}

/** The record shows the deal as open, but it has no workflow at this moment. */
class NoWorkflowYet extends Error {}

const updateOf = (input: Delivery) =>
  input.type === 'message' ? ([MESSAGE, input.message] as const) : ([OPERATION, input.operation] as const);

/** The workflow has too many updates, is about to continue as new, or ended under this one. The ID makes a repeat safe. */
function isPassing(error: unknown): boolean {
  const code = grpcCode(error);
  return (
    error instanceof NoWorkflowYet ||
    error instanceof WorkflowUpdateFailedError ||
    code === GRPC.resourceExhausted ||
    code === GRPC.failedPrecondition
  );
}

/** For a deal that has no running workflow. */
async function withoutWorkflow(backend: Backend, id: string, input: Delivery): Promise<UpdateAnswer> {
  // A restored record may have the deal's end, and lack what a `run` has done since.
  const wasMended = await mendIfWithoutWorkflow(backend, id);
  const judged = await amendEnded(backend.db, id, (deal, snapshot) => step(snapshot, deal, input, Date.now()));
  // A step that calls an action was not written, and takes a workflow.
  if (judged?.answer && !judged.call) return judged.answer;
  const reservation = await getReservedDeal(backend.db, id);
  if (!reservation) throw wasMended ? new NoWorkflowYet() : noSuch('deal', id);
  if (!judged?.call) {
    if (!reservation.claimed) await finishStart(backend, reservation);
    throw new NoWorkflowYet();
  }
  const [name, argument] = updateOf(input);
  const startWorkflowOperation = new WithStartWorkflowOperation<(revival: Revival) => Promise<void>>(WORKFLOW_TYPE, {
    workflowId: id,
    taskQueue: backend.taskQueue,
    args: [{ revive: { nonce: reservation.nonce } }],
    workflowIdConflictPolicy: 'USE_EXISTING',
  });
  return ask(backend, PATIENCE, () =>
    backend.temporal.workflow.executeUpdateWithStart<(revival: Revival) => Promise<void>, Answer, [unknown]>(name, {
      args: [argument],
      startWorkflowOperation,
    }),
  );
}

async function tryOnce(backend: Backend, id: string, input: Delivery, ms: number): Promise<UpdateAnswer> {
  const [name, argument] = updateOf(input);
  const handle = backend.temporal.workflow.getHandle(id);
  try {
    return await ask(backend, ms, () => handle.executeUpdate<Answer, [unknown]>(name, { args: [argument] }));
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return withoutWorkflow(backend, id, input);
    const cause = error instanceof WorkflowUpdateFailedError && error.cause;
    if (cause instanceof ApplicationFailure && cause.type === TURNED_AWAY) return cause.details?.[0] as Answer;
    // Some other kind of workflow has this ID.
    if (error instanceof WorkflowUpdateFailedError && !(await getReservedDeal(backend.db, id)))
      throw noSuch('deal', id);
    throw error;
  }
}

const unknown = (input: Delivery, why: string, cause?: unknown): RequestError =>
  new RequestError('unavailable', `${why}: send it again with the same id`, { id: updateOf(input)[1].id }, { cause });

function verdictOn(backend: Backend, id: string, input: Delivery): Promise<UpdateAnswer> {
  if (idFault(id)) return Promise.reject(noSuch('deal', id));
  const arrived = Date.now();

  return queued(backend, id, async () => {
    if (Date.now() - arrived > LONGEST_QUEUE_MS) throw unknown(input, 'too many requests are waiting for this deal');
    const deadline = Date.now() + PATIENCE;
    return pRetry(() => tryOnce(backend, id, input, Math.max(deadline - Date.now(), SHORTEST_TRY_MS)), {
      retries: Infinity,
      minTimeout: 10,
      maxTimeout: 500,
      maxRetryTime: PATIENCE,
      shouldRetry: ({ error }) => isPassing(error),
    }).catch((error: unknown) => {
      if (error instanceof RequestError) throw error;
      throw isPassing(error)
        ? unknown(input, "the deal's workflow is not taking requests, and the record does not show it as ended yet")
        : unknown(input, 'Temporal or a worker did not answer, so it may or may not have arrived', error);
    });
  });
}

/** Gets the deal's verdict on a message or an operation, whether the deal is running or ended long ago. */
export async function deliver(backend: Backend, id: string, input: Delivery): Promise<Answer> {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(MENDING_MS)) {
    const { seq, at, ...answer } = await verdictOn(backend, id, input);
    if (seq === undefined || answer.preview) return answer;
    await untilRecorded(backend, id, seq);
    // A workflow that Temporal has restored judges by an outdated deal, until it has taken the true one from the record.
    if (!(await recordDiffers(backend, id, seq, at))) return answer;
  }
  throw unknown(input, 'the deal is being mended after a restored backup');
}
