// What a process's decisions can depend on. Whatever else a deal holds is left out when two situations are compared.
import { childrenOf, declaredType, own, type Definition, type MessageRules } from '../core/index.js';
import { planOf } from '../core/model/plan.js';
import { graphOf } from '../definition/graph.js';
import type { Site } from './sites.js';
import { indexesOf, keyOf, referenceOf, referencesIn, sidesOf, type ASTNode } from './syntax.js';

/** Either the value can change what happens, or only whether it is there. */
export type Importance = 'value' | 'presence';

/** Stands for every key, where an expression reads the whole of a variable. */
export const ANY = '*';

/** By variable, and then by key. The event's keys are also listed under `data`, into which they are merged. */
export type Reads = Map<string, Map<string, Importance>>;

/** These cannot fail for one value and work for another of its type, so they matter only as much as their result. */
const PASSING_ON = new Set(['map', 'list', '+', '-', '*']);

function note(reads: Reads, variable: string, key: string, importance: Importance): void {
  const keys = reads.get(variable) ?? new Map<string, Importance>();
  reads.set(variable, keys);
  if (keys.get(key) !== 'value') keys.set(key, importance);
}

function collect(node: ASTNode, importance: Importance, site: Site, reads: Reads, againstClock = false): void {
  const reference = referenceOf(node);
  if (reference) {
    const { variable, path } = reference;
    const indexes = indexesOf(node).filter(({ op }) => op !== 'value');
    const key = path[0] === undefined || path[0] === '[]' ? ANY : path[0];
    // Where `entered` is compared with the clock, all that matters is when that comparison turns: see `clockBounds`.
    const how = variable === 'entered' && againstClock ? 'presence' : path.length > 1 ? 'value' : importance;
    if (keyOf(reference) !== undefined) note(reads, 'data', key, how);
    // The route that takes a message reads that message, and not whichever came before.
    if (!site.rules || (variable !== 'event' && variable !== 'message')) note(reads, variable, key, how);
    for (const index of indexes) collect(index, 'value', site, reads);
    return;
  }
  const withClock =
    againstClock || (sidesOf(node) !== undefined && referencesIn(node).some(({ variable }) => variable === 'now'));
  for (const [index, child] of childrenOf(node).entries()) {
    const passesOn = PASSING_ON.has(node.op) || (node.op === '?:' && index > 0);
    const asksPresence = node.op === 'call' && node.args[0] === 'has';
    collect(child, asksPresence ? 'presence' : passesOn ? importance : 'value', site, reads, withClock);
  }
}

export const importanceOf = (reads: Reads, variable: string, key: string): Importance | undefined =>
  reads.get(variable)?.get(ANY) === 'value' ? 'value' : reads.get(variable)?.get(key);

const gives = (rules: MessageRules | undefined, key: string | undefined): boolean =>
  key !== undefined && own(rules?.accepts, key) !== undefined;

export class ProcessReads {
  /** What is read anywhere. */
  readonly anywhere: Reads = new Map();
  private readonly ahead = new Map<string, { sites: Site[]; reads: Reads }>();
  private readonly next = new Map<string | null, { to: string; rules?: MessageRules; unprompted: boolean }[]>();

  constructor(
    private readonly definition: Definition,
    private readonly sites: Site[],
  ) {
    // A `set` makes what it reads as important as what it writes, which another `set` may raise in turn.
    const values = (): number =>
      [...(this.anywhere.get('data')?.values() ?? [])].filter((how) => how === 'value').length;
    for (let before = -1; before !== values();) {
      before = values();
      this.collectAll(sites, this.anywhere);
    }
    for (const { id, from, to, roles } of graphOf(definition).edges) {
      const rules = planOf(definition).lists.get(id)?.route;
      if (to !== null)
        this.next.set(from, [...(this.next.get(from) ?? []), { to, rules, unprompted: roles.length === 0 }]);
    }
  }

  /** The expressions that can still be evaluated from a state on, and what they read. */
  from(state: string): { sites: Site[]; reads: Reads } {
    const known = this.ahead.get(state);
    if (known) return known;
    const sites = this.sitesFrom(state);
    const found = { sites, reads: this.collectAll(sites, new Map()) };
    const data = found.reads.get('data');
    for (const key of data?.keys() ?? []) if (this.isSentAgain(state, key)) data?.delete(key);
    this.ahead.set(state, found);
    return found;
  }

  /** Whether a deal can get from one state to another with no message. */
  leadsTo(start: string, goal: string): boolean {
    const reachable = new Set([start]);
    for (const name of reachable)
      for (const { to, unprompted } of this.next.get(name) ?? []) if (unprompted) reachable.add(to);
    return reachable.has(goal);
  }

  /** The states that some path leads to, and null. With a key, only by paths with no message that gives it. */
  statesFrom(state: string, key?: string): Set<string | null> {
    const reachable = new Set([null, state]);
    for (const name of reachable) {
      for (const { to, rules } of this.next.get(name) ?? []) if (!gives(rules, key)) reachable.add(to);
    }
    return reachable;
  }

  private sitesFrom(state: string, key?: string): Site[] {
    const reachable = this.statesFrom(state, key);
    return this.sites.filter((site) => reachable.has(site.state));
  }

  /** Whether a message always replaces this key before anything reads it. */
  private isSentAgain(state: string, key: string): boolean {
    if (key === 'price' || key === 'currency' || !this.sites.some(({ rules }) => gives(rules, key))) return false;
    return !this.sitesFrom(state, key).some(({ ast, keys, rules, use }) => {
      if (!gives(rules, key)) return keys.includes(key) || keys.includes('[]');
      // An `if` sees the data as it was before its message.
      return use === 'if' && referencesIn(ast).some(({ variable, path }) => variable === 'data' && path[0] === key);
    });
  }

  private collectAll(sites: Site[], reads: Reads): Reads {
    // The interpreter and the findings about money read these two by themselves.
    if (this.definition.kind !== 'machine') for (const key of ['price', 'currency']) note(reads, 'data', key, 'value');
    for (const site of sites) collect(site.ast, this.importanceOfResult(site), site, reads);
    return reads;
  }

  private importanceOfResult({ use, name = '' }: Site): Importance {
    if (use !== 'set') return use === 'outgoing' || use === 'anchor' ? 'presence' : 'value';
    const { type, min, max } = declaredType(this.definition, name) ?? {};
    const canBeRefused = type === 'money' || Array.isArray(type) || min !== undefined || max !== undefined;
    return canBeRefused ? 'value' : (importanceOf(this.anywhere, 'data', name) ?? 'presence');
  }
}
