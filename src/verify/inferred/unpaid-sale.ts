// `unpaid-sale`: the deal goes on as if the buyer had paid.
import { builtIn, collects, formatMoney, isPayment, own, type ActionUse } from '../../core/index.js';
import { planOf } from '../../core/model/plan.js';
import { isEndState } from '../../definition/contents.js';
import { moves } from './intent.js';
import { NAMES } from './names.js';
import { atThisEnd, type Found, type Moment, type Rule } from './rule.js';

const code = 'unpaid-sale';

/** A part has its parent's payment, and a nested deal may be paid for by its parent. */
const paysForItself = ({ deal, process }: Moment): boolean =>
  !deal.partOf && !deal.parent && process.definition.kind !== 'machine';

const handsOver = ({ use }: ActionUse): boolean =>
  builtIn(use)?.delivery === 'item' || builtIn(use)?.stock === 'commit';

/** Why a process with no payment in it was meant to have one. */
function signOfSale({ process, deal, facts }: Moment): string | undefined {
  const { intent, definition } = process;
  const takesCard = intent.sent.some(({ name }) => name === 'paymentMethod');
  // A part that is verified by itself has no price, lines or card of its own.
  const priced =
    Number(own(definition.initialStateData, 'price')) > 0 ||
    intent.sent.some(({ name }) => name === 'price') ||
    intent.uses.some(({ use }) => use === 'setLines');
  if (facts.price === 0 || (!priced && !takesCard) || intent.uses.some(({ use }) => use === 'tellParent'))
    return undefined;
  const spends = intent.uses.find(({ use }) => builtIn(use)?.money !== undefined);
  if (spends) return `has ${spends.use}`;
  if (intent.callsOut || intent.namesOtherWayToPay || intent.hearsOfPayment) return undefined;
  if (takesCard) return 'accepts a paymentMethod';
  return deal.delivered && own(deal.data, 'currency') !== undefined ? 'delivers an item that has a price' : undefined;
}

function withNoPayment(moment: Moment): Found | undefined {
  if (moment.process.takesPayments || !paysForItself(moment)) return undefined;
  const sign = signOfSale(moment);
  if (sign === undefined) return undefined;
  const message = `The buyer never pays: the process ${sign}, and has no chargeBuyer or authorizePayment.`;
  return { code, message, about: 'payment' };
}

const neverCharges: Rule = {
  succeeded: (moment, { action }) => (handsOver(action) || moves('payout', action) ? withNoPayment(moment) : undefined),
  failed: (moment, action) => (builtIn(action.use)?.money ? withNoPayment(moment) : undefined),
  ended: (moment) => (moment.deal.end === 'completed' ? withNoPayment(moment) : undefined),
};

const paymentIsCutOff: Rule = {
  waits({ process }) {
    const payment = process.intent.neverRuns(isPayment);
    const message = `The buyer never pays: no path leads to ${payment?.use}.`;
    return payment && { code, message, place: [payment], about: 'payment' };
  },
  succeeded({ process, facts }, { action }) {
    const payment = process.intent.cutOffUses.find(isPayment);
    if (!payment || !handsOver(action) || facts.progress.paidFor) return undefined;
    const message = `${action.use} can run with no payment for it, and no path leads to this ${payment.use}.`;
    return { code, message, place: [payment], about: 'payment' };
  },
};

const paysOutNothing: Rule = {
  succeeded(moment, { action }) {
    const { process, facts } = moment;
    const { intent } = process;
    const { settled, served, declined } = facts.progress;
    if (!moves('payout', action) || !process.takesPayments || !paysForItself(moment)) return undefined;
    if (settled || intent.neverRuns(isPayment) || facts.price === 0 || intent.callsOff(facts.state)) return undefined;
    // A hold that could have been captured at the last wait was a guarantee, and has been let go.
    if (facts.money.authorized > 0 && intent.canCapture(moment.before.state)) return undefined;
    const holdsPrice =
      facts.money.authorized > 0 && intent.uses.some((one) => moves('authorize', one) && intent.isForPrice(one));
    // Where nobody has done anything for the buyer, a payout of 0 wrongs nobody.
    if (!holdsPrice && !(served && (declined || !intent.namesOtherWayToPay))) return undefined;
    const cause = holdsPrice ? 'the hold was never captured' : 'the buyer has paid nothing';
    return { code, message: `${action.use} can pay out nothing, since ${cause}.`, place: [action] };
  },
};

