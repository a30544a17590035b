import { workflowInfo } from '@temporalio/workflow';
import { begin, isObject, jsonFault, LIMITS, requireKnownRules, upgradeDeal } from '../core/index.js';
import type { Deal, Entry, Snapshot, Stepped } from '../core/index.js';
import { follows } from '../core/model/rules.js';
import { inflateSnapshot } from './large-snapshots.js';
import type { DealArgument, DirectStart, ReservedStart } from './names.js';
import { ordinaryActivity, localActivityFirst } from './own-activities.js';
import { refuse, type Claim, type ClaimAnswer } from './protocol.js';

/** A deal that this run owns. */
export interface Opened extends Stepped {
  owner: string;
  deal: Deal;
  snapshot: Snapshot;
  installation?: string;
  recordsNotifications?: boolean;
  /** It was taken over after a reset in Temporal, or after Temporal lost some of its steps. */
  after?: 'reset' | 'restore';
  /** The claim has recorded the first step at this time, and its entries are here in place of `entries`. */
  recorded?: { at: number; entries: Entry[] };
}

/** `part`, `at` and `payments` open the ledger with money that only the service can check, so they are not here. */
const START_FIELDS = 'definition buyerId parties item data message testClock parent zone lines'.split(' ');
/** Milliseconds by which the clock of the server that took a start may differ from Temporal's. */
const CLOCK_TOLERANCE = 5000;

/** Timers run on Temporal's clock, so a deal does not begin at a time that is far from it. */
function startTimeOf({ reserved }: ReservedStart): number {
  const started = workflowInfo().startTime.getTime();
  return Math.abs(started - reserved?.at) <= CLOCK_TOLERANCE ? reserved.at : started;
}

/** By which the service knows a start that comes again. */
function requestHash(): string | undefined {
  const hash = workflowInfo().memo?.['requestHash'];
  return typeof hash === 'string' ? hash : undefined;
}

function directClaim(argument: DirectStart): Claim {
  const { definition, message, ...start } = argument;
  const unknown = Object.keys(argument).find((key) => !START_FIELDS.includes(key));
  if (unknown !== undefined)
    refuse(
      `the argument has no field ${JSON.stringify(unknown.slice(0, 40))}: its fields are ${START_FIELDS.join(', ')}`,
    );
  if (message && !isObject(message)) refuse('`message` must be an object with a `name`');
  // Loosely, as data sits some levels down in a definition. The reader gives the exact limits.
  const fault = jsonFault([definition ?? null, start], -LIMITS.nesting);
  if (fault !== undefined) refuse(`the argument cannot be taken: ${fault}`);
  return { kind: 'direct', definition, start, zone: start.zone, at: message ? undefined : Date.now() };
}

function claimOf(argument: DealArgument): Claim {
  const from = workflowInfo().continuedFromExecutionRunId;
  if (!isObject(argument) || ArrayBuffer.isView(argument))
    refuse('the argument must be an object: { definition, buyerId }');
  const given: DealArgument = argument;
  if ('carry' in given && from !== undefined)
    return { kind: 'continued', from, snapshotId: given.carry.deal.snapshotId, zone: given.carry.deal.identity.zone };
  if ('reserved' in given) {
    const { reserved, ...start } = given;
    requireKnownRules(reserved?.rules ?? 1);
    const claim = {
      nonce: String(reserved?.nonce),
      snapshotId: reserved?.snapshotId,
      source: reserved?.source,
      requestHash: requestHash(),
      zone: start.zone,
    };
    return { kind: 'reserved', ...claim, ...(!start.message && { start, at: startTimeOf(given) }) };
  }
  if ('revive' in given) return { kind: 'revived', nonce: String(given.revive?.nonce), lost: given.revive?.lost };
  return directClaim(given as DirectStart);
}

/** Whatever a workflow is given stays in its history, once for each run of each deal. */
async function fetchCompressed(id: string): Promise<Snapshot> {
  return inflateSnapshot(await localActivityFirst('deal:compressed-snapshot', id));
}

/** The deal that a claim gives this run: from the record, from the run before, or new. */
export async function openClaimed(argument: DealArgument, answer: ClaimAnswer): Promise<Opened> {
  const claimed = 'claimed' in answer ? answer.claimed : answer;
  const { owner, nonce, rules, zones, installation, recordsNotifications } = claimed;
  const terms = { owner, installation, recordsNotifications };
  // A deal learns of a change in a zone's law here, where a replay reads the same tables from the history.
  const takenUp = (deal: Deal): Deal => ({ ...upgradeDeal(deal), ...(zones && { zones }) });
  if (claimed.deal) {
    const deal = takenUp(claimed.deal);
    const snapshot = await localActivityFirst('deal:snapshot', deal.snapshotId);
    return { ...terms, deal, snapshot, entries: [], ...(claimed.restored && { after: 'restore' }) };
  }
  const { recordedAt } = claimed;
  const snapshot = typeof claimed.snapshot === 'string' ? await fetchCompressed(claimed.snapshot) : claimed.snapshot;
  const base = { ...terms, snapshot };
  if ('carry' in argument) return { ...base, deal: takenUp(argument.carry.deal), entries: argument.carry.unrecorded };

  // A direct start's time comes back in the claim's result, since a replay may read another from the clock before it.
  let now = recordedAt ?? Date.now();
  if ('reserved' in argument) now = follows({ rules }, 'temporalsClock') ? startTimeOf(argument) : argument.reserved.at;
  const first = begin(snapshot, { id: workflowInfo().workflowId, nonce, rules, zones }, argument as DirectStart, now);
  if (recordedAt === undefined) return { ...first, ...base };
  return { ...first, ...base, entries: [], recorded: { at: recordedAt, entries: first.entries } };
}

/** Takes the deal as it really is over from the run that a reset in Temporal ended. */
export async function recover(argument: DealArgument): Promise<Opened> {
  return { ...(await openClaimed(argument, await ordinaryActivity('deal:recover'))), after: 'reset' };
}

/** Claims the deal's ID, and begins the deal or takes it up again. It fails the workflow if it cannot. */
export async function open(argument: DealArgument): Promise<Opened> {
  const { runId, originalExecutionRunId } = workflowInfo();
  const claimed = await localActivityFirst('deal:claim', claimOf(argument), runId !== originalExecutionRunId);
  return claimed ? openClaimed(argument, claimed) : recover(argument);
}
