import { activityInfo } from '@temporalio/activity';
import { LRUCache } from 'lru-cache';
import { notify } from '../actions/built-ins/notify.js';
import { withoutLargeSnapshot } from './compressed-snapshots.js';
import { begin, idFault, RULES, startFault, zoneTablesFor, type Definition, type Snapshot } from '../core/index.js';
import { readDefinition } from '../definition/read/index.js';
import { nestedProcesses } from '../definition/snapshot.js';
import { installationOf } from '../service/installation.js';
import { mendRecord } from '../service/mending/record.js';
import { snapshotOrRemade } from '../service/mending/snapshots.js';
import { inspect, orNotFound } from '../service/runs.js';
import { snapshotById, snapshotFor } from '../service/snapshots.js';
import { claimNew, claimRow, getOwnership, nonceFor, type Ownership } from '../store/claims.js';
import { flagWorkflow } from '../store/flags.js';
import { getWholeDeal } from '../store/record.js';
import { hasSnapshot, putSnapshot } from '../store/snapshots.js';
import { registeredByWorkers } from '../store/workers.js';
import { refuse, type Claim, type Claimed, type OwnActivities } from '../workflows/protocol.js';
import type { ActivityDependencies } from './dependencies.js';

const MOST_PROBLEMS_SHOWN = 20;
const ONLY_A_VIEW =
  'Temporal has an earlier state of this deal than the record, which has only its view, so it cannot go on';

export function thisRun(): { id: string; runId: string } {
  const { workflowId, runId } = activityInfo().workflowExecution ?? refuse('only a deal can run this activity');
  return { id: workflowId, runId };
}

