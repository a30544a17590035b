import { ActionFailed } from '../../config/index.js';
import type { Share } from '../../core/index.js';
import type { MoneyOrder } from '../provider.js';
import { toStripe } from './amounts.js';
import type { StripeSession } from './session.js';
import { intentOf, type KeyedMove, type StripeRequest } from './requests.js';
import { planPayout, planReversal } from './transfers.js';

/** The requests of a move that acts on earlier ones, and so has the same plan however much of it has been done. */
export async function planOnEarlier(
  session: StripeSession,
  { key, dealId, move }: KeyedMove,
): Promise<StripeRequest[]> {
  async function onPayment(kind: 'capture' | 'void' | 'refund', share: Share): Promise<StripeRequest> {
    const intent = await intentOf(session, dealId, share);
    if (intent !== undefined) return { kind, intent, amount: toStripe(share.amount, move.currency) };
    throw new ActionFailed(`payment ${share.of} was not made at Stripe`, { code: 'no-such-payment' });
  }

  switch (move.kind) {
    case 'capture':
    case 'void':
      return [await onPayment(move.amount === 0 ? 'void' : move.kind, { of: move.authorization, amount: move.amount })];
    case 'refund':
      return Promise.all(move.parts.map((share) => onPayment('refund', share)));
    case 'reverse':
      return planReversal(session, { key, dealId, move });
    default:
      throw new ActionFailed(`Stripe has no part in a ${move.kind}`);
  }
}

/** The requests that carry out any move but a payment, in order. Throws `ActionFailed` if it cannot be done. */
export function planOf(session: StripeSession, order: MoneyOrder): Promise<StripeRequest[]> {
  const { key, deal, move } = order;
  return move.kind === 'payout'
    ? planPayout(session, order, move)
    : planOnEarlier(session, { key, dealId: deal.id, move });
}
