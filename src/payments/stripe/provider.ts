import type Stripe from 'stripe';
import { stripeMode, type StripeSettings } from '../../config/index.js';
import { isPaymentMove, type Failure, type Result } from '../../core/index.js';
import type {
  MoneyOrder,
  MoneySettlement,
  PaymentProvider,
  Provider,
  ProviderTools,
  WebhookRequest,
} from '../provider.js';
import { diagnose } from './diagnosis.js';
import { EVENTS, onEvent } from './events.js';
import { stripeSessions, type StripeSession } from './session.js';
import { movementsDuring, movementsOf } from './movements.js';
import { findPayment, pay } from './payment.js';
import type { KeyedMove } from './requests.js';
import { recall, restoreMove } from './restore.js';
import { findSteps, runSteps, settleSteps } from './steps.js';
import { confirmPayment } from './takeover.js';

/** The time for work that is not an action's attempt. */
const TIME_LIMIT = 30_000;
/** How far back each catch-up starts, in seconds, for events that were listed late or by another clock. */
const OVERLAP = 600;
/** How old a webhook's signature may be, in seconds. */
const TOLERANCE = 300;

const ABORTED: Failure = { code: 'aborted', message: 'it was called off' };
const SETTLED: Failure = { code: 'settled', message: 'it was settled as failed' };

const keyedOf = ({ key, deal, move }: MoneyOrder): KeyedMove => ({ key, dealId: deal.id, move });

async function find(session: StripeSession, order: MoneyOrder, abort: boolean): Promise<Result> {
  await recall(session, keyedOf(order));
  if (!isPaymentMove(order.move)) return findSteps(session, order, abort);
  return findPayment(session, keyedOf(order), abort ? ABORTED : undefined);
}

async function settle(session: StripeSession, settlement: MoneySettlement): Promise<string | undefined> {
  const { move, outcome: said } = settlement;
  // A transfer made by hand in the dashboard bears no mark of ours, so it has to be taken on trust.
  if (said === 'succeeded' && (move.kind === 'payout' || move.kind === 'reverse')) return undefined;
  await recall(session, settlement);
  const cause = said === 'failed' ? SETTLED : undefined;
  const outcome = isPaymentMove(move)
    ? (await findPayment(session, settlement, cause)).outcome
    : await settleSteps(session, settlement, cause);
  if (outcome === said) return undefined;
  if (outcome === 'succeeded')
    return 'Stripe has moved this money, or part of it: retry the action, or let it be looked up';
  if (outcome !== 'pending') return 'Stripe has not moved this money: settle it as failed';
  return said === 'failed' ? 'Stripe is moving this money, and cannot call it off' : 'it is still pending at Stripe';
}

/** The event that a webhook brings, or why it is refused. */
function eventOf({ stripe }: StripeSession, secret: string, { body, headers }: WebhookRequest): Stripe.Event | string {
  try {
    stripe.webhooks.signature!.verifyHeader(body, String(headers['stripe-signature'] ?? ''), secret, TOLERANCE);
  } catch {
    return 'the Stripe-Signature header is missing, too old, or does not match the body';
  }
  const event = JSON.parse(new TextDecoder().decode(body)) as Stripe.Event | { object: 'v2.core.event' };
  return event.object === 'event' ? event : 'this is a thin event: give the webhook the snapshot payload style';
}

function open(settings: StripeSettings, tools: ProviderTools): Provider {
  const sessionUntil = stripeSessions(settings, tools);
  const newSession = (): Promise<StripeSession> => sessionUntil(Date.now() + TIME_LIMIT);
  const { webhookSecret } = settings;
  return {
    async run(order) {
      const within = await sessionUntil(order.deadline);
      if (order.attempt > 1) await recall(within, keyedOf(order));
      return (isPaymentMove(order.move) ? pay : runSteps)(within, order);
    },
    lookup: async (order) => find(await sessionUntil(order.deadline), order, false),
    abort: async (order) => find(await sessionUntil(order.deadline), order, true),
    settle: async (settlement) => settle(await newSession(), settlement),
    restore: async (move) => restoreMove(await newSession(), move),
    confirm: async (payment) => confirmPayment(await newSession(), payment),
    diagnose: async () => diagnose(await newSession(), settings, stripeMode(settings)),

    ...(webhookSecret !== undefined && {
      async receive(request, deals) {
        const session = await newSession();
        const event = eventOf(session, webhookSecret, request);
        return typeof event === 'string' ? event : onEvent(session, deals, event);
      },
    }),

    async catchUp(since, deals) {
      const session = await sessionUntil(Infinity);
      // Pending payments are polled anyway.
      const types = EVENTS.filter((type) => !type.startsWith('payment_intent.'));
      const created = { gte: Math.floor(since / 1000) - OVERLAP };
      const faults: unknown[] = [];
      for await (const event of session.stripe.events.list({ types, created, limit: 100 }, session.options())) {
        // One deal that cannot be told must not keep the news from the others.
        await onEvent(session, deals, event).catch((error: unknown) => faults.push(error));
      }
      if (faults.length > 0) throw faults[0];
    },

    movements: {
      async *during(span) {
        yield* movementsDuring(await sessionUntil(Infinity), span);
      },
      of: async (dealId, payments) => movementsOf(await sessionUntil(Infinity), dealId, payments),
    },
  };
}

export function stripeProvider(settings: StripeSettings): PaymentProvider {
  return { name: 'stripe', mode: stripeMode(settings), open: (tools) => open(settings, tools) };
}
