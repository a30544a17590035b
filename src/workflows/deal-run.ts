import { condition, getExternalWorkflowHandle, patched, workflowInfo } from '@temporalio/workflow';
import { canTakeNewRules, currentCall, isClosed, isObject, jsonBytes, RULES } from '../core/index.js';
import { shrink, step, takeNewRules, wakeAt } from '../core/index.js';
import type { ActionCall, Answer, Deal, Entry, GuardCall, Input, Snapshot, Stepped } from '../core/index.js';
import { planOf } from '../core/model/plan.js';
import { follows } from '../core/model/rules.js';
import { DurableTimer } from './durable-timer.js';
import { askGuard, askGuardBeforeRules2 } from './guard.js';
import type { Arrival, Mailbox } from './mailbox.js';
import { OPERATION, type Inspection, type UpdateAnswer } from './names.js';
import { attachNotification, goesWithRecord } from './notifications.js';
import type { Opened } from './opening.js';
import { localActivityFirst } from './own-activities.js';
import type { Attempted, Mended } from './protocol.js';
import { Recorder } from './recorder.js';
import { RunningAction } from './running-action.js';
import { FloodGuard, sentIn, UnrecordedInputs } from './senders.js';
import { describe, index } from './visibility.js';

/** Well before Temporal suggests it, so that a deal that has left the cache replays quickly. */
const LONG_HISTORY = 600;
/** Temporal's hard limits are near enough that a running action is no reason to stay. */
const OVERLONG = { events: 4000, bytes: 24 * 2 ** 20 };
const HAND_OVER_BYTES = 1.8 * 2 ** 20;

/**
 * One workflow task may bring both a message and an action's result. The SDK runs the message's handler first, though
 * the result is older. It tests conditions again after it has passed on the results, so this resolves only then.
 */
function restOfTask(): Promise<void> {
  let looks = 0;
  return condition(() => looks++ > 0);
}

/** Carries out for one deal what the core decides. */
export class DealRun {
  readonly owner: string;
  readonly deal: Deal;
  snapshot: Snapshot;
  private readonly installation: string | undefined;
  private readonly recordsNotifications: boolean;
  private readonly recorder: Recorder;
  private readonly timer: DurableTimer;
  private toldParent = false;
  /** The call that an activity is out for. */
  private running: { id: number; action?: RunningAction; unshownAt?: number } | undefined;
  /** The call whose activity did nothing since the record would not take its batch. It goes out again after a write. */
  private turnedBack: { call: ActionCall; triedBefore: boolean } | undefined;
  private readonly floodGuard = new FloodGuard();
  private readonly unrecordedInputs = new UnrecordedInputs();
  /** The sender whose message a guard is being asked about. */
  private waitingSender: Arrival['answer'];
  private abandoned = false;
  private readonly mailbox: Mailbox;

  constructor(opened: Opened, mailbox: Mailbox) {
    this.owner = opened.owner;
    this.deal = opened.deal;
    this.snapshot = opened.snapshot;
    this.mailbox = mailbox;
    this.installation = opened.installation;
    this.recordsNotifications = opened.recordsNotifications === true;
    this.recorder = new Recorder(opened.owner, opened.deal, mailbox.wakeSignal.wake);
    if (opened.recorded) this.recorder.beginRecorded(opened.recorded.entries, opened.recorded.at);
    mailbox.nudgedAt = 0;
    mailbox.answerAtOnce = (message) => this.floodGuard.answer(this.snapshot, this.deal, message);
    this.timer = new DurableTimer(mailbox.wakeSignal.wake);
    mailbox.offer([...planOf(opened.snapshot.definition).names.keys()]);
  }

