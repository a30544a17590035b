// Which of a deal's values a party has chosen by itself, and whether an amount follows from them.
import { amountOf, childrenOf, collects, declaredType, formatMoney, own, PLATFORM } from '../core/index.js';
import type { ActionRef, Json, JsonObject, Money, MoneyMove } from '../core/index.js';
import type { ProcessInfo } from './process.js';
import type { Site } from './sites.js';
import { keyOf, referenceOf, type ASTNode } from './syntax.js';

/**
 * How a value follows from what was sent. It `rises` with a number of 1 or more, or is that `count` times something
 * else, and so at least the price of one. Or it is a `pick` among the process's own values, or it is `free`.
 */
type Influence = 'rises' | 'count' | 'pick' | 'free';

interface Choice {
  role: string;
  /** The field that was sent. */
  field: string;
  influence: Influence;
  /** The part of it that the process asks for, as with a deposit. Absent for all of it. */
  part?: number;
  /** To tell when something else has replaced it. */
  value?: Json;
  /** For the balance: how much of it the party has had captured. */
  amount?: number;
}

/** By key of the data. Each stands until another role sends a message, and so has had its say. */
export type Choices = Record<string, Choice>;

/** Two more things that a party can have chosen, under keys that no expression reads. */
const LINES = ' lines';
const BALANCE = ' balance';

function influenceOfSent(field: string, value: Json): Influence {
  if (typeof value === 'number') return value >= 1 && !/percent|pct|rate|share/i.test(field) ? 'rises' : 'free';
  return typeof value === 'object' ? 'free' : 'pick';
}

export function afterMessage(process: ProcessInfo, choices: Choices, role: string, data: JsonObject): Choices {
  if (role === PLATFORM) return {};
  const sent = Object.entries(data).filter(([field]) => process.amountKeys.has(field));
  return Object.fromEntries([
    ...Object.entries(choices).filter(([, choice]) => choice.role === role),
    ...sent.map(([field, value]) => [field, { role, field, influence: influenceOfSent(field, value), value }]),
  ]);
}

const STRENGTH: Influence[] = ['count', 'pick', 'rises', 'free'];

/** How an operation passes on the influence of one of its operands. */
function through(node: ASTNode, index: number, influence: Influence): Influence {
  const selects = (node.op === '?:' && index === 0) || (node.op === '[]' && index === 1);
  if (selects || influence === 'pick') return 'pick';
  if (influence === 'free') return 'free';
  if (node.op === '*') {
    // A literal such as 100 converts a unit. Anything else is taken to be a price.
    const other = childrenOf(node)[1 - index];
    return other?.op === 'value' && Number(other.args) <= 100 ? influence : 'count';
  }
  const keepsRising = node.op === '+' || node.op === '?:' || (index === 0 && ['-', '/', 'call'].includes(node.op));
  return keepsRising ? influence : 'free';
}

/** Where only a run could say how large a part is. */
const SMALLEST_PART = 0.05;

/** What an operation multiplies its first operand by, if the process has fixed that. */
function factorOf(node: ASTNode): number {
  const [, second] = childrenOf(node);
  const literal = second?.op === 'value' ? Number(second.args) : undefined;
  const name = node.op === 'call' ? node.args[0] : node.op;
  if (name === '*') return literal ?? 1;
  if (name === '/') return literal ? 1 / literal : SMALLEST_PART;
  if (name === 'percent') return literal === undefined ? SMALLEST_PART : literal / 100;
  return name === 'share' ? SMALLEST_PART : 1;
}

function choiceIn(node: ASTNode, choices: Choices): Choice | undefined {
  const read = own(choices, keyOf(referenceOf(node)) ?? '');
  if (read) return read;
  return strongest(
    childrenOf(node).flatMap((child, index) => {
      const choice = choiceIn(child, choices);
      if (!choice) return [];
      const part = (choice.part ?? 1) * (index === 0 ? factorOf(node) : 1);
      return { ...choice, influence: through(node, index, choice.influence), part };
    }),
  );
}

const strongest = (choices: Choice[]): Choice | undefined =>
  choices.toSorted((a, b) => STRENGTH.indexOf(b.influence) - STRENGTH.indexOf(a.influence))[0];

const choiceOf = (sites: Site[], choices: Choices): Choice | undefined =>
  strongest(sites.flatMap(({ ast }) => choiceIn(ast, choices) ?? []));

function withChoice(choices: Choices, key: string, choice: Choice | undefined): Choices {
  const { [key]: _earlier, ...others } = choices;
  return choice ? { ...others, [key]: choice } : others;
}

