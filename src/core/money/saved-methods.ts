// Whether a payment saves the buyer's method by default: it does if the process can take another payment after it.
import { isPayment } from '../actions/built-ins.js';
import { WAY, type ActionUse, type Definition, type Route, type State } from '../model/definition.js';
import { planOf, waits } from '../model/plan.js';

/** A place in a process: whether it takes a payment, and the places that can follow it. */
interface Place {
  pays: boolean;
  next: string[];
}

/** The process's own routes, which can be taken at any wait. After one, the deal may be at any wait. */
const ANY_WAIT = '*';
const entryOf = (state: string): string => `enter ${state}`;
const waitOf = (state: string): string => `wait ${state}`;

const errorWays = (actions: ActionUse[]): string[] =>
  actions.flatMap(({ onError }) => (onError ? entryOf(onError) : []));

function placeOfRoutes(routes: Route[] = []): Place {
  const actions = routes.flatMap((route) => route.actions ?? []);
  const targets = routes.flatMap(({ goToState }) => (goToState === undefined ? [] : entryOf(goToState)));
  return { pays: actions.some(isPayment), next: [...targets, ...errorWays(actions)] };
}

function placesOfState(state: State): [string, Place][] {
  const { name, preCondition, preActions = [], actions = [], transition, on } = state;
  const listed = [...preActions, ...actions];
  const early = preCondition
    ? [ANY_WAIT, ...(preCondition.timeout ? [entryOf(preCondition.timeout.goToState)] : [])]
    : [];
  const routes = placeOfRoutes(on);
  const decided = [transition?.elseState, transition?.waitFor?.timeout?.goToState]
    .concat(transition?.cases?.map(({ goToState }) => goToState))
    .flatMap((target) => (target === undefined ? [] : entryOf(target)));
  return [
    [entryOf(name), { pays: listed.some(isPayment), next: [waitOf(name), ...early, ...errorWays(listed)] }],
    [waitOf(name), { pays: routes.pays, next: [...routes.next, ...decided, ...(waits(state) ? [ANY_WAIT] : [])] }],
  ];
}

const cache = new WeakMap<Definition, Set<string>>();

/** The places from which a payment can be reached. */
function leadingToPayment(definition: Definition): Set<string> {
  const known = cache.get(definition);
  if (known) return known;
  const places: [string, Place][] = [
    [ANY_WAIT, placeOfRoutes(definition.on)],
    ...definition.states.flatMap(placesOfState),
  ];
  const before = new Map<string, string[]>();
  for (const [place, { next }] of places)
    for (const after of next) if (!before.get(after)?.push(place)) before.set(after, [place]);
  const leading = new Set(places.filter(([, { pays }]) => pays).map(([place]) => place));
  for (const place of leading) for (const earlier of before.get(place) ?? []) leading.add(earlier);
  cache.set(definition, leading);
  return leading;
}

/** Whether the payment at this place in a list of actions saves the method, unless its `with` says otherwise. */
export function savesByDefault(definition: Definition, list: string, index: number): boolean {
  const { lists, states } = planOf(definition);
  const { actions = [], route } = lists.get(list) ?? {};
  const state = states.get(list.slice(0, list.indexOf('/')))?.state;
  const alsoListed = state && list === WAY.list(state.name, 'preActions') ? (state.actions ?? []) : [];
  const later = [...actions.slice(index + 1), ...alsoListed];
  const stays = state ? waitOf(state.name) : ANY_WAIT;
  const next = [route?.goToState === undefined ? stays : entryOf(route.goToState), ...errorWays(later)];
  return later.some(isPayment) || next.some((place) => leadingToPayment(definition).has(place));
}
