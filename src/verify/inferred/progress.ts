// How far a deal's sale has come, by its payments, its deliveries and who has acted.
import { builtIn, collects, own, type ActionUse } from '../../core/index.js';
import { NAMES } from './names.js';

export interface Progress {
  /** A payment has been taken, if only of 0, or a hold has been let go on purpose. */
  settled: boolean;
  /** The last payment failed, and the deal did not simply go back to its wait. */
  declined: boolean;
  /** There has been a payment or a hold since the last delivery. */
  paidFor: boolean;
  /** How many deliveries had a payment of their own, counted up to `MANY_DELIVERIES`. */
  paidDeliveries: number;
  /** Someone other than the buyer has sent a message since the last payment. */
  served: boolean;
  /** Such a message has said that reserved goods have gone out, and no action has committed or released them. */
  shipped: boolean;
  /** After a payment, such a message has had a deposit held: what was hired has gone out. */
  lent: boolean;
}

/** More periods than a money-back guarantee covers. */
export const MANY_DELIVERIES = 4;

export const NO_PROGRESS: Progress = {
  settled: false,
  declined: false,
  paidFor: false,
  paidDeliveries: 0,
  served: false,
  shipped: false,
  lent: false,
};

/** `sender` is that of the message which led to it, if one did. */
export function afterSuccess(progress: Progress, action: ActionUse, sender: string | undefined): Progress {
  const { money, delivery, stock } = builtIn(action.use) ?? {};
  if (stock === 'commit' || stock === 'release') return { ...progress, shipped: false };
  if (money === 'authorize') {
    const isDeposit = NAMES.deposit.test(String(own(action.with, 'as')));
    const lends = isDeposit && progress.settled && sender !== undefined && sender !== 'buyer';
    return { ...progress, declined: false, paidFor: true, lent: progress.lent || lends };
  }
  if (collects(action)) return { ...progress, settled: true, declined: false, paidFor: true, served: false };
  if (money === 'void') return { ...progress, settled: true };
  if (delivery !== 'item' || !progress.paidFor) return progress;
  // What the buyer adds to an order is no further period.
  if (sender === 'buyer' && progress.paidDeliveries > 0) return { ...progress, paidFor: false };
  return { ...progress, paidFor: false, paidDeliveries: Math.min(MANY_DELIVERIES, progress.paidDeliveries + 1) };
}

/** `before` is from before the message, if one led to this. Goods do not go out by a message whose action fails. */
export function afterFailure(progress: Progress, action: ActionUse, state: string | null, before: Progress): Progress {
  const declined = progress.declined || (collects(action) && action.onError !== state);
  return { ...progress, declined, shipped: progress.shipped && before.shipped };
}

export const afterMessageFrom = (
  progress: Progress,
  { from, name }: { from: string; name: string },
  reserved: boolean,
): Progress =>
  from === 'buyer'
    ? progress
    : { ...progress, served: true, shipped: progress.shipped || (reserved && NAMES.fulfils.test(name)) };
