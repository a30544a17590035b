import type { Answer, Deal, DealView, End, Entry, JsonObject, KindOfMoney, Snapshot, Start } from '../core/index.js';

export const WORKFLOW_TYPE = 'deal';
export const DEFAULT_TASK_QUEUE = 'deals';

/** Update: a `Message` in, an `Answer` out. */
export const MESSAGE = 'deal:message';
/** Update: an `Operation` in, an `Answer` out. Also a signal, for senders that need no answer. */
export const OPERATION = 'deal:operation';
/** Query: the `DealView`, or null in the moment before the deal has taken its first step. */
export const GET = 'deal:get';
/** Query: an `Inspection`, or null in that same moment. */
export const INSPECT = 'deal:inspect';
/** Query, given a `seq`: a `Stretch` of the entries after it that this run has made. */
export const ENTRIES = 'deal:entries';
/** Query: the `Snapshot` that the deal runs on. */
export const SNAPSHOT = 'deal:snapshot';
/** The failure type of an update that was kept out of the history. Its first detail is the `Answer`. */
export const TURNED_AWAY = 'DealTurnedAway';
/** How a query fails if the deal moved while a worker was loading it. */
export const MOVED_ON = 'the deal moved on while it was being read: ask again';
/** Update without arguments, meant for update-with-start: an `Opening`, once the first step is taken. */
export const OPENING = 'deal:opening';

/**
 * Memo: the run took a message or an operation after its final write. A backup from between the two has the run as
 * over, and lacks its last steps.
 */
export const WENT_ON = 'wentOn';

export const SEARCH_ATTRIBUTES = {
  DealProcessID: 'Keyword',
  DealItemID: 'Keyword',
  DealBuyerID: 'Keyword',
  DealCurrentState: 'Keyword',
  DealStatus: 'Keyword',
  DealPendingCondition: 'KeywordList',
} as const;

export type Attributes = Record<keyof typeof SEARCH_ATTRIBUTES, string[]>;

const listOf = (value: string | null): string[] => (value === null ? [] : [value]);

/** An empty list means that the attribute is not set. The workflow upserts only those that differ. */
export function attributesOf(
  deal: Pick<DealView, 'processId' | 'itemId' | 'buyerId' | 'state' | 'status' | 'waitingFor'>,
): Attributes {
  return {
    DealProcessID: [deal.processId],
    DealItemID: listOf(deal.itemId),
    DealBuyerID: listOf(deal.buyerId),
    DealCurrentState: listOf(deal.state),
    DealStatus: [deal.status],
    DealPendingCondition: deal.waitingFor,
  };
}

/** How any Temporal client starts a deal. */
export interface DirectStart extends Start {
  definition: unknown;
}

/** How the service starts a deal whose row it has inserted. The snapshot comes from that row. */
/** What a snapshot can be made from again, if a restored backup lacks it. */
export type SnapshotSource = Pick<Snapshot, 'hash' | 'processes'> & KindOfMoney & { processId: string };

export interface ReservedStart extends Start {
  /** Release 0.1.0 gave only `nonce` and `at`. */
  reserved: { nonce: string; at: number; rules?: number; snapshotId?: string; source?: SnapshotSource };
}

/** How the service takes a deal up again from the record: an ended one to send it a `run`, or one whose run is `lost`. */
export interface Revival {
  revive: { nonce: string; lost?: string };
}

/** How a deal hands itself over at continue-as-new. */
export interface HandOver {
  carry: Inspection;
}

export type DealArgument = DirectStart | ReservedStart | Revival | HandOver;

export interface DealResult {
  status: End;
  state: string | null;
  data: JsonObject;
}

export interface Opening {
  deal: DealView;
  /** The verdict on the message that came with the start. */
  answer?: Answer;
}

export interface Inspection {
  deal: Deal;
  /** Entries that the record may not have yet. */
  unrecorded: Entry[];
  /** The ID of the database that the deal is recorded in. */
  installation?: string;
}

export interface Stretch {
  nonce: string;
  entries: Entry[];
}

/** An update's answer. A read shows its effect once the record has entry `seq`, which was made at the time `at`. */
export interface UpdateAnswer extends Answer {
  seq?: number;
  at?: number;
}
