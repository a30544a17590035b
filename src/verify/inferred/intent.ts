// What a definition shows that it means to do, read from its text alone.
import { builtIn, collects, declaredType, isPayment, namedFields, own, PLATFORM } from '../../core/index.js';
import type { ActionRef, ActionUse, MessageRules, MoneyKind, NamedField, State } from '../../core/index.js';
import { planOf, rolesOf } from '../../core/model/plan.js';
import { BUYER } from '../../core/money/due.js';
import { isEndState, messageRulesOf, usesOf } from '../../definition/contents.js';
import { graphOf } from '../../definition/graph.js';
import type { Facts } from '../facts.js';
import type { ProcessInfo } from '../process.js';
import { referencesIn } from '../syntax.js';
import { NAMES } from './names.js';

export const moves = (kind: MoneyKind, { use }: ActionRef): boolean => builtIn(use)?.money === kind;

export const isPayee = (role: string): boolean => role !== BUYER && role !== PLATFORM;

/** The platform may also be listed to send a message for a party. */
export const isPlatformsOwn = (rules: MessageRules): boolean => rolesOf(rules).every((role) => role === PLATFORM);

const isRevocation = ({ use }: ActionRef): boolean => builtIn(use)?.delivery === 'revoke';

const usesIn = ({ preActions = [], actions = [], on = [] }: State): ActionUse[] => [
  ...preActions,
  ...actions,
  ...on.flatMap((route) => route.actions ?? []),
];

/** A field that a message may hold, and who may send it. */
export interface SentField extends NamedField {
  roles: string[];
}

export class Intent {
  readonly uses: ActionUse[];
  readonly sent: SentField[];
  /** The roles that it names and that could be paid out. */
  readonly payees: string[];
  /** The states that no path leads to, and the actions that stand only there. */
  readonly cutOff: State[];
  readonly cutOffUses: ActionUse[];
  /** Some list revokes the item and refunds nothing, so it is the buyer's only for as long as it pays. */
  readonly revokesUnrefunded: boolean;
  readonly releases: boolean;
  readonly commits: boolean;
  readonly reservesByTime: boolean;
  /** It runs code or other processes, which could do anything with the data. */
  readonly callsOut: boolean;
  readonly namesOtherWayToPay: boolean;
  /** The platform can tell it of a payment. */
  readonly hearsOfPayment: boolean;
  private readonly destinations: (string | null)[];

  constructor(private readonly process: ProcessInfo) {
    const { definition } = process;
    const { states, initialState, roles = [] } = definition;
    const rules = messageRulesOf(definition);
    this.uses = usesOf(definition);
    this.destinations = graphOf(definition).edges.map(({ to }) => to);
    this.sent = rules.flatMap((one) =>
      namedFields(one.accepts ?? {}).map((field) => ({
        ...declaredType(definition, field.name),
        ...field,
        roles: rolesOf(one),
      })),
    );
    this.payees = [...new Set([...roles, ...rules.flatMap(rolesOf)])].filter(isPayee);
    const reachable = process.reads.statesFrom(initialState);
    this.cutOff = states.filter(({ name }) => !reachable.has(name));
    this.cutOffUses = this.cutOff.flatMap(usesIn);
    this.revokesUnrefunded = [...planOf(definition).lists.values()].some(
      ({ actions }) => actions.some(isRevocation) && !actions.some((action) => moves('refund', action)),
    );
    this.releases = this.uses.some(({ use }) => builtIn(use)?.stock === 'release');
    this.commits = this.uses.some(({ use }) => builtIn(use)?.stock === 'commit');
    this.reservesByTime = this.uses.some(
      (action) => builtIn(action.use)?.stock === 'reserve' && own(action.with, 'from') !== undefined,
    );
    this.callsOut = this.uses.some(
      ({ use }) => !builtIn(use) || ['http', 'startWorkflow', 'runProcess', 'startParts'].includes(use),
    );

    const messages = [...planOf(definition).names];
    const names = [
      ...messages.map(([name]) => name),
      ...states.map(({ name }) => name),
      ...this.sent.flatMap(({ name, type }) => (Array.isArray(type) ? [name, ...type] : name)),
    ];
    this.namesOtherWayToPay = NAMES.otherWayToPay.test(names.join(' '));
    this.hearsOfPayment = messages.some(([name, one]) => NAMES.payment.test(name) && !one.roles.has('buyer'));
  }

