// A snapshot is stored at its first deal's start, so a restored backup can lack that of a start that was acknowledged.
import { ApplicationFailure } from '@temporalio/common';
import type { WorkflowExecutionDescription } from '@temporalio/client';
import { kindOfMoney, type Snapshot } from '../../core/model/definition.js';
import { getProcess, versionWithHash } from '../../store/catalog.js';
import { getSnapshot } from '../../store/snapshots.js';
import type { SnapshotSource } from '../../workflows/names.js';
import type { Backend } from '../backend.js';
import { snapshotFor } from '../snapshots.js';

const NOT_PUBLISHED = 'NotPublished';

export function sourceOfSnapshot(snapshot: Snapshot): SnapshotSource {
  const { definition, hash, processes } = snapshot;
  return { processId: definition.processId, hash, processes, ...kindOfMoney(snapshot) };
}

/** Temporal tries the claim again, so the deal begins by itself once the process is back. */
function notPublished(what: string): ApplicationFailure {
  const message =
    `the deal cannot begin, as the database has lost ${what}. ` +
    'Publish that again, or terminate the workflow and start the deal again';
  return ApplicationFailure.retryable(message, NOT_PUBLISHED);
}

/** The snapshot with this ID, or else one that is made anew from the same published processes. */
export async function snapshotOrRemade(backend: Backend, id: string, source: SnapshotSource): Promise<Snapshot> {
  const { db } = backend;
  const stored = await getSnapshot(db, id);
  if (stored) return stored;
  const { processId, hash, processes } = source;
  const version = await versionWithHash(db, processId, hash);
  const process = version === null ? undefined : await getProcess(db, processId, version);
  if (!process) throw notPublished(`the definition of "${processId}" that it was started on`);
  for (const [name, pinned] of Object.entries(processes))
    if (!(await getProcess(db, name, pinned))) throw notPublished(`version ${pinned} of "${name}"`);
  return snapshotFor(backend, process.definition, version, processes, kindOfMoney(source));
}

/** Why a workflow cannot begin its deal, if that is for want of a process. */
export function waitsForProcess({ raw }: WorkflowExecutionDescription): string | undefined {
  const failures = raw.pendingActivities?.map(({ lastFailure }) => lastFailure);
  return failures?.find((failure) => failure?.applicationFailureInfo?.type === NOT_PUBLISHED)?.message ?? undefined;
}
