import { builtIn, collects } from '../../core/actions/built-ins.js';
import type { Json } from '../../core/model/json.js';
import type { ActionRef, ActionUse, Condition, Definition, Route, State } from '../../core/model/definition.js';
import { LIMITS } from '../../core/model/limits.js';
import { reversalOf } from '../../core/actions/policies.js';
import { routeLabel } from '../graph.js';
import { usesOf } from '../contents.js';
import { quote } from '../problem.js';
import type { Place, Reporter, WarningCode } from '../problem.js';
import { hasExpression } from './expression-sites.js';
import { allows } from './promises.js';
import { describe, stepAfter } from './path-steps.js';
import type { PathStep } from './path-steps.js';

// What a path has done with money and the item. There are few combinations, so the search stays linear.
const PAID = 1;
const HELD = 2;
const DELIVERED = 4;
/** A payment that no delivery, payout, fee or refund has followed yet. */
const OWED = 8;
/** A named hold that is not followed one by one, and so may or may not still be open. */
const MAY_BE_HELD = 16;
/** The holds with the first few names each have a bit from here on. */
const FIRST_NAMED = 32;
const MOST_NAMED = 3;
const SURELY_HELD = HELD | (FIRST_NAMED * (2 ** MOST_NAMED - 1));
const HAS_HOLD = SURELY_HELD | MAY_BE_HELD;
const HAS_MONEY = PAID | HAS_HOLD;

/** The bit of the hold that an action opens or ends. */
type HoldOf = (action: ActionRef) => number;

function holdsIn(actions: ActionRef[]): HoldOf {
  const nameOf = ({ with: input }: ActionRef): Json | undefined => input?.['as'] ?? input?.['payment'] ?? undefined;
  const names = [...new Set(actions.filter(({ use }) => builtIn(use)?.money).map(nameOf))];
  const followed = names.some(hasExpression) ? [] : names.filter((name) => name !== undefined).slice(0, MOST_NAMED);
  return (action) => {
    const name = nameOf(action);
    if (name === undefined) return HELD;
    return followed.includes(name) ? FIRST_NAMED << followed.indexOf(name) : MAY_BE_HELD;
  };
}

const without = (facts: number, hold: number): number => (hold === MAY_BE_HELD ? facts : facts & ~hold);

/** What one path through the process has done so far. */
interface Progress {
  facts: number;
  path: PathStep | undefined;
  /** The state that it entered last. */
  state?: string;
  /** The actions to point at: the delivery, the payment that is owed for, and the open authorization. */
  delivery?: ActionUse;
  payment?: ActionUse;
}

/** An `if` such as `money.balance > 0`, which cannot pass while nothing is paid or held. */
const NEEDS_MONEY = /^(?:[^|!?]*&&)?\s*money\.(balance|captured|authorized)\s*>\s*\d+\s*(?:&&[^|?]*)?$/;

function after(progress: Progress, action: ActionUse, hold: number): Progress {
  const { money, delivery } = builtIn(action.use) ?? {};
  const { facts } = progress;
  if (money === 'charge' || money === 'capture') {
    const held = money === 'capture' ? without(facts, hold) : facts;
    return { ...progress, facts: held | PAID | (facts & DELIVERED ? 0 : OWED), payment: action };
  }
  if (money === 'authorize') return { ...progress, facts: facts | hold };
  if (money === 'void') return { ...progress, facts: without(facts, hold) };
  if (delivery === 'item') return { ...progress, facts: (facts | DELIVERED) & ~OWED, delivery: action };
  const answers =
    money === 'refund' || money === 'payout' || money === 'fee' || delivery === 'sample' || action.use === 'startParts';
  return answers ? { ...progress, facts: facts & ~OWED } : progress;
}

/** Where a deal would stand if its list were undone once this action had run, given where it would before. */
function afterUndoing(undone: Progress, done: Progress, action: ActionUse, hold: number): Progress {
  const spec = builtIn(action.use);
  const { undo, irreversible } = reversalOf(action, spec);
  if (irreversible) return done;
  if (!undo) return after(undone, action, hold);
  return spec?.money === 'capture' ? { ...undone, facts: without(undone.facts, hold) } : undone;
}

const on = (progress: Progress, label: string): Progress => ({ ...progress, path: stepAfter(progress.path, label) });

function mayPass(test: string | undefined, { facts }: Progress): boolean {
  const total = test === undefined || test.length > LIMITS.expressionLength ? undefined : NEEDS_MONEY.exec(test)?.[1];
  return total === undefined || (facts & (total === 'authorized' ? HAS_HOLD : HAS_MONEY)) !== 0;
}

/** Whether a timer gets the deal out of a wait in this state, or ends its hold. */
function boundsHold(route: Route, state?: State): boolean {
  if (route.event !== undefined || route.when !== undefined) return false;
  const leaves = route.goToState !== undefined && (route.goToState !== state?.name || state.maxVisits !== undefined);
  return leaves || (route.actions ?? []).some(({ use }) => ['void', 'capture'].includes(builtIn(use)?.money ?? ''));
}