  /**
   * Takes in a step's result. A guard is asked as an action is run, with other inputs taken meanwhile. Only the start
   * waits here for its first answer, since the verdict on the start's message is part of the opening.
   */
  async absorb(first: Stepped, isStart = false): Promise<Answer | undefined> {
    const { deal } = this;
    let answer: Answer | undefined;
    for (let stepped = first; ;) {
      this.recorder.add(stepped.entries);
      this.snapshot = stepped.snapshot ?? this.snapshot;
      if (stepped.lateAnswer) this.answerWaitingSender(stepped.lateAnswer);
      answer = stepped.answer ?? answer;
      if (this.recordsNotifications && goesWithRecord(stepped.call)) {
        const { call } = stepped;
        stepped = this.step({ type: 'report', call: call.id, report: { outcome: 'succeeded', attempt: 1 } });
        attachNotification(stepped.entries, call);
        continue;
      }
      const call = stepped.call?.kind === 'guard' ? stepped.call : undefined;
      const ask = !follows(deal, 'guardsAskedAgain')
        ? askGuardBeforeRules2
        : isStart && !deal.asking?.failures && askGuard;
      if (!call || !ask) {
        this.startGuard(call);
        return answer && { ...answer, waitingFor: deal.waitingFor };
      }
      stepped = this.step({ type: 'guard', call: call.id, ...(await ask(call)) });
    }
  }

  /** Asks the guard that the deal is waiting for, unless that is out already. */
  private startGuard(call: GuardCall | undefined): void {
    const awaited = this.deal.call;
    if (awaited?.kind !== 'guard' || this.running?.id === awaited.id) return;
    const { id } = awaited;
    this.running = { id };
    // Without the call, it was an earlier run that asked, and the core must ask again.
    const asked = call
      ? askGuard(call)
      : Promise.resolve({ allowed: false, error: 'the workflow went on in a new run' });
    void asked.then((answer) => {
      if (this.abandoned) return;
      this.mailbox.queue.unshift({ input: { type: 'guard', call: id, ...answer } });
      this.mailbox.wakeSignal.wake();
    });
  }

  private placed(answer: Answer): UpdateAnswer {
    return { ...answer, seq: this.deal.seq, at: this.deal.updatedAt };
  }

  private answerWaitingSender(answer: Answer): void {
    this.waitingSender?.(this.placed(answer));
    this.waitingSender = undefined;
  }

  private step(input: Input): Stepped {
    // `patched` is false while a history from before these rules is replayed, and true from the first new step on.
    // A worker of an earlier release does not know the marker that it leaves, and so fails the task.
    if (canTakeNewRules(this.deal) && patched(`rules-${RULES}`)) takeNewRules(this.deal);
    return step(this.snapshot, this.deal, { ...input, more: this.mailbox.queue.length > 0 }, Date.now());
  }

  async take({ input, answer }: Arrival): Promise<void> {
    const version =
      input.type === 'operation' &&
      isObject(input.operation) &&
      input.operation.type === 'migrate' &&
      input.operation.version;
    if (input.type === 'operation' && typeof version === 'number') {
      input.snapshot = (await localActivityFirst('deal:version', this.deal.identity.processId, version)) ?? undefined;
    }
    if (input.type === 'operation') await this.recorder.reopen();
    const verdict = await this.absorb(this.step(input));
    const isSignal = input.type === 'message' && !answer && follows(this.deal, 'signalsRecordedLocally');
    if (input.type !== 'report' && !isSignal) this.recorder.markTentative();
    if (input.type === 'message' || input.type === 'operation') this.noteSent(input, verdict);
    if (verdict && input.type === 'guard') this.answerWaitingSender(verdict);
    else if (verdict) answer?.(this.placed(verdict));
    else if (input.type === 'message') this.waitingSender = answer;
  }

  private noteSent(input: Extract<Input, { type: 'message' | 'operation' }>, verdict: Answer | undefined): void {
    this.unrecordedInputs.add(input, verdict, this.deal.seq, this.recorder.recordedSeq);
    if (!verdict) return;
    if (input.type === 'message') return this.floodGuard.count(this.deal, input.message, verdict);
    const action = this.running?.action;
    if (verdict.verdict !== 'applied' || verdict.preview || action?.call.kind !== 'run') return;
    if (!follows(this.deal, 'runningCalledOff')) return;
    // No worker may ever come for another queue, and a cancel would then wait for ever.
    const inTheWay = this.deal.stop?.begun === false && action.call.policy.queue !== undefined;
    if (input.operation.type === 'abort') action.callOffWanted = 'always';
    else if (inTheWay) action.callOffWanted ??= 'if-untried';
  }

