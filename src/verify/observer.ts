// Reads a deal's timeline as it is written, keeps what the deal itself does not, and notes the faults that show.
import { builtIn, formatMoney, isPayment, own, PLATFORM, WAY } from '../core/index.js';
import type { ActionUse, Entry, Failure, Incident, JsonObject } from '../core/index.js';
import { planOf } from '../core/model/plan.js';
import type { FindingCode } from '../definition/finding-codes.js';
import type { Place } from '../definition/problem.js';
import type { Member } from '../simulator/family.js';
import { afterMessage, afterMoving, afterSetting, askedAfter, buyerNamedPrice, stillInData } from './chosen.js';
import type { Facts } from './facts.js';
import { placeOfState, type Fault, type Report } from './fault.js';
import { RULES } from './inferred/index.js';
import { afterFailure, afterMessageFrom, afterSuccess } from './inferred/progress.js';
import type { Found, Moment, Rule } from './inferred/rule.js';
import type { ProcessInfo } from './process.js';

type Of<Type> = Extract<Entry, { type: Type }>;

/** One deal, during one move. */
export class Observer {
  /** Whether money that the deal held has gone anywhere. */
  movedMoney = false;
  private readonly facts: Facts;
  private readonly moment: Moment;
  private failed: ActionUse | undefined;
  private fromPlatform: JsonObject = {};

  constructor(
    private readonly process: ProcessInfo,
    private readonly member: Member,
    before: Facts,
    private readonly report: Report,
  ) {
    this.facts = { ...before };
    this.moment = { process, deal: member.deal, before, facts: this.facts, message: undefined, done: [] };
  }

  see(entry: Entry): void {
    const { facts } = this;
    const { state, money, set } = entry.changes ?? {};
    if (state !== undefined) facts.state = state;
    if (money) {
      if (money.captured > facts.money.captured) [facts.owed, facts.sampled] = [true, false];
      const answered = money.refunded > facts.money.refunded || money.paidOut > facts.money.paidOut;
      if (answered) facts.owed = false;
      this.movedMoney ||= answered || money.inParts > facts.money.inParts;
      facts.money = money;
    }
    if (typeof set?.['price'] === 'number') facts.price = set['price'];
    // One move can pass several timers.
    if (entry.type === 'timer') Object.assign(this.moment, { before: { ...facts }, message: undefined, done: [] });
    this.followLists(entry);
    if (entry.type === 'message' && entry.verdict === 'applied') {
      const data = entry.data ?? set ?? {};
      facts.choices = afterMessage(this.process, facts.choices, facts.asked, entry.from, data);
      facts.asked = askedAfter(this.process, facts.asked, entry.from, data);
      this.fromPlatform = entry.from === PLATFORM ? data : {};
      facts.progress = afterMessageFrom(facts.progress, entry, facts.reserved);
      this.moment.message = entry;
      const { route } = planOf(this.process.definition).lists.get(facts.list) ?? {};
      if (route) this.report.shown.push(route);
      this.infer((rule, moment) => rule.message?.(moment, data));
    } else if (entry.type === 'action-succeeded') this.succeeded(entry);
    else if (entry.type === 'action-failed') this.actionFailed(entry);
    else if (entry.type === 'incident') this.incident(entry.incident);
    else if (entry.type === 'ended') this.ended();
    if (!buyerNamedPrice(facts.choices)) facts.listPrice = facts.price;
  }

  /** Once the move is over. */
  finish(): Facts {
    if (this.member.deal.status === 'waiting') this.infer((rule, moment) => rule.waits?.(moment));
    this.facts.reserved = this.member.deal.reserved.length > 0;
    this.facts.choices = stillInData(this.facts.choices, this.member.deal.data);
    return this.facts;
  }

  private fault(
    code: FindingCode,
    message: string,
    place?: Place,
    more?: Pick<Fault, 'about' | 'harm' | 'sparedBy'>,
  ): void {
    const { process, facts } = this;
    this.report.faults.push({
      code,
      process,
      state: facts.state,
      message,
      place: place ?? placeOfState(process, facts.state),
      ...more,
    });
  }

