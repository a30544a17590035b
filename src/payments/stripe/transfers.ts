// Plans payouts and their reversals. A transfer is in the currency that its charge was settled in, at that charge's rate.
import type Stripe from 'stripe';
import { ActionFailed } from '../../config/index.js';
import type { MoneyMove } from '../../core/index.js';
import { moveOf, movesOfDeal } from '../../store/stripe.js';
import type { MoneyOrder } from '../provider.js';
import { inWords, scaled, toStripe, worthOf } from './amounts.js';
import { all, descriptionOf, idOf, type StripeSession } from './session.js';
import { groupsOf, intentOf, type KeyedMove, type StripeRequest } from './requests.js';

/** `paid` in the deal's currency became `settled` in `currency`. */
interface Rate {
  paid: number;
  settled: number;
  currency: string;
}

/** Newest first. */
export function transfersIn(session: StripeSession, group: string): Promise<Stripe.Transfer[]> {
  return all(session.stripe.transfers.list({ transfer_group: group, limit: 100 }, session.options()));
}

export async function reversalsOf(
  session: StripeSession,
  transfer: Stripe.Transfer,
): Promise<Stripe.TransferReversal[]> {
  if (transfer.amount_reversed === 0) return [];
  return all(session.stripe.transfers.listReversals(transfer.id, { limit: 100 }, session.options()));
}

/** A reversal in the deal's currency. One from the dashboard does not say, and counts at its transfer's rate. */
export function worthReversed(transfer: Stripe.Transfer, reversal: Stripe.TransferReversal): number {
  if (reversal.metadata?.dealwright_worth !== undefined) return worthOf(reversal).amount;
  return scaled(reversal.amount, worthOf(transfer).amount, transfer.amount);
}

/** The captured charge of a payment. A transfer that draws on it joins its group, which Stripe names if it has none. */
async function chargeOf(
  session: StripeSession,
  id: string,
): Promise<{ id: string; group: string; rate: Rate } | undefined> {
  const expand = ['latest_charge.balance_transaction'];
  const intent = await session.stripe.paymentIntents.retrieve(id, { expand }, session.options());
  const charge = intent.latest_charge as Stripe.Charge | null;
  if (!charge || intent.status !== 'succeeded') return undefined;
  const settled = charge.balance_transaction as Stripe.BalanceTransaction | null;
  if (!settled) throw new Error(`Stripe has not yet said what payment ${id} was settled in, which can take an hour`);
  const rate = { paid: intent.amount_received, settled: settled.amount, currency: settled.currency };
  if (settled.currency === intent.currency) rate.settled = rate.paid;
  return { id: charge.id, group: charge.transfer_group ?? `group_${id}`, rate };
}

/** For a payout that no charge funds: the rate of the deal's latest transfer or payment. */
async function lastRate(session: StripeSession, dealId: string): Promise<Rate | undefined> {
  for (const { plan, intent, failure } of await movesOfDeal<StripeRequest[]>(session.db, dealId)) {
    const [first] = plan ?? [];
    if (first?.kind === 'transfer' && first.worth) {
      return { paid: first.worth.amount, settled: first.amount, currency: first.currency };
    }
    const charge = intent && !failure ? await chargeOf(session, intent) : undefined;
    if (charge) return charge.rate;
  }
  const taken = (await session.takenOver.of(dealId)).at(-1);
  return taken && (await chargeOf(session, taken.reference))?.rate;
}

async function accountOf(order: MoneyOrder, { role, partyId }: MoneyMove & { kind: 'payout' }): Promise<string> {
  const { account } = await order.accounts();
  if (account !== undefined) return account;
  const where = role === 'seller' ? '`with`, in the data,' : '`with`';
  const message = `the ${role} "${partyId}" has no Stripe account: give \`account\` in ${where} or from \`lookUpParty\``;
  throw new ActionFailed(message, { code: 'no-account' });
}

