import {
  InternalConnectionLikeSymbol,
  WithStartWorkflowOperation,
  WorkflowExecutionAlreadyStartedError,
  type WorkflowOptions,
} from '@temporalio/client';
import { MOST_PER_PAGE } from '../contract/common.js';
import {
  begin,
  idFault,
  RULES,
  startFault,
  viewOf,
  type Answer,
  type DealView,
  type KindOfMoney,
  type Snapshot,
  type Start,
} from '../core/index.js';
import { planOf } from '../core/model/plan.js';
import { hashOf } from '../definition/hash.js';
import { catalogGeneration } from '../store/catalog.js';
import type { Db } from '../store/database.js';
import { getEntries } from '../store/deals.js';
import { flagWorkflow } from '../store/flags.js';
import { dropReservedDeal, getReservedDeal, reserve, unclaimed, type ReservedDeal } from '../store/starts.js';
import {
  attributesOf,
  OPENING,
  WORKFLOW_TYPE,
  type Opening,
  type ReservedStart,
  type SnapshotSource,
} from '../workflows/names.js';
import type { Backend } from './backend.js';
import { readProcess } from './catalog.js';
import { snapshotById, snapshotCache, snapshotFor } from './snapshots.js';
import { sourceOfSnapshot } from './mending/snapshots.js';
import { mendIfWithoutWorkflow } from './mending/without-workflow.js';
import { perBackend } from './per-backend.js';
import { detailOf, readDeal } from './read.js';
import { RequestError } from './request-error.js';
import { untilRecorded } from './recorded-answers.js';
import { askToCheck, describeRun, isRunning } from './runs.js';
import { randomId } from './secrets.js';
import type { StartCheck, Started } from '../contract/shapes.js';
import { confirmPayments, reserveWithPayments, takeoverOf } from './takeover.js';
import { ask, PATIENCE } from './temporal.js';
import { startTransitFault } from './transit.js';

export interface Order {
  id: string;
  processId: string;
  version?: number;
  /** The versions that a parent deal fixed for what this one nests. */
  processes?: Record<string, number>;
  /** That of the parent deal. By default, the configuration's. */
  money?: KindOfMoney;
  start: Start;
  actor?: string;
}

/** What an order starts from, for as long as the catalog stays at this generation. */
interface Chosen {
  snapshot: Snapshot;
  generation: number;
}

const chosen = perBackend(() => snapshotCache<Chosen>(({ snapshot }) => snapshot));

async function choose(backend: Backend, order: Order): Promise<Chosen> {
  const generation = await catalogGeneration(backend.db);
  const { definition, version } = await readProcess(backend, order.processId, order.version);
  return { generation, snapshot: await snapshotFor(backend, definition, version, order.processes, order.money) };
}

interface FirstStep extends Opening {
  /** Only a worker can finish this step. */
  callsGuard: boolean;
  priorityKey?: number;
  source: SnapshotSource;
}

/**
 * One below Temporal's default. Deals that wake by the calendar come due by the thousand, and must not keep other
 * processes' customers waiting.
 */
const YIELDING = 4;

/** The core is pure, so this is what the workflow will find too. */
function firstStep(snapshot: Snapshot, { id, nonce, start, at }: ReservedDeal): FirstStep {
  const { deal, answer, call } = begin(snapshot, { id, nonce }, start ?? {}, at);
  const callsGuard = call?.kind === 'guard';
  return {
    deal: viewOf(deal),
    answer: callsGuard ? { verdict: 'held', waitingFor: [] } : answer,
    callsGuard,
    priorityKey: planOf(snapshot.definition).wakesByCalendar ? YIELDING : undefined,
    source: sourceOfSnapshot(snapshot),
  };
}

function workflowOptions(backend: Backend, reservation: ReservedDeal, { deal: view, priorityKey, source }: FirstStep) {
  const { id, nonce, snapshotId, requestHash, start, at } = reservation;
  const argument: ReservedStart = { ...start, reserved: { nonce, at, rules: RULES, snapshotId, source } };
  const attributes = Object.entries(attributesOf(view)).filter(([, values]) => values.length > 0);
  return {
    workflowId: id,
    taskQueue: backend.taskQueue,
    args: [argument],
    searchAttributes: Object.fromEntries(attributes),
    memo: { nonce, requestHash },
    priority: { priorityKey },
    // A workflow that has ended under this ID may be this very deal, which a restored backup has made the record forget.
    workflowIdReusePolicy: 'REJECT_DUPLICATE',
  } satisfies WorkflowOptions & { args: unknown[] };
}

const FORGOTTEN = 'this deal was started before, and the record, which had lost it, is being mended';

