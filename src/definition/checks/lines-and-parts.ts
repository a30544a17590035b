// Lines and parts that are written out are read as a deal would read them, with a stand-in for each expression.
import { sourceOf } from '../../core/expressions/evaluate.js';
import type { ActionRef, Definition } from '../../core/model/definition.js';
import { isObject, own, type Json, type JsonObject } from '../../core/model/json.js';
import { amountOf } from '../../core/money/ledger.js';
import { lineInWords, readLines } from '../../core/money/read-lines.js';
import { readEntries } from '../../core/parts/starting.js';
import { actionsOf } from '../contents.js';
import type { Reporter } from '../problem.js';
import { hasExpression } from './expression-sites.js';
import type { Expression } from './expressions.js';

/** So large that no discount takes a line below zero, and small enough for a thousand lines to add up safely. */
const AMPLE = 1e9;

function withStandIns(item: Json, standIns: JsonObject): Json {
  if (!isObject(item)) return item;
  return Object.fromEntries(
    Object.entries(item).map(([key, value]) => [
      key,
      sourceOf(value) === undefined ? value : (own(standIns, key) ?? null),
    ]),
  );
}

function listsOf(definition: Definition, use: string, input: string): [ActionRef, Json[]][] {
  return actionsOf(definition).flatMap((action): [ActionRef, Json[]][] => {
    const list = action.with?.[input];
    return action.use === use && Array.isArray(list) ? [[action, list]] : [];
  });
}

/** Whether the lines after this one cannot be judged, as its ID, its sides or what it rides on is not known. */
const isUnknown = (line: Json): boolean =>
  isObject(line) ? ['id', 'from', 'to', 'of'].some((key) => hasExpression(line[key])) : hasExpression(line);

function lineWithStandIns(line: Json): Json {
  const known = withStandIns(line, { amount: 0, quantity: 1, percent: 0 });
  if (!isObject(known) || (known['of'] ?? null) !== null) return known;
  return amountOf(known['amount']) === undefined ? known : { ...known, amount: AMPLE };
}

export function checkLines(definition: Definition, report: Reporter): void {
  for (const [action, lines] of listsOf(definition, 'setLines', 'lines')) {
    const end = lines.findIndex(isUnknown);
    const known = hasExpression(lines) ? lines.slice(0, end < 0 ? undefined : end).map(lineWithStandIns) : lines;
    // The check of roles has reported any side that the process does not have.
    const fault = readLines(known, {});
    if (typeof fault !== 'string') continue;
    const index = known.findLastIndex((line, place) => fault.startsWith(`${lineInWords(line, place)}:`));
    report.error('invalid-value', [action, 'with', 'lines', ...(index < 0 ? [] : [index])], fault);
  }
}

export function checkParts(definition: Definition, expressions: Expression[], report: Reporter): void {
  for (const [action, each] of listsOf(definition, 'startParts', 'each')) {
    const entries = each.map((entry, index) => {
      const name = `${index + 1}-as-worked-out`;
      return sourceOf(entry) === undefined ? withStandIns(entry, { name }) : { name };
    });
    const read = readEntries({ identity: { id: 'deal' }, due: {}, parts: [] }, entries);
    if ('code' in read) report.error('invalid-value', [action, 'with', 'each'], read.message);
  }

  const actions = actionsOf(definition);
  if (actions.some(({ use }) => use === 'startParts')) return;
  const message = 'this process has no `startParts`, so it never has parts';
  for (const action of actions) if (action.use === 'tellParts') report.warn('doubtful-value', [action, 'use'], message);
  for (const { reads, place } of expressions) {
    if (reads.some(([holder]) => holder === 'parts')) report.warn('doubtful-value', place, message);
  }
}
