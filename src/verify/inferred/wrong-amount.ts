// `wrong-amount`: money moves, but not as much as the process shows that it should.
import {
  builtIn,
  formatMoney,
  isObject,
  isPayment,
  own,
  PLATFORM,
  type ActionUse,
  type Json,
} from '../../core/index.js';
import { planOf } from '../../core/model/plan.js';
import { referencesIn } from '../syntax.js';
import { moves } from './intent.js';
import { NAMES } from './names.js';
import { MANY_DELIVERIES } from './progress.js';
import type { Moment, Rule } from './rule.js';

const code = 'wrong-amount';

/** A number above 0, or a table of them. */
const holdsAmount = (value: Json | undefined): boolean =>
  isObject(value) ? Object.values(value).some(holdsAmount) : typeof value === 'number' && value > 0;

const countIsNotCharged: Rule = {
  succeeded({ process, deal }, { action, move }) {
    const key = process.unused.uncharged.find((one) => Number(own(deal.data, one)) > 1);
    if (key === undefined || !move || !isPayment(action)) return undefined;
    const amount = formatMoney(move.amount, move.currency || null);
    const message = `The buyer can send a "${key}" of ${Number(deal.data[key])} and pay ${amount}: no payment depends on it.`;
    return { code, message, place: [action], about: key };
  },
};

const amountIsNotMoved: Rule = {
  message({ process, facts }, data) {
    const key = process.unused.unmoved.find((one) => Number(own(data, one)) > 0);
    if (key === undefined || facts.money.captured + facts.money.authorized === 0) return undefined;
    return {
      code,
      message: `A message can give "${key}" as ${Number(data[key])}, and no money moves by it.`,
      about: key,
    };
  },
};

const chargesTwice: Rule = {
  succeeded({ done }, { action, move, at }) {
    if (move?.kind !== 'charge' || move.amount === 0) return undefined;
    const isSame = (other: ActionUse): boolean =>
      other !== action && ['amount', 'as'].every((key) => own(other.with, key) === own(action.with, key));
    const first = done.findIndex(
      (one) =>
        one.at === at &&
        one.move?.amount === move.amount &&
        (moves('capture', one.action) || (moves('charge', one.action) && isSame(one.action))),
    );
    if (first === -1 || done.slice(first).some((one) => moves('refund', one.action))) return undefined;
    const amount = formatMoney(move.amount, move.currency);
    return { code, message: `The buyer can be charged ${amount} twice at one moment.`, place: [action] };
  },
};

const depositIsNotCounted: Rule = {
  succeeded({ process, before, facts }, { action, move }) {
    const { intent } = process;
    const paid = before.money.captured - before.money.refunded;
    if (move?.kind !== 'charge' || move.amount !== facts.price || paid <= 0 || paid >= move.amount) return undefined;
    // A cheaper first period is followed by many of the whole price.
    const next = intent.nextAfter(facts);
    if (before.entitled) return undefined;
    if (next === undefined ? intent.stateNamed(facts.state)?.on : intent.canPayAfter(next)) return undefined;
    // A deposit against damage is not worked out from the price, or else is given back by its name.
    const givesBack = intent.uses.some((one) => moves('refund', one) && own(one.with, 'payment') !== undefined);
    const isPart = (one: ActionUse): boolean =>
      intent.isForPrice(one) && !NAMES.onTop.test(JSON.stringify(one.with ?? {}));
    if (givesBack || !intent.uses.every((one) => one === action || !isPayment(one) || isPart(one))) return undefined;
    const [deposit, price] = [paid, move.amount].map((amount) => formatMoney(amount, move.currency));
    return {
      code,
      message: `The buyer can be charged the whole ${price} after it has paid ${deposit} of that.`,
      place: [action],
    };
  },
};

const sumIsNotUsed: Rule = {
  ended({ process, deal, facts }) {
    const key = process.unused.unread.find((one) => holdsAmount(own(deal.data, one)));
    if (key === undefined || deal.end !== 'completed' || facts.money.captured === 0) return undefined;
    return {
      code,
      message: `The deal can end in "${facts.state}" with a "${key}" that no amount has been worked out from.`,
      about: key,
    };
  },
};

const refundsEveryPeriod: Rule = {
  succeeded({ facts, message }, { action, move }) {
    const { money, progress } = facts;
    if (move?.kind !== 'refund' || message?.from === PLATFORM || progress.paidDeliveries < MANY_DELIVERIES)
      return undefined;
    if (move.amount < money.captured) return undefined;
    const amount = formatMoney(move.amount, move.currency);
    return {
      code,
      message: `${action.use} can give back ${amount}, which is every period that was ever delivered.`,
      place: [action],
    };
  },
};

const SPENDING = new Set(['refund', 'payout', 'fee']);
const spends = ({ use }: ActionUse): boolean => SPENDING.has(builtIn(use)?.money ?? '');
const takesAll = (action: ActionUse): boolean =>
  ['amount', 'lines'].every((key) => own(action.with, key) === undefined);

/** Whether an amount of 0 may be meant: it is a setting, or only sweeps up whatever is left. */
function mayBeZero({ process, message }: Moment, action: ActionUse, list: string): boolean {
  const readsLedger = process
    .inputsOf(action, 'amount')
    .some(({ ast }) => referencesIn(ast).some(({ variable }) => variable === 'money'));
  if (!takesAll(action)) return !readsLedger;
  const actions = planOf(process.definition).lists.get(list)?.actions ?? [];
  const earlier = actions.slice(0, actions.indexOf(action)).filter(spends);
  return earlier.length > 0 ? !earlier.some(takesAll) : !message;
}

const alwaysMovesNothing: Rule = {
  succeeded(moment, { action, move, list }) {
    const { captured, refunded, balance } = moment.facts.money;
    if (!spends(action) || move?.amount !== 0 || balance > 0 || captured <= refunded) return undefined;
    // With lines, a fee that has been booked already is 0 the second time.
    if (mayBeZero(moment, action, list) || (moves('fee', action) && moment.deal.lines.length > 0)) return undefined;
    const hint = moves('refund', action) ? ' A refund after a payout needs fundedBy.' : '';
    const message = `${action.use} never moves anything, since the balance is gone before it runs.${hint}`;
    return { code, message, place: [action], unlessShown: action };
  },
};

export const AMOUNT_RULES = [
  countIsNotCharged,
  amountIsNotMoved,
  chargesTwice,
  depositIsNotCounted,
  sumIsNotUsed,
  refundsEveryPeriod,
  alwaysMovesNothing,
];
