// All that the search works out about one process before it plays any deal.
import { bareName, builtIn, isPayment, own, PRODUCT_FIELDS, type ActionRef, type Definition } from '../core/index.js';
import { actionsOf, messageRulesOf, routesOf } from '../definition/contents.js';
import { nearest } from '../definition/problem.js';
import { Guesses } from './guesses.js';
import { Intent } from './inferred/intent.js';
import { unusedIn, type Unused } from './inferred/unused.js';
import { ANY, ProcessReads } from './reads.js';
import { sitesOf, type Site } from './sites.js';
import { keysIn, literalsIn, nodesOf, referencesIn, sidesOf, takesPart, type ASTNode } from './syntax.js';

/** The first time, and five more. */
const LEAST_REPEATS = 6;
const MOST_REPEATS = 64;
const LONGEST_COUNT = 1000;
const LEAST_RANGE = 1_000_000;
/** Any larger number is a time: it is 1973 in milliseconds. */
export const EARLIEST_TIME = 1e11;

/** A comparison, or a look-up such as `data.prices[event.plan]`, whose sides are the key and the table. */
export interface Comparison {
  site: Site;
  sides: [ASTNode, ASTNode];
  isLookup: boolean;
}

function comparisonsIn(site: Site): Comparison[] {
  return nodesOf(site.ast).flatMap((node): Comparison[] => {
    const sides = sidesOf(node);
    if (sides) return [{ site, sides, isLookup: node.op === 'in' }];
    if (node.op !== '[]' || node.args[1].op === 'value') return [];
    return [{ site, sides: [node.args[1], node.args[0]], isLookup: true }];
  });
}

export class ProcessInfo {
  readonly sites: Site[];
  readonly reads: ProcessReads;
  readonly guesses: Guesses;
  readonly intent: Intent;
  readonly unused: Unused;
  readonly comparisons: Comparison[];
  readonly takesPayments: boolean;
  readonly paysOut: boolean;
  readonly delivers: boolean;
  /** Whether some action draws on particular earlier payments, payouts or fees, and not only on the balance. */
  readonly drawsOnPast: boolean;
  /** It spends money that it never takes, or tells a parent, so it only makes sense as a part. */
  readonly needsParent: boolean;
  /** Keys that are read, and that the definition never writes. Only an action's result or untyped data can give them. */
  readonly unwritten: string[];
  /** Keys that a message or a `set` can change. */
  readonly written: Set<string>;
  /** Keys that an amount or the lines are worked out from. */
  readonly amountKeys: Set<string>;
  /** Keys of which a part is worked out, and so rounded. */
  readonly rounded: Set<string>;
  /** The largest number to try. */
  readonly range: number;
  /** How often one path may take the same step. */
  readonly repeats: number;
  /** The largest number that the process counts up to. */
  readonly longestCount: number;
  /** Keys for which a trusted value has had to be made up with no type to go by. */
  readonly guessed = new Set<string>();
  private readonly sitesByAction: Map<ActionRef | undefined, Site[]> = new Map();

