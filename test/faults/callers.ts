import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WorkflowExecutionAlreadyStartedError, WorkflowNotFoundError } from '@temporalio/client';
import { ApiError, createClient } from '../../src/client/index.js';

const LOST_ONE_IN = 8;
const CALL_TIMEOUT = 10_000;

function abortable() {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}

/** Backends and operators who play the stories, and note what they were told. They repeat only what got no answer. */
export function createCallers({ cluster, temporal, outside, definitions, chance, signal, log }) {
  const told = { starts: [], messages: [], surprises: [], signals: 0, lostReplies: 0, unanswered: 0, sentAgain: 0 };
  /** While a store is being restored, callers wait. */
  let held;
  /** Temporal's client repeats a call by itself, and could so get ahead of what is sent again after a restore. */
  let underWay = abortable();
  /** What has been acknowledged since a backup of Temporal, in order. */
  let sinceBackup;

  function perhapsLose(reply) {
    if (!chance.oneIn(LOST_ONE_IN)) return reply;
    told.lostReplies += 1;
    throw new Error('the reply was lost');
  }

  const api = createClient({
    ...cluster,
    retries: 0,
    async fetch(url, request) {
      const response = await fetch(url, { ...request, signal: AbortSignal.timeout(60_000) });
      const whole = new Response(await response.text(), response);
      return request.method === 'POST' ? perhapsLose(whole) : whole;
    },
  });
  const straight = (call) =>
    temporal
      .withAbortSignal(underWay.signal, () => temporal.withDeadline(Date.now() + CALL_TIMEOUT, call))
      .then(perhapsLose);

  async function insist(call, duringRestore = false) {
    for (;;) {
      if (!duringRestore) await held;
      signal.throwIfAborted();
      try {
        return await call();
      } catch (error) {
        // The API says 503 when the outcome is not known. Any other status is an answer.
        if (error instanceof ApiError && error.status !== 0 && error.status !== 503) throw error;
        told.unanswered += 1;
        await sleep(300);
      }
    }
  }

  const isRecorded = (id) =>
    api.timeline(id).then(
      ({ items }) => items.length > 0,
      (error) => (error.status === 404 ? false : Promise.reject(error)),
    );

  async function start({ id, processId, data, lines, message, ...story }) {
    const order = { buyerId: 'buyer', parties: { seller: 'seller' }, data, lines, message };
    const options = { workflowId: id, taskQueue: 'deals', workflowIdReusePolicy: 'REJECT_DUPLICATE' };
    const args = [{ ...order, definition: definitions.find((definition) => definition.processId === processId) }];
    const call = story.straight
      ? () =>
          straight(() => temporal.workflow.start('deal', { ...options, args })).catch((error) => {
            if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
          })
      : () => api.start({ ...order, id, processId });
    try {
      await held;
      await (story.impatient ? call() : insist(call));
      if (story.straight) sinceBackup?.push({ dealId: id, call: () => isRecorded(id).then((is) => is || call()) });
      told.starts.push(id);
    } catch (error) {
      if (!story.impatient) throw error;
    }
  }

  async function deliver(dealId, { id, message, operation, ...step }) {
    const overHttp = () => (message ? api.send(dealId, { ...message, id }) : api.operate(dealId, { ...operation, id }));
    const asSignal = () =>
      straight(() => temporal.workflow.getHandle(dealId).signal(message.name, message.data, { id })).then(
        () => void (told.signals += 1),
        // The deal may have ended on an earlier try whose reply was lost. Only the API can say.
        (error) => (error instanceof WorkflowNotFoundError ? overHttp() : Promise.reject(error)),
      );
    const answer = await insist(message && step.straight ? asSignal : overHttp);
    if (answer?.verdict === 'refused') throw new Error(`${id} was refused: ${answer.reason}, ${answer.detail}`);
    told.messages.push({ dealId, id });
    sinceBackup?.push({ dealId, call: overHttp });
  }

  async function watch(id, { until, retrying }) {
    // A deal that was started straight through Temporal is unknown to the API until a worker has taken it up.
    const read = () => api.deal(id, { wait: 5 }).catch((error) => (error.status === 404 ? {} : Promise.reject(error)));
    for (let deal; !until((deal = await insist(read))); await sleep(500)) {
      if (retrying && deal.incident?.kind === retrying && !deal.stale)
        await deliver(id, { id: `retry-${deal.seq}`, operation: { type: 'retry' } });
    }
  }

  function authenticate(id) {
    const intent = outside.stripe.intents(id).find(outside.stripe.isUnfinished);
    outside.stripe.finishPayment(intent.id);
  }

  return {
    told,
    noteBackupOfTemporal: () => void (sinceBackup = []),
    /** Holds the callers back while a store is restored. Afterwards they do what the manual asks, and then `operate` runs. */
    async duringRestore(restore, operate) {
      let resolve;
      held = new Promise((end) => (resolve = end));
      underWay.abort();
      underWay = abortable();
      try {
        await restore();
        await operate();
        // Temporal alone knew of a signal or a start that no worker had recorded yet.
        const sent = sinceBackup ?? [];
        sinceBackup = undefined;
        told.sentAgain += sent.length;
        await Promise.all(
          [...new Set(sent.map(({ dealId }) => dealId))].map(async (id) => {
            for (const { call } of sent.filter(({ dealId }) => dealId === id)) await insist(call, true);
          }),
        );
      } finally {
        resolve();
      }
    },
    async play(story) {
      try {
        await start(story);
        for (const step of story.steps) {
          if (step.until) await watch(story.id, step);
          else if (step.authenticate) authenticate(story.id);
          else await deliver(step.part ? `${story.id}:${step.part}` : story.id, step);
        }
      } catch (error) {
        told.surprises.push(`${story.id}: ${error.message}`);
        log(`Unforeseen: ${told.surprises.at(-1)}`);
      }
    },
  };
}