/** Follows every path, shortest first, and warns of those that mishandle money. */
export function checkMoney(definition: Definition, report: Reporter): void {
  const used = usesOf(definition).flatMap((action) => builtIn(action.use) ?? []);
  if (!used.some(({ money }) => money !== undefined)) return;
  const takesPayments = usesOf(definition).some(collects);
  const fulfils = used.some(
    ({ money, delivery }) => money === 'payout' || delivery === 'item' || delivery === 'sample',
  );
  const holdOf = holdsIn(usesOf(definition));
  const alwaysBounded = (definition.on ?? []).some((route) => boundsHold(route));
  const states = new Map(definition.states.map((state) => [state.name, state]));

  const queue: (() => void)[] = [];
  const seen = new Map<object, Set<number | string>>();
  /** What the process's own routes that stay can make of each combination of facts. */
  const stays = new Map<number, { label: string; progress: Progress }[]>();

  function isNew(place: object, mark: number | string): boolean {
    const marks = seen.get(place) ?? new Set();
    seen.set(place, marks);
    return marks.size < marks.add(mark).size;
  }

  function warn(code: WarningCode, place: Place, message: string, { path, state }: Progress): void {
    if (allows(definition, code, state)) return;
    if (path && isNew(place[0], code)) report.warn(code, place, `${message}: ${describe(path)}`);
  }

  function enter(name: string, from: Progress): void {
    const state = states.get(name);
    if (!state || !isNew(state, from.facts)) return;
    const progress = { ...on(from, name), state: name };
    const { preCondition } = state;
    queue.push(() =>
      preCondition ? wait(state, preCondition, progress, (rested) => act(state, rested)) : act(state, progress),
    );
  }

  function act(state: State, entered: Progress): void {
    const progress = run(state.actions, run(state.preActions, entered, enter), enter);
    const { transition } = state;
    if (state.on) return wait(state, state.on, progress, () => {});
    if (!transition) return end(state, progress);
    const decide = (rested: Progress): void => {
      for (const item of transition.cases ?? []) if (mayPass(item.if, rested)) enter(item.goToState, rested);
      enter(transition.elseState, rested);
    };
    return transition.waitFor ? wait(state, transition.waitFor, progress, decide) : decide(progress);
  }

  function run(actions: ActionUse[] = [], from: Progress, fail: (state: string, progress: Progress) => void): Progress {
    let [progress, undone] = [from, from];
    for (const action of actions) {
      if (action.onError !== undefined) fail(action.onError, on(undone, `(${action.use} fails)`));
      const kind = builtIn(action.use)?.money;
      const hold = holdOf(action);
      // A process that takes no payment is a part, or takes over orders, and so starts with its money.
      const spends = takesPayments && (kind === 'refund' || kind === 'payout');
      const needs = kind === 'capture' ? hold : spends ? HAS_MONEY : 0;
      if (needs !== 0 && (progress.facts & needs) === 0) {
        const lack = kind === 'capture' ? 'no open authorization' : 'nothing paid or authorized before it';
        warn('refund-before-payment', [action, 'use'], `${action.use} can run with ${lack}`, progress);
      }
      progress = after(progress, action, hold);
      undone = afterUndoing(undone, progress, action, hold);
    }
    return progress;
  }

  function take(
    routes: Route[],
    state: string | null,
    from: Progress,
    stay: (progress: Progress, label: string) => void,
  ): void {
    for (const route of routes) {
      if (!mayPass(route.if, from) || !mayPass(route.when, from)) continue;
      const label = `(${routeLabel(route, definition.fields)})`;
      const progress = run(route.actions, on(from, label), (to, failed) =>
        to === state ? stay(failed, label) : enter(to, failed),
      );
      if (route.goToState === undefined) stay(progress, label);
      else enter(route.goToState, progress);
    }
  }

  function wait(
    state: State,
    awaited: Condition | Route[],
    progress: Progress,
    goOn: (progress: Progress) => void,
  ): void {
    if (!isNew(awaited, progress.facts)) return;
    const again = (back: Progress): void => {
      if (back.facts !== progress.facts) queue.push(() => wait(state, awaited, back, goOn));
    };
    const isRoutes = Array.isArray(awaited);
    const bounded = alwaysBounded || (isRoutes ? awaited.some((route) => boundsHold(route, state)) : awaited.timeout);
    if (progress.facts & SURELY_HELD && !bounded) {
      const message = `the deal can wait at ${quote(state.name)} with an open authorization, which lapses within days, and no timer leaves the wait`;
      warn('unbounded-hold', [isRoutes ? state : awaited, 'name'], message, progress);
    }
    if (isRoutes) take(awaited, state.name, progress, again);
    else if (awaited.timeout) enter(awaited.timeout.goToState, on(progress, `(no ${awaited.name})`));
    for (const stay of processStays(progress))
      again(on({ ...stay.progress, path: progress.path, state: progress.state }, stay.label));
    goOn(progress);
  }

  /** The process's routes lead to the same places from every wait, so they are followed from the nearest only. */
  function processStays(progress: Progress): { label: string; progress: Progress }[] {
    let found = stays.get(progress.facts);
    if (!found) {
      const byFacts = new Map<number, { label: string; progress: Progress }>();
      take(definition.on ?? [], null, progress, (back, label) => byFacts.set(back.facts, { label, progress: back }));
      found = [...byFacts.values()];
      stays.set(progress.facts, found);
    }
    return found;
  }

  function end(state: State, progress: Progress): void {
    const { facts, delivery, payment } = progress;
    if (takesPayments && delivery && (facts & (DELIVERED | PAID)) === DELIVERED) {
      const message = 'the item can be delivered with no payment before or after it';
      warn('delivery-before-payment', [delivery, 'use'], message, progress);
    }
    if (payment && facts & OWED && (fulfils || (state.outcome ?? 'completed') !== 'completed')) {
      const message = `the deal can end in ${quote(state.name)} after ${payment.use}, with no delivery, payout, fee or refund`;
      warn('paid-not-delivered', [state, 'name'], message, progress);
    }
  }

  enter(definition.initialState, { facts: 0, path: undefined });
  for (const task of queue) task();
}
