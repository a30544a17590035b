import { claimMove, moveOf, type StripeMove } from '../../store/stripe.js';
import type { Share } from '../../core/index.js';
import type { MoneySettlement } from '../provider.js';
import { fromStripe, type Sum } from './amounts.js';
import { all, idOf, type StripeSession } from './session.js';

/**
 * One request that moves money. Amounts are in Stripe's units. `worth` is the amount in the deal's currency, when the
 * request is in another. `group` is the transfer group, when that is not the deal's own ID.
 */
export type StripeRequest = { amount: number; worth?: Sum } & (
  | { kind: 'capture' | 'void' | 'refund'; intent: string }
  | { kind: 'transfer'; currency: string; account: string; description?: string; charge?: string; group?: string }
  | { kind: 'reversal'; transfer: string }
);

export type PlannedMove = StripeMove<StripeRequest[]>;

/** A money action, as far as it takes to find it at Stripe. */
export type KeyedMove = Omit<MoneySettlement, 'outcome'>;

/**
 * The PaymentIntent that was tried under a key. If a restored backup lacks its row, the deal's charges have it, as each
 * bears its PaymentIntent's metadata. Stripe lists the newest 100 of a group.
 */
export async function intentUnder(session: StripeSession, key: string, dealId: string): Promise<string | undefined> {
  const row = await moveOf(session.db, key);
  if (row) return row.intent ?? undefined;
  const charges = await all(session.stripe.charges.list({ transfer_group: dealId, limit: 100 }, session.options()));
  const intent = idOf(charges.find(({ metadata }) => metadata.dealwright_key === key)?.payment_intent);
  if (intent !== undefined) await claimMove(session.db, { key, dealId, intent });
  return intent;
}

/** The PaymentIntent that one of a deal's shares is of, if it was made at Stripe. */
export async function intentOf(
  session: StripeSession,
  dealId: string,
  { of, reference, dealId: payer = dealId }: Omit<Share, 'amount'>,
): Promise<string | undefined> {
  const intent = reference ?? (await intentUnder(session, of, payer));
  // A ledger forgets a payment once it is refunded. If that refund fails, only the payment's key comes back.
  return intent ?? ((await session.takenOver.ownerOf(of)) === undefined ? undefined : of);
}

/** What the first so many requests of a plan move, in the deal's currency and units. */
export function movedBy(plan: StripeRequest[], count: number, currency: string): number {
  const total = plan.slice(0, count).reduce((sum, { amount, worth }) => sum + (worth?.amount ?? amount), 0);
  return fromStripe(total, currency);
}

/** The transfer groups that these moves have put transfers in. */
export function groupsOf(moves: PlannedMove[]): string[] {
  const groups = moves.flatMap(({ dealId, plan }) =>
    (plan ?? []).flatMap((request) => (request.kind === 'transfer' ? (request.group ?? dealId) : [])),
  );
  return [...new Set(groups)];
}
