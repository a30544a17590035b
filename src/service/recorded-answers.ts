// Reads come from the record, so an answer is not given before the record has the step that it tells of.
import { LRUCache } from 'lru-cache';
import { getEntries } from '../store/deals.js';
import type { Backend } from './backend.js';
import { perBackend } from './per-backend.js';
import { watcher } from './watcher.js';

const LONGEST_WAIT = 2000;

const awaited = perBackend(() => new LRUCache<string, number>({ max: 10_000 }));

/** Waits a moment for the record to have entry `seq`. If it does not come, reads of the deal ask its workflow. */
export async function untilRecorded(backend: Backend, id: string, seq: number): Promise<void> {
  if (await watcher(backend).until(id, seq - 1, Date.now(), LONGEST_WAIT)) return;
  awaited(backend).set(id, Math.max(seq, awaited(backend).get(id) ?? 0));
}

/** Whether the record has another entry `seq` than the one that a workflow made at this time. */
export async function recordDiffers({ db }: Backend, id: string, seq: number, at?: number): Promise<boolean> {
  // The deal has taken what was sent, and an outage of the record does not change that.
  const [entry] = at === undefined ? [] : await getEntries(db, id, seq - 1, 1).catch(() => []);
  return entry !== undefined && entry.at !== at;
}

/** Whether this server has told a caller of a step that a record at `seq` does not have. */
export const recordLags = (backend: Backend, id: string, seq: number): boolean => seq < (awaited(backend).get(id) ?? 0);