  /** Steps everything that has arrived, and then the time. */
  async catchUp(): Promise<void> {
    const { queue } = this.mailbox;
    if (this.running && queue.length > 0 && queue[0]?.input.type !== 'report') await restOfTask();
    let ticked = false;
    for (;;) {
      const arrival = queue.shift();
      if (arrival) await this.take(arrival);
      // One tick at a time, so that a deal with much to do by itself still ends each workflow task soon.
      else if (ticked || (wakeAt(this.deal) ?? Infinity) > Date.now()) break;
      else {
        ticked = true;
        await this.take({ input: { type: 'tick' } });
      }
    }
    if (this.running && this.running.id !== this.deal.call?.id) this.running = undefined;
  }

  /** Starts the activity that the deal is waiting for, unless it is out already. */
  private act(): void {
    const { deal, recorder, installation, turnedBack } = this;
    if (this.running || (turnedBack && !recorder.current)) return;
    this.turnedBack = undefined;
    const call = currentCall(this.snapshot, deal);
    if (!call) return;
    // No worker may be polling another queue, and then none would record the deal or nudge.
    const unshown = call.policy.queue === undefined && call.delay === undefined && recorder.canWait();
    const triedBefore = turnedBack?.call.id === call.id && turnedBack.triedBefore;
    const notes = { ...(unshown && { unshown }), ...(triedBefore && { triedBefore }) };
    const metadata = { batch: recorder.toCarry(), installation, ...notes };
    const action = new RunningAction(call, deal, metadata, (attempted) =>
      this.hear(call, metadata.batch.seq, attempted),
    );
    this.running = { id: call.id, action, unshownAt: unshown ? deal.seq : undefined };
    this.mailbox.nudged = false;
  }

  private hear(call: ActionCall, carriedSeq: number, attempted: Attempted): void {
    if (this.abandoned) return;
    if (attempted.outcome === 'unrecorded') {
      if (this.running?.id === call.id) this.running = undefined;
      this.turnedBack = { call, triedBefore: attempted.triedBefore };
      this.recorder.writeAnew();
    } else {
      const { recordSeq, ...report } = attempted;
      if (recordSeq !== undefined) this.recorder.confirmUpTo(carriedSeq, recordSeq);
      // It goes before the messages that are queued. A workflow task may have taken this result, shown it to their
      // senders and then failed, in which case they were sent to a deal that had it.
      this.mailbox.queue.unshift({ input: { type: 'report', call: call.id, report } });
    }
    this.mailbox.wakeSignal.wake();
  }

  /** Starts whatever the deal needs now: its action, its record, its timer. */
  carryOut(): void {
    const { deal, mailbox, recorder } = this;
    this.act();
    describe(deal);
    const action = this.running?.action;
    if (action?.metadata.batch.seq === mailbox.nudgedAt) recorder.confirmUpTo(mailbox.nudgedAt);
    const checks = mailbox.checkWanted;
    if (checks) recorder.writeAnew();
    mailbox.checkWanted = false;
    mailbox.nudgedAt = 0;
    // If all that has happened is that an action began, its activity records that, and is most likely over in a moment.
    if (this.running?.unshownAt !== deal.seq || mailbox.nudged || checks) {
      // A task whose only command is a slow local activity is merged with the next one in a replay, which then reads
      // another time from the clock. So a local write needs the search attributes' command beside it.
      if (!index(deal)) recorder.markTentative();
      recorder.write();
    }
    if (recorder.current) action?.callOffIfWanted();
    this.timer.wakeBy(wakeAt(deal));
  }

  /** The record and this workflow disagree. Nothing more may happen until one has been mended from the other. */
  get needsMending(): boolean {
    return this.recorder.disagrees;
  }

