import type { ASTNode } from '@marcbachmann/cel-js';
import { meter, withinBudget } from './budget.js';
import type { Calendar } from './calendar.js';
import { usePortableTimestamps } from './cel-workarounds.js';
import { onCalendar } from './functions.js';
import { follows } from '../model/rules.js';
import { bannedIn, childrenOf, environment, VARIABLES, type Variable } from './cel.js';
import { isObject, jsonBytes, jsonFault, own, type Json, type JsonObject } from '../model/json.js';
import { kib, LIMITS } from '../model/limits.js';
import { sourceOf } from './source.js';

export { sourceOf };

export class ExpressionFailed extends Error {
  /** Whether it read something that is not there. */
  readonly absent: boolean;

  constructor(source: string, cause: string, absent = false) {
    super(`the expression "${source.slice(0, 200)}" failed: ${cause.slice(0, 300)}`);
    this.absent = absent;
  }
}

export interface Scope {
  now: number;
  calendar: Calendar;
  deal: { rules: number };
  /** `keys` are those that will be read, or null for any. */
  read(name: Variable, keys: string[] | null): object;
}

interface Program {
  run(context: Record<string, unknown>): unknown;
  /** The keys that it reads of each variable, or null for all. Only those are converted for CEL. */
  reads: Map<Variable, string[] | null>;
}

const variableOf = (node: ASTNode): Variable | undefined =>
  VARIABLES.find((name) => node.op === 'id' && node.args === name);

function collectReads(node: ASTNode, reads: Map<Variable, string[] | null>): void {
  const whole = variableOf(node);
  if (whole) reads.set(whole, null);
  const variable = node.op === '.' || node.op === '[]' ? variableOf(node.args[0]) : undefined;
  const key =
    node.op === '.' ? node.args[1] : node.op === '[]' && node.args[1].op === 'value' ? node.args[1].args : null;
  if (variable && typeof key === 'string') {
    const keys = reads.get(variable);
    if (keys !== null) reads.set(variable, [...(keys ?? []), key]);
  } else for (const child of childrenOf(node)) collectReads(child, reads);
}

const compiled = { portable: new Map<string, Program>(), released: new Map<string, Program>() };
const MAX_PROGRAMS = 20_000;

function compile(source: string, portableTimestamps: boolean): Program {
  if (source.length > LIMITS.expressionLength)
    throw new Error(`it is past the limit of ${LIMITS.expressionLength} characters`);
  const run = environment.parse(source);
  const banned = bannedIn(run.ast);
  if (banned) throw new Error(banned.message);
  if (portableTimestamps) usePortableTimestamps(run.ast);
  const { error } = run.check();
  if (error) throw error;
  meter(run.ast);
  const reads = new Map<Variable, string[] | null>();
  collectReads(run.ast, reads);
  return { run, reads };
}

function programOf(source: string, portableTimestamps: boolean): Program {
  const programs = portableTimestamps ? compiled.portable : compiled.released;
  const known = programs.get(source);
  if (known) return known;
  const program = compile(source, portableTimestamps);
  if (programs.size >= MAX_PROGRAMS) programs.clear();
  programs.set(source, program);
  return program;
}

/** Values inside the data are never edited, so each is converted once. */
const converted = new WeakMap<object, unknown>();

function toCel(value: unknown): unknown {
  if (typeof value === 'number') return Number.isInteger(value) ? BigInt(value) : value;
  if (typeof value !== 'object' || value === null) return value;
  let result = converted.get(value);
  if (result === undefined) {
    result = Array.isArray(value) ? value.map(toCel) : mapOf(value);
    converted.set(value, result);
  }
  return result;
}

function mapOf(record: object, keys = Object.keys(record)): Map<string, unknown> {
  const map = new Map<string, unknown>();
  for (const key of keys) map.set(key, toCel(own(record as JsonObject, key)));
  return map;
}

function fromCel(value: unknown): Json {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
  if (typeof value === 'bigint' || typeof value === 'number') {
    const number = Number(value);
    if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number + 0;
    throw new Error(`${value} is not a number that the data can hold`);
  }
  if (Array.isArray(value)) return value.map(fromCel);
  const isMap = value instanceof Map;
  if (!isMap && !(isObject(value) && Object.getPrototypeOf(value) === Object.prototype)) {
    throw new Error('its result is not JSON: keep times as milliseconds');
  }
  const entries: [unknown, unknown][] = isMap ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([key, item]) => [String(key), fromCel(item)]));
}

export function evaluate(source: string, scope: Scope): Json {
  try {
    const { run, reads } = programOf(source, follows(scope.deal, 'portableTimestamps'));
    const context: Record<string, unknown> = { now: BigInt(scope.now) };
    for (const [name, keys] of reads) {
      const record = scope.read(name, keys) as JsonObject;
      context[name] = mapOf(record, keys ?? undefined);
    }
    return fromCel(onCalendar(scope.calendar, () => withinBudget(run, context)));
  } catch (error) {
    const { summary, message, code } = error as Error & { summary?: string; code?: string };
    throw new ExpressionFailed(source, summary ?? message, code === 'no_such_key');
  }
}

export function holds(source: string, scope: Scope): boolean {
  const value = evaluate(source, scope);
  if (typeof value !== 'boolean') throw new ExpressionFailed(source, 'its result is not true or false');
  return value;
}

/** A value with every `${ … }` in it evaluated. */
export function resolve(value: Json, scope: Scope): Json {
  if (typeof value === 'string') {
    const source = sourceOf(value);
    return source === undefined ? value : evaluate(source, scope);
  }
  if (Array.isArray(value)) return value.map((item) => resolve(item, scope));
  return isObject(value) ? resolveAll(value, scope) : value;
}

export function resolveAll(record: JsonObject | undefined, scope: Scope): JsonObject {
  const result: JsonObject = {};
  for (const key in record) result[key] = resolve(record[key] ?? null, scope);
  return result;
}

/** The evaluated `with` of a call, which must fit through Temporal and PostgreSQL. */
export function inputOf(record: JsonObject | undefined, scope: Scope): JsonObject {
  const input = resolveAll(record, scope);
  const fault =
    jsonFault(input) ??
    (jsonBytes(input) > LIMITS.dataBytes ? `it is past the limit of ${kib(LIMITS.dataBytes)}` : undefined);
  if (fault !== undefined) throw new ExpressionFailed('with', `its result cannot be kept: ${fault}`);
  return input;
}

/** The result of some evaluating, or the way that it failed. */
export function attempted<T>(work: () => T): T | ExpressionFailed {
  try {
    return work();
  } catch (error) {
    if (error instanceof ExpressionFailed) return error;
    throw error;
  }
}
