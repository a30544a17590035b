import { setTimeout as sleep } from 'node:timers/promises';
import { ApplicationFailure, Context } from '@temporalio/activity';
import { attempt, messageOf } from '../actions/attempt.js';
import { isWorthRepeating, unknown } from '../actions/job.js';
import { isObject, type ActionCall, type Failure, type Report } from '../core/index.js';
import { restoreRunning } from '../service/mending/effects.js';
import { putAttempt } from '../store/attempts.js';
import { endAttempt, renewAttempt } from '../store/calls.js';
import { getWholeDeal } from '../store/record.js';
import { calledOff, LONGEST_WAIT_FOR_ROOM, NUDGE, QUICK_ACTION } from '../workflows/protocol.js';
import type { ActionActivity, ActivityMetadata, Attempted } from '../workflows/protocol.js';
import { Admission, mayHaveTried, turnAway } from './admission.js';
import { thisRun } from './claim.js';
import type { ActivityDependencies } from './dependencies.js';

const HEARTBEAT_EVERY = 3000;
/** How long an action has to answer once it has been told to stop. */
const LAST_CHANCE = 2000;
/** Short, so that the deal soon shows that it is waiting. Between two waits, a pause or a cancel can stop the action. */
const FIRST_WAIT_FOR_ROOM = 500;

/** The policy's delay, or a longer one that an endpoint asked for with `Retry-After`. */
function delayAfter(tries: number, { policy }: ActionCall, { details }: Failure): number {
  const asked = isObject(details) && typeof details['retryAfter'] === 'number' ? details['retryAfter'] : 0;
  return Math.max(asked, Math.min(policy.max, policy.initial * 2 ** Math.min(tries - 1, 50)));
}

/** One try of an action's activity, which makes at most one attempt. */
class Try {
  private readonly context = Context.current();
  private readonly execution = thisRun();
  private readonly stop = new AbortController();
  private readonly began = Date.now();
  private wantsNudge: boolean;
  private recordSeq: number | undefined;
  /** Whether the record counts this attempt. It does for every run that this release schedules. */
  private counted = false;

  constructor(
    private readonly dependencies: ActivityDependencies,
    private readonly call: ActionCall,
    private readonly metadata: ActivityMetadata | undefined,
    unshown: boolean,
  ) {
    // One nudge is enough, but a try cannot know whether an earlier one's arrived. So they grow rarer.
    this.wantsNudge = unshown && Number.isInteger(Math.log2(this.context.info.attempt));
  }

  async run(admission: Admission): Promise<Attempted> {
    const slow = setTimeout(this.nudge, QUICK_ACTION);
    const beat = setInterval(() => this.beat(), HEARTBEAT_EVERY);
    try {
      return await admission.admit(this.call, this.metadata, () => this.recordAndAttempt());
    } catch (error) {
      this.nudge();
      throw error;
    } finally {
      clearTimeout(slow);
      clearInterval(beat);
    }
  }

  private readonly ignore = (err: unknown): void =>
    this.dependencies.backend.logger.debug({ err, dealId: this.call.deal.id }, 'an attempt could not be shown');

  private readonly nudge = (): void => {
    if (!this.wantsNudge) return;
    this.wantsNudge = false;
    const { id, runId } = this.execution;
    // If the record stands elsewhere, the workflow must write, and so find out why.
    const recorded = this.recordSeq === this.metadata?.batch.seq ? this.recordSeq : undefined;
    this.dependencies.backend.temporal.workflow.getHandle(id, runId).signal(NUDGE, recorded).catch(this.ignore);
  };

  /** Temporal no longer knows the activity. If that is since the deal continued as new, the attempt is still wanted. */
  private get isOrphaned(): boolean {
    return this.counted && this.context.cancellationDetails?.notFound === true;
  }

  private beat(): void {
    this.context.heartbeat();
    if (!this.counted) return;
    renewAttempt(this.dependencies.backend.db, this.call).then((state) => {
      if (state === 'called-off' || (state === 'gone' && this.isOrphaned))
        this.stop.abort(new Error('it was called off'));
    }, this.ignore);
  }

