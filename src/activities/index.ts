import { askGuard } from '../actions/attempt.js';
import { upgradeDeal, upgradeView } from '../core/index.js';
import { snapshotById, snapshotOfVersion } from '../service/snapshots.js';
import { callOff } from '../store/calls.js';
import { databaseLife } from '../store/installation.js';
import { refuse, type Batch, type OwnActivities, type ReleasedBatch } from '../workflows/protocol.js';
import { actionActivity } from './action.js';
import { claimActivities, thisRun } from './claim.js';
import { compressed } from './compressed-snapshots.js';
import type { ActivityDependencies } from './dependencies.js';

const MAX_VERSION = 2 ** 31 - 1;

function upgradeBatch(batch: Batch | ReleasedBatch): Batch {
  if ('seq' in batch) return batch;
  const { owner, at, entries } = batch;
  if ('ended' in batch)
    return { owner, at, entries, seq: batch.ended.seq, final: true, deal: { at, whole: upgradeDeal(batch.ended) } };
  const deal = { at, view: upgradeView(batch.view), snapshotId: batch.snapshotId };
  return { owner, at, entries, seq: batch.view.seq, final: false, deal };
}

export function createActivities(dependencies: ActivityDependencies): object {
  const { backend } = dependencies;
  const own: OwnActivities = {
    ...claimActivities(dependencies),
    async 'deal:same-database'() {
      if (!thisRun().id.endsWith(`:${await databaseLife(backend.db)}`)) refuse('this worker has another database');
    },
    'deal:snapshot': (id) => snapshotById(backend, id),
    'deal:compressed-snapshot': async (id) => compressed(await snapshotById(backend, id)).bytes,
    'deal:version': async (processId, version) =>
      (Number.isInteger(version) &&
        version > 0 &&
        version <= MAX_VERSION &&
        (await snapshotOfVersion(backend, processId, version))) ||
      null,
    'deal:record': (batch) => dependencies.record(thisRun().id, upgradeBatch(batch)),
    'deal:call-off': async (key, onlyIfUntried) =>
      (await callOff(backend.db, thisRun().id, key, onlyIfUntried)) ?? null,
    'deal:guard': async (call) => {
      const { allowed, error } = await askGuard(backend.registry, call);
      if (error === undefined) return allowed;
      backend.logger.warn({ dealId: call.deal.id, guard: call.guard, cause: error }, 'a guard could not answer');
      return { error };
    },
  };
  // Temporal gives `default` every activity that has no function of its own. So each action keeps its name in the
  // history, and one that this worker lacks is left to another.
  return { ...own, default: actionActivity(dependencies) };
}
