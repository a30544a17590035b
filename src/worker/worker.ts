import { activityInfo } from '@temporalio/activity';
import type { DataConverter } from '@temporalio/common';
import { NativeConnection } from '@temporalio/worker';
import { MOST_AT_ONCE } from '../activities/admission.js';
import { createActivities } from '../activities/index.js';
import type { ActivityDependencies } from '../activities/dependencies.js';
import type { Backend } from '../service/backend.js';
import { describeRun } from '../service/runs.js';
import { writeRecord } from '../store/record.js';
import { BUNDLE } from './bundle.js';
import { DealWorker } from './sdk-workarounds/deal-worker.js';
import { workerMetrics } from './metrics.js';
import { startOutbox } from './outbox.js';
import { startPaymentJobs } from './payment-jobs.js';
import { announcePresence } from './presence.js';
import { containStrayErrors } from './stray-errors.js';
import { startSweeper } from './sweeper.js';
import { startUpkeep } from './upkeep.js';

export interface WorkerOptions {
  /** By default the backend's own, which lets a start hand the worker its first task. */
  connection?: NativeConnection;
  dataConverter?: DataConverter;
  /** Milliseconds that replace every delay between an action's attempts. */
  retryDelay?: number;
  /** Milliseconds between sweeps. */
  sweepEvery?: number;
  /** Milliseconds without a worker or an answer, after which an action shows as stalled. */
  stalledAfter?: number;
  /** Serve only the actions that name this as their `queue`, and no deals. */
  queue?: string;
}

export interface RunningWorker {
  /** Settles when the worker has stopped, and rejects if it broke down. */
  done: Promise<void>;
  /** Takes no more work, and waits for running actions to finish. */
  stop(): Promise<void>;
}

/** Bounds the memory that waiting deals take. One that has left the cache is replayed when it next moves. */
const CACHED_DEALS = 500;

/** An attempt that waits for an answer costs next to nothing, and each action may take only a tenth of these. */
const ACTIVITY_SLOTS = 10 * MOST_AT_ONCE;

function dependenciesOf(backend: Backend, { retryDelay }: WorkerOptions): ActivityDependencies {
  const metrics = workerMetrics(backend.metrics);
  return {
    backend,
    retryDelay,
    async record(dealId, batch, attempt) {
      const written = await writeRecord(backend.db, dealId, batch, attempt);
      if (written.outcome !== 'recorded' || (attempt && written.permission?.verdict !== 'begun')) return written;
      if (!attempt || activityInfo().attempt === 1) metrics.recordLag(Date.now() - batch.at);
      for (const entry of batch.entries) {
        if (entry.type !== 'incident') continue;
        // Not its message, which may quote the deal's data.
        const { kind, action } = entry.incident;
        backend.logger.warn({ dealId, kind, action }, 'a deal has an incident');
      }
      return written;
    },
    observeAttempt: metrics.attempt,
  };
}

async function isStill(backend: Backend, id: string, runId: string, historyLength: number): Promise<boolean> {
  const run = await describeRun(backend, id, { runId });
  // A replay leaves out the last event if that completes a task with no command.
  return run.status.name !== 'RUNNING' || (run.historyLength <= historyLength + 1 && !run.raw.pendingWorkflowTask);
}

/** Runs deals and their actions, the outbox sender and the sweeper. */
export async function startWorker(backend: Backend, options: WorkerOptions = {}): Promise<RunningWorker> {
  const { connection: shared, options: client } = backend.temporal;
  const runsDeals = options.queue === undefined;
  const worker = (await DealWorker.create({
    connection: options.connection ?? (shared instanceof NativeConnection ? shared : undefined),
    namespace: client.namespace,
    taskQueue: options.queue ?? backend.taskQueue,
    dataConverter: options.dataConverter ?? client.dataConverter,
    workflowBundle: runsDeals ? { codePath: BUNDLE } : undefined,
    activities: createActivities(dependenciesOf(backend, options)),
    maxCachedWorkflows: CACHED_DEALS,
    maxConcurrentActivityTaskExecutions: ACTIVITY_SLOTS,
    maxHeartbeatThrottleInterval: '4s',
    // How long a deal waits for a worker that has died before another takes it.
    stickyQueueScheduleToStartTimeout: '3s',
    shutdownGraceTime: '25s',
  })) as DealWorker;
  worker.isStill = (id, runId, historyLength) => isStill(backend, id, runId, historyLength);
  const { sweepEvery = 10_000 } = options;
  const chores = runsDeals
    ? [
        await announcePresence(backend),
        startOutbox(backend),
        startPaymentJobs(backend),
        startSweeper(backend, sweepEvery, options.stalledAfter),
        startUpkeep(backend, sweepEvery),
      ]
    : [];
  chores.push(containStrayErrors(backend));
  const done = worker.run().finally(() => Promise.all(chores.map((chore) => chore.stop())));
  return {
    done,
    stop() {
      if (worker.getState() === 'RUNNING') worker.shutdown();
      return done;
    },
  };
}
