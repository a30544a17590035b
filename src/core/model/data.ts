import type { LastMessage } from './calls.js';
import type { Deal, Checkpoint } from './deal.js';
import { jsonBytes, own, type Json, type JsonObject } from './json.js';
import { kib, LIMITS } from './limits.js';
import type { StepContext } from '../context.js';

export const DATA_TOO_LARGE = `it would take the deal's data past the limit of ${kib(LIMITS.dataBytes)}`;

const CHECKPOINT_OVERHEAD = 64;

/** `dataBytes` counts a comma for every key and one bracket, which is exact for data that is not empty. */
export const bytesOfData = (data: JsonObject): number => (Object.keys(data).length === 0 ? 1 : jsonBytes(data));

/** A change to the data. A key that is undefined is taken out. */
type Patch = Record<string, Json | undefined>;

const bytesOfField = (key: string, value: Json | undefined): number =>
  value === undefined ? 0 : jsonBytes(key) + jsonBytes(value) + 2;

function growth(data: JsonObject, patch: Patch): number {
  let bytes = 0;
  for (const key in patch) {
    const [value, old] = [patch[key], own(data, key)];
    if (value !== undefined && old !== undefined) bytes += jsonBytes(value) - jsonBytes(old);
    else bytes += bytesOfField(key, value) - bytesOfField(key, old);
  }
  return bytes;
}

export function fits(deal: Pick<Deal, 'data' | 'dataBytes'>, patch: JsonObject): boolean {
  return deal.dataBytes + growth(deal.data, patch) <= LIMITS.dataBytes;
}

const earlierValue = (value: Json | undefined): [Json] | [] => (value === undefined ? [] : [value]);

/** Notes what a key was, for a `reset` and for a route that fails back to its own state. */
function noteEarlierValue(deal: Deal, key: string): void {
  const old = own(deal.data, key);
  const checkpoint = deal.marks.at(-1);
  if (checkpoint && !own(checkpoint.was, key)) {
    const size = key.length + 6 + (old === undefined ? 0 : jsonBytes(old));
    checkpoint.was[key] = earlierValue(old);
    checkpoint.bytes += size;
    deal.markBytes += size;
  }
  const was = deal.list?.was;
  if (was && !own(was, key)) was[key] = earlierValue(old);
}

/** Changes the data, unless that would pass its limit. The data is replaced, never edited: entries and calls share it. */
export function write(context: StepContext, patch: Patch): boolean {
  const { deal } = context;
  const bytes = deal.dataBytes + growth(deal.data, patch);
  if (bytes > LIMITS.dataBytes) return false;
  const keys = Object.keys(patch);
  if (keys.length === 0) return true;
  const data = { ...deal.data };
  for (const key of keys) {
    const value = patch[key];
    noteEarlierValue(deal, key);
    if (value === undefined) delete data[key];
    else data[key] = value;
    context.changedKeys.add(key);
  }
  deal.data = data;
  deal.dataBytes = bytes;
  return true;
}

/** Merges into the data. In a process with `fields`, null takes a key out. */
export function merge(context: StepContext, patch: JsonObject): boolean {
  if (!context.snapshot.definition.fields) return write(context, patch);
  return write(context, Object.fromEntries(Object.entries(patch).map(([key, value]) => [key, value ?? undefined])));
}

/** What the keys that differ between two versions of the data were in the earlier one. */
export function differences(earlier: JsonObject, later: JsonObject): Checkpoint['was'] {
  if (earlier === later) return {};
  const keys = Object.keys({ ...earlier, ...later }).filter((key) => own(earlier, key) !== own(later, key));
  return Object.fromEntries(keys.map((key) => [key, earlierValue(own(earlier, key))]));
}

const bytesOfMessage = (message: LastMessage | null): number =>
  message ? jsonBytes(message.data) + CHECKPOINT_OVERHEAD : 0;

/** A state that is entered again must read the `event` that it read before, so the one that is replaced is kept. */
export function setMessage(deal: Deal, message: LastMessage): void {
  const checkpoint = deal.marks.at(-1);
  if (checkpoint && checkpoint.message === undefined) {
    const bytes = bytesOfMessage(deal.message);
    checkpoint.message = deal.message;
    checkpoint.bytes += bytes;
    deal.markBytes += bytes;
  }
  deal.message = message;
}

/** Notes that the deal is about to enter a state, so that a reset can come back here. */
export function setCheckpoint(deal: Deal, state: string): void {
  const bytes = state.length + CHECKPOINT_OVERHEAD;
  deal.marks.push({ state, done: deal.doneCount, seen: deal.seen.count, was: {}, bytes });
  deal.markBytes += bytes;
  if (deal.marks.length > 2 * deal.marksKept + 64 || deal.markBytes > 1.5 * LIMITS.resetBytes) compactCheckpoints(deal);
}

/** Keeps each state's last mark, folding the others into the mark before them, and forgets the oldest past the limit. */
export function compactCheckpoints(deal: Deal, limit: number = LIMITS.resetBytes): void {
  const latest = new Map<string, Checkpoint>();
  for (const checkpoint of deal.marks) latest.set(checkpoint.state, checkpoint);
  const kept: Checkpoint[] = [];
  for (const checkpoint of deal.marks) {
    const before = kept.at(-1);
    if (latest.get(checkpoint.state) === checkpoint) kept.push(checkpoint);
    else if (before) {
      if (before.message === undefined && checkpoint.message !== undefined) {
        before.message = checkpoint.message;
        before.bytes += bytesOfMessage(checkpoint.message);
      }
      for (const key in checkpoint.was) {
        const was = checkpoint.was[key];
        if (!was || own(before.was, key)) continue;
        before.was[key] = was;
        before.bytes += key.length + 4 + jsonBytes(was);
      }
    }
  }
  let bytes = kept.reduce((sum, checkpoint) => sum + checkpoint.bytes, 0);
  let first = 0;
  while (bytes > limit) bytes -= kept[first++]?.bytes ?? bytes;
  deal.marks = kept.slice(first);
  deal.markBytes = bytes;
  deal.marksKept = deal.marks.length;
}

/**
 * The last mark of a state. Its earlier ones stay out of reach whether or not they have been compacted
 * yet, since a reset compacts before it forgets.
 */
export function checkpointOf(deal: Deal, state: string): Checkpoint | undefined {
  return deal.marks.findLast((checkpoint) => checkpoint.state === state);
}

/** The data as it was at a mark. */
export function dataAt(deal: Deal, target: Checkpoint): JsonObject {
  const data = { ...deal.data };
  for (const checkpoint of deal.marks.slice(deal.marks.indexOf(target)).toReversed()) {
    for (const [key, [value]] of Object.entries(checkpoint.was)) {
      if (value === undefined) delete data[key];
      else data[key] = value;
    }
  }
  return data;
}

/** Puts the data and the last message back as they were at a mark, and forgets that mark and all later ones. */
export function restore(context: StepContext, target: Checkpoint): void {
  const { deal } = context;
  const data = dataAt(deal, target);
  for (const key in { ...deal.data, ...data }) context.changedKeys.add(key);
  deal.data = data;
  deal.dataBytes = bytesOfData(data);
  const replaced = deal.marks.slice(deal.marks.indexOf(target)).find(({ message }) => message !== undefined);
  if (replaced) deal.message = replaced.message ?? null;
  compactCheckpoints(deal, Infinity);
  deal.marks.length = deal.marks.indexOf(target);
  compactCheckpoints(deal);
}
