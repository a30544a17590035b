// A key with no row counts as never having reached Stripe. After a restored backup, the rows come back from Stripe.
import type Stripe from 'stripe';
import { isPaymentMove } from '../../core/index.js';
import { claimMove, finishMove, moveOf, noteSaved } from '../../store/stripe.js';
import type { RestoredMove } from '../provider.js';
import { scaled, toStripe, worthOf } from './amounts.js';
import type { StripeSession } from './session.js';
import { planOnEarlier } from './plan.js';
import { refusalOf } from './refusals.js';
import { intentOf, intentUnder, movedBy, type KeyedMove, type StripeRequest } from './requests.js';
import { hasBegun } from './steps.js';
import { transfersIn } from './transfers.js';

/** A payout's plan depends on what the charges had left then, so it is read from the transfers that it made. */
async function transfersMade(session: StripeSession, { key, dealId, move }: KeyedMove): Promise<StripeRequest[]> {
  const groups = new Set([dealId]);
  for (const share of 'parts' in move ? move.parts : []) {
    const intent = await intentOf(session, dealId, share);
    const paid =
      intent === undefined ? undefined : await session.stripe.paymentIntents.retrieve(intent, {}, session.options());
    if (paid) groups.add(paid.transfer_group ?? `group_${paid.id}`);
  }
  const made: Stripe.Transfer[] = [];
  for (const group of groups) made.push(...(await transfersIn(session, group)));
  return made
    .filter(({ metadata }) => metadata.dealwright_key === key)
    .toSorted((a, b) => Number(a.metadata.dealwright_step) - Number(b.metadata.dealwright_step))
    .map((transfer) => ({
      kind: 'transfer',
      amount: transfer.amount,
      currency: transfer.currency,
      account: String(transfer.destination),
      group: transfer.transfer_group ?? dealId,
      ...(transfer.metadata.dealwright_worth !== undefined && { worth: worthOf(transfer) }),
    }));
}

/** A payout that was cut short goes on with one more transfer, at the rate of its last. */
function withRest(made: StripeRequest[], { move }: KeyedMove): StripeRequest[] {
  const last = made.at(-1);
  const rest = toStripe(move.amount - movedBy(made, made.length, move.currency), move.currency);
  if (last?.kind !== 'transfer' || rest <= 0) return made;
  const { account, currency, worth } = last;
  const size = worth
    ? { amount: scaled(rest, last.amount, worth.amount), worth: { ...worth, amount: rest } }
    : { amount: rest };
  return [...made, { kind: 'transfer', account, currency, ...size }];
}

async function planIfBegun(session: StripeSession, keyed: KeyedMove): Promise<StripeRequest[]> {
  if (keyed.move.kind === 'payout') return withRest(await transfersMade(session, keyed), keyed);
  // A move that cannot be planned was not made.
  const plan = await planOnEarlier(session, keyed).catch((error: unknown) => (refusalOf(error), []));
  return (await hasBegun(session, keyed, plan)) ? plan : [];
}

/** Gives a key its row back if it has none and Stripe shows that it was used. Call it wherever it may have been. */
export async function recall(session: StripeSession, keyed: KeyedMove): Promise<void> {
  const { key, dealId, move } = keyed;
  if (isPaymentMove(move)) return void (await intentUnder(session, key, dealId));
  if (await moveOf(session.db, key)) return;
  const plan = await planIfBegun(session, keyed);
  if (plan.length > 0) await claimMove(session.db, { key, dealId, plan });
}

async function findIntent(
  session: StripeSession,
  { key, deal, reference }: RestoredMove,
): Promise<Stripe.PaymentIntent | undefined> {
  const { paymentIntents } = session.stripe;
  const id = reference ?? (await intentUnder(session, key, deal.id));
  if (id !== undefined) return paymentIntents.retrieve(id, {}, session.options());
  // One that waits for the buyer has no charge yet.
  const { data } = await paymentIntents.search({ query: `metadata['dealwright_key']:'${key}'` }, session.options());
  // One that was never confirmed has moved nothing, and may have lost the race for the key.
  return data.find(({ status }) => status !== 'requires_confirmation');
}

export async function restoreMove(session: StripeSession, restored: RestoredMove): Promise<void> {
  const { key, deal, move, outcome } = restored;
  if (isPaymentMove(move)) {
    const intent = await findIntent(session, restored);
    if (!intent) return;
    await claimMove(session.db, { key, dealId: deal.id, intent: intent.id });
    if (outcome === 'succeeded' && intent.metadata.dealwright_saved_for !== undefined) await noteSaved(session.db, key);
    return;
  }
  await recall(session, { key, dealId: deal.id, move });
  if (outcome !== 'succeeded') return;
  // An operator may have settled a move that was made by hand, and so bears no mark of ours.
  await claimMove(session.db, { key, dealId: deal.id, plan: [] });
  await finishMove(session.db, key);
}
