// What a party must be told and cannot work out from the rest of its view. It carries no error text and no data.
import type { Entry } from '../model/entries.js';
import type { Reason } from '../model/inputs.js';
import type { DealView } from '../model/view.js';
import { isPayment } from '../actions/built-ins.js';
import { outcomeOf, verdictOn, type InputOutcome } from './outcome.js';

export const ATTENTIONS = ['message-failed', 'confirm-payment'] as const;
export type Attention = (typeof ATTENTIONS)[number];

export const PARTY_OUTCOMES = ['held', 'under-way', 'done', 'refused', 'failed', 'unfinished'] as const;
export const FAILURE_CAUSES = ['declined', 'not-confirmed', 'sold-out'] as const;

/** What came of the last message that a role sent and the deal took. */
export interface LastPartyMessage {
  name: string;
  /** Compare it with the view's `seq` from before sending, to know that it is the message just sent. */
  seq: number;
  /** `failed` left nothing standing. `unfinished` failed after some of its actions, which stand. */
  outcome: (typeof PARTY_OUTCOMES)[number];
  /** Why it failed, where the party can do something about that. */
  cause?: (typeof FAILURE_CAUSES)[number];
  /** Why it was refused after it had been held. */
  reason?: Reason;
  /** Whether nothing has moved the deal since. */
  latest: boolean;
}

/** Codes of a payment that failed for another reason than its method. */
const LAPSED = ['aborted', 'pending-expired', 'cancelled'];
const OUR_OWN = ['money', 'not-sent', 'settled', 'refused'];

function causeOf(
  { action, error }: Extract<InputOutcome, { kind: 'failed' }>,
  role: string,
): LastPartyMessage['cause'] {
  if (error.code === 'out-of-stock') return 'sold-out';
  if (role !== 'buyer' || !isPayment({ use: action }) || OUR_OWN.includes(error.code)) return undefined;
  return LAPSED.includes(error.code) ? 'not-confirmed' : 'declined';
}

function toldOf(outcome: InputOutcome, role: string): Pick<LastPartyMessage, 'outcome' | 'cause' | 'reason'> {
  switch (outcome.kind) {
    case 'failed': {
      const cause = causeOf(outcome, role);
      return { outcome: outcome.undone ? 'failed' : 'unfinished', ...(cause && { cause }) };
    }
    case 'refused':
      return { outcome: 'refused', reason: outcome.reason };
    case 'called-off':
      return { outcome: 'unfinished' };
    case 'pending':
    case 'incident':
      return { outcome: 'under-way' };
    default:
      return { outcome: outcome.kind };
  }
}

/** `entries` are the deal's latest. */
export function lastMessageOf(view: DealView, entries: readonly Entry[], role: string): LastPartyMessage | undefined {
  const sent = entries.findLast(
    (entry) =>
      entry.type === 'message' &&
      entry.from === role &&
      (entry.verdict === 'held' || entry.verdict === 'applied') &&
      entry.heldAt === undefined &&
      !entry.emitted,
  );
  if (sent?.type !== 'message') return undefined;
  const judgedAt = verdictOn(sent, entries).seq;
  const movedSince = entries.some(({ seq, changes }) => seq > judgedAt && changes?.revision !== undefined);
  const latest = !movedSince && entries.at(-1)?.seq === view.seq;
  return { name: sent.name, seq: sent.seq, ...toldOf(outcomeOf(sent, entries, view), role), latest };
}

/** Unless `entries` reach the view, nothing is certain. */
export function attentionOf(
  view: DealView,
  entries: readonly Entry[],
  role: string,
  last: LastPartyMessage | undefined,
): Attention | undefined {
  if (entries.at(-1)?.seq !== view.seq) return undefined;
  const { action } = view;
  if (!action?.pending || !isPayment({ use: action.name }))
    return last?.latest && last.outcome === 'failed' ? 'message-failed' : undefined;
  // The data keeps the secret of an earlier payment, so only this payment's own entry counts.
  const pending = entries.findLast((entry) => entry.type === 'action-pending' && entry.key === action.key);
  return role === 'buyer' && pending?.changes?.set?.['clientSecret'] ? 'confirm-payment' : undefined;
}
