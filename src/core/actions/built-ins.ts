import type { ActionSpec } from '../model/definition.js';
import { own, type JsonObject } from '../model/json.js';

export type MoneyKind =
  'charge' | 'authorize' | 'capture' | 'void' | 'refund' | 'fee' | 'returnFee' | 'payout' | 'reverse';

export interface BuiltIn extends ActionSpec {
  money?: MoneyKind;
  delivery?: 'item' | 'sample' | 'revoke';
  stock?: 'reserve' | 'release' | 'commit';
  /** What it does to other deals. */
  parts?: 'start' | 'tell' | 'tellParent' | 'rollBack';
}

/** About 23 hours in all, so that the last attempt still falls within a provider's 24-hour memory of keys. */
const PATIENT = { retry: { maxAttempts: 284 } };

const money = (kind: MoneyKind, undo?: string): BuiltIn => ({
  ...PATIENT,
  money: kind,
  ...(undo === undefined ? {} : { undo: { use: undo } }),
});

export const BUILT_INS: Record<string, BuiltIn> = {
  set: {},
  setParty: { undo: { use: 'setParty' } },
  setLines: { undo: { use: 'setLines' } },
  chargeBuyer: money('charge', 'refundBuyer'),
  transferMoneyFromBuyerToSeller: money('charge', 'refundBuyer'),
  authorizePayment: money('authorize', 'voidPayment'),
  capturePayment: money('capture', 'refundBuyer'),
  voidPayment: money('void'),
  refundBuyer: money('refund'),
  transferMoneyFromSellerToBuyer: money('refund'),
  takeFee: money('fee', 'returnFee'),
  returnFee: money('returnFee'),
  payOutSeller: money('payout', 'reversePayout'),
  reversePayout: money('reverse'),
  deliverItemToBuyer: { ...PATIENT, delivery: 'item', irreversible: true },
  deliverItemSampleToBuyer: { ...PATIENT, delivery: 'sample', irreversible: true },
  revokeItem: { ...PATIENT, delivery: 'revoke' },
  reserveStock: { stock: 'reserve', undo: { use: 'releaseStock' } },
  releaseStock: { stock: 'release' },
  commitStock: { stock: 'commit' },
  startParts: { ...PATIENT, parts: 'start', undo: { use: 'rollBackParts' } },
  rollBackParts: { ...PATIENT, parts: 'rollBack' },
  tellParts: { ...PATIENT, parts: 'tell' },
  tellParent: { ...PATIENT, parts: 'tellParent' },
  notify: {},
  http: {},
  runProcess: { irreversible: true },
  startWorkflow: {},
};

/** 0.1.0 left these names free, and its deals may use actions of the user's own by them. Such an action goes first. */
export const REPLACEABLE = [
  'setParty',
  'setLines',
  'commitStock',
  'startParts',
  'rollBackParts',
  'tellParts',
  'tellParent',
];

const PAYMENT = [
  'amount',
  'currency',
  'customer',
  'paymentMethod',
  'offSession',
  'returnUrl',
  'description',
  'as',
  'save',
] as const;
const AMOUNT = ['amount', 'currency'] as const;

/** By the kind of a money action, or else by name. `set`, `setParty` and the deliveries take any keys. */
const INPUTS = {
  charge: PAYMENT,
  authorize: PAYMENT,
  capture: [...AMOUNT, 'payment'],
  void: ['payment'],
  refund: [...AMOUNT, 'payment', 'lines', 'fundedBy'],
  fee: [...AMOUNT, 'kind'],
  returnFee: AMOUNT,
  payout: [...AMOUNT, 'to', 'account', 'description'],
  reverse: [...AMOUNT, 'to'],
  setLines: ['lines'],
  reserveStock: ['quantity', 'resource', 'items', 'from', 'until'],
  releaseStock: ['items'],
  commitStock: ['items'],
  startParts: ['process', 'each'],
  rollBackParts: [],
  tellParts: ['event', 'data', 'to'],
  tellParent: ['event', 'data'],
  notify: ['to', 'topic', 'data'],
  http: ['endpoint', 'body', 'as'],
  runProcess: ['process', 'data', 'as'],
  startWorkflow: ['type', 'queue', 'args', 'wait', 'as'],
} as const;

export type InputName = (typeof INPUTS)[keyof typeof INPUTS][number];

/** The keys that an action's `with` may have, or undefined for any. A slip must not pass: `amout` would move the default. */
export function inputsOf(name: string): readonly InputName[] | undefined {
  const action = builtIn(name);
  return action && own<readonly InputName[]>(INPUTS, action.money ?? name);
}

export function builtIn(name: string): BuiltIn | undefined {
  return own(BUILT_INS, name);
}

/** What a delivery or a revocation writes into the data. A revocation ends a sample too, if there was one. */
export function deliveryStatus(delivery: NonNullable<BuiltIn['delivery']>, data: JsonObject): JsonObject {
  if (delivery !== 'revoke')
    return { [delivery === 'item' ? 'itemDeliveryStatus' : 'itemSampleDeliveryStatus']: 'delivered' };
  return {
    itemDeliveryStatus: 'revoked',
    ...('itemSampleDeliveryStatus' in data && { itemSampleDeliveryStatus: 'revoked' }),
  };
}

/** Whether a move of money asks the buyer for a new payment. A capture only finishes one. */
export const isPaymentMove = ({ kind }: { kind?: string }): boolean => kind === 'charge' || kind === 'authorize';

export const isPayment = ({ use }: { use: string }): boolean => isPaymentMove({ kind: builtIn(use)?.money });

/** Whether an action takes a payment, or finishes one. */
export const collects = (action: { use: string }): boolean =>
  isPayment(action) || builtIn(action.use)?.money === 'capture';
