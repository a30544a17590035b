import { isPayment } from '../actions/built-ins.js';
import {
  WAY,
  type ActionUse,
  type Condition,
  type Definition,
  type MessageRules,
  type Route,
  type State,
} from './definition.js';

/** One way in which a message can be taken. */
export interface MessageHandler {
  required: MessageRules;
  via: string;
  /** Absent for a condition. */
  route?: Route;
}

/** A route that no message takes: one with `after`, `at`, `every` or `when`, or a condition's timeout. */
export interface Timer {
  via: string;
  label: string;
  route: Route;
  /** What `since` is by default, which also says how long the timer stays spent. */
  scope: 'wait' | 'visit' | 'deal';
}

/** What a deal listens for at one place. */
export interface Wait {
  names: string[];
  handlers: Map<string, MessageHandler[]>;
  timers: Timer[];
  /** The routes with a `when`. */
  whens: Timer[];
}

export interface MessageName {
  roles: Set<string>;
  /** Of every route and condition with this name. */
  requirements: MessageRules[];
  condition?: Condition;
}

export interface StatePlan {
  state: State;
  lists: Record<'preActions' | 'actions', string>;
  waits: { preCondition?: Wait; wait?: Wait };
}

/** A definition, indexed so that no step searches it. */
export interface Plan {
  states: Map<string, StatePlan>;
  names: Map<string, MessageName>;
  lists: Map<string, { actions: ActionUse[]; route?: Route }>;
  /** Whether any of its actions charges or authorizes a payment. */
  takesPayments: boolean;
  /** Whether it has an `every` or `at` route. */
  wakesByCalendar: boolean;
}

export const PLATFORM = 'platform';
const PLATFORM_ONLY = [PLATFORM];

export const rolesOf = (required: MessageRules): string[] => required.by ?? PLATFORM_ONLY;

const plans = new WeakMap<Definition, Plan>();

export function planOf(definition: Definition): Plan {
  const known = plans.get(definition);
  if (known) return known;
  const plan: Plan = {
    states: new Map(),
    names: new Map(),
    lists: new Map(),
    takesPayments: false,
    wakesByCalendar: false,
  };
  const addName = (name: string, required: MessageRules, condition?: Condition): void => {
    const entry = plan.names.get(name) ?? { roles: new Set(), requirements: [], condition };
    entry.requirements.push(required);
    for (const role of rolesOf(required)) entry.roles.add(role);
    plan.names.set(name, entry);
  };
  const addRoutes = (state: string | null, routes: Route[] = []): void => {
    for (const [index, route] of routes.entries()) {
      if (route.event !== undefined) addName(route.event, route);
      if ((route.every ?? route.at) !== undefined) plan.wakesByCalendar = true;
      plan.lists.set(WAY.route(state, index), { actions: route.actions ?? [], route });
    }
  };
  addRoutes(null, definition.on);
  for (const state of definition.states) {
    const lists = { preActions: WAY.list(state.name, 'preActions'), actions: WAY.list(state.name, 'actions') };
    plan.states.set(state.name, { state, lists, waits: {} });
    if (state.preActions) plan.lists.set(lists.preActions, { actions: state.preActions });
    if (state.actions) plan.lists.set(lists.actions, { actions: state.actions });
    for (const condition of [state.preCondition, state.transition?.waitFor]) {
      if (condition) addName(condition.name, condition, condition);
    }
    addRoutes(state.name, state.on);
  }
  plan.takesPayments = [...plan.lists.values()].some(({ actions }) => actions.some(isPayment));
  plans.set(definition, plan);
  return plan;
}

function labelOf(route: Route): string {
  const trigger = (['every', 'at', 'when'] as const).find((key) => route[key] !== undefined) ?? 'after';
  return `${trigger} ${route[trigger]}`;
}

/** Those of a state's routes, or of the process's, that no message takes. */
export function timersOf(state: string | null, routes: Route[] = []): Timer[] {
  const scope = state === null ? 'deal' : 'visit';
  return routes.flatMap((route, index): Timer[] =>
    route.event === undefined ? [{ via: WAY.route(state, index), label: labelOf(route), route, scope }] : [],
  );
}

function buildWait(definition: Definition, state: State, phase: 'preCondition' | 'wait'): Wait {
  const handlers = new Map<string, MessageHandler[]>();
  const timers: Timer[] = [];
  const whens: Timer[] = [];
  const kind = phase === 'wait' ? 'waitFor' : phase;
  const condition = phase === 'wait' ? state.transition?.waitFor : state.preCondition;
  if (condition) handlers.set(condition.name, [{ required: condition, via: `${state.name}/${kind}` }]);
  if (condition?.timeout) {
    const route = condition.timeout;
    timers.push({ via: WAY.timeout(state.name, kind), label: labelOf(route), route, scope: 'wait' });
  }
  const addRoutes = (owner: string | null, routes: Route[] = []): void => {
    for (const [index, route] of routes.entries()) {
      if (route.event === undefined) continue;
      const handler = { required: route, via: WAY.route(owner, index), route };
      if (!handlers.get(route.event)?.push(handler)) handlers.set(route.event, [handler]);
    }
    for (const timer of timersOf(owner, routes)) (timer.route.when === undefined ? timers : whens).push(timer);
  };
  if (phase === 'wait') addRoutes(state.name, state.on);
  addRoutes(null, definition.on);
  return { names: [...handlers.keys()], handlers, timers, whens };
}

export function waitOf(definition: Definition, plan: StatePlan, phase: 'preCondition' | 'wait'): Wait {
  return (plan.waits[phase] ??= buildWait(definition, plan.state, phase));
}

/** Whether a state waits at step 5. */
export const waits = (state: State): boolean => state.on !== undefined || state.transition?.waitFor !== undefined;
