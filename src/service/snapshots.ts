import { LRUCache } from 'lru-cache';
import { configuredMoney } from '../config/index.js';
import { builtIn, jsonBytes, own, type Definition, type KindOfMoney, type Snapshot } from '../core/index.js';
import { actionsOf } from '../definition/contents.js';
import { makeSnapshot, hashOfDefinition, nestedProcesses } from '../definition/snapshot.js';
import { getProcess, versionWithHash } from '../store/catalog.js';
import { getSnapshot, hasSnapshot, putSnapshot } from '../store/snapshots.js';
import { registeredByWorkers } from '../store/workers.js';
import type { Backend } from './backend.js';
import { perBackend } from './per-backend.js';

type Versions = Record<string, number>;

/** A cache of what is about as large as a definition. */
export const snapshotCache = <T extends object>(snapshotIn: (value: T) => Snapshot): LRUCache<string, T> =>
  new LRUCache({ maxSize: 16 * 2 ** 20, sizeCalculation: (value) => jsonBytes(snapshotIn(value)) });

const stored = perBackend(() => snapshotCache<Snapshot>((snapshot) => snapshot));

/** Each process that can be nested, at any depth: its version in `fixed`, or else its latest. */
async function pinNested(backend: Backend, root: Definition, fixed: Versions): Promise<Versions> {
  const pins: Versions = {};
  const names = new Set(nestedProcesses(root));
  for (const name of names) {
    const process = await getProcess(backend.db, name, own(fixed, name));
    if (!process) continue;
    pins[name] = process.version;
    for (const deeper of nestedProcesses(process.definition)) names.add(deeper);
  }
  return pins;
}

/** An action that this configuration lacks is described by a worker that has it, or the deal would lack its undo. */
async function actionsFor({ registry, db }: Backend, definition: Definition): Promise<Snapshot['actions']> {
  const here = registry.specs();
  if (actionsOf(definition).every(({ use }) => registry.actions.has(use) || builtIn(use))) return here;
  return { ...(await registeredByWorkers(db)).actions, ...here };
}

/** Makes the snapshot of a checked definition, and stores it. A null `version` is looked up in the catalog by content. */
export async function snapshotFor(
  backend: Backend,
  definition: Definition,
  version: number | null,
  fixed: Versions = {},
  money: KindOfMoney = configuredMoney(backend.config),
): Promise<Snapshot> {
  const snapshot = makeSnapshot(definition, {
    version: version ?? (await versionWithHash(backend.db, definition.processId, hashOfDefinition(definition))),
    actions: await actionsFor(backend, definition),
    processes: await pinNested(backend, definition, fixed),
    ...money,
  });
  const known = stored(backend).get(snapshot.id);
  // The database can go back to a backup while this process runs.
  if (known && (await hasSnapshot(backend.db, snapshot.id))) return known;
  await putSnapshot(backend.db, snapshot);
  stored(backend).set(snapshot.id, snapshot);
  return snapshot;
}

export async function snapshotOfVersion(
  backend: Backend,
  processId: string,
  version: number,
): Promise<Snapshot | undefined> {
  const process = Number.isSafeInteger(version) ? await getProcess(backend.db, processId, version) : undefined;
  return process && snapshotFor(backend, process.definition, process.version);
}

/** The snapshot that a deal's row names. */
export async function snapshotById(backend: Backend, id: string): Promise<Snapshot> {
  const snapshot = stored(backend).get(id) ?? (await getSnapshot(backend.db, id));
  if (!snapshot) throw new Error(`the database has lost snapshot ${id}`);
  if (!stored(backend).has(id)) stored(backend).set(id, snapshot);
  return snapshot;
}
