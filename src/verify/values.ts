// The values to try for one field. The first is an ordinary one, and the rest are at the edges.
import { DAY, MINUTE } from '../core/expressions/zones.js';
import { fitValue, itemTypeOf, membersOf, namedFields, own } from '../core/index.js';
import type { FieldSpec, Json, JsonObject, MessageRules, NamedField } from '../core/index.js';
import type { Member } from '../simulator/family.js';
import { Bounds, literalsFor } from './bounds.js';
import { EARLIEST_TIME, type ProcessInfo } from './process.js';
import { importanceOf } from './reads.js';

export interface Sender {
  process: ProcessInfo;
  member: Member;
  /** The platform and the user's own actions give sensible values. A party gives any that it is allowed to. */
  trusted: boolean;
  rules?: MessageRules;
  /** By field, the values that the user's scenarios give it. */
  examples: Map<string, Json[]>;
}

const LONGEST_TEXT = 5000;
const LONGEST_LIST = 12;

const around = (bound: number): number[] => [
  Math.floor(bound) - 1,
  Math.floor(bound),
  Math.ceil(bound),
  Math.ceil(bound) + 1,
];
const numbersIn = (values: Json[]): number[] => values.filter((value) => typeof value === 'number');

export function distinct<T>(values: T[]): T[] {
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

/** The name is all that says how large an ordinary value is. */
function ordinaryNumber(name: string, { type, min = -Infinity, max = Infinity }: FieldSpec): number {
  const isAmount = type === 'money' || /amount|fee|deposit|cost|tip|refund|damage|discount/i.test(name);
  const isPrice = /price|total|budget|bid|offer|rent|quote/i.test(name);
  const ordinary = /percent|pct/i.test(name) ? 10 : isPrice ? 10_000 : isAmount ? 1000 : 2;
  return Math.min(max, Math.max(min, ordinary));
}

/** An amount whose halves, thirds, quarters and tenths all round up: 35 more than a multiple of 60. */
function unevenNear(amount: number, { max = Infinity }: FieldSpec): number {
  const above = Math.ceil(amount / 60) * 60 + 35;
  return above <= max ? above : above - 120;
}

class Values {
  constructor(
    private readonly sender: Sender,
    /** Only a field at the top has these. One inside a list or an object has only the literals that it is compared with. */
    private readonly bounds: Bounds | undefined,
    private readonly name: string,
    /** The fields beside it that have their values already. */
    private readonly others: JsonObject,
    /** Makes the texts of a list's items differ. */
    private readonly suffix = '',
  ) {}

  of(spec: FieldSpec): Json[] {
    const fits = (value: Json): boolean => 'value' in fitValue(spec, value, this.name);
    return distinct(this.unchecked(spec)).filter(fits);
  }

  private unchecked(spec: FieldSpec): Json[] {
    const { type } = spec;
    if (Array.isArray(type)) return type;
    if (type === 'boolean') return [true, false];
    if (type === 'time') return this.times();
    if (type === 'string') return this.texts(spec);
    if (type === 'integer' || type === 'number' || type === 'money') return this.numbers(spec);
    // What fits together inside a list or an object is more than its type says, so the user's own values go first.
    const { process, trusted, examples } = this.sender;
    const given = (this.bounds && examples.get(this.name)) ?? [];
    if (trusted && given.length > 0) return given;
    if (trusted && this.bounds) process.guessed.add(this.name);
    if (type === 'list') return [...given, ...this.lists(spec)];
    if (type === 'object') return [...given, ...this.objects(spec)];
    return [
      ...given,
      ...(this.bounds ? this.of(process.guesses.typeOf(this.name)) : [this.name]),
      ...(trusted ? [] : [{}]),
    ];
  }

  private get literals(): Json[] {
    return literalsFor(this.sender.process, this.sender.member, this.name);
  }

  private numbers(spec: FieldSpec): number[] {
    const { trusted, process, rules } = this.sender;
    const ordinary = ordinaryNumber(this.name, spec);
    const { equals = [], inTables = [] } = this.bounds?.options() ?? {};
    const bounds = this.bounds?.numbers(0, 10_000) ?? numbersIn(this.literals);
    const edges = [...[...bounds, ...numbersIn(equals)].flatMap(around), ...(spec.type === 'number' ? bounds : [])];
    const declared = numbersIn([spec.min ?? null, spec.max ?? null]);
    const indexes = numbersIn(inTables);
    const isAmount = ordinary >= 1000;
    const uneven = isAmount && process.rounded.has(this.name) ? [unevenNear(ordinary, spec)] : [];
    // An odd price shows what rounding leaves behind.
    const second = isAmount ? [...(rules ? [] : [ordinary - 1]), ...uneven] : [1, ...declared];
    const sensible = indexes.length > 0 ? indexes : [ordinary, ...second, ...edges.filter((edge) => edge >= 0)];
    const any = [
      ...indexes,
      ordinary,
      ...uneven,
      1,
      ...edges,
      ...declared,
      0,
      -1,
      process.range,
      -process.range,
      ...(spec.type === 'number' ? [0.5] : []),
    ];
    return (trusted ? sensible : any).filter((value) => Math.abs(value) <= process.range);
  }

  private times(): number[] {
    const now = this.sender.member.deal.testClock ?? 0;
    // A second time, such as the end of a stay, ordinarily follows the first.
    const earlier = numbersIn(Object.values(this.others)).findLast((value) => value > EARLIEST_TIME);
    const ordinary = earlier === undefined ? [now + 10 * DAY, now + 60 * MINUTE, now + 60 * DAY] : [earlier + 2 * DAY];
    const edges = (this.bounds?.numbers(now, now + 70 * DAY) ?? [])
      .map(Math.round)
      .flatMap((time) => [time + MINUTE, time, time - MINUTE]);
    const all = [...ordinary, ...edges, (earlier ?? now) - DAY];
    return this.sender.trusted ? all.filter((time) => time > (earlier ?? now)) : all;
  }

  private lengths({ min = 0, max }: FieldSpec, longest: number): number[] {
    const lengths = [...numbersIn(this.literals).flatMap(around), min, max ?? min];
    return lengths.filter((length) => length >= (this.sender.trusted ? 1 : 0) && length <= longest);
  }

  private texts(spec: FieldSpec): Json[] {
    const { trusted, process, member, examples } = this.sender;
    const { name } = this;
    if (name === 'currency') return [own(member.deal.data, name) ?? 'USD'];
    if (name === 'paymentMethod') return ['pm_card_visa'];
    const any = `${name}${this.suffix}`.padEnd(spec.min ?? 0, '.').slice(0, spec.max);
    if (process.guesses.isDuration(name)) return trusted ? ['P1M', 'P3D'] : ['P1M', any];
    const { equals = [], inTables = [] } = this.bounds?.options() ?? { inTables: this.literals };
    if (trusted && inTables.length > 0) return inTables;
    const [given = any] = (this.bounds && examples.get(name)) ?? [];
    const measured = numbersIn(this.literals).length > 0 ? this.lengths(spec, LONGEST_TEXT) : [];
    // Such as a second bidder, who must not be the first.
    const another = [given, any, `${any}2`].find((text) => !equals.includes(text)) ?? any;
    return [
      ...inTables,
      ...equals,
      given,
      another,
      ...(trusted ? [] : [any]),
      ...measured.map((length) => 'x'.repeat(length)),
    ];
  }

  private lists(spec: FieldSpec): Json[] {
    const itemsAt = (index: number): Json[] =>
      new Values(this.sender, undefined, this.name, {}, `-${index + 1}`).of(itemTypeOf(spec));
    const listOf = (length: number): Json[] => Array.from({ length }, (_, index) => itemsAt(index)[0] ?? null);
    const least = listOf(Math.max(1, Math.min(spec.min ?? 1, LONGEST_LIST)));
    const varied = itemsAt(0).map((item) => least.with(0, item));
    return [...varied, ...[2, ...this.lengths(spec, LONGEST_LIST)].map(listOf)];
  }

  /** An ordinary object, and one for each other value of each field. */
  private objects(spec: FieldSpec): Json[] {
    const ordinary: JsonObject = {};
    const others = namedFields(membersOf(spec) ?? {}).flatMap((field) => {
      const [first = null, ...rest] = new Values(this.sender, undefined, field.name, ordinary, this.suffix).of(field);
      ordinary[field.name] = first;
      return [...rest, ...(field.optional ? [undefined] : [])].map((value) => ({ [field.name]: value }));
    });
    return [ordinary, ...others.map((other) => JSON.parse(JSON.stringify({ ...ordinary, ...other })) as Json)];
  }
}

/** Undefined stands for leaving the field out. A field that no decision depends on has only one value. */
export function valuesFor(sender: Sender, field: NamedField, others: JsonObject): (Json | undefined)[] {
  const { process, member, rules } = sender;
  const { name, optional } = field;
  const importance = importanceOf(process.reads.anywhere, 'data', name);
  if (optional && importance === undefined) return [undefined];
  const values = new Values(sender, new Bounds(process, member, rules, others, name), name, others).of(field);
  return [...(importance === 'value' ? values : values.slice(0, 1)), ...(optional ? [undefined] : [])];
}
