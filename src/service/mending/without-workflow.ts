// What becomes of a deal whose workflow is not running, though the record does not have its end.
import { WorkflowExecutionAlreadyStartedError, type WorkflowExecutionDescription } from '@temporalio/client';
import { canTakeNewRules, step, takeNewRules, type Deal } from '../../core/index.js';
import { endDoubt } from '../../store/calls.js';
import { getOwnership, releaseUnwritten, type Ownership } from '../../store/claims.js';
import { flagWorkflow } from '../../store/flags.js';
import { amendEnded, getWholeDeal, writeWhole } from '../../store/record.js';
import { WORKFLOW_TYPE, type Inspection, type Revival } from '../../workflows/names.js';
import type { Backend } from '../backend.js';
import { installationOf } from '../installation.js';
import { describeRun, inspect, isRunning, orNotFound, runsOf, wentOnAfterEnd } from '../runs.js';
import { snapshotById } from '../snapshots.js';
import { ask, PATIENCE } from '../temporal.js';
import { mendRecord } from './record.js';

const LOST = "Temporal no longer has this deal's workflow, and the record has only its view, so the deal cannot go on";

/** The latest run that had the deal. Those after it were refused, and did nothing. */
interface LastRun {
  runId: string;
  completed: boolean;
  found: Inspection;
}

export type Finding =
  /** Temporal has steps that the record lacks. */
  | { kind: 'record-behind'; row?: Ownership; last: LastRun }
  /** Its workflow was terminated, or failed. */
  | { kind: 'ended-from-outside'; row: Ownership; last?: LastRun }
  /** Temporal lacks the workflow that the record has as running. */
  | { kind: 'workflow-lost'; row: Ownership };

async function lastRun(backend: Backend, latest: WorkflowExecutionDescription, row?: Ownership) {
  const { workflowId: id } = latest;
  const { id: installation } = await installationOf(backend);
  const read = async ({ runId, status }: Pick<typeof latest, 'runId' | 'status'>): Promise<LastRun | undefined> => {
    const found = await inspect(backend, id, runId).catch(orNotFound);
    const ours = row?.runId ? found?.deal.nonce === row.nonce : (found?.installation ?? installation) === installation;
    if (!found || !ours) return undefined;
    return { runId, found, completed: status.name === 'COMPLETED' };
  };
  let last = await read(latest);
  for (const run of last ? [] : await runsOf(backend, id)) if (run.runId !== latest.runId) last ??= await read(run);
  return last;
}

/** What is amiss with a deal that has no running workflow, if anything is. It changes nothing. */
export async function diagnoseWithoutWorkflow(backend: Backend, id: string): Promise<Finding | undefined> {
  const before = await getOwnership(backend.db, id);
  const described = await describeRun(backend, id).catch(orNotFound);
  if (isRunning(described)) return undefined;
  // Read again, since a workflow that closes by itself writes its last record first.
  const row = await getOwnership(backend.db, id);
  if (row?.runId !== before?.runId) return undefined;
  if (row && !row.open && (!described || (row.runId === described.runId && !wentOnAfterEnd(described))))
    return undefined;

  const latest = described?.type === WORKFLOW_TYPE && described.taskQueue === backend.taskQueue ? described : undefined;
  const last = latest && (await lastRun(backend, latest, row));
  if (!row?.runId || !row.open)
    return last && last.found.deal.seq > (row?.seq ?? 0) ? { kind: 'record-behind', row, last } : undefined;
  if (last?.completed && last.found.deal.seq >= row.seq) return { kind: 'record-behind', row, last };
  if (last && !last.completed && last.found.deal.seq >= row.seq) return { kind: 'ended-from-outside', row, last };
  if (latest?.runId === row.runId && latest.status.name !== 'COMPLETED') return { kind: 'ended-from-outside', row };
  return { kind: 'workflow-lost', row };
}

/** Starts a workflow that takes the deal from the record. */
async function takeUp(backend: Backend, row: Ownership): Promise<void> {
  if (row.seq === 0) return releaseUnwritten(backend.db, row);
  if (!row.hasWhole || row.runId === null) return flagWorkflow(backend.db, row.id, LOST);
  const argument: Revival = { revive: { nonce: row.nonce, lost: row.runId } };
  const options = { workflowId: row.id, taskQueue: backend.taskQueue, args: [argument] };
  await ask(backend, PATIENCE, () => backend.temporal.workflow.start(WORKFLOW_TYPE, options)).catch(
    (error: unknown) => {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    },
  );
  backend.logger.warn(
    { dealId: row.id },
    "Temporal had lost a deal's workflow, which was started again from the record",
  );
}

/** A part tells its parent of its end by an action, which a terminated one cannot run. A repeat changes nothing. */
async function tellParent({ services }: Backend, { partOf, end, state, identity, nonce }: Deal): Promise<void> {
  if (!partOf || !end) return;
  const ended = { type: 'partEnded', name: partOf.name, status: end, ...(state !== null && { state }) } as const;
  const operation = { ...ended, id: `${nonce}-terminated`, actor: identity.id };
  await services.children.deliver(partOf.id, { type: 'operation', operation });
}

async function endTerminated(backend: Backend, id: string): Promise<void> {
  const row = await getOwnership(backend.db, id);
  if (!row?.open || row.runId === null) return;
  const deal = await getWholeDeal(backend.db, id);
  if (!deal) return takeUp(backend, row);
  if (canTakeNewRules(deal)) takeNewRules(deal);
  const snapshot = await snapshotById(backend, deal.snapshotId);
  const { entries, call } = step(snapshot, deal, { type: 'interrupted', by: 'terminate' }, Date.now());
  // Before the record has the end, after which nobody would look at this deal again.
  await tellParent(backend, deal);
  // The deal now has its action as unknown, so nothing counts on what that may have written.
  await endDoubt(backend.db, id);
  await writeWhole(backend.db, row.runId, deal, entries, !call);
  backend.logger.warn({ dealId: id }, "a deal's workflow was ended from outside");
  if (call) await takeUp(backend, row);
  // Only a hint, after the record has the end: the parent of a nested deal also looks by itself.
  if (deal.parent) {
    const poll = { type: 'poll', key: deal.parent.key } as const;
    await backend.services.children.deliver(deal.parent.id, { type: 'operation', operation: poll }).catch(() => {});
  }
}

export async function mendWithoutWorkflow(backend: Backend, id: string, finding: Finding): Promise<void> {
  if (finding.kind === 'workflow-lost') return takeUp(backend, finding.row);
  const { last } = finding;
  const compared = last && (await mendRecord(backend, last.runId, last.found, last.completed));
  if (!last?.completed) return endTerminated(backend, id);
  if (compared?.truth === 'workflow' && compared.lost !== undefined) {
    const input = { type: 'interrupted', by: 'record-restored', lost: compared.lost } as const;
    await amendEnded(backend.db, id, (deal, snapshot) => step(snapshot, deal, input, Date.now()));
  }
  // It is still open if the record had steps that the run which completed never knew.
  const row = await getOwnership(backend.db, id);
  if (row?.open && row.runId === last.runId) await takeUp(backend, row);
}

/** Says whether anything was amiss. */
export async function mendIfWithoutWorkflow(backend: Backend, id: string): Promise<boolean> {
  const finding = await diagnoseWithoutWorkflow(backend, id);
  if (finding) await mendWithoutWorkflow(backend, id, finding);
  return finding !== undefined;
}
