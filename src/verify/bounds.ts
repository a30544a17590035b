// The values at which a comparison changes its answer, found by evaluating its sides as the deal would.
import { StepContext } from '../core/context.js';
import { attempted, evaluate, ExpressionFailed } from '../core/expressions/evaluate.js';
import { DAY } from '../core/expressions/zones.js';
import { isObject, own, type Json, type JsonObject, type MessageRules } from '../core/index.js';
import type { Member } from '../simulator/family.js';
import type { Comparison, ProcessInfo } from './process.js';
import { keyOf, keysIn, literalsIn, referenceOf, referencesIn, sourceOfNode, type ASTNode } from './syntax.js';

/** What an expression would see. Whatever is not given is as the deal has it. */
export interface Supposing {
  data?: JsonObject;
  event?: JsonObject;
  now?: number;
}

/** An expression's value, or undefined if it fails. */
export function valueOf(source: string, { snapshot, deal }: Member, { data, event, now }: Supposing): Json | undefined {
  const context = new StepContext(snapshot, data ? { ...deal, data } : deal, 0);
  context.matching = event && { name: '', from: '', data: event };
  context.now = now ?? context.now;
  const value = attempted(() => evaluate(source, context));
  return value instanceof ExpressionFailed ? undefined : value;
}

const sources = new WeakMap<ASTNode, string>();

function sideOf(node: ASTNode, member: Member, supposing: Supposing): Json | undefined {
  if (!sources.has(node)) sources.set(node, sourceOfNode(node));
  return valueOf(sources.get(node) ?? '', member, supposing);
}

/** Where the two sides meet, if their difference is a straight line through the points at `near` and `far`. */
function crossing(
  { sides }: Comparison,
  member: Member,
  suppose: (value: number) => Supposing,
  near: number,
  far: number,
): number[] {
  const [first, second] = [near, far].map((value) => {
    const supposing = suppose(value);
    const [left, right] = sides.map((side) => sideOf(side, member, supposing));
    return typeof left === 'number' && typeof right === 'number' ? left - right : Number.NaN;
  }) as [number, number];
  const value = near - (first * (far - near)) / (second - first);
  return Number.isFinite(value) ? [value] : [];
}

const readsNow = new WeakMap<ProcessInfo, Comparison[]>();

/** The times still to come at which a comparison with `now` changes its answer, in the deal's present state. */
export function clockBounds(process: ProcessInfo, member: Member): number[] {
  // One that reads a message turns by that message's values, and not by waiting.
  const mentionsNow = ({ sides }: Comparison): boolean => {
    const variables = sides.flatMap(referencesIn).map(({ variable }) => variable);
    return variables.includes('now') && !variables.includes('event');
  };
  if (!readsNow.has(process)) readsNow.set(process, process.comparisons.filter(mentionsNow));
  const now = member.deal.testClock ?? 0;
  const { sites } = process.reads.from(member.deal.target);
  return (readsNow.get(process) ?? [])
    .filter(({ site }) => sites.includes(site))
    .flatMap((comparison) => crossing(comparison, member, (time) => ({ now: time, event: {} }), now, now + 70 * DAY))
    .map(Math.round)
    .filter((time) => time >= now);
}

/** The bounds of one key, as a message or an action's result is about to give it. */
export class Bounds {
  constructor(
    private readonly process: ProcessInfo,
    private readonly member: Member,
    /** The route or condition that would take the message. */
    private readonly rules: MessageRules | undefined,
    /** The fields that come with it. */
    private readonly others: JsonObject,
    private readonly key: string,
  ) {}

  /** The numbers at which a comparison turns, also of what a `set` works out from the key. */
  numbers(near: number, far: number): number[] {
    const { process, member, key } = this;
    const sets = process.sites.filter(({ use, name, keys }) => use === 'set' && name !== key && keys.includes(key));
    return process.comparisons.flatMap((comparison) => {
      const keys = comparison.sides.flatMap(keysIn);
      const through = keys.includes(key) ? [] : sets.filter(({ name = '' }) => keys.includes(name));
      if (comparison.isLookup || (!keys.includes(key) && through.length === 0)) return [];
      const suppose = (value: number): Supposing => {
        const supposing = this.supposing(comparison, { [key]: value });
        const worked = through.map(({ name, source }) => [name, valueOf(source, member, supposing) ?? null]);
        return { ...supposing, data: { ...supposing.data, ...Object.fromEntries(worked) } };
      };
      return crossing(comparison, member, suppose, near, far);
    });
  }

  /** The values that the key is tested to equal, and those that the tables in which it is looked up have. */
  options(): { equals: Json[]; inTables: Json[] } {
    const found = { equals: [] as Json[], inTables: [] as Json[] };
    for (const comparison of this.process.comparisons) {
      const { sides, isLookup } = comparison;
      const index = sides.findIndex(
        (side) => referenceOf(side)?.path.length === 1 && keyOf(referenceOf(side)) === this.key,
      );
      const other = sides[1 - index];
      if (!other || (isLookup && index !== 0)) continue;
      const value = sideOf(other, this.member, this.supposing(comparison, {}));
      if (!isLookup) found.equals.push(value ?? null);
      else if (isObject(value)) found.inTables.push(...Object.keys(value));
      else if (Array.isArray(value)) found.inTables.push(...value, 0, value.length - 1);
    }
    return found;
  }

  private supposing({ site }: Comparison, value: JsonObject): Supposing {
    const given = { ...this.others, ...value };
    const { data } = this.member.deal;
    const nameOf = (rules: MessageRules | undefined): Json | undefined =>
      own(rules as JsonObject, 'event') ?? own(rules as JsonObject, 'name');
    const sameMessage = site.rules === undefined || nameOf(site.rules) === nameOf(this.rules);
    // A message is judged before it is merged.
    if (site.use === 'if' && sameMessage) return { data, event: given };
    return { data: { ...data, ...given }, event: sameMessage ? given : {} };
  }
}

/** The literals that a field of this name is compared with, at any depth, and the keys of the tables that it is looked up in. */
export function literalsFor(process: ProcessInfo, member: Member, name: string): Json[] {
  return process.comparisons.flatMap(({ sides, isLookup }): Json[] => {
    if (
      !referencesIn(sides[0])
        .concat(isLookup ? [] : referencesIn(sides[1]))
        .some(({ path }) => path.at(-1) === name)
    )
      return [];
    const table = isLookup ? sideOf(sides[1], member, {}) : undefined;
    return isObject(table) ? Object.keys(table) : sides.flatMap(literalsIn);
  });
}
