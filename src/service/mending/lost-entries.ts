import { standingOf } from '../../core/model/deal.js';
import { hideSecret } from '../../core/model/secrets.js';
import type { Changes, Deal, Entry } from '../../core/index.js';
import { tentativeEntries } from '../../store/deals.js';
import { ENTRIES, type Stretch } from '../../workflows/names.js';
import type { Backend } from '../backend.js';
import { orNotFound, queryRun, runsOf } from '../runs.js';

const LOST = 'this entry was lost when the record was restored from a backup';
/** How far back the record's last entries are compared with the workflow's. */
const MOST_RETOLD = 100;

interface Gap {
  deal: Deal;
  /** The record has the entries up to here, and lacks those up to `last`. */
  after: number;
  last: number;
}

async function collect(backend: Backend, { deal, after, last }: Gap, runId: string, found: Map<number, Entry>) {
  for (let seq = after; seq < last;) {
    const stretch = await queryRun<Stretch | null>(backend, deal.identity.id, runId, ENTRIES, seq).catch(orNotFound);
    if (stretch?.nonce !== deal.nonce || stretch.entries.length === 0) return;
    for (const entry of stretch.entries) {
      if (entry.seq <= last && !found.has(entry.seq)) found.set(entry.seq, entry);
      seq = entry.seq;
    }
  }
}

/**
 * The last entry that the record has as this run told it. A backup may hold what a workflow task wrote before it
 * failed, which the task's next try told again with other times, and perhaps with a message in between.
 */
export async function lastAgreed(backend: Backend, deal: Deal, runId: string, lastEntry: number): Promise<number> {
  const after = Math.max(0, lastEntry - MOST_RETOLD);
  const tentative = await tentativeEntries(backend.db, deal.identity.id, after);
  if (tentative.length === 0) return lastEntry;
  const told = new Map<number, Entry>();
  await collect(backend, { deal, after, last: lastEntry }, runId, told);
  const differing = tentative.find(({ seq, at }) => (told.get(seq)?.at ?? at) !== at);
  return differing ? differing.seq - 1 : lastEntry;
}

function standIn(deal: Deal, seq: number): Entry {
  const base = { seq, at: deal.updatedAt, actor: 'system' };
  if (seq > 1) return { ...base, type: 'note', text: LOST };
  const changes = { ...standingOf(deal), set: deal.data };
  return { ...base, at: deal.identity.startedAt, type: 'started', deal: deal.identity, sandbox: deal.sandbox, changes };
}

/** What the last stand-in must change for the timeline to fold to the deal: all that no later entry does. */
function remainder(deal: Deal, later: Entry[]): Changes {
  const changedLater = new Set(later.flatMap(({ changes = {} }) => Object.keys(changes)));
  const standing = Object.entries(standingOf(deal)).filter(([field]) => !changedLater.has(field));
  return { ...Object.fromEntries(standing), set: deal.data };
}

/**
 * The entries that the record has lost, from the runs that made them. Temporal forgets a run once its retention is
 * over, and never knew what was written to an ended deal. Such entries get stand-ins, which `standIns` counts.
 */
export async function lostEntries(
  backend: Backend,
  gap: Gap,
  runId: string,
  unrecorded: Entry[],
): Promise<{ entries: Entry[]; standIns: number }> {
  const { deal, after, last } = gap;
  const found = new Map<number, Entry>();
  await collect(backend, gap, runId, found);
  for (const run of found.size < last - after ? await runsOf(backend, deal.identity.id) : []) {
    if (run.runId !== runId && found.size < last - after) await collect(backend, gap, run.runId, found);
  }
  const seqs = Array.from({ length: last - after }, (_, index) => after + index + 1);
  const entries = seqs.map((seq) => found.get(seq) ?? standIn(deal, seq));
  const index = seqs.findLastIndex((seq) => !found.has(seq));
  const lastStandIn = entries[index];
  if (lastStandIn) lastStandIn.changes ??= remainder(deal, [...entries.slice(index + 1), ...unrecorded]);
  hideSecret(entries, deal.data['clientSecret']);
  return { entries, standIns: seqs.length - found.size };
}
