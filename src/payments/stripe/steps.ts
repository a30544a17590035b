// Every move but a payment is a plan of requests, noted under the key before the first is sent. Stripe forgets
// idempotency keys after a day, so a later attempt looks for a request's object before it sends the request again.
import type Stripe from 'stripe';
import type { Failure, Result } from '../../core/index.js';
import { abandonMove, claimMove, failMove, finishMove, moveOf, type MoveFailure } from '../../store/stripe.js';
import type { MoneyOrder, MoneySettlement } from '../provider.js';
import { inWords, worthMetadata } from './amounts.js';
import { all, metadataOf, type StripeSession } from './session.js';
import { planOf } from './plan.js';
import { NOT_SENT, refusalOf } from './refusals.js';
import { movedBy, type KeyedMove, type PlannedMove, type StripeRequest } from './requests.js';
import { transfersIn } from './transfers.js';

/** What became of one request. It is undefined when Stripe shows no sign of it. */
type Standing =
  | { outcome: 'succeeded'; reference: string }
  | { outcome: 'pending'; onItsWay?: true }
  | ({ outcome: 'failed' } & MoveFailure)
  | undefined;

/** A request, and the move and the place in its plan that it belongs to. */
type PlannedRequest = StripeRequest & { key: string; dealId: string; index: number };

const made = (object: { id: string } | undefined): Standing => object && { outcome: 'succeeded', reference: object.id };
const failed = (code: string, message: string): Standing => ({ outcome: 'failed', error: { code, message } });
const ON_ITS_WAY: Standing = { outcome: 'pending', onItsWay: true };

function holdStanding(intent: Stripe.PaymentIntent, { kind, amount }: StripeRequest): Standing {
  if (intent.status === 'requires_capture') return undefined;
  if (intent.status === 'processing') return ON_ITS_WAY;
  if (intent.status !== 'succeeded') {
    return kind === 'void' ? made(intent) : failed('hold-expired', 'the hold has expired, or was released at Stripe');
  }
  if (kind === 'capture' && intent.amount_received === amount) return made(intent);
  const received = inWords(intent.amount_received, intent.currency);
  return failed('captured-outside', `the hold was captured outside the deal: Stripe received ${received}`);
}

function refundStanding(refund: Stripe.Refund): Standing {
  const { status, failure_reason: reason } = refund;
  if (status === 'succeeded') return made(refund);
  if (status === 'requires_action') return { outcome: 'pending' };
  if (status !== 'failed' && status !== 'canceled') return ON_ITS_WAY;
  return failed(reason ?? `refund-${status}`, `Stripe reports the refund as ${status}`);
}

async function find(session: StripeSession, request: PlannedRequest, abort = false): Promise<Standing> {
  const { stripe } = session;
  const ours = ({ metadata }: { metadata: Stripe.Metadata | null }): boolean =>
    metadata?.dealwright_key === request.key && metadata.dealwright_step === String(request.index);
  switch (request.kind) {
    case 'capture':
    case 'void':
      return holdStanding(await stripe.paymentIntents.retrieve(request.intent, {}, session.options()), request);
    case 'refund': {
      const refunds = await all(stripe.refunds.list({ payment_intent: request.intent, limit: 100 }, session.options()));
      const refund = refunds.find(ours);
      if (refund?.status !== 'requires_action' || !abort) return refund && refundStanding(refund);
      return stripe.refunds.cancel(refund.id, {}, session.options()).then(refundStanding, () => find(session, request));
    }
    case 'transfer':
      return made((await transfersIn(session, request.group ?? request.dealId)).find(ours));
    case 'reversal':
      return made(
        (await all(stripe.transfers.listReversals(request.transfer, { limit: 100 }, session.options()))).find(ours),
      );
  }
}

/** Whether Stripe shows a sign of a plan's first request. */
export async function hasBegun(
  session: StripeSession,
  { key, dealId }: KeyedMove,
  [first]: StripeRequest[],
): Promise<boolean> {
  return first !== undefined && (await find(session, { ...first, key, dealId, index: 0 })) !== undefined;
}

async function send(session: StripeSession, request: PlannedRequest, attempt: number): Promise<Standing> {
  const { stripe } = session;
  const { amount, dealId, key, index, kind } = request;
  const metadata = { ...metadataOf(dealId, key, index), ...worthMetadata(request.worth) };
  // A hold ends only once, so those may have a key for each attempt and get past an error that Stripe has cached.
  const options = session.options(kind === 'capture' || kind === 'void' ? `${key}/hold/${attempt}` : `${key}/${index}`);
  switch (kind) {
    case 'capture':
      return holdStanding(
        await stripe.paymentIntents.capture(request.intent, { amount_to_capture: amount }, options),
        request,
      );
    case 'void':
      return holdStanding(await stripe.paymentIntents.cancel(request.intent, {}, options), request);
    case 'refund':
      return refundStanding(await stripe.refunds.create({ payment_intent: request.intent, amount, metadata }, options));
    case 'transfer': {
      const { currency, account: destination, description, charge } = request;
      const source = charge === undefined ? { transfer_group: dealId } : { source_transaction: charge };
      return made(
        await stripe.transfers.create({ amount, currency, destination, description, metadata, ...source }, options),
      );
    }
    case 'reversal':
      return made(await stripe.transfers.createReversal(request.transfer, { amount, metadata }, options));
  }
}

