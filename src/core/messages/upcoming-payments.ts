// What a buyer's message would make them pay, worked out before it is sent. An amount is given only if it is certain.
import { builtIn } from '../actions/built-ins.js';
import { attempted, ExpressionFailed, holds, resolve, type Scope } from '../expressions/evaluate.js';
import { zoneNamed } from '../expressions/zones.js';
import { WAY, type ActionUse, type Definition, type State } from '../model/definition.js';
import { bareName } from '../model/field-types.js';
import { own, type Json, type JsonObject } from '../model/json.js';
import { planOf, type MessageHandler } from '../model/plan.js';
import { RULES } from '../model/rules.js';
import type { DealView } from '../model/view.js';
import { dueInExpressions, hasLines, uncoveredAmount } from '../money/due.js';
import { amountOf } from '../money/ledger.js';
import { readLines } from '../money/read-lines.js';
import { isPayment } from '../actions/built-ins.js';
import { savesByDefault } from '../money/saved-methods.js';
import { accept } from './accepts.js';

export interface UpcomingPayment {
  /** Null if it depends on the message's data, or on what an action will answer. */
  amount: number | null;
  currency: string | null;
  /** The money is only put on hold. */
  hold: boolean;
  /** The payment method is kept for later payments in this deal. */
  save: boolean;
}

/** An action, with its place in a list. */
interface Placed {
  action: ActionUse;
  list: string;
  index: number;
}

/** The data and the ledger as they will be at some point of a route, as far as that is known. */
class Forecast implements Scope {
  readonly now: number;
  readonly calendar: Scope['calendar'];
  readonly deal = { rules: RULES };
  private data: JsonObject;
  /** The amount of a payment that names none, as an expression or a number. Null if it is not known. */
  private byDefault: Json;
  private readonly unknownKeys: Set<string>;
  private readonly unknown = new Set(['message', 'parts', 'visits', 'entered']);

  constructor(
    private readonly definition: Definition,
    private readonly view: DealView,
    { required }: MessageHandler,
    private readonly event: JsonObject | undefined,
  ) {
    this.now = view.updatedAt;
    this.calendar = { zone: zoneNamed(view.zone, {}), holidays: definition.holidays ?? [], tables: {} };
    this.data = { ...view.data, ...event };
    this.byDefault = hasLines(view) ? uncoveredAmount(view.lines) : '${ data.price }';
    this.unknownKeys = new Set(event ? [] : Object.keys(required.accepts ?? {}).map(bareName));
    if (!event) this.unknown.add('event');
  }

  read(name: string, keys: string[] | null): object {
    const { view, unknownKeys } = this;
    const unknownKey = name === 'data' && (keys ?? [...unknownKeys]).some((key) => unknownKeys.has(key));
    if (unknownKey || this.unknown.has(name)) throw new Error(`${name} is not known yet`);
    return (
      {
        data: this.data,
        event: this.event,
        money: view.money,
        due: dueInExpressions({ identity: view, due: view.due }),
      }[name] ?? view
    );
  }

  /** Undefined if it is not known. */
  value(written: Json): Json | undefined {
    if (/\bnow\b/.test(JSON.stringify(written))) return undefined;
    const value = attempted(() => resolve(written, this));
    return value instanceof ExpressionFailed ? undefined : value;
  }

  test(source = 'true'): boolean | undefined {
    const result = /\bnow\b/.test(source) ? undefined : attempted(() => holds(source, this));
    return result instanceof ExpressionFailed ? undefined : result;
  }

  paymentBy({ action, list, index }: Placed): UpcomingPayment {
    const { use, with: input = {} } = action;
    const amount = own(input, 'amount') ?? this.byDefault;
    const save = own(input, 'save') ?? savesByDefault(this.definition, list, index);
    const currency = this.value(own(input, 'currency') ?? '${ data.currency }') ?? this.view.money.currency;
    return {
      amount: amountOf(this.value(amount)) ?? null,
      currency: typeof currency === 'string' ? currency.toUpperCase() : null,
      hold: builtIn(use)?.money === 'authorize',
      save: String(this.value(save)) !== 'false',
    };
  }

