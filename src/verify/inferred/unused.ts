// Numbers which the definition shows are meant for an amount or for stock, and which get to neither.
import { builtIn, isPayment, own, type ActionUse } from '../../core/index.js';
import type { ProcessInfo } from '../process.js';
import type { Site } from '../sites.js';
import { ANY } from '../reads.js';
import { keysIn, nodesOf, referencesIn, type ASTNode } from '../syntax.js';
import { NAMES } from './names.js';

const reserves = ({ use }: Pick<ActionUse, 'use'>): boolean => builtIn(use)?.stock === 'reserve';

/** The keys that the sites' results are worked out from. */
const sourcesOf = (process: ProcessInfo, sites: Site[]): Set<string> =>
  process.sourcesOf(sites.flatMap(({ keys }) => keys));

/** The keys that decide what the buyer pays. */
function chargedKeys(process: ProcessInfo): Set<string> {
  const pays = ({ action, name }: Site): boolean =>
    action !== undefined && (action.use === 'setLines' || (isPayment(action) && name === 'amount'));
  return sourcesOf(process, process.sites.filter(pays));
}

const buyersNumbers = ({ intent }: ProcessInfo): string[] =>
  intent.sent.filter(({ type, roles }) => type === 'integer' && roles.includes('buyer')).map(({ name }) => name);

/** Whether some expression multiplies this key by one of those. */
const multiplies = ({ sites }: ProcessInfo, key: string, others: Set<string>): boolean =>
  sites
    .flatMap(({ ast }) => nodesOf(ast))
    .some(
      (node) =>
        node.op === '*' && keysIn(node).includes(key) && keysIn(node).some((one) => one !== key && others.has(one)),
    );

/** The buyer's counts that make no difference to what it pays. */
function unchargedCounts(process: ProcessInfo): string[] {
  const { intent, sites } = process;
  const charged = chargedKeys(process);
  // A price that another role quotes, or that an action gives, may well allow for the count.
  const quoted = intent.sent.some(({ name, roles }) => charged.has(name) && roles.some((role) => role !== 'buyer'));
  if (quoted || process.unwritten.some((key) => charged.has(key))) return [];
  const isSet = sites.some(({ use, name = '' }) => use === 'set' && charged.has(name));
  const tested = (key: string): boolean => sites.some(({ use, keys }) => use === 'test' && keys.includes(key));
  const ofItem = intent.uses.filter((action) => reserves(action) && own(action.with, 'resource') === undefined);
  const reserved = sourcesOf(
    process,
    ofItem.flatMap((action) => process.inputsOf(action, 'quantity')),
  );
  return buyersNumbers(process).filter(
    (key) =>
      !charged.has(key) &&
      !(isSet && tested(key)) &&
      (multiplies(process, key, charged) ||
        (!intent.callsOut && NAMES.quantity.test(key)) ||
        (reserved.has(key) && !NAMES.timeOrPeople.test(key))),
  );
}

/** The buyer's counts that are charged for, and make no difference to what is reserved. */
function unreservedCounts(process: ProcessInfo): string[] {
  const charged = chargedKeys(process);
  const namesStock = process.intent.uses.some((action) => reserves(action) && action.with !== undefined);
  const countsItems = (key: string): boolean =>
    NAMES.quantity.test(key) ||
    (!namesStock && !NAMES.timeOrPeople.test(key) && multiplies(process, key, new Set(['price'])));
  const reserved = sourcesOf(
    process,
    process.sites.filter(({ action }) => action && reserves(action)),
  );
  return buyersNumbers(process).filter(
    (key) => charged.has(key) && !reserved.has(key) && !process.intent.reservesByTime && countsItems(key),
  );
}

/** The side of a comparison that is the smaller, and the side that bounds it. */
function boundOf(node: ASTNode): [ASTNode, ASTNode] | undefined {
  if (node.op === '<' || node.op === '<=') return node.args;
  return node.op === '>' || node.op === '>=' ? [node.args[1], node.args[0]] : undefined;
}

/** Amounts that are kept within the deal's money or are called a refund, and that no action moves. */
function unmovedAmounts(process: ProcessInfo): string[] {
  const { intent, sites, amountKeys } = process;
  if (intent.callsOut) return [];
  const isMoney = (node: ASTNode): boolean =>
    referencesIn(node).some(({ variable }) => variable === 'money') || keysIn(node).some((key) => amountKeys.has(key));
  const bounded = sites
    .filter(({ use }) => use === 'if')
    .flatMap(({ ast }) => nodesOf(ast).map(boundOf))
    .flatMap((sides) => (sides && isMoney(sides[1]) ? referencesIn(sides[0]) : []))
    .flatMap(({ variable, path }) => (variable === 'event' ? path.slice(0, 1) : []));
  const used = sourcesOf(
    process,
    sites.filter(({ use }) => use === 'input' || use === 'test'),
  );
  return intent.sent
    .filter(({ type }) => type === 'money' || type === 'integer' || type === 'number')
    .filter(({ name, label = '' }) => !used.has(name) && (bounded.includes(name) || NAMES.refund.test(name + label)))
    .map(({ name }) => name);
}

/** Keys that are named as a sum to pay, or that a `set` works with, and on which nothing depends in the end. */
function unreadSums(process: ProcessInfo): string[] {
  const { intent, sites, definition } = process;
  if (intent.callsOut || process.reads.anywhere.get('data')?.has(ANY)) return [];
  const tested = sites.filter(({ use }) => use === 'if').flatMap(({ ast }) => referencesIn(ast));
  const read = process.sourcesOf([
    ...sites.filter(({ use }) => use !== 'set' && use !== 'if').flatMap(({ keys }) => keys),
    // An `if` that only bounds what its own message gives does not put that to use.
    ...tested.flatMap(({ variable, path }) => (variable === 'data' ? path.slice(0, 1) : [])),
    ...Object.values(definition.show ?? {}).flat(),
  ]);
  const isSum = (key: string): boolean => NAMES.sum.test(key.split(/(?=[A-Z])|[-_]/).at(-1) ?? '');
  // What a `set` writes may be there only for the record. What it works from was meant to count, but for a tax within the price.
  const settings = Object.keys(definition.initialStateData ?? {}).filter((key) => !process.written.has(key));
  const isWorkedWith = (key: string): boolean => sites.some(({ use, keys }) => use === 'set' && keys.includes(key));
  return [
    ...settings.filter((key) => isSum(key) || (isWorkedWith(key) && !NAMES.tax.test(key))),
    ...intent.sent.map(({ name }) => name).filter((key) => NAMES.sum.test(key)),
  ].filter((key) => !read.has(key));
}

export interface Unused {
  unread: string[];
  uncharged: string[];
  unreserved: string[];
  unmoved: string[];
}

export const unusedIn = (process: ProcessInfo): Unused => ({
  unread: unreadSums(process),
  uncharged: unchargedCounts(process),
  unreserved: unreservedCounts(process),
  unmoved: unmovedAmounts(process),
});
