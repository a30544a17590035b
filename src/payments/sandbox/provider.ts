import { isPaymentMove, type MoneyMove, type Result, type Share } from '../../core/index.js';
import type { Provider } from '../provider.js';
import type { TakenOverPayments } from '../takeover.js';
import { HOLD_LASTS, SandboxBooks, type Books, type SandboxEntry } from './books.js';
import { failure, setbackOf } from './test-methods.js';

export interface Sandbox extends Provider {
  books(dealId: string): Promise<Books>;
  /** Books money that went back to the buyer outside the deal, or that has `returned`, once for each `id`. */
  chargeback(chargeback: {
    dealId: string;
    id: string;
    amount: number;
    payment?: string;
    returned?: boolean;
  }): Promise<void>;
}

/** An entry for a deal that is believed to have `length` entries. */
export interface Addition {
  dealId: string;
  length: number;
  entry: SandboxEntry;
}

/** Where the sandbox keeps each deal's entries. */
export interface SandboxStore {
  read(dealId: string): Promise<SandboxEntry[]>;
  /** Adds them all if every `length` is right, and otherwise none. Says whether it did. */
  append(additions: Addition[]): Promise<boolean>;
}

/** The entry for a key, and what goes into other deals' books along with it. */
type Decision = [SandboxEntry, ...Addition[]];

const REFERENCE_PREFIX = 'sbx_';

/** A captured payment keeps its hold's reference. */
export function referenceOf(key: string, move: MoneyMove): string {
  return REFERENCE_PREFIX + ('authorization' in move ? move.authorization : key);
}

function resultOf(entry: SandboxEntry): Result {
  if (entry.status === 'succeeded') {
    const { key, move, at } = entry;
    const hold = move.kind === 'authorize' && at !== undefined && { holdExpiresAt: at + HOLD_LASTS };
    return { outcome: 'succeeded', reference: referenceOf(key, move), ...(hold && { data: hold }) };
  }
  if (entry.status === 'failed') return { outcome: 'failed', error: entry.error };
  return entry.status === 'pending' && entry.needsBuyer
    ? { outcome: 'pending', data: { clientSecret: `sandbox_${entry.key}` } }
    : { outcome: 'pending', onItsWay: true };
}

/** A payment provider with pretend money and real books. */
export function createSandbox(store: SandboxStore, takenOver: Pick<TakenOverPayments, 'of'>): Sandbox {
  /** Gives the key's last entry to `decide`, and appends its answer if that is new. Starts over after losing a race. */
  async function update(
    dealId: string,
    key: string,
    decide: (last: SandboxEntry | undefined, entries: SandboxEntry[]) => Decision | Promise<Decision>,
    presumed?: SandboxEntry[],
  ): Promise<SandboxEntry> {
    for (let entries = presumed ?? (await store.read(dealId)); ; entries = await store.read(dealId)) {
      const last = entries.findLast((entry) => entry.key === key);
      const [entry, ...others] = await decide(last, entries);
      if (entry === last || (await store.append([{ dealId, length: entries.length, entry }, ...others]))) return entry;
    }
  }

  async function booksFor(dealId: string, entries: SandboxEntry[], shares: Share[]): Promise<SandboxBooks> {
    return new SandboxBooks(entries, shares.length > 0 ? await takenOver.of(dealId) : []);
  }

  /** A part's refund is also written to the paying deal's books, so that refunds of one payment race for one place. */
  async function carryOut(
    dealId: string,
    entries: SandboxEntry[],
    key: string,
    move: MoneyMove,
    at?: number,
  ): Promise<Decision> {
    const shares = move.kind === 'refund' ? move.parts : [];
    let error = (await booksFor(dealId, entries, shares)).refusal(move, at);
    const others: Addition[] = [];
    for (const payer of new Set(shares.flatMap((share) => share.dealId ?? []))) {
      const parts = shares.filter((share) => share.dealId === payer);
      const theirs = await store.read(payer);
      error ??= (await booksFor(payer, theirs, parts)).refundRefusal(parts);
      others.push({
        dealId: payer,
        length: theirs.length,
        entry: { key: `part/${key}`, status: 'refunded-by-part', parts },
      });
    }
    return error ? [{ key, status: 'failed', error }] : [{ key, status: 'succeeded', move, at }, ...others];
  }

  return {
    async run({ key, deal, move, at, accounts }) {
      const pays = isPaymentMove(move);
      const setback = pays ? setbackOf((await accounts()).paymentMethod) : undefined;
      const decide = (last: SandboxEntry | undefined, entries: SandboxEntry[]): Decision | Promise<Decision> =>
        last ? [last] : setback ? [{ key, at, ...setback }] : carryOut(deal.id, entries, key, move, at);
      // Most payments are their deal's first, so presuming empty books saves a read.
      return resultOf(await update(deal.id, key, decide, pays ? [] : undefined));
    },

    async restore(restored) {
      const { key, deal, move, at, outcome } = restored;
      if (outcome === 'pending') await this.run(restored);
      if (outcome === 'succeeded')
        await update(deal.id, key, (last, entries) =>
          last && last.status !== 'pending' ? [last] : carryOut(deal.id, entries, key, move, at),
        );
    },

    async lookup({ key, deal }) {
      const notSent = { key, ...failure('not-sent', 'it never reached the payment provider') };
      return resultOf(await update(deal.id, key, (last) => [last ?? notSent]));
    },

    async abort({ key, deal }) {
      const off = { key, ...failure('aborted', 'it was called off') };
      return resultOf(
        await update(deal.id, key, (last) => [!last || (last.status === 'pending' && last.needsBuyer) ? off : last]),
      );
    },

    async settle({ dealId, key, move, outcome }) {
      const entry = await update(dealId, key, (last, entries) => {
        if (last && last.status !== 'pending') return [last];
        if (outcome === 'succeeded') return carryOut(dealId, entries, key, move, last?.at);
        return [{ key, ...failure('settled', 'it was settled as failed') }];
      });
      return entry.status === outcome ? undefined : `the sandbox's books say that it ${entry.status}`;
    },

    confirm: async ({ reference }) =>
      reference.startsWith(REFERENCE_PREFIX) ? 'it was made by a deal here, and belongs to that deal' : undefined,

    async chargeback({ dealId, id, ...chargeback }) {
      const key = `chargeback/${id}`;
      await update(dealId, key, (last) => [last ?? { key, status: 'chargeback', ...chargeback }]);
    },

    books: async (dealId) => new SandboxBooks(await store.read(dealId), await takenOver.of(dealId)).totals,
  };
}
