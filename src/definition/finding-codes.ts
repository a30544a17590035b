import type { WarningCode } from './problem.js';

/** The doubts of `verify`: faults that it infers from what a process shows that it means to do. They may be meant. */
const INFERRED_CODES = [
  'unpaid-sale',
  'unpaid-access',
  'unpaid-role',
  'wrong-amount',
  'wrong-side',
  'wrong-stock',
  'no-deadline',
  'dead-route',
] as const;

/** What `verify` can find, and so what a process can `allow`. */
export const FINDING_CODES = [
  'money-left',
  'money-stuck',
  'unpaid-delivery',
  'party-sets-amount',
  'stock-stuck',
  'hold-expires',
  'incident',
  'promise',
  ...INFERRED_CODES,
] as const;

export type FindingCode = (typeof FINDING_CODES)[number];

type InferredCode = (typeof INFERRED_CODES)[number];

export const isInferred = (code: FindingCode): code is InferredCode => INFERRED_CODES.some((one) => one === code);

/** The code that an inferred one widens. Allowing that covers both. */
export const NEAREST_CODE: Partial<Record<InferredCode, FindingCode>> = {
  'unpaid-sale': 'unpaid-delivery',
  'unpaid-access': 'unpaid-delivery',
  'unpaid-role': 'money-left',
  'no-deadline': 'money-stuck',
};

/** `check` warns of some of the same faults, so allowing a finding silences its warning too. */
export const FINDINGS_BEHIND: Partial<Record<WarningCode, FindingCode[]>> = {
  'paid-not-delivered': ['money-left'],
  'delivery-before-payment': ['unpaid-delivery'],
  'unbounded-hold': ['money-stuck', 'hold-expires'],
  'refund-before-payment': ['incident'],
};
