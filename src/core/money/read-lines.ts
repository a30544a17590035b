// From lines as a start or `setLines` gives them to lines as a deal keeps them, with each rider's shares worked out.
import { allocate, percent } from '../expressions/arithmetic.js';
import type { Definition } from '../model/definition.js';
import { excerpt } from '../model/field-types.js';
import { roleFault } from '../model/fields.js';
import { isObject, jsonBytes, own, type Json, type JsonObject } from '../model/json.js';
import { isName, kib, LIMITS } from '../model/limits.js';
import { isBase, type BaseLine, type Line, type Rider } from '../model/lines.js';
import { PLATFORM } from '../model/plan.js';
import { baseLines, BUYER, dueOf, SELLER } from './due.js';
import { amountOf, sum } from './ledger.js';

const FIELDS = ['id', 'label', 'amount', 'quantity', 'percent', 'from', 'to', 'kind', 'part', 'of'];
const LONGEST_LABEL = 200;
/** Each share takes at least this much room, so lines with more shares than fit are refused before the work is done. */
const SHARE_BYTES = 6;
const TOO_LARGE = `the lines, with their riders' shares, are past the limit of ${kib(LIMITS.linesBytes)}`;

class BadLine extends Error {}

function refuse(cause: string): never {
  throw new BadLine(cause);
}

function nameIn(given: JsonObject, field: string, fallback?: string): string {
  const value = given[field] ?? fallback;
  return isName(value) ? value : refuse(`its \`${field}\` must be a name, not ${excerpt(value)}`);
}

function amountIn(given: JsonObject): number {
  const { amount } = given;
  const wanted = 'a whole number of minor units, 0 or more (4900 for 49.00)';
  return amountOf(amount) ?? refuse(`its \`amount\` must be ${wanted}, not ${excerpt(amount)}`);
}

function sharedFields(given: JsonObject, definition: Pick<Definition, 'roles'>): Omit<Rider, 'rider' | 'total'> {
  const stray = Object.keys(given).find((key) => !FIELDS.includes(key));
  if (stray !== undefined) refuse(`it has no field ${excerpt(stray)}: a line has ${FIELDS.join(', ')}`);
  const [from, to] = [nameIn(given, 'from', BUYER), nameIn(given, 'to', SELLER)];
  if (from === to) refuse(`it goes from the ${from} to the ${to}: the two sides must differ`);
  for (const side of [from, to]) {
    const fault = side === PLATFORM || side === BUYER ? undefined : roleFault(definition, side);
    if (fault !== undefined) refuse(fault);
  }
  const { label } = given;
  if (label !== undefined && (typeof label !== 'string' || label.length > LONGEST_LABEL))
    refuse(`its \`label\` must be text of at most ${LONGEST_LABEL} characters`);
  return {
    id: nameIn(given, 'id'),
    ...(label !== undefined && { label }),
    kind: nameIn(given, 'kind', 'item'),
    from,
    to,
  };
}

function readBase(given: JsonObject, shared: Omit<Rider, 'rider' | 'total'>): BaseLine {
  if (shared.to === BUYER) refuse('a line to the buyer must say in `of` which lines it comes off');
  if (given['percent'] !== undefined) refuse('`percent` needs `of`, the lines that it is a percentage of');
  const amount = amountIn(given);
  const quantity = amountOf(given['quantity'] ?? 1) ?? 0;
  if (quantity === 0) refuse(`its \`quantity\` must be a whole number above 0, not ${excerpt(given['quantity'])}`);
  const part = given['part'] === undefined ? {} : { part: nameIn(given, 'part') };
  return { ...shared, amount, quantity, total: amount * quantity, returned: 0, ...part, shares: {} };
}

/** The base lines that a rider has a share on, in the list's order, each with its weight. */
function weightsOf(of: Json, earlier: Map<string, Line>): Map<BaseLine, number> {
  if (!Array.isArray(of) || of.length === 0) refuse('its `of` must list the IDs of earlier lines');
  const named = new Set(
    of.map((id) => earlier.get(String(id)) ?? refuse(`its \`of\` names ${excerpt(id)}, which is no earlier line`)),
  );
  const namesBases = [...named].some(isBase);
  const weights = new Map<BaseLine, number>();
  for (const base of earlier.values()) {
    if (!isBase(base) || (namesBases && !named.has(base))) continue;
    const shares = Object.entries(base.shares).flatMap(([id, share]) => {
      const rider = earlier.get(id);
      return rider && named.has(rider) ? [namesBases && rider.to === BUYER ? -share : share] : [];
    });
    if (!namesBases && shares.length === 0) continue;
    const weight = (namesBases ? base.total : 0) + sum(shares);
    if (weight < 0) refuse(`more comes off "${base.id}" than it costs`);
    weights.set(base, weight);
  }
  return weights;
}