const taken = (id: string, by: string): RequestError =>
  new RequestError('conflict', `the ID ${JSON.stringify(id)} is taken by ${by}`);

/** Makes sure that a workflow exists for the row. It does no harm if one does already. */
async function launch(backend: Backend, reservation: ReservedDeal, first: FirstStep): Promise<void> {
  const { workflow, connection } = backend.temporal;
  // Only a connection that a worker can share has this mark, and any other rejects an eager start.
  const requestEagerStart = InternalConnectionLikeSymbol in connection;
  const options = { ...workflowOptions(backend, reservation, first), requestEagerStart };
  const started = (workflowIdReusePolicy: WorkflowOptions['workflowIdReusePolicy']): Promise<boolean> =>
    ask(backend, PATIENCE, () => workflow.start(WORKFLOW_TYPE, { ...options, workflowIdReusePolicy })).then(
      () => true,
      (error: unknown) => (error instanceof WorkflowExecutionAlreadyStartedError ? false : Promise.reject(error)),
    );
  if (await started(options.workflowIdReusePolicy)) return;

  const { id, nonce } = reservation;
  const other = await describeRun(backend, id);
  const forgotten = new RequestError('unavailable', `${FORGOTTEN}: send it again with the same id`, { id });
  if (!isRunning(other)) {
    if (await mendIfWithoutWorkflow(backend, id)) throw forgotten;
    if (!(await getReservedDeal(backend.db, id))?.claimed) await started('ALLOW_DUPLICATE');
  } else if (other.memo?.['nonce'] !== nonce && (await dropReservedDeal(backend.db, reservation))) {
    if (other.memo?.['requestHash'] !== reservation.requestHash || other.taskQueue !== backend.taskQueue)
      throw taken(id, 'another workflow that is running in Temporal');
    await askToCheck(backend, id);
    throw forgotten;
  }
}

async function open(backend: Backend, reservation: ReservedDeal, first: FirstStep): Promise<Opening> {
  try {
    if (first.callsGuard) {
      const startWorkflowOperation = new WithStartWorkflowOperation(WORKFLOW_TYPE, {
        ...workflowOptions(backend, reservation, first),
        workflowIdConflictPolicy: 'FAIL',
      });
      const opening = ask(backend, PATIENCE, () =>
        backend.temporal.workflow.executeUpdateWithStart(OPENING, { startWorkflowOperation }),
      );
      const opened = (await opening) as Opening;
      await untilRecorded(backend, reservation.id, opened.deal.seq);
      return opened;
    }
    await launch(backend, reservation, first);
    return first;
  } catch (error) {
    if (error instanceof WorkflowExecutionAlreadyStartedError)
      return open(backend, reservation, { ...first, callsGuard: false });
    return unknownStart(reservation.id)(error);
  }
}

function unknownStart(id: string): (cause: unknown) => never {
  return (cause) => {
    const message =
      'the database, Temporal or a worker did not answer, and the deal may yet start: send it again with the same id';
    throw cause instanceof RequestError ? cause : new RequestError('unavailable', message, { id }, { cause });
  };
}

/** What a guard made of the start's message, if the record has it yet. */
async function guardedVerdict(backend: Backend, id: string): Promise<Omit<Answer, 'waitingFor'> | undefined> {
  const messages = (await getEntries(backend.db, id, 0, MOST_PER_PAGE)).filter((entry) => entry.type === 'message');
  const final = messages.find(({ heldAt }) => heldAt === messages[0]?.seq);
  return final && { verdict: final.verdict, reason: final.reason, detail: final.detail };
}

/** The answer to a start that was made before: the deal as it is now, and the verdict that its message got then. */
async function repeat(backend: Backend, reservation: ReservedDeal): Promise<Started> {
  const { id, claimed, snapshotId, start } = reservation;
  // An erasure takes the request, and keeps its hash.
  if (!start) return { ...(await readDeal(backend, id)), created: false };
  const first = firstStep(await snapshotById(backend, snapshotId), reservation);
  if (!claimed) await launch(backend, reservation, first).catch(unknownStart(id));
  const deal = await readDeal(backend, id);
  const answer = (first.callsGuard && (await guardedVerdict(backend, id))) || first.answer;
  return { ...deal, created: false, answer: answer && { ...answer, waitingFor: deal.waitingFor } };
}