const handsOverAfterDecline: Rule = {
  succeeded({ facts }, { action }) {
    const { progress, money, listPrice = 0 } = facts;
    if (!progress.declined || !handsOver(action)) return undefined;
    if (progress.paidFor && money.captured + money.authorized >= listPrice) return undefined;
    return { code, message: `${action.use} can follow a payment that failed and was never made up.`, place: [action] };
  },
};

/** Whether the sale depends on this payment or capture. A tip or a fine may well be tried once and then let go. */
function isNeeded({ process, facts }: Moment, action: ActionUse): boolean {
  const { intent, definition } = process;
  const { money, progress, listPrice = Infinity } = facts;
  const next = intent.stateNamed(intent.nextAfter(facts));
  if (!isPayment(action)) return next !== undefined && !isEndState(next);
  if (!progress.settled && money.authorized === 0) return true;
  const isExtra = own(action.with, 'amount') !== undefined && money.captured >= listPrice;
  if (intent.isForPrice(action) && !isExtra) return true;
  // If more follows in the list, that is what the payment buys, and it is left out.
  const isLast = planOf(definition).lists.get(facts.list)?.actions.at(-1) === action;
  return isLast && next?.actions?.some(handsOver) === true && !NAMES.tip.test(JSON.stringify(action.with ?? {}));
}

const declineChangesNothing: Rule = {
  failed(moment, action) {
    const { process, facts } = moment;
    const next = process.intent.nextAfter(facts);
    const goesOn = action.optional === true || (next !== undefined && action.onError === next);
    if (!collects(action) || !goesOn || action.onError === facts.state) return undefined;
    if (process.intent.callsOff(next ?? facts.state) || !isNeeded(moment, action)) return undefined;
    return { code, message: `When ${action.use} fails, the deal goes on just as if it had not.`, place: [action] };
  },
};

const payTakesNothing: Rule = {
  message({ process, facts, message }) {
    const { route } = planOf(process.definition).lists.get(facts.list) ?? {};
    if (message?.from !== 'buyer' || !NAMES.paysNow.test(message.name) || !process.takesPayments) return undefined;
    // A route with a test may be for those who owe nothing.
    if (route?.goToState === undefined || route.if !== undefined || route.actions?.some(collects)) return undefined;
    if (process.intent.leadsToPayment(route.goToState) || process.intent.callsOut) return undefined;
    return { code, message: `The buyer's ${message.name} moves the deal on, and takes no payment.`, place: [route] };
  },
};

const endsPartPaid: Rule = {
  shows(moment) {
    const { deal, facts } = moment;
    return deal.ledger.payments.length > 1 && facts.money.captured === facts.price
      ? atThisEnd(moment, 'paid in parts')
      : undefined;
  },
  ended(moment) {
    const { process, deal, facts, message } = moment;
    const { money, price = 0, progress } = facts;
    if (deal.end !== 'completed' || money.captured === 0 || money.captured >= price || money.refunded > 0)
      return undefined;
    // A buyer who backs out may forfeit its deposit, and owes no more.
    if (!(deal.delivered || progress.served || progress.declined) || NAMES.backsOut.test(message?.name ?? ''))
      return undefined;
    const [paid, owed] = [money.captured, price].map((amount) => formatMoney(amount, money.currency));
    const found = {
      code,
      message: `The deal can end in "${facts.state}" with ${paid} of ${owed} paid, and the rest never charged.`,
    } as const;
    return process.intent.cutOffUses.some(isPayment)
      ? found
      : { ...found, ifShown: atThisEnd(moment, 'paid in parts') };
  },
};

/** `unpaid-delivery` goes by `data.price`. This is for a process that works its amounts out otherwise. */
const deliversWithNoPrice: Rule = {
  ended(moment) {
    const { process, facts } = moment;
    const { captured, refunded } = facts.money;
    if (!facts.entitled || facts.price !== undefined || captured > refunded) return undefined;
    const unpaid =
      process.takesPayments && paysForItself(moment) && !facts.progress.settled && !process.intent.namesOtherWayToPay;
    if (captured === 0 && !unpaid) return undefined;
    const how = captured === 0 ? 'nothing paid' : 'all of the payment refunded';
    return { code, message: `The deal can end in "${facts.state}" with the item delivered and ${how}.` };
  },
};

export const SALE_RULES = [
  payTakesNothing,
  endsPartPaid,
  deliversWithNoPrice,
  neverCharges,
  paymentIsCutOff,
  paysOutNothing,
  handsOverAfterDecline,
  declineChangesNothing,
];
