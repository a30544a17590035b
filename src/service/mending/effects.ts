import { bookSettlement } from '../../actions/settle.js';
import { amountOf, isOnSandbox, kindOfMoney, type Deal, type Entry, type MoneyMove } from '../../core/index.js';
import { providerFor } from '../../payments/choice.js';
import { entriesHolding } from '../../store/deals.js';
import { getWholeDeal } from '../../store/record.js';
import type { Backend } from '../backend.js';

type Started = Extract<Entry, { type: 'action-started' }>;
type Told = Extract<Entry, { key: string }>;

const TIME_LIMIT = 30_000;

/** The entry at which an action started: from those at hand, or else from the record. */
async function startOf(
  { db }: Backend,
  dealId: string,
  key: string,
  atHand: Entry[] = [],
): Promise<Started | undefined> {
  const isStart = (entry: Entry): entry is Started => entry.type === 'action-started' && entry.key === key;
  return atHand.find(isStart) ?? (await entriesHolding(db, dealId, key)).find(isStart);
}

async function restoreMove({ services }: Backend, deal: Deal, started: Started, move: MoneyMove, last: Told) {
  const provider = providerFor(services, deal);
  if (typeof provider === 'string') throw new Error(provider);
  const method = started.with['paymentMethod'] ?? deal.data['paymentMethod'];
  await provider.restore?.({
    key: started.key,
    deal: deal.identity,
    move,
    with: started.with,
    at: started.at,
    attempt: 1,
    deadline: Date.now() + TIME_LIMIT,
    accounts: async () => (typeof method === 'string' ? { paymentMethod: method } : {}),
    outcome: last.type === 'action-succeeded' ? 'succeeded' : last.type === 'action-pending' ? 'pending' : undefined,
    reference:
      last.type === 'action-succeeded' ? last.postings?.find(({ reference }) => reference)?.reference : undefined,
  });
}

/** Gives why it cannot, if it cannot. */
async function restoreAction(backend: Backend, deal: Deal, entries: Entry[], last: Told): Promise<string | undefined> {
  const started = await startOf(backend, deal.identity.id, last.key, entries);
  if (!started) return 'its start is lost';
  if (started.money) return void (await restoreMove(backend, deal, started, started.money, last));
  if (last.type !== 'action-succeeded') return undefined;
  const settlement = { ...started, ...kindOfMoney(deal), deal: deal.identity, outcome: 'succeeded' } as const;
  return (await bookSettlement(backend.services, settlement))?.replace(/: (settle it as failed|retry it)$/, '');
}

/**
 * Puts back what these entries had left in the database: reservations, entitlements, notifications and what is known
 * of payments. Nothing is done outside, and each has its effect once. Gives the actions for which it could not.
 */
export async function restoreEffects(backend: Backend, deal: Deal, entries: Entry[]): Promise<string[]> {
  const lastOfKey = new Map(entries.flatMap((entry) => ('key' in entry ? [[entry.key, entry] as const] : [])));
  const faults: string[] = [];
  for (const entry of entries) {
    if (entry.type === 'operation' && entry.operation.type === 'chargeback' && entry.verdict === 'applied') {
      const { id = String(entry.seq), amount, payment, returned } = entry.operation;
      const chargeback = { dealId: deal.identity.id, id, amount: amountOf(amount) ?? 0, payment, returned };
      if (isOnSandbox(deal)) await backend.services.sandbox.chargeback(chargeback);
    }
    if (!('key' in entry) || lastOfKey.get(entry.key) !== entry || entry.type === 'action-failed') continue;
    // With no attempts, the core did it alone.
    if (entry.type === 'action-succeeded' && entry.attempts === 0) continue;
    const fault = await restoreAction(backend, deal, entries, entry);
    if (fault !== undefined) faults.push(`what ${entry.action} did (${fault})`);
  }
  return faults;
}

/** Lets the provider put back its note of a money action that is running, and whose attempts have told nothing. */
export async function restoreRunning(backend: Backend, dealId: string, key: string): Promise<void> {
  const deal = await getWholeDeal(backend.db, dealId);
  const started = await startOf(backend, dealId, key);
  if (deal && started?.money) await restoreMove(backend, deal, started, started.money, started);
}