/** After a `set` or `setLines`. */
export function afterSetting(process: ProcessInfo, choices: Choices, action: ActionRef, output: JsonObject): Choices {
  if (action.use === 'setLines')
    return withChoice(choices, LINES, withoutValue(choiceOf(process.inputsOf(action, 'lines'), choices)));
  let after = choices;
  for (const [key, value] of Object.entries(output)) {
    const choice = process.amountKeys.has(key) ? choiceOf(process.inputsOf(action, key), choices) : undefined;
    after = withChoice(after, key, choice && { ...choice, value });
  }
  return after;
}

const withoutValue = (choice: Choice | undefined): Choice | undefined => choice && { ...choice, value: undefined };

/** Forgets the choices whose keys hold other values by now, as after a route that failed back. */
export function stillInData(choices: Choices, data: JsonObject): Choices {
  const stands = ([key, { value }]: [string, Choice]): boolean =>
    value === undefined || JSON.stringify(value) === JSON.stringify(own(data, key));
  return Object.fromEntries(Object.entries(choices).filter(stands));
}

/** Whether the buyer has named the price itself, so that the earlier one is the price of one. */
export function buyerNamedPrice(choices: Choices): boolean {
  const choice = own(choices, 'price');
  return choice?.role === 'buyer' && choice.influence !== 'pick';
}

export interface Movement {
  action: ActionRef;
  move: MoneyMove;
  /** The ledger after it. */
  money: Money;
  /** The last price that the buyer did not name. */
  price: number | undefined;
  /** Whether the buyer has the item. */
  entitled: boolean;
}

function paysTooLittle(process: ProcessInfo, choice: Choice, sources: Set<string>, movement: Movement): boolean {
  const { move, money, price } = movement;
  if (choice.influence === 'count') return false;
  // With no price to go by, a gift of any size is fine, and a sale for next to nothing is not.
  if (price === undefined)
    return move.amount <= 1 && (sources.size > 1 || sources.has('price') || process.delivers) && money.captured <= 1;
  const due = Math.floor(price * Math.min(1, choice.part ?? 1));
  // A tip on top of a paid price is not the price.
  return move.amount < due && (money.captured + money.authorized < price || sources.has('price'));
}

/** Where the lines hold an amount that the buyer has sent, the process's own value for that key is the price. */
function listedPrice({ definition }: ProcessInfo, { field }: Choice): number | undefined {
  return declaredType(definition, field)?.type === 'money'
    ? amountOf(own(definition.initialStateData, field))
    : undefined;
}

/** The choices after money has moved, and the fault in words if a party set the amount. */
export function afterMoving(process: ProcessInfo, choices: Choices, movement: Movement): [Choices, string?] {
  const { action, move, money } = movement;
  // To call some lines off before they are delivered is only to get back what was paid for them.
  const returned = move.kind === 'refund' && movement.entitled ? process.inputsOf(action, 'lines') : [];
  const sites = [...process.inputsOf(action, 'amount'), ...returned];
  const byDefault = own(action.with, 'amount') === undefined;
  const takes = collects(action);
  const fallback =
    byDefault && takes ? own(choices, LINES) : move.kind === 'payout' ? own(choices, BALANCE) : undefined;
  const choice = choiceOf(sites, choices) ?? fallback;
  const givenBack = move.kind === 'refund' && move.amount >= (own(choices, BALANCE)?.amount ?? Infinity);
  if (!choice) return [givenBack ? withChoice(choices, BALANCE, undefined) : choices];
  const inWords = (amount: number): string => formatMoney(amount, move.currency || money.currency);
  const by = `by the "${choice.field}" that it sends`;

  if (takes && choice.role === 'buyer') {
    const sources = process.sourcesOf(sites.flatMap(({ keys }) => keys));
    // What it paid for is settled: a refund of the same is no choice.
    const rest = Object.fromEntries(
      Object.entries(choices).filter(([key, { field }]) => key !== LINES && !sources.has(field)),
    );
    const price = movement.price ?? (choice === fallback ? listedPrice(process, choice) : undefined);
    if (!paysTooLittle(process, choice, sources, { ...movement, price })) return [rest];
    const instead = price === undefined ? '' : `, where the price is ${inWords(price)}`;
    return [rest, `The buyer can pay ${inWords(move.amount)} ${by}${instead}.`];
  }
  if (takes || move.kind === 'fee')
    return [withChoice(choices, BALANCE, { ...choice, value: undefined, amount: takes ? move.amount : undefined })];
  const ownRefund = move.kind === 'refund' && choice.role === 'buyer' && money.refunded < money.captured;
  const ownPayout = move.kind === 'payout' && choice.role === move.role;
  if (move.amount === 0 || (!ownRefund && !ownPayout)) return [choices];
  return [
    choices,
    `The ${choice.role} can choose its own ${move.kind} ${by}: here ${inWords(move.amount)}. No other role has a say.`,
  ];
}
