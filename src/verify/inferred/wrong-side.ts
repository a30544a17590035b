// `wrong-side`: all of the money goes to the side that, by the names of the messages, has not earned it.
import { formatMoney } from '../../core/index.js';
import { BUYER, SELLER } from '../../core/money/due.js';
import { NAMES } from './names.js';
import type { Rule } from './rule.js';

const code = 'wrong-side';

const paidForNothing: Rule = {
  succeeded({ process, before, facts, message }, { action, move }) {
    if (move?.kind !== 'payout' || move.role !== SELLER || move.amount === 0) return undefined;
    if (facts.money.refunded > 0 || !before.owed || before.progress.served) return undefined;
    const paid = `The seller can be paid ${formatMoney(move.amount, move.currency)}`;
    if (message?.from === SELLER && NAMES.backsOut.test(message.name))
      return { code, message: `${paid} by sending ${message.name}, and the buyer gets nothing back.`, place: [action] };
    const awaited = process.intent.messagesFrom(SELLER, before.state).find((name) => NAMES.fulfils.test(name));
    if (message || awaited === undefined) return undefined;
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

export const SIDE_RULES = [paidForNothing, refundedForGoods];
