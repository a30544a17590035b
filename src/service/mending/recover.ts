// Compares every deal in Temporal and in the record, and mends each store from the other.
import type { WorkflowExecutionInfo } from '@temporalio/client';
import pLimit from 'p-limit';
import pRetry, { AbortError } from 'p-retry';
import { messageOf } from '../../actions/attempt.js';
import { closedAmong, extentOf, getOwnership, runningAfter } from '../../store/claims.js';
import type { Backend } from '../backend.js';
import { installationOf } from '../installation.js';
import { askToCheck, describeRun, inspect, isRunning, listRuns, orNotFound, wentOnAfterEnd } from '../runs.js';
import { waitsForProcess } from './snapshots.js';
import { diagnoseWithoutWorkflow, mendWithoutWorkflow } from './without-workflow.js';

const AT_ONCE = 8;
const PAGE = 500;
const LONGEST_WAIT = 90_000;

export interface Difference {
  id: string;
  /** Which store lacks steps that the other has. With `ended-from-outside`, the workflow was terminated or failed. */
  kind: 'record-behind' | 'temporal-behind' | 'workflow-lost' | 'ended-from-outside';
  /** The last timeline entry that each has, or null if it lacks the deal. */
  record: number | null;
  temporal: number | null;
}

export interface Recovery {
  compared: number;
  differences: Difference[];
  /** The deals that could not be compared or mended. */
  faults: { id: string; message: string }[];
}

async function compareRunning(backend: Backend, id: string): Promise<Difference | undefined> {
  // The deal may be moving. So the record counts as ahead by a read from before, and as behind by one from after.
  const before = await getOwnership(backend.db, id);
  const found = await inspect(backend, id);
  const { id: installation } = await installationOf(backend);
  if (!found || (found.installation ?? installation) !== installation) return undefined;
  const { seq, nonce } = found.deal;
  if (before?.nonce === nonce && before.seq > seq)
    return { id, kind: 'temporal-behind', record: before.seq, temporal: seq };
  const after = await getOwnership(backend.db, id);
  const { lastEntry } = await extentOf(backend.db, id);
  if (after?.runId && lastEntry >= seq - found.unrecorded.length) return undefined;
  return { id, kind: 'record-behind', record: after?.runId ? after.seq : null, temporal: seq };
}

async function compare(
  backend: Backend,
  id: string,
): Promise<{ difference: Difference; mend(): Promise<void> } | undefined> {
  const run = await describeRun(backend, id).catch(orNotFound);
  if (run && isRunning(run)) {
    const lacking = waitsForProcess(run);
    if (lacking !== undefined) throw new AbortError(lacking);
    const difference = await compareRunning(backend, id);
    return difference && { difference, mend: () => askToCheck(backend, id) };
  }
  const finding = await diagnoseWithoutWorkflow(backend, id);
  if (!finding) return undefined;
  const record = finding.row?.runId ? finding.row.seq : null;
  const temporal = ('last' in finding && finding.last?.found.deal.seq) || null;
  return {
    difference: { id, kind: finding.kind, record, temporal },
    mend: () => mendWithoutWorkflow(backend, id, finding),
  };
}

/** Right after a restore, workers are catching up, and a deal may not answer for a while. */
const withRetries = <T>(work: () => Promise<T>): Promise<T> =>
  pRetry(work, { retries: Infinity, minTimeout: 100, maxTimeout: 2000, maxRetryTime: LONGEST_WAIT });

/** A running deal mends itself once it is asked to, and a workflow that was started again must first take its deal. */
async function requireAgreed(backend: Backend, id: string): Promise<void> {
  if (await compare(backend, id))
    throw new Error('the two stores still differ: see the deal, and the log of the workers');
}

/** The deals that either store has as running, and those that have ended in Temporal and not so in the record. */
async function candidates(backend: Backend, since: number): Promise<string[]> {
  const ids = new Set<string>();
  let page: WorkflowExecutionInfo[] = [];
  async function sift(): Promise<void> {
    const agreed = await closedAmong(backend.db, page);
    for (const run of page)
      if (isRunning(run) || wentOnAfterEnd(run) || !agreed.has(run.runId)) ids.add(run.workflowId);
    page = [];
  }
  const closed = `ExecutionStatus != 'ContinuedAsNew' AND CloseTime >= '${new Date(since).toISOString()}'`;
  for (const condition of ["ExecutionStatus = 'Running'", closed]) {
    for await (const run of listRuns(backend, condition))
      if (!run.workflowId.includes('\0') && page.push(run) === PAGE) await sift();
  }
  await sift();
  let next = 0;
  do {
    const walk = await runningAfter(backend.db, next, PAGE);
    for (const id of walk.ids) ids.add(id);
    next = walk.next;
  } while (next !== 0);
  // A parent comes before its parts, whose refunds and payouts draw on its payment.
  return [...ids].toSorted((a, b) => a.split(':').length - b.split(':').length);
}

export interface RecoveryOptions {
  preview?: boolean;
  /** Workflows that closed before this time are passed over. */
  since?: number;
  /** Without it, a workflow that was started again is not waited for, as no worker may be there to take it. */
  waits?: boolean;
}

export async function recover(backend: Backend, options: RecoveryOptions = {}): Promise<Recovery> {
  const { preview = false, since = 0, waits = true } = options;
  const ids = await candidates(backend, since);
  const recovery: Recovery = { compared: ids.length, differences: [], faults: [] };
  await pLimit(AT_ONCE).map(ids, async (id) => {
    try {
      let difference: Difference | undefined;
      await withRetries(async () => {
        const found = await compare(backend, id);
        if (found && !difference) recovery.differences.push((difference = found.difference));
        if (!preview) await found?.mend();
      });
      if (difference && waits && !preview) await withRetries(() => requireAgreed(backend, id));
    } catch (error) {
      recovery.faults.push({ id, message: backend.registry.redact(messageOf(error)) });
    }
  });
  return recovery;
}
