// What an earlier release stored or handed over is read through here.
import { newActionFields } from './deal-actions.js';
import { newMessageFields } from './deal-messages.js';
import { newMoneyFields, NO_MONEY } from './deal-money.js';
import { newStateFields } from './deal-states.js';
import type { Deal, Hold, Ledger } from './deal.js';
import { RULES } from './rules.js';
import type { DealView } from './view.js';

export const DEFAULT_ZONE = 'UTC';

/** The deal belongs to a later release. Whoever meets this must leave the deal alone, for a worker that knows its rules. */
export class NewerRules extends Error {
  override readonly name = 'NewerRules';

  constructor(rules: number) {
    super(`the deal runs under rules ${rules}, and this release knows only rules up to ${RULES}: upgrade dealwright`);
  }
}

export function requireKnownRules(rules: number): void {
  if (rules > RULES) throw new NewerRules(rules);
}

/** The fields of a view that an earlier release lacked. */
export function upgradeView(stored: DealView): DealView {
  // A timeline is folded through this, entry by entry, and the copy below would take most of that time.
  if (stored.parts !== undefined && stored.money?.inParts !== undefined) return stored;
  const added = { zone: DEFAULT_ZONE, parent: null, lines: [], due: {}, parts: [] };
  return { ...added, ...stored, money: { ...NO_MONEY, ...stored.money } };
}

/** 0.1.0 had at most one hold, and did not count chargebacks apart from refunds. */
function upgradeLedger({ ledger, money }: Deal, empty: Ledger): Ledger {
  const { authorization, ...rest } = ledger as Ledger & { authorization?: Omit<Hold, 'amount'> | null };
  if (authorization === undefined) return ledger;
  const holds = authorization ? [{ ...authorization, amount: money.authorized }] : [];
  return { ...empty, ...rest, holds, chargedBack: money.refunded === 0 ? 0 : null };
}

/** Gives a stored or handed-over deal every field of this release. It keeps its rules, and so decides as before. */
export function upgradeDeal(stored: Deal): Deal {
  requireKnownRules(stored.rules);
  const money = newMoneyFields();
  const added = { partOf: null, broken: [], endIncidents: [], lines: [], due: {}, parts: [] };
  return {
    ...added,
    ...newStateFields(stored.target, stored.updatedAt),
    ...newMessageFields(),
    ...newActionFields(),
    ...money,
    ...stored,
    identity: { ...stored.identity, zone: stored.identity.zone ?? DEFAULT_ZONE },
    money: { ...NO_MONEY, ...stored.money },
    ledger: upgradeLedger(stored, money.ledger),
  };
}

/** Whether the deal is under earlier rules, and is in the middle of nothing that the current ones do differently. */
export function canTakeNewRules(deal: Deal): boolean {
  const partlyMoved = deal.movedBefore > 0 || deal.tasks.some(({ moved = 0 }) => moved > 0);
  return deal.rules < RULES && deal.call?.kind !== 'guard' && !partlyMoved;
}

/** A host calls this before a step that it is not replaying, if `canTakeNewRules`. */
export function takeNewRules(deal: Deal): void {
  deal.rules = RULES;
}
