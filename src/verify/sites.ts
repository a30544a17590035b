// Every expression of a process, with where it stands and what its result is for.
import { builtIn, isPayment, own } from '../core/index.js';
import type { ActionRef, ActionUse, Condition, Definition, Json, MessageRules, Route } from '../core/index.js';
import { conditionsOf } from '../definition/contents.js';
import { keysIn, parse, sourcesIn, type ASTNode } from './syntax.js';

export interface Site {
  source: string;
  ast: ASTNode;
  /** The keys of the data and the event that it reads. */
  keys: string[];
  /** Null if it can be evaluated in any state. */
  state: string | null;
  /** The route or condition that it belongs to, if a message sets that off. */
  rules?: MessageRules;
  /**
   * `if` judges a message, and `test` decides anything else. `anchor` is the `since` of an endless `every`.
   * `input` goes to a built-in action that the deal depends on, and `outgoing` only leaves the deal.
   */
  use: 'if' | 'test' | 'time' | 'anchor' | 'duration' | 'count' | 'set' | 'input' | 'outgoing';
  /** The action, and the key of its `with`. */
  action?: ActionRef;
  name?: string;
}

type Where = Omit<Site, 'source' | 'ast' | 'keys'>;
type Owner = Pick<Site, 'state' | 'rules'>;

const OUTGOING = new Set(['notify', 'http', 'startWorkflow']);

export function sitesOf(definition: Definition): Site[] {
  const sites: Site[] = [];
  const add = (source: string | undefined, where: Where): void => {
    const ast = source === undefined ? undefined : parse(source);
    if (source !== undefined && ast) sites.push({ source, ast, keys: keysIn(ast), ...where });
  };
  const addAll = (value: Json | undefined, where: Where): void => sourcesIn(value).forEach((one) => add(one, where));

  function addAction(action: ActionUse, owner: Owner): void {
    const spec = builtIn(action.use);
    const leaves = !spec || spec.delivery !== undefined || OUTGOING.has(action.use);
    const use = action.use === 'set' ? 'set' : leaves ? 'outgoing' : 'input';
    for (const [name, value] of Object.entries(action.with ?? {})) addAll(value, { ...owner, use, action, name });
    const chargesPrice = isPayment(action) && own(action.with, 'amount') === undefined;
    if (chargesPrice) add('data.price', { ...owner, use, action, name: 'amount' });
    for (const other of [action.undo, action.release]) if (other) addAction(other, owner);
  }

  function addRoute(route: Route, state: string | null, takesMessage = route.event !== undefined): void {
    const owner = { state, rules: takesMessage ? route : undefined };
    add(route.if, { ...owner, use: takesMessage ? 'if' : 'test' });
    add(route.when, { ...owner, use: 'test' });
    addAll(route.guard?.with, { ...owner, use: 'outgoing' });
    const endless = route.every !== undefined && route.times === undefined && route.missed !== 'each';
    addAll(route.since ?? route.at, { ...owner, use: endless ? 'anchor' : 'time' });
    addAll(route.after ?? route.every, { ...owner, use: 'duration' });
    addAll(route.times, { ...owner, use: 'count' });
    for (const action of route.actions ?? []) addAction(action, owner);
  }

  function addCondition(condition: Condition, state: string): void {
    addRoute(condition, state, true);
    if (condition.timeout) addRoute(condition.timeout, state);
  }

  for (const route of definition.on ?? []) addRoute(route, null);
  for (const { always, atEnd } of definition.promises ?? []) add(always ?? atEnd, { state: null, use: 'test' });
  for (const state of definition.states) {
    const { name, preActions = [], actions = [], on = [], transition } = state;
    for (const condition of conditionsOf(state)) addCondition(condition, name);
    for (const action of [...preActions, ...actions]) addAction(action, { state: name });
    for (const route of on) addRoute(route, name);
    for (const option of transition?.cases ?? []) {
      add(option.if, { state: name, use: 'test' });
      if (option.equals === undefined || transition?.key === undefined) continue;
      add(`data[${JSON.stringify(transition.key)}] == ${JSON.stringify(option.equals)}`, { state: name, use: 'test' });
    }
  }
  return sites;
}