  private infer(ask: (rule: Rule, moment: Moment) => Found | undefined): void {
    const { process, facts, moment } = this;
    moment.deal = this.member.deal;
    for (const rule of RULES) {
      const found = ask(rule, moment);
      if (found)
        this.report.faults.push({ process, state: facts.state, place: placeOfState(process, facts.state), ...found });
    }
  }

  private followLists(entry: Entry): void {
    const { facts } = this;
    let list: string | undefined;
    if (entry.type === 'entering') list = WAY.list(entry.state, 'preActions');
    else if (entry.type === 'entered') list = WAY.list(entry.state, 'actions');
    else if ('via' in entry) list = entry.via;
    else if (entry.type === 'message' && entry.verdict === 'applied')
      list = WAY.list(this.member.deal.target, 'preActions');
    if (list !== undefined) [facts.list, facts.index] = [list, 0];
  }

  /** The action in the definition that an entry tells of. */
  private useOf({
    action,
    purpose,
  }: Of<'action-succeeded'> | Of<'action-failed' | 'action-unknown'>): ActionUse | undefined {
    if (purpose !== 'action') return undefined;
    const { facts } = this;
    const actions = planOf(this.process.definition).lists.get(facts.list)?.actions ?? [];
    const index = actions.findIndex(({ use }, place) => use === action && place >= facts.index);
    if (index !== -1) facts.index = index + 1;
    return actions[index];
  }

  private succeeded(entry: Of<'action-succeeded'>): void {
    const { facts, process } = this;
    const action = this.useOf(entry);
    const { delivery } = builtIn(entry.action) ?? {};
    if (delivery) facts.entitled = delivery === 'item' || (delivery === 'sample' && facts.entitled);
    if (delivery === 'item' || delivery === 'sample') facts.owed = false;
    if (delivery === 'sample') facts.sampled = true;
    const move = entry.money;
    if (action) {
      const done = { action, move, list: facts.list, at: entry.at };
      this.infer((rule, moment) => rule.succeeded?.(moment, done));
      this.moment.done.push(done);
      facts.progress = afterSuccess(facts.progress, action, this.moment.message?.from);
      if (move && move.amount > 0) this.report.shown.push(action);
    }
    if (move?.kind === 'authorize' && move.amount > 0) facts.holds = { ...facts.holds, [entry.key]: entry.at };
    if (move && 'authorization' in move) {
      const { [move.authorization]: _over, ...holds } = facts.holds;
      facts.holds = holds;
      this.movedMoney = true;
    }
    if (action?.use === 'set' || action?.use === 'setLines') {
      facts.choices = afterSetting(process, facts.choices, action, entry.output ?? {});
    } else if (action && move) {
      const [choices, fault] = afterMoving(process, facts.choices, {
        action,
        move,
        money: facts.money,
        price: facts.listPrice,
        entitled: facts.entitled,
      });
      facts.choices = choices;
      if (fault !== undefined)
        this.fault('party-sets-amount', fault, [action], {
          harm: move.kind === 'refund' || move.kind === 'payout' ? move.amount : -move.amount,
        });
    }
  }

  private actionFailed(entry: Of<'action-failed' | 'action-unknown'>): void {
    const { action, error } = entry;
    const failed = (this.failed = this.useOf(entry));
    const place: Place | undefined = failed && [failed];
    if (failed) {
      this.infer((rule, moment) => rule.failed?.(moment, failed));
      this.facts.progress = afterFailure(this.facts.progress, failed, this.facts.state, this.moment.before.progress);
    }
    if (error.code === 'hold-expired')
      this.fault('hold-expires', `${action} can come after the hold has lapsed, and then fails.`, place);
    else if (error.code === 'money') this.asksTooMuch(error, `${action} can fail: ${error.message}.`, place);
  }

