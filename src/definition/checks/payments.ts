// Whether each payment has an amount and a currency that can be charged, and each named one exists.
import { builtIn } from '../../core/actions/built-ins.js';
import type { ActionRef, Definition } from '../../core/model/definition.js';
import { own } from '../../core/model/json.js';
import { formatMoney } from '../../core/money/currency.js';
import { amountOf } from '../../core/money/ledger.js';
import { isPayment } from '../../core/actions/built-ins.js';
import { actionsOf, usesOf } from '../contents.js';
import { didYouMean, quote, suggester } from '../problem.js';
import type { Place, Reporter } from '../problem.js';
import { hasExpression } from './expression-sites.js';
import type { Expression } from './expressions.js';
import { amount, currency } from './input.js';
import { keysIn } from './keys.js';

/** The least that Stripe charges, in minor units: https://docs.stripe.com/currencies */
// prettier-ignore
const LEAST_CHARGE: Record<string, number> = {
  AED: 200, AUD: 50, BRL: 50, CAD: 50, CHF: 50, CZK: 1500, DKK: 250, EUR: 50, GBP: 30, HKD: 400, HUF: 17_500, INR: 50,
  JPY: 50, MXN: 1000, MYR: 200, NOK: 300, NZD: 50, PLN: 200, RON: 200, SEK: 300, SGD: 50, THB: 1000, USD: 50,
};

export function checkPayments(definition: Definition, expressions: Expression[], report: Reporter): void {
  const payments = usesOf(definition).filter(isPayment);
  checkInitialPrice(definition, payments, report);
  checkLeastCharge(definition, payments, report);
  checkPriceExists(definition, payments, expressions, report);
  checkPaymentNames(definition, report);
}

/** These are warnings, as the data of a start or a message may replace them before any payment. */
function checkInitialPrice(definition: Definition, payments: ActionRef[], report: Reporter): void {
  for (const [key, input, from] of [
    ['price', amount, 'amount'],
    ['currency', currency, 'currency'],
  ] as const) {
    const value = definition.initialStateData?.[key] ?? null;
    const payment = payments.find((action) => action.with?.[from] === undefined);
    if (value === null || !payment || input.fits(value)) continue;
    const message = `\`${key}\` is ${quote(value)}, which would fail ${payment.use}: it must be ${input.need}`;
    report.warn('doubtful-value', [definition, 'initialStateData', key], message);
  }
}

function checkLeastCharge(definition: Definition, payments: ActionRef[], report: Reporter): void {
  const data = definition.initialStateData ?? {};
  const usesPrice = payments.find((payment) => payment.with?.['amount'] === undefined);
  for (const payment of payments) {
    const { amount: given, currency: code = data['currency'] } = payment.with ?? {};
    if (given === undefined && payment !== usesPrice) continue;
    const charged = amountOf(given ?? data['price'] ?? null) ?? 0;
    const iso = String(code).toUpperCase();
    const least = own(LEAST_CHARGE, iso) ?? 0;
    if (charged === 0 || charged >= least) continue;
    const place: Place = given === undefined ? [definition, 'initialStateData', 'price'] : [payment, 'with', 'amount'];
    const message = `${charged} is ${formatMoney(charged, iso)}, and Stripe charges no less than ${formatMoney(least, iso)}. Amounts are in minor units`;
    report.warn('doubtful-value', place, message);
  }
}

/** Dex's actions only pretend to move money, so its files name no price and no currency. */
function checkPriceExists(
  definition: Definition,
  payments: ActionRef[],
  expressions: Expression[],
  report: Reporter,
): void {
  if (actionsOf(definition).some(({ use }) => use === 'setLines' || use === 'startParts')) return;
  const keys = new Set([...keysIn(definition, expressions)].map(({ key }) => key));
  const names = (key: string): boolean => keys.has(key) || own(definition.fields, key) !== undefined;
  const hasCurrency = names('currency') || payments.some((payment) => payment.with?.['currency'] !== undefined);
  for (const payment of payments) {
    // A start may bring a price, unless `fields` rules that out. It may bring lines instead, which need a currency.
    const leftToStart = !definition.fields || hasCurrency;
    if (leftToStart && payment.use !== 'transferMoneyFromBuyerToSeller') continue;
    if (!names('price') && payment.with?.['amount'] === undefined) {
      const message = `nothing here gives ${payment.use} an amount, so a sale stops at "there is no amount". Give it \`amount\` in \`with\`, or put \`price\` in \`initialStateData\`${hasCurrency ? '' : '. It needs a `currency` there too'}`;
      report.warn('doubtful-value', [payment, 'use'], message);
    } else if (!hasCurrency) {
      const message = `nothing here gives ${payment.use} a currency: put \`currency\` in \`initialStateData\``;
      report.warn('doubtful-value', [payment, 'use'], message);
    }
  }
}

function checkPaymentNames(definition: Definition, report: Reporter): void {
  const actions = actionsOf(definition);
  const payments = actions.filter(isPayment);
  // A process that takes no payment is given its money, and names that are worked out cannot be known here.
  if (payments.length === 0 || payments.some((payment) => hasExpression(payment.with?.['as']))) return;
  const namesOf = (list: ActionRef[]) =>
    new Set(list.map((action) => action.with?.['as']).filter((as) => typeof as === 'string'));
  const all = namesOf(payments);
  const held = namesOf(payments.filter(({ use }) => builtIn(use)?.money === 'authorize'));
  const suggest = suggester(all);
  for (const action of actions) {
    const name = action.with?.['payment'];
    const kind = builtIn(action.use)?.money;
    if (!kind || typeof name !== 'string' || hasExpression(name) || (kind === 'refund' ? all : held).has(name))
      continue;
    const suggestion = all.has(name) ? undefined : suggest(name);
    const message = `no ${kind === 'refund' ? 'payment' : 'hold'} is named ${quote(name)}${didYouMean(suggestion, ': name one with `as`')}`;
    report.error('invalid-value', [action, 'with', 'payment'], message, suggestion);
  }
}
