// `wrong-side`: money goes to the side that has not earned it.
import { formatMoney, own, PLATFORM } from '../../core/index.js';
import { BUYER, SELLER } from '../../core/money/due.js';
import { moves } from './intent.js';
import { NAMES } from './names.js';
import { atThisEnd, type Moment, type Rule } from './rule.js';

const code = 'wrong-side';

const paidForNothing: Rule = {
  succeeded({ process, before, facts, message }, { action, move }) {
    if (move?.kind !== 'payout' || move.role !== SELLER || move.amount === 0) return undefined;
    // A state of its own for this case says that the seller is meant to be paid.
    if (before.progress.served || !process.intent.hasSeveralWaysIn(facts.state)) return undefined;
    const paid = `The seller can be paid ${formatMoney(move.amount, move.currency)}`;
    if (message?.from === SELLER && NAMES.backsOut.test(message.name))
      return { code, message: `${paid} for sending ${message.name}.`, place: [action] };
    const awaited = process.intent.messagesFrom(SELLER, before.state).find((name) => NAMES.fulfils.test(name));
    if (message || awaited === undefined || facts.money.refunded > 0) return undefined;
    return { code, message: `${paid} without ever sending ${awaited}.`, place: [action] };
  },
};

const refundedForGoods: Rule = {
  succeeded({ process, before, facts, message }, { action, move }) {
    if (move?.kind !== 'refund' || move.amount === 0 || !before.progress.served) return undefined;
    if (facts.money.refunded < facts.money.captured) return undefined;
    const refunded = `The buyer can get all of its ${formatMoney(move.amount, move.currency)} back`;
    if (message?.from === BUYER && [NAMES.hasGoods, NAMES.approves].some((name) => name.test(message.name)))
      return { code, message: `${refunded} by sending ${message.name}.`, place: [action] };
    const { intent } = process;
    const awaited = intent.messagesFrom(BUYER, before.state).find((name) => NAMES.hasGoods.test(name));
    // Where the seller or the platform could have reported the delivery, their silence speaks for the buyer.
    const onlyBuyer = intent.messagesFrom(SELLER, before.state).length === 0 && !intent.hearsOfDelivery(before.state);
    if (message || awaited === undefined || !onlyBuyer) return undefined;
    return {
      code,
      message: `${refunded} after the seller has done its part, by never sending ${awaited}.`,
      place: [action],
    };
  },
};

const refundedAfterUse: Rule = {
  succeeded({ deal, before, facts, message }, { action, move }) {
    const { money, progress } = facts;
    if (move?.kind !== 'refund' || move.amount === 0 || money.refunded < money.captured) return undefined;
    const refunded = `get all of its ${formatMoney(move.amount, move.currency)} back`;
    // An advance leaves a balance, and may well be taken back.
    if (!message && before.money.paidOut > 0 && before.money.balance === 0)
      return { code, message: `By a timer alone, the buyer can ${refunded} after the payout.`, place: [action] };
    // The platform, or a seller who gives up, may well refund a hire. What is delivered has `unpaid-delivery`.
    const isDecided =
      message?.from === PLATFORM || [NAMES.backsOut, NAMES.refund].some((one) => one.test(message?.name ?? ''));
    if (!progress.lent || isDecided || deal.delivered) return undefined;
    return { code, message: `The buyer can have what it hired, and ${refunded}.`, place: [action] };
  },
};

const paidWithNoDelivery: Rule = {
  ended({ process, deal, facts, message }) {
    const { money, progress, price = 0, sampled } = facts;
    if (deal.end !== 'completed' || !process.delivers || deal.delivered || sampled || money.paidOut === 0)
      return undefined;
    // A forfeited deposit, a fee before any price is agreed, a late cancellation and a ruling all pay the seller for no delivery.
    if (
      !progress.served ||
      facts.price === 0 ||
      money.captured < price ||
      message?.from === PLATFORM ||
      NAMES.backsOut.test(message?.name ?? '')
    )
      return undefined;
    const paid = formatMoney(money.paidOut, money.currency);
    return { code, message: `The deal can end in "${facts.state}" with ${paid} paid out and nothing delivered.` };
  },
};

/** The names of the deposits that the process charges, and can give back. */
function depositsOf({ process: { intent } }: Moment): string[] {
  const charged = intent.uses.filter((one) => moves('charge', one)).map((one) => own(one.with, 'as'));
  const names = intent.uses.filter((one) => moves('refund', one)).map((one) => own(one.with, 'payment'));
  return names
    .filter((name) => charged.includes(name))
    .map(String)
    .filter((name) => NAMES.deposit.test(name));
}

const givesBack = ({ done }: Moment, name: string): boolean =>
  done.some(({ action }) => moves('refund', action) && own(action.with, 'payment') === name);

const depositIsKept: Rule = {
  shows: (moment) =>
    depositsOf(moment).some((name) => givesBack(moment, name)) ? atThisEnd(moment, 'deposit back') : undefined,
  ended(moment) {
    const { deal, facts, message } = moment;
    if (deal.end !== 'completed' || message || facts.money.refunded > 0 || facts.progress.declined) return undefined;
    const name = depositsOf(moment).find(
      (one) => !givesBack(moment, one) && deal.ledger.payments.some((payment) => payment.name === one),
    );
    if (name === undefined) return undefined;
    return {
      code,
      message: `A timer can end the deal in "${facts.state}" with the ${name} kept, where other ways there give it back.`,
      ifShown: atThisEnd(moment, 'deposit back'),
    };
  },
};

export const SIDE_RULES = [paidWithNoDelivery, depositIsKept, paidForNothing, refundedForGoods, refundedAfterUse];