/** Refuses what no process could start, and gives the hash by which a repeat of the order is known. */
function admit(order: Order): string {
  const { id, processId, version } = order;
  // A URL cannot hold these two as a path segment, however they are escaped.
  const badId = id === '.' || id === '..' ? 'may not be "." or ".."' : idFault(id);
  if (badId) throw new RequestError('invalid', `a deal's id ${badId}`);
  const unfit = startTransitFault(order.start);
  if (unfit) throw new RequestError('invalid', unfit);
  return hashOf({ processId, version, ...order.start });
}

/** The row of the same order, if it came before. Throws if the ID belongs to another. */
async function earlierStart(backend: Backend, id: string, requestHash: string): Promise<ReservedDeal | undefined> {
  const earlier = await getReservedDeal(backend.db, id);
  if (!earlier || earlier.requestHash === requestHash) return earlier;
  throw taken(
    id,
    `a deal that was started ${earlier.requestHash ? 'with other content' : 'straight through Temporal'}`,
  );
}

/** Takes the ID, and any payments that the deal takes over. False if the ID is taken or the choice is out of date. */
async function take(backend: Backend, reservation: ReservedDeal, view: DealView, choice: Chosen): Promise<boolean> {
  const takeId = (db: Db): Promise<boolean> => reserve(db, reservation, view, choice.generation);
  const takeover = takeoverOf(reservation.id, choice.snapshot, reservation.start ?? {});
  if (!takeover) return takeId(backend.db);
  // A repeat must not ask the provider again: the deal may have refunded the payment since.
  if (await getReservedDeal(backend.db, reservation.id)) return false;
  await confirmPayments(backend, takeover);
  return reserveWithPayments(backend, takeover, takeId);
}

/** Refuses an order as its start would be refused, and changes nothing. */
export async function checkOrder(backend: Backend, order: Order): Promise<StartCheck> {
  const { id, start } = order;
  if (await earlierStart(backend, id, admit(order))) return { started: true, overdue: null };
  const { snapshot } = await choose(backend, order);
  const fault = startFault(snapshot.definition, start, snapshot);
  if (fault) throw new RequestError('invalid', fault);
  const takeover = takeoverOf(id, snapshot, start);
  if (takeover) await confirmPayments(backend, takeover);
  const { entries } = begin(snapshot, { id, nonce: '' }, start, Date.now());
  const fired = entries.filter((entry) => entry.type === 'timer').find((timer) => timer.fired);
  return { started: false, overdue: fired?.label ?? null };
}

/** Starts the deal once, however often and from however many servers the same order comes. */
export async function startDeal(backend: Backend, order: Order): Promise<Started> {
  const { id, processId, version, actor } = order;
  const requestHash = admit(order);
  const { message } = order.start;
  const start = message && actor ? { ...order.start, message: { ...message, actor } } : order.start;
  const cacheKey = JSON.stringify([processId, version, order.processes, order.money]);

  // The cached snapshot is tried first, with no read: the insert fails if the ID is taken or something was published since.
  let choice = chosen(backend).get(cacheKey);
  for (let fresh = false; ; fresh = true) {
    if (choice) {
      const { snapshot } = choice;
      const fault = startFault(snapshot.definition, start, snapshot);
      if (fault && fresh) throw new RequestError('invalid', fault);
      if (!fault) {
        const nonce = randomId();
        const reservation = { id, nonce, snapshotId: snapshot.id, requestHash, start, at: Date.now(), claimed: false };
        const first = firstStep(snapshot, reservation);
        if (await take(backend, reservation, first.deal, choice).catch(unknownStart(id))) {
          const { deal, answer } = await open(backend, reservation, first);
          return { ...detailOf(backend, snapshot, deal, true), created: true, answer };
        }
      }
    }
    const earlier = await earlierStart(backend, id, requestHash);
    if (earlier) return repeat(backend, earlier);
    choice = await choose(backend, order);
    chosen(backend).set(cacheKey, choice);
  }
}

/** Starts the workflow of a row that has none yet. */
export async function finishStart(backend: Backend, reservation: ReservedDeal): Promise<void> {
  const snapshot = await snapshotById(backend, reservation.snapshotId);
  await launch(backend, reservation, firstStep(snapshot, reservation));
}

/** Finishes the starts that were interrupted at least `age` ms ago, between the row and the workflow. */
export async function finishStarts(backend: Backend, age = PATIENCE): Promise<void> {
  for await (const reservation of unclaimed(backend.db, Date.now() - age)) {
    await finishStart(backend, reservation).catch(async (err: unknown) => {
      backend.logger.warn({ err, dealId: reservation.id }, 'an interrupted start could not be finished');
      if (Date.now() - reservation.at > 3 * age)
        await flagWorkflow(
          backend.db,
          reservation.id,
          "its workflow could not be started: the worker's log has the cause",
        );
    });
  }
}
