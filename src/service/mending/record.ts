// Mends the record from a workflow, after the database was restored from a backup.
import { isClosed, upgradeDeal, type Deal, type Entry, type Snapshot } from '../../core/index.js';
import { endDoubt, isInDoubt } from '../../store/calls.js';
import { extentOf, getOwnership, restoreRow } from '../../store/claims.js';
import { writeWhole } from '../../store/record.js';
import { hasSnapshot, putSnapshot } from '../../store/snapshots.js';
import { SNAPSHOT, type Inspection } from '../../workflows/names.js';
import type { Backend } from '../backend.js';
import { queryRun, runsOf } from '../runs.js';
import { restoreEffects } from './effects.js';
import { lastAgreed, lostEntries } from './lost-entries.js';

const ENTRIES_PER_WRITE = 200;

export type Comparison =
  /** The record has steps that the run never knew. It was left as it is. */
  | { truth: 'record' }
  /** The record now has the run's deal. `lost` says what could not be put back, if it was behind. */
  | { truth: 'workflow'; recordedSeq: number; wasBehind: boolean; lost?: string };

/** The process may have been published after the backup was made. */
async function restoreSnapshot(backend: Backend, deal: Deal, runId: string): Promise<void> {
  if (await hasSnapshot(backend.db, deal.snapshotId)) return;
  const snapshot = await queryRun<Snapshot | null>(backend, deal.identity.id, runId, SNAPSHOT);
  if (snapshot?.id !== deal.snapshotId) throw new Error(`neither store has snapshot ${deal.snapshotId}`);
  await putSnapshot(backend.db, snapshot);
}

/** By which a start that comes again is known. */
async function requestHashOf(backend: Backend, deal: Deal, runId: string): Promise<string | null> {
  const own = await backend.temporal.workflow.getHandle(deal.identity.id, runId).describe();
  for (const { memo } of own.memo?.['nonce'] ? [own] : await runsOf(backend, deal.identity.id)) {
    if (memo?.['nonce'] === deal.nonce && typeof memo['requestHash'] === 'string') return memo['requestHash'];
  }
  return null;
}

/** False if the record has other entries under these numbers. */
async function writeAll(backend: Backend, runId: string, deal: Deal, entries: Entry[], final: boolean) {
  for (let from = 0; from === 0 || from < entries.length; from += ENTRIES_PER_WRITE) {
    const last = from + ENTRIES_PER_WRITE >= entries.length;
    const some = entries.slice(from, from + ENTRIES_PER_WRITE);
    const { outcome } = await writeWhole(backend.db, runId, deal, some, final && last);
    if (outcome === 'differs') return false;
    if (outcome !== 'recorded') throw new Error(`the deal's row changed while it was being mended: ${outcome}`);
  }
  return true;
}

/**
 * Compares a run's deal with the record, and brings the record up to it if that is behind. The run must be the latest
 * that has the deal, and must stand still meanwhile. If it `hasEnded`, a closed deal is left with no workflow.
 */
export async function mendRecord(
  backend: Backend,
  runId: string,
  { deal: found, unrecorded }: Inspection,
  hasEnded = false,
): Promise<Comparison> {
  const { db, logger } = backend;
  const deal = upgradeDeal(found);
  const { id } = deal.identity;
  const row = await getOwnership(db, id);
  const { lastEntry, erased } = await extentOf(db, id);
  if (row?.runId && row.nonce !== deal.nonce) throw new Error('the record has another deal with this ID');
  // An erased deal is never given its personal data back.
  if (erased || (row?.runId && row.seq > deal.seq)) return { truth: 'record' };

  const last = deal.seq - unrecorded.length;
  const lacksEntries = !row?.runId || lastEntry < last;
  const after = lastEntry < last ? await lastAgreed(backend, deal, runId, lastEntry) : last;
  const lacking = after < last ? await lostEntries(backend, { deal, after, last }, runId, unrecorded) : undefined;
  const entries = [...(lacking?.entries ?? []), ...unrecorded];
  await restoreSnapshot(backend, deal, runId);
  // Before the entries, so that if this is interrupted, the next try still sees the gap.
  const inDoubt = await isInDoubt(db, id);
  const faults = lacksEntries || inDoubt ? await restoreEffects(backend, deal, entries) : [];
  if (inDoubt) await endDoubt(db, id);
  if (row?.runId !== runId) {
    const requestHash = row?.nonce === deal.nonce ? null : await requestHashOf(backend, deal, runId);
    if (!(await restoreRow(db, deal, runId, row, requestHash))) throw new Error('the deal changed hands meanwhile');
  }
  if (!(await writeAll(backend, runId, deal, entries, hasEnded && isClosed(deal)))) return { truth: 'record' };

  const lost =
    [...(lacking?.standIns ? [`${lacking.standIns} of its entries`] : []), ...faults].join(', ') || undefined;
  const wasBehind = lacksEntries || lost !== undefined;
  if (wasBehind) logger.warn({ dealId: id, whole: !lost }, "the record had lost a deal's latest steps, and was mended");
  return { truth: 'workflow', recordedSeq: deal.seq, wasBehind, lost };
}
