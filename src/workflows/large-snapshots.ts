// A worker loads this file once for all of its deals, so those on the same large definition share one copy of it.
import { inflateSync, strFromU8 } from 'fflate/browser';
import type { Snapshot } from '../core/index.js';

const MOST_KEPT = 16;

/** The most recently used is last. Nothing edits a snapshot. */
let kept: { bytes: Uint8Array; snapshot: Snapshot }[] = [];

const areEqual = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, index) => byte === b[index]);

export function inflateSnapshot(bytes: Uint8Array): Snapshot {
  const found = kept.find((one) => areEqual(one.bytes, bytes)) ?? {
    bytes,
    snapshot: JSON.parse(strFromU8(inflateSync(bytes))) as Snapshot,
  };
  kept = [...kept.filter((one) => one !== found), found].slice(-MOST_KEPT);
  return found.snapshot;
}