  constructor(readonly definition: Definition) {
    this.sites = sitesOf(definition);
    for (const site of this.sites) {
      if (!this.sitesByAction.get(site.action)?.push(site)) this.sitesByAction.set(site.action, [site]);
    }
    this.reads = new ProcessReads(definition, this.sites);
    this.guesses = new Guesses(this.sites);
    this.comparisons = this.sites.flatMap(comparisonsIn);

    const actions = actionsOf(definition);
    const moves = new Set(actions.map(({ use }) => builtIn(use)?.money));
    this.takesPayments = actions.some(isPayment);
    this.paysOut = moves.has('payout');
    this.delivers = actions.some(({ use }) => builtIn(use)?.delivery === 'item');
    const namesPast = ({ with: input }: ActionRef): boolean =>
      ['payment', 'fundedBy'].some((key) => own(input, key) !== undefined);
    this.drawsOnPast = moves.has('reverse') || moves.has('returnFee') || actions.some(namesPast);
    const spends = moves.has('payout') || moves.has('refund') || moves.has('fee');
    this.needsParent = (spends && !this.takesPayments) || actions.some(({ use }) => use === 'tellParent');

    this.written = new Set([
      ...messageRulesOf(definition).flatMap(({ accepts }) => Object.keys(accepts ?? {}).map(bareName)),
      ...actions.flatMap((action) => (action.use === 'set' ? Object.keys(action.with ?? {}) : [])),
    ]);
    this.unwritten = this.findUnwritten(actions);
    const amounts = this.sites.filter(({ use, name }) => use === 'input' && (name === 'amount' || name === 'lines'));
    this.amountKeys = this.sourcesOf(amounts.flatMap(({ keys }) => keys));
    this.rounded = this.sourcesOf(this.sites.flatMap(({ ast }) => nodesOf(ast).filter(takesPart).flatMap(keysIn)));
    this.intent = new Intent(this);
    this.unused = unusedIn(this);

    const named = (JSON.stringify(definition).match(/(?<![\w.])\d+/g) ?? []).map(Number);
    this.range = named.reduce((most, one) => (one < EARLIEST_TIME ? Math.max(most, one + 1) : most), LEAST_RANGE);
    const counts = this.counts();
    this.longestCount = Math.max(0, ...counts);
    this.repeats = Math.max(
      LEAST_REPEATS,
      ...counts.map((count) => count + 2).filter((count) => count <= MOST_REPEATS),
    );
  }

  /** The expressions in an action's `with`, or in one key of it. */
  inputsOf(action: ActionRef | undefined, name?: string): Site[] {
    const sites = (action && this.sitesByAction.get(action)) ?? [];
    return name === undefined ? sites : sites.filter((site) => site.name === name);
  }

  /** These keys, and all that a `set` works them out from. */
  sourcesOf(keys: string[]): Set<string> {
    const found = new Set(keys);
    for (const key of found) {
      for (const site of this.sites)
        if (site.use === 'set' && site.name === key) site.keys.forEach((one) => found.add(one));
    }
    return found;
  }

  private findUnwritten(actions: ActionRef[]): string[] {
    const { initialStateData, accepts } = this.definition;
    const known = new Set([
      ...this.written,
      ...Object.keys({ ...initialStateData, ...accepts, ...PRODUCT_FIELDS }).map(bareName),
      ...actions.flatMap((action) => (builtIn(action.use)?.money ? [] : String(own(action.with, 'as') ?? ''))),
    ]);
    const read = new Set(this.sites.flatMap(({ keys }) => keys));
    // A near miss of a known key is a slip, which nothing should be thought to supply.
    const isSlip = (key: string): boolean => !this.definition.fields && nearest(key, known) !== undefined;
    return [...read].filter((key) => key !== ANY && !known.has(key) && !isSlip(key));
  }

  /** The numbers that the process counts up to. */
  private counts(): number[] {
    const { states, initialStateData } = this.definition;
    const counters = this.sites.filter(({ use, name = '', keys }) => use === 'set' && keys.includes(name));
    const compared = this.comparisons.flatMap(({ sides }) => {
      const references = sides.flatMap(referencesIn);
      const counts = references.some(
        ({ variable, path }) => variable === 'visits' || counters.some(({ name }) => name === path[0]),
      );
      return counts
        ? [...sides.flatMap(literalsIn), ...references.map(({ path }) => own(initialStateData, path[0] ?? ''))]
        : [];
    });
    const times = routesOf(this.definition).map((route) => route.times);
    const all = [...compared, ...times, ...states.map(({ maxVisits }) => maxVisits)];
    return all.filter((count): count is number => typeof count === 'number' && count < LONGEST_COUNT);
  }
}

/** Whether a process is started by another, and cannot be played without what that gives it. */
export function runsOnlyUnder(child: Definition, parent: Definition): boolean {
  const starts = actionsOf(parent).filter((action) => own(action.with, 'process') === child.processId);
  if (parent.processId === child.processId || starts.length === 0) return false;
  if (starts.some(({ use }) => use === 'startParts')) return true;
  return (
    starts.some(({ use }) => use === 'runProcess') && !child.accepts && new ProcessInfo(child).unwritten.length > 0
  );
}
