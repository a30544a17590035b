import {
  WorkflowNotFoundError,
  type WorkflowExecutionDescription,
  type WorkflowExecutionInfo,
} from '@temporalio/client';
import { INSPECT, WENT_ON, WORKFLOW_TYPE, type Inspection } from '../workflows/names.js';
import { CHECK, NUDGE } from '../workflows/protocol.js';
import type { Backend } from './backend.js';
import { ask, PATIENCE } from './temporal.js';

/** What Temporal knows of a workflow's run. Without `runId`, of its latest. */
export function describeRun(
  backend: Pick<Backend, 'temporal'>,
  id: string,
  { runId, ms = PATIENCE }: { runId?: string; ms?: number } = {},
): Promise<WorkflowExecutionDescription> {
  return ask(backend, ms, () => backend.temporal.workflow.getHandle(id, runId).describe());
}

export function orNotFound(error: unknown): undefined {
  if (error instanceof WorkflowNotFoundError) return undefined;
  throw error;
}

export const isRunning = (run: WorkflowExecutionInfo | WorkflowExecutionDescription | undefined): boolean =>
  run?.status.name === 'RUNNING' || run?.status.name === 'CONTINUED_AS_NEW';

/** Whether a record that has this run as over may still lack some of its steps. */
export const wentOnAfterEnd = ({ memo }: Pick<WorkflowExecutionInfo, 'memo'>): boolean => memo?.[WENT_ON] === true;

/** Asks a run, which may have ended. Without `runId`, the latest. */
export function queryRun<T>(backend: Backend, id: string, runId: string | undefined, name: string, ...args: unknown[]) {
  return ask(backend, PATIENCE, () =>
    backend.temporal.workflow.getHandle(id, runId).query<T, unknown[]>(name, ...args),
  );
}

/** A run's whole deal. */
export const inspect = (backend: Backend, id: string, runId?: string): Promise<Inspection | null> =>
  queryRun(backend, id, runId, INSPECT);

/** Has a running deal write itself to the record. If the two disagree, it then mends one from the other. */
export async function askToCheck(backend: Backend, id: string): Promise<void> {
  await ask(backend, PATIENCE, () => backend.temporal.workflow.getHandle(id).signal(NUDGE, CHECK)).catch(orNotFound);
}

/** The workflows of our deals that a visibility query finds, which may lag a moment behind. */
export function listRuns(backend: Backend, condition?: string): AsyncIterable<WorkflowExecutionInfo> {
  const ours = `WorkflowType = '${WORKFLOW_TYPE}' AND TaskQueue = ${JSON.stringify(backend.taskQueue)}`;
  return backend.temporal.workflow.list({ query: condition ? `${ours} AND ${condition}` : ours });
}

/** A deal's runs that Temporal still has, newest first. */
export async function runsOf(backend: Backend, id: string): Promise<WorkflowExecutionInfo[]> {
  const runs: WorkflowExecutionInfo[] = [];
  for await (const run of listRuns(backend, `WorkflowId = ${JSON.stringify(id)}`)) runs.push(run);
  return runs.toSorted((a, b) => b.startTime.getTime() - a.startTime.getTime());
}
