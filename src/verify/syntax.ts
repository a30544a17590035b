// What an expression reads and compares, from its syntax alone.
import { serialize, type ASTNode } from '@marcbachmann/cel-js';
import { childrenOf, environment, isObject, sourceOf, type Json } from '../core/index.js';

export type { ASTNode };
export const parse = (source: string): ASTNode => environment.parse(source).ast;
export const sourceOfNode = (node: ASTNode): string => serialize(node);

/** The step of a path that goes into a list's items. */
export const ITEM = '[]';

/** A read such as `data.items[0].sku`, whose path is `items`, `ITEM`, `sku`. */
export interface Reference {
  variable: string;
  path: string[];
}

export function referenceOf(node: ASTNode): Reference | undefined {
  if (node.op === 'id') return { variable: node.args, path: [] };
  if (node.op !== '.' && node.op !== '.?' && node.op !== '[]') return undefined;
  const [owner, member] = node.args;
  const base = referenceOf(owner);
  const literal = typeof member === 'string' ? member : member.op === 'value' ? member.args : undefined;
  return base && { variable: base.variable, path: [...base.path, typeof literal === 'string' ? literal : ITEM] };
}

/** A message's fields are merged into the data, so `event.x` and `data.x` are both the key `x`. */
export function keyOf(reference: Reference | undefined): string | undefined {
  return reference?.variable === 'data' || reference?.variable === 'event' ? reference.path[0] : undefined;
}

export const nodesOf = (node: ASTNode): ASTNode[] => [node, ...childrenOf(node).flatMap(nodesOf)];

/** Each read, in its full length. */
export function referencesIn(node: ASTNode): Reference[] {
  const reference = referenceOf(node);
  return reference ? [reference, ...indexesOf(node).flatMap(referencesIn)] : childrenOf(node).flatMap(referencesIn);
}

/** What stands in the square brackets of a read. */
export function indexesOf(node: ASTNode): ASTNode[] {
  if (node.op === '[]') return [...indexesOf(node.args[0]), node.args[1]];
  return node.op === '.' || node.op === '.?' ? indexesOf(node.args[0]) : [];
}

export const keysIn = (node: ASTNode): string[] => referencesIn(node).flatMap((reference) => keyOf(reference) ?? []);

export function literalsIn(node: ASTNode): (string | number | boolean)[] {
  if (node.op === '-_' && node.args.op === 'value') return [-Number(node.args.args)];
  if (referenceOf(node)) return [];
  if (node.op !== 'value') return childrenOf(node).flatMap(literalsIn);
  const { args } = node;
  return typeof args === 'bigint' ? [Number(args)] : typeof args === 'object' ? [] : [args];
}

const COMPARING = new Set(['<', '<=', '>', '>=', '==', '!=', 'in']);

/** The two sides, if this is a comparison. */
export function sidesOf(node: ASTNode): [ASTNode, ASTNode] | undefined {
  return COMPARING.has(node.op) ? (node.args as [ASTNode, ASTNode]) : undefined;
}

/** The sources of every `${ … }` in a value. */
export function sourcesIn(value: Json | undefined): string[] {
  if (Array.isArray(value)) return value.flatMap(sourcesIn);
  return isObject(value) ? Object.values(value).flatMap(sourcesIn) : [sourceOf(value) ?? []].flat();
}

/** The operator, or the function's name. */
export const operationOf = (node: ASTNode): string => (node.op === 'call' ? node.args[0] : node.op);

/** Whether it works out a part of its first operand. */
export const takesPart = (node: ASTNode): boolean => ['/', 'percent', 'share', 'allocate'].includes(operationOf(node));