  pass({ use, with: input = {} }: ActionUse): void {
    const action = builtIn(use);
    if (use === 'set') {
      for (const [key, value] of Object.entries(input).map(([key, to]) => [key, this.value(to)] as const)) {
        if (value === undefined) this.unknownKeys.add(key);
        else {
          this.unknownKeys.delete(key);
          this.data = { ...this.data, [key]: value };
        }
      }
    } else if (use === 'setLines') {
      const lines = readLines(this.value(own(input, 'lines') ?? null), this.definition);
      this.byDefault = typeof lines === 'string' ? null : uncoveredAmount(lines);
      this.unknown.add('due');
    } else if (use === 'setParty') this.unknown.add('deal');
    else if (action?.money) this.unknown.add('money');
    // Any other action may answer with data of its own.
    else if (!action?.stock && use !== 'notify') this.unknown.add('data');
  }
}

/** The actions that are sure to follow a message, up to the next wait or choice. */
function actionsAfter(definition: Definition, { required, route, via }: MessageHandler): Placed[] {
  const { states, lists } = planOf(definition);
  const listed = (list: string): Placed[] =>
    lists.get(list)?.actions.map((action, index) => ({ action, list, index })) ?? [];
  const named = (name: string | undefined): State | undefined => states.get(name ?? '')?.state;
  const onlyNext = ({ transition }: State): State | undefined =>
    transition?.cases?.length ? undefined : named(transition?.elseState);
  const owner = route
    ? undefined
    : definition.states.find((state) => [state.preCondition, state.transition?.waitFor].includes(required as never));

  const actions = listed(via);
  const seen = new Set<State>();
  let state = owner ? (owner.preCondition === required ? owner : onlyNext(owner)) : named(route?.goToState);
  while (state && !seen.has(state) && (!state.preCondition || state.preCondition === required)) {
    seen.add(state);
    actions.push(...listed(WAY.list(state.name, 'preActions')), ...listed(WAY.list(state.name, 'actions')));
    state = state.on || state.transition?.waitFor ? undefined : onlyNext(state);
  }
  return actions;
}

/** `handlers` are those of one message, in the order in which they are tried. `event` is its data, if that is known. */
export function upcomingPayments(
  definition: Definition,
  view: DealView,
  handlers: readonly MessageHandler[],
  event?: JsonObject,
): UpcomingPayment[] {
  const ways: UpcomingPayment[][] = [];
  for (const handler of handlers) {
    // Data that the route would not accept tells nothing, and must not stand in for the deal's own.
    const accepted = event && accept(handler.required.accepts ?? {}, event, definition.fields);
    const forecast = new Forecast(definition, view, handler, typeof accepted === 'string' ? undefined : accepted);
    // An `if` is never tried on `event`, or a buyer could find out a hidden limit, such as a reserve, without bidding.
    const taken = handlers.length === 1 || new Forecast(definition, view, handler, undefined).test(handler.required.if);
    if (taken === false) continue;
    const payments = actionsAfter(definition, handler).flatMap((placed) => {
      const payment = isPayment(placed.action) ? forecast.paymentBy(placed) : undefined;
      forecast.pass(placed.action);
      return payment?.amount === 0 && !payment.save ? [] : (payment ?? []);
    });
    ways.push(payments);
    if (taken && !handler.required.guard) break;
  }
  const paying = ways.find((payments) => payments.length > 0) ?? [];
  if (ways.every((payments) => JSON.stringify(payments) === JSON.stringify(paying))) return paying;
  const save = ways.flat().some((payment) => payment.save);
  return paying.map((payment) => ({ ...payment, amount: null, save }));
}