export function claimActivities(
  dependencies: ActivityDependencies,
): Pick<OwnActivities, 'deal:claim' | 'deal:recover' | 'deal:mend'> {
  const { backend } = dependencies;
  const { db, registry } = backend;
  const checked = new LRUCache<string, Definition>({
    maxSize: 8 * 2 ** 20,
    sizeCalculation: (_, text) => text.length + 1,
  });

  async function read(given: unknown): Promise<Definition> {
    const text = JSON.stringify(given) ?? '';
    const known = checked.get(text);
    if (known) return known;
    if (given === undefined) refuse('the argument has no `definition`');
    // Whoever started the deal has been told that it did, so a worker with an older configuration must not refuse it.
    const others = await registeredByWorkers(db);
    const { definition, problems } = readDefinition(given, {
      actions: [...registry.actions.keys(), ...Object.keys(others.actions)],
      guards: [...registry.guards.keys(), ...others.guards],
    });
    const errors = problems.filter(({ severity }) => severity === 'error').slice(0, MOST_PROBLEMS_SHOWN);
    if (!definition)
      refuse(
        `the definition is invalid: ${errors.map(({ path, message }) => `${path}: ${message}`).join('; ')}`,
        errors,
      );
    checked.set(text, definition);
    return definition;
  }

  /** Only where the catalog has nothing more to say: the definition is published, and nests no other. */
  const settled = new WeakMap<Definition, Snapshot>();

  async function snapshotOf(definition: Definition): Promise<Snapshot> {
    const snapshot = settled.get(definition) ?? (await snapshotFor(backend, definition, null));
    if (!settled.has(definition) && snapshot.version !== null && nestedProcesses(definition).length === 0)
      settled.set(definition, snapshot);
    return snapshot;
  }

  async function snapshotOfDirect(
    { definition, start }: Extract<Claim, { kind: 'direct' }>,
    id: string,
  ): Promise<Snapshot> {
    const badId = idFault(id);
    if (badId !== undefined) refuse(`a deal's ID ${badId}`);
    const snapshot = await snapshotOf(await read(definition));
    const fault = startFault(snapshot.definition, start, snapshot);
    if (fault !== undefined) refuse(fault);
    return snapshot;
  }

  async function baseOf({ runId, nonce }: Ownership) {
    const installation = (await installationOf(backend)).id;
    const recordsNotifications = registry.actions.get('notify')?.run === notify.run;
    return { owner: runId ?? '', nonce, rules: RULES, installation, recordsNotifications };
  }

  /** For a run that begins the deal, or has it from the run before. */
  async function withSnapshot(row: Ownership, snapshotId: string, zone?: string): Promise<Claimed> {
    const snapshot = await snapshotById(backend, snapshotId);
    return { ...(await baseOf(row)), snapshot, zones: zoneTablesFor(snapshot.definition, zone) };
  }

  /** For a run that takes the deal from the record. Undefined if the record does not have it whole. */
  async function withDeal(row: Ownership, restored = false): Promise<Claimed | undefined> {
    const deal = await getWholeDeal(db, row.id);
    if (!deal) return undefined;
    const zones = zoneTablesFor((await snapshotById(backend, deal.snapshotId)).definition, deal.identity.zone);
    return { ...(await baseOf(row)), deal, zones, ...(restored && { restored }) };
  }

  /** Only for a deal that comes to rest in its first step. Any other is about to write anyway. */
  async function recordFirstStep(id: string, claim: Claim, taken: Claimed): Promise<Claimed> {
    const { owner, nonce, rules, snapshot, zones } = taken;
    if (typeof snapshot !== 'object' || !('start' in claim) || !claim.start || claim.at === undefined) return taken;
    const { at } = claim;
    const { deal, entries } = begin(snapshot, { id, nonce, rules, zones }, claim.start, at);
    if (deal.status !== 'waiting') return taken;
    const batch = {
      owner,
      at,
      seq: deal.seq,
      entries,
      deal: { at, whole: deal },
      final: false,
      tentative: true,
    } as const;
    const { outcome, seq } = await dependencies.record(id, batch);
    return outcome === 'recorded' && seq === deal.seq ? { ...taken, recordedAt: at } : taken;
  }

  /** Gives this run the row, whichever run has it. Temporal runs one workflow with an ID at a time, and this is the one. */
  async function takeRow(id: string, runId: string): Promise<Ownership> {
    const before = await getOwnership(db, id);
    if (!before?.runId) return refuse('the record has no such deal');
    const row = await claimRow(db, id, runId, 'continued', before.runId);
    if (!row) throw new Error('the deal changed hands while it was being taken over');
    return row;
  }

  /** The record is ahead of Temporal, so the run goes on with the record's deal. */
  async function takeFromRecord(id: string, runId: string): Promise<Claimed> {
    const taken = await withDeal(await takeRow(id, runId), true);
    if (taken) return taken;
    await flagWorkflow(db, id, ONLY_A_VIEW);
    throw new Error(ONLY_A_VIEW);
  }

  async function claimContinued(claim: Extract<Claim, { kind: 'continued' }>, afterReset: boolean) {
    const { id, runId } = thisRun();
    const row = await claimRow(db, id, runId, 'continued', claim.from);
    if (row && (row.snapshotId === claim.snapshotId || (await hasSnapshot(db, claim.snapshotId))))
      return withSnapshot(row, claim.snapshotId, claim.zone);
    if (afterReset) return undefined;
    // The record does not know the run before, so one of the stores has gone back in time.
    const found = (await inspect(backend, id, claim.from)) ?? refuse('the run before has no deal');
    if ((await mendRecord(backend, claim.from, found)).truth === 'record') return takeFromRecord(id, runId);
    return withSnapshot(await takeRow(id, runId), claim.snapshotId, claim.zone);
  }

  async function claimDirect(claim: Extract<Claim, { kind: 'direct' }>): Promise<Ownership | undefined> {
    const { id, runId } = thisRun();
    const { secret } = await installationOf(backend);
    const snapshot = await snapshotOfDirect(claim, id);
    const row = await claimNew(db, id, runId, nonceFor(secret, id), snapshot);
    if (row && !row.hasSnapshot) await putSnapshot(db, snapshot);
    return row;
  }

  async function claimReserved(claim: Extract<Claim, { kind: 'reserved' }>): Promise<Ownership | undefined> {
    const { id, runId } = thisRun();
    const { nonce, snapshotId, source, requestHash } = claim;
    const row = await claimRow(db, id, runId, 'reserved', nonce);
    if (row?.hasSnapshot || snapshotId === undefined || !source) return row;
    if (!row && (await getOwnership(db, id))) return undefined;
    // A restored backup lacks the row that the service made, or its snapshot.
    const snapshot = await snapshotOrRemade(backend, snapshotId, source);
    return row ? { ...row, snapshotId: snapshot.id } : claimNew(db, id, runId, nonce, snapshot, requestHash);
  }

  async function take(claim: Claim, afterReset: boolean): Promise<Claimed | undefined> {
    const { id, runId } = thisRun();
    if (claim.kind === 'continued') return claimContinued(claim, afterReset);
    if (claim.kind === 'revived') {
      const row = await (claim.lost === undefined
        ? claimRow(db, id, runId, 'revived', claim.nonce)
        : claimRow(db, id, runId, 'continued', claim.lost));
      // A run that takes back its own final batch may find that the record lacks it. It needs no deal.
      return row && ((await withDeal(row, claim.lost !== undefined)) ?? withSnapshot(row, row.snapshotId));
    }
    const row = await (claim.kind === 'direct' ? claimDirect(claim) : claimReserved(claim));
    return row && recordFirstStep(id, claim, await withSnapshot(row, row.snapshotId, claim.zone));
  }

  return {
    async 'deal:claim'(claim, afterReset) {
      const claimed = await take(claim, afterReset);
      if (claimed) return { claimed: withoutLargeSnapshot(claimed) };
      if (afterReset && (await getOwnership(db, thisRun().id))?.runId) return null;
      return refuse(
        claim.kind === 'direct'
          ? 'a deal with this ID exists already, so this workflow did nothing'
          : 'another workflow has this deal, so this one did nothing',
      );
    },

    async 'deal:recover'() {
      const { id, runId } = thisRun();
      const before = await getOwnership(db, id);
      if (before?.open && before.runId && before.runId !== runId) {
        const found = await inspect(backend, id, before.runId).catch(orNotFound);
        // The deal goes through the record, so that it is still there if this activity's answer is lost.
        if (found) await mendRecord(backend, before.runId, found);
      }
      const row = await takeRow(id, runId);
      return { claimed: (await withDeal(row)) ?? (await withSnapshot(row, row.snapshotId)) };
    },

    async 'deal:mend'() {
      const { id, runId } = thisRun();
      const found = await inspect(backend, id, runId);
      if (!found) throw new Error('the run has no deal to compare with the record');
      const { truth, ...mended } = await mendRecord(backend, runId, found);
      return truth === 'workflow' && 'recordedSeq' in mended ? mended : { claimed: await takeFromRecord(id, runId) };
    },
  };
}
