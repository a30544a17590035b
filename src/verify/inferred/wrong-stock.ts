// `wrong-stock`: the stock that a deal takes is not the stock that it has sold.
import { builtIn, own } from '../../core/index.js';
import { BUYER } from '../../core/money/due.js';
import { EARLIEST_TIME } from '../process.js';
import { NAMES } from './names.js';
import type { Moment, Rule } from './rule.js';

const code = 'wrong-stock';

/** Why the buyer cannot have had the goods. */
function signOfNoSale({ process, before, facts, message }: Moment): string | undefined {
  const { intent } = process;
  const { captured, refunded } = facts.money;
  if (captured === 0) {
    const gaveUp = facts.progress.declined || (!message && intent.awaitsPayment(before.state));
    return gaveUp && !facts.progress.settled && !intent.namesOtherWayToPay ? 'nothing paid' : undefined;
  }
  // A parcel that is lost is refunded too. Then someone has sent it, and the process may have no way to say so.
  const neverLeft = intent.commits || process.delivers || !before.progress.served;
  return refunded >= captured && neverLeft ? 'all of the payment refunded' : undefined;
}

const unsoldStaysSold: Rule = {
  ended(moment) {
    const { process, deal, facts } = moment;
    if (deal.end !== 'completed' || deal.reserved.length === 0 || deal.delivered || !process.takesPayments)
      return undefined;
    const sign = signOfNoSale(moment);
    if (sign === undefined) return undefined;
    return {
      code,
      message: `The deal can end in "${facts.state}" with ${sign}. That end is completed, so the stock stays sold.`,
    };
  },
};

const hireStaysSold: Rule = {
  ended({ process, deal, facts, message }) {
    if (deal.end !== 'completed' || deal.reserved.length === 0 || !NAMES.bringsBack.test(message?.name ?? ''))
      return undefined;
    // A reservation by time runs out by itself.
    if (process.intent.reservesByTime) return undefined;
    return {
      code,
      message: `After ${message?.name}, the deal ends in "${facts.state}" with its stock never released.`,
    };
  },
};

const revokedStaysSold: Rule = {
  ended({ process: { intent }, deal, facts }) {
    if (deal.reserved.length === 0 || !deal.delivered || facts.entitled || !intent.releases || intent.reservesByTime)
      return undefined;
    return {
      code,
      message: `The deal can end in "${facts.state}" with the item revoked and its stock never released.`,
    };
  },
};

const shippedGoesBack: Rule = {
  ended({ process: { intent }, deal, facts, message }) {
    if (deal.end === 'completed' || deal.delivered || !facts.progress.shipped || intent.reservesByTime)
      return undefined;
    // After a refund the goods may have come back.
    const name = message?.name ?? '';
    if (NAMES.bringsBack.test(name) || (facts.money.refunded > 0 && !(intent.commits && NAMES.lost.test(name))))
      return undefined;
    return {
      code,
      message: `The deal can end in "${facts.state}" after the goods have gone out, and put them back on sale.`,
    };
  },
};

const countIsNotReserved: Rule = {
  succeeded({ process, deal }, { action }) {
    const key = process.unused.unreserved.find((one) => Number(own(deal.data, one)) > 1);
    if (key === undefined || builtIn(action.use)?.stock !== 'reserve') return undefined;
    const message = `The buyer pays by its "${key}", here ${Number(deal.data[key])}, and what is reserved does not depend on it.`;
    return { code, message, place: [action], about: key };
  },
};

const reservesThePast: Rule = {
  succeeded({ process, deal, message }, { action, at }) {
    if (builtIn(action.use)?.stock !== 'reserve' || message?.from !== BUYER) return undefined;
    const [key, other] = process.inputsOf(action, 'until').flatMap(({ keys }) => keys);
    const until = key === undefined || other !== undefined ? undefined : own(deal.data, key);
    if (typeof until !== 'number' || until < EARLIEST_TIME || until >= at) return undefined;
    return { code, message: `By sending ${message.name}, the buyer can reserve a time that is over.`, place: [action] };
  },
};

export const STOCK_RULES = [
  reservesThePast,
  unsoldStaysSold,
  hireStaysSold,
  revokedStaysSold,
  shippedGoesBack,
  countIsNotReserved,
];
