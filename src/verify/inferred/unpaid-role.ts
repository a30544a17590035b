// `unpaid-role`: the buyer has paid, and a role that the process means to pay gets nothing.
import { formatMoney, own, type ActionUse } from '../../core/index.js';
import { BUYER, SELLER } from '../../core/money/due.js';
import { isPayee, moves } from './intent.js';
import type { Moment, Rule } from './rule.js';

const code = 'unpaid-role';

const isPayout = (action: ActionUse): boolean => moves('payout', action);

/** Why the balance is not the platform's own. A shop that keeps all of its money takes no share of it. */
function signOfPayee({ process, deal }: Moment): string | undefined {
  const { intent } = process;
  const line = deal.lines.find(({ from, to }) => isPayee(from) || (isPayee(to) && to !== SELLER));
  if (line && Object.entries(deal.due).some(([role, due]) => isPayee(role) && due > 0))
    return `the line "${line.id}" says that it is the ${isPayee(line.from) ? line.from : line.to}'s`;
  // Its parts pay out for it.
  if (deal.money.inParts > 0) return undefined;
  const tookCommission = deal.ledger.fees.some(({ kind = 'fee' }) => kind === 'fee' || kind === 'commission');
  if (tookCommission && intent.payees.includes(SELLER)) return 'the platform has had its fee';
  const priceKeys = process.sourcesOf(['price']);
  const namesPrice = (role: string): boolean =>
    intent.sent.some(({ name, type, roles }) => type === 'money' && priceKeys.has(name) && roles.includes(role));
  if (namesPrice(BUYER) && namesPrice(SELLER)) return 'the seller has haggled over the price';
  const takesBack = intent.uses.some(
    (action) => moves('reverse', action) || ['seller', 'shared'].includes(String(own(action.with, 'fundedBy'))),
  );
  return takesBack ? 'a refund counts on a payout' : undefined;
}

const neverPaysOut: Rule = {
  ended(moment) {
    const { process, deal, facts } = moment;
    const { balance, currency } = facts.money;
    if (process.paysOut || deal.end !== 'completed' || balance === 0) return undefined;
    const sign = signOfPayee(moment);
    if (sign === undefined) return undefined;
    const left = formatMoney(balance, currency);
    return {
      code,
      message: `The deal can end in "${facts.state}" with ${left} that is never paid out, though ${sign}.`,
      about: 'payout',
    };
  },
};

const payoutIsCutOff: Rule = {
  waits({ process, facts }) {
    const payout = facts.money.balance > 0 ? process.intent.neverRuns(isPayout) : undefined;
    const message = `The buyer can pay, and nobody is ever paid out: no path leads to ${payout?.use}.`;
    return payout && { code, message, place: [payout], about: 'payout' };
  },
};

const paysOneRoleTwice: Rule = {
  succeeded({ process, done }, { action, move, list }) {
    if (move?.kind !== 'payout') return undefined;
    const again = done.some(
      (one) => one.list === list && one.action !== action && one.move?.kind === 'payout' && one.move.role === move.role,
    );
    // Two payouts that say what each is for are meant.
    if (!again || own(action.with, 'description') !== undefined) return undefined;
    const payees = process.intent.uses.filter(isPayout).map((one) => String(own(one.with, 'to') ?? SELLER));
    if (payees.some((role) => role.includes('${'))) return undefined;

    const unpaid = process.intent.payees.find((role) => !payees.includes(role));
    if (unpaid === undefined) return undefined;
    return { code, message: `The ${move.role} is paid out twice here, and the ${unpaid} never.`, place: [action] };
  },
};

const linesGoUnpaid: Rule = {
  ended({ process, deal, facts }) {
    const { money } = facts;
    if (!process.paysOut || deal.end !== 'completed' || money.captured === 0 || money.refunded > 0) return undefined;
    const isPaid = (role: string): boolean => deal.ledger.payouts.some((payout) => payout.role === role);
    const [role, due = 0] =
      Object.entries(deal.due).find(([one, amount]) => isPayee(one) && amount > 0 && !isPaid(one)) ?? [];
    if (role === undefined || money.paidOut === 0 || money.captured < (own(deal.due, BUYER) ?? 0)) return undefined;
    const owed = formatMoney(due, money.currency);
    return {
      code,
      message: `The deal can end in "${facts.state}" with the ${role} due ${owed} by the lines, and paid nothing.`,
    };
  },
};

export const ROLE_RULES = [neverPaysOut, payoutIsCutOff, paysOneRoleTwice, linesGoUnpaid];