/** Transfers draw on the charges that fund them where they can, so that they need not wait for the platform's balance. */
export async function planPayout(
  session: StripeSession,
  order: MoneyOrder,
  move: MoneyMove & { kind: 'payout' },
): Promise<StripeRequest[]> {
  const account = await accountOf(order, move);
  const currency = move.currency.toLowerCase();
  const transferOf = (worth: number, rate: Rate | undefined) => ({
    kind: 'transfer' as const,
    account,
    description: descriptionOf(order),
    ...(rate === undefined || rate.currency === currency
      ? { amount: worth, currency }
      : {
          amount: scaled(worth, rate.settled, rate.paid),
          currency: rate.currency,
          worth: { amount: worth, currency },
        }),
  });
  const requests: StripeRequest[] = [];
  let rest = toStripe(move.amount, move.currency);
  let rate: Rate | undefined;
  for (const part of move.parts) {
    const intent = await intentOf(session, order.deal.id, part);
    const charge = intent === undefined ? undefined : await chargeOf(session, intent);
    if (!charge) continue;
    rate ??= charge.rate;
    // A charge funds transfers up to its amount in all, and a reversal gives it no room back.
    const drawn = (await transfersIn(session, charge.group)).filter(
      (one) => idOf(one.source_transaction) === charge.id,
    );
    const room = drawn.reduce((left, { amount }) => left - amount, charge.rate.settled);
    if (room <= 0) continue;
    const whole = toStripe(part.amount, move.currency);
    const worth =
      transferOf(whole, charge.rate).amount <= room ? whole : scaled(room, charge.rate.paid, charge.rate.settled);
    const transfer = transferOf(worth, charge.rate);
    if (transfer.amount > room) continue;
    requests.push({ ...transfer, charge: charge.id, ...(charge.group !== order.deal.id && { group: charge.group }) });
    rest -= worth;
  }
  return rest > 0 ? [...requests, transferOf(rest, rate ?? (await lastRate(session, order.deal.id)))] : requests;
}

async function transfersOfPayout(session: StripeSession, key: string): Promise<Stripe.Transfer[]> {
  const row = await moveOf<StripeRequest[]>(session.db, key);
  const made: Stripe.Transfer[] = [];
  // The last to be sent first, as within a group.
  for (const group of groupsOf(row ? [row] : []).toReversed()) made.push(...(await transfersIn(session, group)));
  return made.filter(({ metadata }) => metadata.dealwright_key === key);
}

/** What its own key has reversed counts as left, so that a plan which a restored backup lacks comes out the same again. */
export async function planReversal(
  session: StripeSession,
  { key, move }: KeyedMove & { move: { kind: 'reverse' } },
): Promise<StripeRequest[]> {
  const currency = move.currency.toLowerCase();
  const requests: StripeRequest[] = [];
  for (const part of move.parts) {
    let rest = toStripe(part.amount, currency);
    for (const transfer of await transfersOfPayout(session, part.of)) {
      if (rest === 0) continue;
      const others = (await reversalsOf(session, transfer)).filter(({ metadata }) => metadata?.dealwright_key !== key);
      const left = others.reduce((sum, { amount }) => sum - amount, transfer.amount);
      if (left === 0) continue;
      const converted = transfer.currency !== currency;
      const worthLeft = converted
        ? others.reduce((sum, one) => sum - worthReversed(transfer, one), worthOf(transfer).amount)
        : left;
      const worth = Math.min(rest, worthLeft);
      if (worth <= 0) continue;
      // A share of what is left, so that the last reversal takes the last cent.
      const amount = scaled(worth, left, worthLeft);
      requests.push({
        kind: 'reversal',
        transfer: transfer.id,
        amount,
        ...(converted && { worth: { amount: worth, currency } }),
      });
      rest -= worth;
    }
    if (rest > 0) {
      const message = `${inWords(rest, currency)} of payout ${part.of} is not at Stripe to be reversed: was it reversed in the dashboard?`;
      throw new ActionFailed(message, { code: 'already-reversed' });
    }
  }
  return requests;
}