  /** The first action that passes a test, if there are some and no path leads to any of them. */
  neverRuns(test: (action: ActionUse) => boolean): ActionUse | undefined {
    const cutOff = this.cutOffUses.filter(test);
    return cutOff.length > 0 && cutOff.length === this.uses.filter(test).length ? cutOff[0] : undefined;
  }

  stateNamed(name: string | null | undefined): State | undefined {
    return planOf(this.process.definition).states.get(name ?? '')?.state;
  }

  /** Whether this is an end that is `cancelled` or `failed`. */
  callsOff(name: string | null | undefined): boolean {
    return (this.stateNamed(name)?.outcome ?? 'completed') !== 'completed';
  }

  /** The state that follows when a list succeeds, if that is always the same one. */
  nextAfter({ list, state }: Pick<Facts, 'list' | 'state'>): string | undefined {
    const { route } = planOf(this.process.definition).lists.get(list) ?? {};
    if (route) return route.goToState;
    const { transition } = this.stateNamed(state) ?? {};
    return transition?.waitFor || transition?.cases?.length ? undefined : transition?.elseState;
  }

  hasSeveralWaysIn(name: string | null): boolean {
    return this.destinations.filter((to) => to === name).length > 1;
  }

  canEndFrom(name: string): boolean {
    const reachable = this.process.reads.statesFrom(name);
    return this.process.definition.states.some((state) => reachable.has(state.name) && isEndState(state));
  }

  /** The events that a role can send in this state. */
  messagesFrom(role: string, name: string | null): string[] {
    return (this.stateNamed(name)?.on ?? []).flatMap((route) => (rolesOf(route).includes(role) && route.event) || []);
  }

  /** Whether the platform can report in this state that the goods have come. */
  hearsOfDelivery(name: string | null): boolean {
    return this.messagesFrom(PLATFORM, name).some((event) => NAMES.fulfils.test(event) || NAMES.hasGoods.test(event));
  }

  /** Whether a payment can come in this state, or in one that follows it with no message. */
  leadsToPayment(name: string): boolean {
    const { definition, reads } = this.process;
    return definition.states.some((state) => usesIn(state).some(collects) && reads.leadsTo(name, state.name));
  }

  /** Whether any path from this state has a payment. */
  canPayAfter(name: string | null): boolean {
    const reachable = this.process.reads.statesFrom(name ?? '');
    return this.process.definition.states.some((state) => reachable.has(state.name) && usesIn(state).some(collects));
  }

  /** Whether a message in this state takes a payment. */
  awaitsPayment(name: string | null): boolean {
    return (this.stateNamed(name)?.on ?? []).some(({ event, actions = [] }) => event && actions.some(isPayment));
  }

  canCapture(name: string | null): boolean {
    const state = this.stateNamed(name);
    return state !== undefined && usesIn(state).some((action) => moves('capture', action));
  }

  awaitsPlatform(name: string | null): boolean {
    return (this.stateNamed(name)?.on ?? []).some((route) => route.event !== undefined && isPlatformsOwn(route));
  }

  /** Whether a payment is for the price or the lines, or for a part of them. A tip or a fine is not. */
  isForPrice(action: ActionUse): boolean {
    const sites = this.process.inputsOf(action, 'amount');
    return (
      own(action.with, 'amount') === undefined ||
      this.process.sourcesOf(sites.flatMap(({ keys }) => keys)).has('price') ||
      sites.some(({ ast }) => referencesIn(ast).some(({ variable }) => variable === 'due'))
    );
  }
}