  /** Goes on after the record was brought up to this workflow's deal. */
  async recordMended({ recordedSeq, wasBehind, lost }: Extract<Mended, { recordedSeq: number }>): Promise<void> {
    const { turnedBack } = this;
    this.recorder.disagrees = false;
    this.recorder.confirmUpTo(recordedSeq);
    this.recorder.writeAnew();
    if (!wasBehind) return;
    // The record counted the action's attempts.
    const uncounted = turnedBack?.triedBefore ? `the attempts of ${turnedBack.call.action}` : undefined;
    await this.take({ input: { type: 'interrupted', by: 'record-restored', lost: lost ?? uncounted } });
    if (turnedBack?.call.kind !== 'run') return;
    // So that the action waits for the incident, if there is one.
    const attempt = turnedBack.call.attemptsBefore + (turnedBack.triedBefore ? 2 : 1);
    await this.take({ input: { type: 'report', call: turnedBack.call.id, report: { outcome: 'busy', attempt } } });
  }

  /** The messages and operations that this workflow took, and the record never did. */
  get inputsNotRecorded(): Input[] {
    return this.unrecordedInputs.after(this.recorder.recordedSeq);
  }

  /** After Temporal went back in time. What has an ID can safely be given to the deal again, as it knows what it has had. */
  async resume(taken: Input[]): Promise<void> {
    const hasId = (input: Input): boolean => sentIn(input).some(({ id }) => id !== undefined);
    const dropped = taken.filter((input) => !hasId(input)).flatMap(sentIn);
    await this.take({ input: { type: 'interrupted', by: 'temporal-restored', dropped } });
    // Word that a pending action has ended may have been lost with the rest.
    const polls: Input[] = this.deal.action?.pending ? [{ type: 'operation', operation: { type: 'poll' } }] : [];
    this.mailbox.queue.unshift(...[...polls, ...taken.filter(hasId)].map((input) => ({ input })));
  }

  get isDone(): boolean {
    return isClosed(this.deal) && this.recorder.current && !this.recorder.disagrees;
  }

  get owesParent(): boolean {
    return this.isDone && this.deal.parent !== null && !this.toldParent;
  }

  /** Only a hint: the parent also looks by itself. */
  async tellParent(): Promise<void> {
    const { parent } = this.deal;
    this.toldParent = true;
    if (!parent) return;
    await getExternalWorkflowHandle(parent.id)
      .signal(OPERATION, { type: 'poll', key: parent.key })
      .catch(() => {});
  }

  /** After a reset in Temporal, which delivers old signals and updates again. Taking those could pay twice. */
  async interrupt(replayed: Arrival[]): Promise<void> {
    const { queue } = this.mailbox;
    queue.splice(0, queue.length, ...queue.filter((arrival) => !replayed.includes(arrival)));
    const dropped = replayed.flatMap(({ input }) => sentIn(input));
    await this.take({ input: { type: 'interrupted', by: 'reset', dropped } });
    for (const { answer } of replayed)
      answer?.({ verdict: 'refused', reason: 'stale', waitingFor: this.deal.waitingFor });
  }

  /** Stops listening for this run's activity, whose deal has been replaced. */
  abandon(): void {
    this.abandoned = true;
    this.answerWaitingSender({ verdict: 'refused', reason: 'stale', waitingFor: this.deal.waitingFor });
  }

  inspect(): Inspection {
    return { deal: this.deal, unrecorded: this.recorder.unrecorded, installation: this.installation };
  }

  get entries(): Entry[] {
    return this.recorder.entries;
  }

  /** Whether it is time to continue as new. */
  get isLong(): boolean {
    const { historyLength, historySize, continueAsNewSuggested } = workflowInfo();
    if (historyLength > OVERLONG.events || historySize > OVERLONG.bytes) return true;
    return (continueAsNewSuggested || historyLength > LONG_HISTORY) && !this.running && !isClosed(this.deal);
  }

  /**
   * What the next run needs, unless that must wait for the record to catch up. If an action is running, the next run
   * makes the same call, whose activity waits for the attempt that is under way and takes its report from the record.
   */
  handOver(): Inspection | undefined {
    shrink(this.deal);
    if (this.recorder.unrecorded.length > 0 && jsonBytes(this.inspect()) > HAND_OVER_BYTES) return undefined;
    return this.inspect();
  }
}
