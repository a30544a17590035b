// What the workflow and its activities say to each other.
import { ApplicationFailure } from '@temporalio/common';
import type {
  ActionCall,
  Deal,
  DealView,
  Entry,
  GuardCall,
  Notification,
  Report,
  Snapshot,
  Start,
} from '../core/index.js';
import type { Patch } from '../core/model/patch.js';
import type { SnapshotSource } from './names.js';

/** The deal as a batch holds it. `at` is the time of the copy, by which a later patch names it. */
export type SentDeal = { at: number } & (
  | { whole: Deal }
  | { base: { seq: number; at: number }; patch: Patch }
  /** All that release 0.1.0 sent of an open deal. */
  | { view: DealView; snapshotId: string }
);

/** The record puts `notification` into the outbox, and keeps the entry without it. */
export type EntryToRecord = Entry & { notification?: Notification };

/** The entries that the record lacks, or the first of them, with the deal as of entry `seq`. */
export interface Batch {
  /** The run that claimed the deal. */
  owner: string;
  /** The workflow's time. */
  at: number;
  seq: number;
  entries: EntryToRecord[];
  deal?: SentDeal;
  /** The deal has no workflow after this. */
  final: boolean;
  /** It is written before its workflow task is committed, and so may be told again. */
  tentative?: true;
}

/** What release 0.1.0 scheduled, which may still be waiting for a worker. */
export type ReleasedBatch = Pick<Batch, 'owner' | 'at' | 'entries'> &
  ({ view: DealView; snapshotId: string } | { ended: Deal });

/** See `write_record` in the migrations. `seq` is where the record stands. */
export interface Written {
  outcome: 'recorded' | 'needs-deal' | 'not-owner' | 'behind' | 'differs';
  seq: number;
}

/** With `at`, the claim also takes the deal's first step at that time and records it, which spares an activity. */
export type Claim = { zone?: string } & (
  | { kind: 'direct'; definition: unknown; start: Start; at?: number }
  | {
      kind: 'reserved';
      nonce: string;
      snapshotId?: string;
      source?: SnapshotSource;
      requestHash?: string;
      start?: Start;
      at?: number;
    }
  | { kind: 'revived'; nonce: string; lost?: string }
  | { kind: 'continued'; from: string; snapshotId: string }
);

/** `rules` and `zones` come this way so that they are in the history, and a replay under a later release sees the same. */
export type Claimed = {
  owner: string;
  nonce: string;
  rules: number;
  installation?: string;
  zones?: Deal['zones'];
  /** Notifications may go with the record. Not so under 0.1.0, nor where a test has scripted `notify`. */
  recordsNotifications?: boolean;
} &
  /** Of a large snapshot it has only the ID, and the run fetches it compressed. */
  (
    | { snapshot: Snapshot | string; recordedAt?: number; deal?: undefined }
    /** The deal comes from the record. Its snapshot is fetched apart, as both might not fit one payload. */
    | { deal: Deal; restored?: true; snapshot?: undefined }
  );

/**
 * Release 0.1.0 answered with the bare `Claimed`. Its workers do not look at `rules`, but they cannot read this
 * wrapping, so they fail the workflow task and leave the deal to a worker that can.
 */
export type ClaimAnswer = { claimed: Claimed } | Claimed;

/** The record was ahead, and here is its deal. Or it was behind and is no longer, but for what is `lost`. */
export type Mended = ClaimAnswer | { recordedSeq: number; wasBehind: boolean; lost?: string };

/** The failure type of an attempt on a worker that lacks the action. */
export const NOT_REGISTERED = 'ActionNotRegistered';

/** The failure type of a start that can never work. */
export const REFUSED = 'DealRefused';

export function refuse(message: string, ...details: unknown[]): never {
  throw ApplicationFailure.nonRetryable(message, REFUSED, ...details);
}

/** The names hold a colon, which no action's name can. */
export interface OwnActivities {
  /** Binds the deal's row to this run. Null means that the run comes from a reset, and must recover the deal. */
  'deal:claim'(claim: Claim, afterReset: boolean): Promise<ClaimAnswer | null>;
  /** Takes the deal over from the run that a reset ended. It has no `deal` if that run had not begun it. */
  'deal:recover'(): Promise<ClaimAnswer>;
  /** Finds out which store has gone back in time, and mends it from the other. */
  'deal:mend'(): Promise<Mended>;
  /** Refuses unless its workflow's ID ends with this worker's `databaseLife`. */
  'deal:same-database'(): Promise<void>;
  'deal:snapshot'(id: string): Promise<Snapshot>;
  'deal:compressed-snapshot'(id: string): Promise<Uint8Array>;
  'deal:version'(processId: string, version: number): Promise<Snapshot | null>;
  'deal:record'(batch: Batch | ReleasedBatch): Promise<Written | undefined>;
  'deal:guard'(call: GuardCall): Promise<boolean | { error: string }>;
  /** The attempts that the action has had, now that it can have no more. Null if its activity is about to report. */
  'deal:call-off'(key: string, onlyIfUntried: boolean): Promise<number | null>;
}

/** Milliseconds. For actions that end sooner, the search attributes skip "running". */
export const QUICK_ACTION = 1500;
/** Milliseconds that an attempt may wait for room in its concurrency group, on top of its timeout. */
export const LONGEST_WAIT_FOR_ROOM = 10_000;

/**
 * The signal by which an action's activity says that it is not quick, with the last entry that it has recorded.
 * With `CHECK` in place of that, the workflow writes its whole deal, and so finds out if the record disagrees.
 */
export const NUDGE = 'deal:nudge';
export const CHECK = 'check';

export interface ActivityMetadata {
  /** Recorded before the action is tried. Its `owner` is the only run whose calls count. */
  batch: Batch;
  /** The ID of the database that the deal is recorded in. */
  installation?: string;
  /** The workflow has not yet shown that this action is running, and wants a nudge if it is not quick. */
  unshown?: true;
  /** An earlier activity for this call may have made an attempt, and then found that the record was not ready. */
  triedBefore?: true;
  /** The call leaves out the deal's data, which is large, and is in the record. */
  dataInRecord?: true;
}

export type Attempted =
  /** `recordSeq` is where the record stood once it had the batch. */
  | (Report & { recordSeq?: number })
  /** This attempt did nothing, as the record did not take the batch. An earlier one may have, if `triedBefore`. */
  | { outcome: 'unrecorded'; triedBefore: boolean };

/**
 * An action's activity. It returns a report, or fails with one as its first detail. Release 0.1.0 gave the metadata
 * as a second argument. Without one, its workers fail before they act, and Temporal tries another.
 */
export type ActionActivity = (
  call: ActionCall & { metadata?: ActivityMetadata },
  released?: { owner: string; unshown?: true },
) => Promise<Attempted>;

/** What became of an action that was called off after so many attempts. */
export function calledOff(attempts: number): Report {
  return attempts === 0
    ? { outcome: 'failed', error: { code: 'aborted', message: 'it was called off before it began' }, attempt: 0 }
    : {
        outcome: 'unknown',
        error: { code: 'aborted', message: 'it was called off after it was tried' },
        attempt: attempts,
      };
}