/** Goes through a plan in order, asking `standingOf` each request, and stops at the first that has not succeeded. */
async function follow(
  session: StripeSession,
  { key, dealId, plan, failure }: PlannedMove,
  currency: string,
  standingOf: (request: PlannedRequest) => Promise<Standing>,
): Promise<Result> {
  if (failure) return { outcome: 'failed', ...failure };
  let reference: string | undefined;
  for (const [index, request] of plan!.entries()) {
    const standing = await standingOf({ ...request, key, dealId, index });
    // A request that is on its way cannot be called back, so no sign of it is not yet a failure.
    if (standing === undefined) {
      return {
        outcome: 'unknown',
        error: { code: 'not-found', message: 'it was sent, and Stripe shows no sign of it so far' },
      };
    }
    if (standing.outcome === 'pending') return { ...standing, poll: true, pendingFor: 'P35D' };
    if (standing.outcome === 'failed') {
      const { outcome, ...refusal } = standing;
      const moved = index > 0 && { moved: movedBy(plan!, index, currency) };
      return { outcome, ...(await failMove(session.db, key, { ...refusal, ...moved })) };
    }
    reference ??= standing.reference;
  }
  // If an operator has settled it as failed meanwhile, that stands, and Stripe's event brings the money to the deal.
  const settled = await finishMove(session.db, key);
  return settled ? { outcome: 'failed', ...settled } : { outcome: 'succeeded', reference };
}

async function carryOut(
  session: StripeSession,
  request: PlannedRequest,
  attempt: number,
  isFirstTry: boolean,
): Promise<Standing> {
  try {
    return await send(session, request, attempt);
  } catch (error) {
    const refusal = refusalOf(error);
    // This key may be of another account than the one that an earlier attempt reached.
    if (!isFirstTry && refusal.error.code === 'resource_missing') throw error;
    // The refusal may only mean that another attempt was quicker.
    return (await find(session, request)) ?? { outcome: 'failed', ...refusal };
  }
}

async function claim(session: StripeSession, order: MoneyOrder): Promise<PlannedMove & { fresh: boolean }> {
  const known = await moveOf<StripeRequest[]>(session.db, order.key);
  if (known) return { ...known, fresh: false };
  const content = await planOf(session, order).then(
    (plan) => ({ plan }),
    (error: unknown) => ({ failure: refusalOf(error) }),
  );
  return claimMove(session.db, { key: order.key, dealId: order.deal.id, ...content });
}

export async function runSteps(session: StripeSession, order: MoneyOrder): Promise<Result> {
  const row = await claim(session, order);
  return follow(
    session,
    row,
    order.move.currency,
    async (request) =>
      (row.fresh ? undefined : await find(session, request)) ?? carryOut(session, request, order.attempt, row.fresh),
  );
}

/** What became of a move. It starts none, but carries on one that is partly done, as when a slow refund has arrived. */
export async function findSteps(
  session: StripeSession,
  { key, deal, move, attempt }: MoneyOrder,
  abort: boolean,
): Promise<Result> {
  const row = await claimMove<StripeRequest[]>(session.db, { key, dealId: deal.id, failure: { error: NOT_SENT } });
  return follow(
    session,
    row,
    move.currency,
    async (request) =>
      (await find(session, request, abort)) ??
      (request.index > 0 ? carryOut(session, request, attempt, false) : undefined),
  );
}

/** What Stripe shows of a move that an operator settles. With a `cause`, it is ended unless it has begun. */
export async function settleSteps(
  session: StripeSession,
  { key, dealId, move }: MoneySettlement,
  cause?: Failure,
): Promise<Result['outcome']> {
  const row = await claimMove<StripeRequest[]>(session.db, { key, dealId, failure: { error: cause ?? NOT_SENT } });
  if (row.failure || !cause)
    return (await follow(session, row, move.currency, (request) => find(session, request))).outcome;
  const first = await find(session, { ...row.plan![0]!, key, dealId, index: 0 }, true);
  if (first !== undefined && first.outcome !== 'failed') return first.outcome;
  // A refund that succeeded and then failed at Stripe is marked as done, and has failed all the same.
  if (first !== undefined) await failMove(session.db, key, { error: cause });
  return first !== undefined || (await abandonMove(session.db, key, { error: cause })) ? 'failed' : 'succeeded';
}