  private async recordAndAttempt(): Promise<Attempted> {
    const { call, metadata, context } = this;
    const runs = call.kind === 'run';
    if (!metadata) return this.attempt(call.attemptsBefore + context.info.attempt);

    const triedBefore = metadata.triedBefore ?? mayHaveTried();
    // A look-up too: a restored database that has never heard of a payment would say that it was never sent.
    const { outcome, seq, permission } = await this.dependencies
      .record(call.deal.id, metadata.batch, runs ? { ...call, triedBefore } : undefined)
      .catch((error: unknown) => turnAway(`the record cannot be written: ${this.redacted(error)}`));
    if (outcome !== 'recorded' || permission?.verdict === 'not-running') return { outcome: 'unrecorded', triedBefore };
    const recordSeq = (this.recordSeq = seq);
    // A look-up follows, and no further attempt. A restored backup may lack the provider's note of the earlier one.
    if (call.money && triedBefore && (permission?.verdict === 'spent' || permission?.verdict === 'called-off'))
      await restoreRunning(this.dependencies.backend, call.deal.id, call.key).catch((error: unknown) =>
        turnAway(`the provider does not answer: ${this.redacted(error)}`),
      );
    switch (permission?.verdict) {
      case undefined:
        return this.attempt(call.attemptsBefore + context.info.attempt);
      case 'begun':
        this.counted = true;
        return this.attempt(permission.attempt);
      case 'reported':
        return { ...permission.report, recordSeq };
      case 'under-way':
        return turnAway('an earlier attempt is still under way');
      case 'called-off':
        return { ...calledOff(permission.attempt), recordSeq };
      case 'spent':
        return { ...unknown('timeout', 'the worker gave no answer in time'), attempt: permission.attempt, recordSeq };
    }
  }

  private redacted(error: unknown): string {
    return this.dependencies.backend.registry.redact(messageOf(error));
  }

  private async withData(): Promise<ActionCall> {
    const { call } = this;
    if (!this.metadata?.dataInRecord) return call;
    const deal = await getWholeDeal(this.dependencies.backend.db, call.deal.id);
    if (!deal) throw new Error("the record has lost the deal's data");
    return { ...call, data: deal.tasks.at(-1)?.data ?? deal.data };
  }

  /** An action that ignores its signal must not keep a worker from stopping, or an operator from calling it off. */
  private async reportOf(number: number): Promise<Report> {
    const { registry, services } = this.dependencies.backend;
    const { signal } = this.stop;
    const waitForRoom = this.call.delay === undefined ? FIRST_WAIT_FOR_ROOM : LONGEST_WAIT_FOR_ROOM / 2;
    this.context.cancelled.catch((reason: unknown) => this.isOrphaned || this.stop.abort(reason));
    const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve))
      .then(() => sleep(LAST_CHANCE, undefined, { ref: false }))
      .then(() => unknown('stopped', 'it was stopped before it answered'));
    const attempted = this.withData().then(
      (call) => attempt(registry, services, call, { attempt: number, signal, waitForRoom }),
      (error: unknown) => unknown('error', this.redacted(error)),
    );
    return { ...(await Promise.race([attempted, stopped])), attempt: number };
  }

  private async attempt(number: number): Promise<Attempted> {
    const { call, dependencies } = this;
    const { db } = dependencies.backend;
    const report = await this.reportOf(number);
    dependencies.observeAttempt(call.action, report.outcome, report.ms ?? 0);

    const tries = number - call.attemptsBefore;
    let again = isWorthRepeating(call, report) && tries < call.policy.maxAttempts;
    if (report.outcome === 'unknown' && call.kind === 'run')
      await putAttempt(db, call.deal.id, call.key, report).catch(this.ignore);
    // A quick answer reaches Temporal before anything could ask the record for it.
    if (this.counted && (report.outcome === 'unknown' || Date.now() - this.began > QUICK_ACTION)) {
      if (await endAttempt(db, call, report, !again).catch(this.ignore)) again = false;
    }
    const attempted = { ...report, recordSeq: this.recordSeq };
    if (report.outcome !== 'unknown' && report.outcome !== 'failed') return attempted;
    if (!again) this.wantsNudge = false;
    throw ApplicationFailure.create({
      message: report.error.message.toWellFormed(),
      type: report.outcome === 'failed' ? 'ActionFailed' : 'OutcomeUnknown',
      nonRetryable: !again,
      details: [attempted],
      nextRetryDelay: Math.max(1, dependencies.retryDelay ?? delayAfter(tries, call, report.error)),
    });
  }
}

/** Records the deal, and then makes one attempt of its action. Temporal tries again only when the outcome is unknown. */
export function actionActivity(dependencies: ActivityDependencies): ActionActivity {
  const admission = new Admission(dependencies.backend);
  return async ({ metadata, ...call }, released) => {
    // A reset in Temporal issues old calls again, from a run that does not own the deal.
    if (thisRun().runId !== (metadata?.batch.owner ?? released?.owner))
      return { outcome: 'busy', attempt: call.attemptsBefore + Context.current().info.attempt };
    return new Try(dependencies, call, metadata, (metadata ?? released)?.unshown === true).run(admission);
  };
}
