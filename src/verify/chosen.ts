// Which of a deal's values a party has chosen by itself, and whether an amount follows from them.
import { amountOf, collects, declaredType, formatMoney, own, PLATFORM } from '../core/index.js';
import type { ActionRef, Json, JsonObject, Money, MoneyMove } from '../core/index.js';
import { choiceOf, influenceOfSent, type Choice, type Choices } from './influence.js';
import type { ProcessInfo } from './process.js';

/** Two more things that a party can have chosen, under keys that no expression reads. */
const LINES = ' lines';
const BALANCE = ' balance';

/** The amounts that other roles have named, and that the buyer has not answered with one of its own. */
export type Asked = Record<string, number>;

export function askedAfter(
  { definition, amountKeys }: ProcessInfo,
  asked: Asked,
  role: string,
  data: JsonObject,
): Asked {
  const after = { ...asked };
  for (const [field, value] of Object.entries(data)) {
    if (role === 'buyer' || typeof value !== 'number') delete after[field];
    else if (amountKeys.has(field) && declaredType(definition, field)?.type === 'money') after[field] = value;
  }
  return after;
}

export function afterMessage(
  process: ProcessInfo,
  choices: Choices,
  asked: Asked,
  role: string,
  data: JsonObject,
): Choices {
  if (role === PLATFORM) return {};
  const sent = Object.entries(data).filter(([field]) => process.amountKeys.has(field));
  const choiceFor = (field: string, value: Json): Choice => {
    const named = own(asked, field);
    const insteadOf = role === 'buyer' && named !== undefined && Number(value) < named ? named : undefined;
    return { role, field, influence: influenceOfSent(field, value), value, insteadOf };
  };
  return Object.fromEntries([
    ...Object.entries(choices).filter(([, choice]) => choice.role === role),
    ...sent.map(([field, value]) => [field, choiceFor(field, value)]),
  ]);
}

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
    const paid = `The buyer can pay ${inWords(move.amount)} ${by}`;
    if (!paysTooLittle(process, choice, sources, { ...movement, price })) {
      const { insteadOf } = choice;
      return insteadOf === undefined
        ? [rest]
        : [rest, `${paid}, in place of the ${inWords(insteadOf)} that was named.`];
    }
    const instead = price === undefined ? '' : `, where the price is ${inWords(price)}`;
    return [rest, `${paid}${instead}.`];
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