function rateIn({ percent: given }: JsonObject): number {
  const rate = typeof given === 'string' && /^\d+(\.\d+)?$/.test(given) ? Number(given) : given;
  return typeof rate === 'number' && rate >= 0
    ? rate
    : refuse(`its \`percent\` must be a number, 0 or more, not ${excerpt(given)}`);
}

/** It also notes the rider's share on each base line that it rides on. */
function readRider(given: JsonObject, shared: Omit<Rider, 'rider' | 'total'>, weights: Map<BaseLine, number>): Rider {
  if (given['quantity'] !== undefined || given['part'] !== undefined)
    refuse('a line with `of` follows the lines that it rides on, and so has no `quantity` or `part`');
  if ((given['amount'] === undefined) === (given['percent'] === undefined)) refuse('it needs `amount` or `percent`');
  const rate = given['percent'] === undefined ? undefined : rateIn(given);
  const total = rate === undefined ? amountIn(given) : percent(sum([...weights.values()]), rate);
  if (!Number.isSafeInteger(total)) refuse('it is more than a ledger can hold');
  const shares = allocate(total, [...weights.values()]);
  for (const [index, base] of [...weights.keys()].entries()) base.shares[shared.id] = shares[index] ?? 0;
  return { ...shared, rider: true, total, ...(rate !== undefined && { percent: rate }) };
}

/** Each base line can be returned or go to a part by itself, so each must make sense by itself. */
function belowZero(lines: Line[]): string | undefined {
  for (const base of baseLines(lines)) {
    const due = dueOf(lines, [base]);
    const side = Object.keys(due).find((name) => name !== PLATFORM && (own(due, name) ?? 0) < 0);
    if (side !== undefined)
      return `the line "${base.id}": with its riders, the ${side} would ${side === BUYER ? 'pay' : 'get'} less than 0`;
  }
  return undefined;
}

/** How a fault begins that is one line's. */
export const lineInWords = (given: unknown, index: number): string =>
  `the line ${isObject(given) && isName(given['id']) ? `"${given['id']}"` : `at place ${index + 1}`}`;

/** The lines that a deal has once `given` joins those that it keeps, or what is wrong with them. */
export function readLines(given: unknown, definition: Pick<Definition, 'roles'>, kept: Line[] = []): Line[] | string {
  if (!Array.isArray(given)) return `the lines must be a list, not ${excerpt(given)}`;
  if (given.length + kept.length > LIMITS.lines) return `the lines are past the limit of ${LIMITS.lines} for a deal`;
  const taken = new Set(kept.map(({ id }) => id));
  const read = new Map<string, Line>();
  let [total, shares] = [sum(kept.map((line) => line.total)), 0];
  for (const [index, item] of (given as unknown[]).entries()) {
    try {
      if (!isObject(item)) refuse('it must be an object with an `id` and an `amount`');
      const fields = Object.fromEntries(Object.entries(item).filter(([, value]) => (value ?? null) !== null));
      const shared = sharedFields(fields, definition);
      if (taken.has(shared.id) || read.has(shared.id)) refuse('the deal has another line with this ID');
      const weights = fields['of'] === undefined ? undefined : weightsOf(fields['of'], read);
      if ((shares += weights?.size ?? 0) * SHARE_BYTES > LIMITS.linesBytes) return TOO_LARGE;
      const line = weights ? readRider(fields, shared, weights) : readBase(fields, shared);
      if (!Number.isSafeInteger((total += line.total))) refuse('it is more than a ledger can hold');
      read.set(line.id, line);
    } catch (error) {
      if (!(error instanceof BadLine)) throw error;
      return `${lineInWords(item, index)}: ${error.message}`;
    }
  }
  const lines = [...kept, ...read.values()];
  return jsonBytes(lines) > LIMITS.linesBytes ? TOO_LARGE : (belowZero([...read.values()]) ?? lines);
}