  private asksTooMuch(error: Failure, message: string, place: Place | undefined): void {
    const { failed, process, facts } = this;
    // The platform is trusted not to ask for more than there is, unless the process sets out to check that.
    const checked = (key: string): boolean =>
      process.sites.some((site) => site.use === 'if' && site.keys.includes(key));
    const onTrust = this.keysOfFailed().some((key) => own(this.fromPlatform, key) !== undefined && !checked(key));
    if (!onTrust) {
      if (!this.excuse(error)) this.fault('incident', message, place);
    } else if (facts.money.balance + facts.money.authorized === 0 && !process.needsParent) {
      // With nothing there, no amount would do. That is a fault if the action never works.
      this.fault('incident', message, place, { about: `${facts.state} on trust`, sparedBy: failed });
    }
  }

  /** The keys that the action which failed last is worked out from. */
  private keysOfFailed(): string[] {
    return [...this.process.sourcesOf(this.process.inputsOf(this.failed).flatMap((site) => site.keys))];
  }

  /** Whether a failure comes of something that the search had to make up. It is then no fault of the process. */
  private excuse({ code, message }: Failure): boolean {
    const { process, member } = this;
    const { processId } = process.definition;
    const leaveOut = (what: string): boolean => this.report.leftOut.push(what) > 0;
    if (process.needsParent && !member.deal.partOf && code !== 'expression' && code !== 'scripted') {
      return leaveOut(
        `what "${processId}" does with its parent and its share of the payment: verify the process that starts it`,
      );
    }
    const keys = this.keysOfFailed();
    const guessed = [...process.guessed].find((key) =>
      code === 'expression' ? message.includes(`.${key}`) : keys.includes(key),
    );
    if (guessed === undefined || code === 'scripted') return false;
    return leaveOut(
      `what follows in "${this.facts.state}" of "${processId}", for want of a real "${guessed}": give one in a scenario beside it`,
    );
  }

  private incident({ kind, code = kind, action, message }: Incident): void {
    const { failed, process } = this;
    if (kind === 'money-left') return this.moneyLeft();
    if (kind === 'promise') {
      const promise = process.definition.promises?.find(({ name }) => name === code);
      return this.fault('promise', `${message.replace('the', 'The')}.`, promise && [promise], { about: code });
    }
    // The search says by itself that it lacks a process.
    if (code === 'unknown-process') return;
    // These two were noted when the action failed, since an `onError` does not make them right.
    if (code === 'hold-expired' || code === 'money' || this.excuse({ code, message })) return;
    const place: Place | undefined = failed && failed.use === action ? [failed] : undefined;
    if (code === 'scripted') {
      const cause = isPayment({ use: action ?? '' }) ? 'A declined payment' : 'Missing stock';
      return this.fault('incident', `${cause} stops the deal with an incident, since ${action} has no onError.`, place);
    }
    const absent = process.unwritten.find((key) => kind === 'expression' && message.endsWith(`: ${key}`));
    const hint = absent === undefined ? '' : ` If every start gives "${absent}", list it in the process's accepts.`;
    this.fault('incident', `The deal can stop with an incident: ${message}.${hint}`, place);
  }

  private moneyLeft(): void {
    const { balance, currency } = this.facts.money;
    this.fault(
      'money-left',
      `The deal can end in "${this.facts.state}" with ${formatMoney(balance, currency)} that nobody gets.`,
    );
  }

  private ended(): void {
    const { process, facts } = this;
    const { money, price = 0 } = facts;
    const { end, delivered } = this.member.deal;
    // A part that is rolled back has not reached an end of its own.
    if (end === 'rolledBack') return;
    this.infer((rule, moment) => rule.ended?.(moment));
    this.report.shown.push(...RULES.flatMap((rule) => rule.shows?.(this.moment) ?? []));
    const undelivered = end === 'completed' && process.delivers && !delivered && !facts.sampled;
    if (money.balance > 0 && process.paysOut) this.moneyLeft();
    else if (money.balance > 0 && undelivered) {
      this.fault(
        'money-left',
        `The deal can end in "${facts.state}" with ${formatMoney(money.balance, money.currency)} paid and nothing delivered.`,
      );
    }
    if (process.takesPayments && facts.entitled && price > 0 && money.captured <= money.refunded) {
      const unpaid = money.captured === 0 ? 'nothing paid' : 'all of the payment refunded';
      this.fault('unpaid-delivery', `The deal can end in "${facts.state}" with the item delivered and ${unpaid}.`);
    }
  }
}
