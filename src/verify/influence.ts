// How an expression's value follows from those that a party has sent.
import { childrenOf, own, type Json } from '../core/index.js';
import type { Site } from './sites.js';
import { keyOf, operationOf, referenceOf, takesPart, type ASTNode } from './syntax.js';

/**
 * How a value follows from what was sent. It `rises` with a number of 1 or more, or is that `count` times something
 * else, and so at least the price of one. Or it is a `pick` among the process's own values, or it is `free`.
 */
type Influence = 'rises' | 'count' | 'pick' | 'free';

export interface Choice {
  role: string;
  /** The field that was sent. */
  field: string;
  influence: Influence;
  /** The part of it that the process asks for, as with a deposit. Absent for all of it. */
  part?: number;
  /** The higher amount that another role had named in the same field. */
  insteadOf?: number;
  /** To tell when something else has replaced it. */
  value?: Json;
  /** For the balance: how much of it the party has had captured. */
  amount?: number;
}

/** By key of the data. Each stands until another role sends a message, and so has had its say. */
export type Choices = Record<string, Choice>;

export function influenceOfSent(field: string, value: Json): Influence {
  if (typeof value === 'number') return value >= 1 && !/percent|pct|rate|share/i.test(field) ? 'rises' : 'free';
  return typeof value === 'object' ? 'free' : 'pick';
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
  const operation = operationOf(node);
  if (operation === '*') return literal ?? 1;
  if (operation === '/' && literal) return 1 / literal;
  if (operation === 'percent' && literal !== undefined) return literal / 100;
  return takesPart(node) ? SMALLEST_PART : 1;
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

export const choiceOf = (sites: Site[], choices: Choices): Choice | undefined =>
  strongest(sites.flatMap(({ ast }) => choiceIn(ast, choices) ?? []));
