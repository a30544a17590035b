import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pino from 'pino';
import { expect } from 'vitest';
import { viewAfter } from '../../src/core/index.js';
import { startTemporal } from '../../src/embedded/temporal.js';
import { openBackend } from '../../src/runtime/backend.js';
import { recover } from '../../src/service/mending/recover.js';
import { createService } from '../../src/service/service.js';
import { startWorker } from '../../src/worker/worker.js';
import { freshDatabase } from '../support/database.js';
import { uniqueId } from '../support/stack.js';
import { startStripeFake } from '../support/stripe-fake.js';
import { eventually } from '../workflow/stock-client.js';

export const shop = {
  processId: 'shop',
  itemId: 'lamp',
  itemName: 'Lamp',
  initialState: 'open',
  initialStateData: { price: 4900, currency: 'USD', paymentMethod: 'pm_card_visa', account: 'acct_seller' },
  states: [
    {
      name: 'open',
      on: [
        { event: 'note' },
        { event: 'buy', actions: ['reserveStock', 'chargeBuyer', 'deliverItemToBuyer'], goToState: 'paid' },
      ],
    },
    {
      name: 'paid',
      on: [
        { event: 'note' },
        { event: 'release', actions: ['payOutSeller'], goToState: 'closed' },
        { event: 'refund', actions: ['refundBuyer'], goToState: 'closed' },
        { event: 'close', goToState: 'closed' },
      ],
    },
    { name: 'closed' },
  ],
};

/** A shop on Stripe's fake whose stores can be backed up and restored. With `ownTemporal`, that one too. */
export async function startSite({ ownTemporal = false, actions } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'dealwright-test-site-'));
  const stripe = await startStripeFake();
  const taskQueue = uniqueId('queue');
  const databases = [await freshDatabase()];
  let [database] = databases;
  let temporal, worker;

  async function up() {
    temporal = ownTemporal ? await startTemporal({ folder, throwAway: true }) : undefined;
    site.backend = await openBackend({
      config: { payments: { stripe: stripe.settings }, actions },
      databaseUrl: database.url,
      temporalAddress: temporal?.address ?? process.env.TEST_TEMPORAL_ADDRESS,
      taskQueue,
      logger: pino({ level: process.env.TEST_LOG ?? 'silent' }),
    });
    site.service = createService(site.backend);
    await work();
  }

  async function work() {
    // With no sweeps, each test decides what finds the damage.
    worker = await startWorker(site.backend, { retryDelay: 10, sweepEvery: 2 ** 30 });
  }

  async function stopWorker() {
    await worker?.stop();
    worker = undefined;
  }

  async function whileDown(change) {
    await stopWorker();
    await site.backend.close();
    await temporal?.stop();
    return change();
  }

  const temporalFiles = (from) => readdirSync(from).filter((name) => name.startsWith('temporal.db'));
  const site = {
    stripe: stripe.account,
    failAtStripe: stripe.fail,
    query: async (sql, values) => (await site.backend.db.query(sql, values)).rows,
    start: (id, more) =>
      site.service.start({ id, processId: 'shop', buyerId: 'ada', parties: { seller: 'sam' }, ...more }),
    until: (id, expected) => eventually(async () => expect(await site.service.deal(id)).toMatchObject(expected)),
    /** Sends a message with its name as its ID, and waits until the deal has come to rest or closed. */
    async send(id, name, expected = {}) {
      await site.service.send(id, { name, id: name });
      await site.until(id, { action: null, ...expected });
      if (expected.status === 'completed') await site.handle(id).result();
    },
    handle: (id) => site.backend.temporal.workflow.getHandle(id),
    timeline: async (id) =>
      (await site.query('select body from entries where deal_id = $1 order by seq', [id])).map(({ body }) => body),
    /** Until the next backup or restore. */
    stopWorker,
    recover: (options) => recover(site.backend, options),

    /** The timeline folds to the deal, and its ledger is Stripe's books and the journal's. */
    async expectSound(id) {
      const { money, ...deal } = await site.service.deal(id);
      const { status, state, seq } = deal;
      const data = { ...deal.data, ...(deal.data.clientSecret && { clientSecret: '[hidden]' }) };
      expect((await site.timeline(id)).reduce(viewAfter, undefined)).toMatchObject({ status, state, data, seq, money });
      expect(money).toMatchObject(stripe.account.books(id));
      const [{ balance }] = await site.query(
        `select coalesce(sum(case to_account when 'deal:' || $1 then amount else -amount end), 0)::integer as balance
         from journal where deal_id = $1`,
        [id],
      );
      expect(balance).toBe(money.balance);
    },

    async backUpDatabase() {
      const copy = await whileDown(() => database.copy());
      databases.push(copy);
      await up();
      return () => whileDown(() => (database = copy)).then(up);
    },
    /** While deals run. They find the tables replaced from one moment to the next. */
    async dumpDatabase() {
      const dump = join(folder, 'deals.sql');
      const run = promisify(execFile);
      await run('pg_dump', [`--file=${dump}`, database.url]);
      const empty = '--command=drop schema public cascade; create schema public';
      return () =>
        run('psql', ['--single-transaction', '--set=ON_ERROR_STOP=1', empty, `--file=${dump}`, database.url]);
    },
    async backUpTemporal() {
      const backup = mkdtempSync(join(folder, 'backup-'));
      const copy = (from, to) => temporalFiles(from).forEach((name) => cpSync(join(from, name), join(to, name)));
      await whileDown(() => copy(folder, backup)).then(up);
      return () =>
        whileDown(() => {
          for (const name of temporalFiles(folder)) rmSync(join(folder, name));
          copy(backup, folder);
        }).then(up);
    },
    stop: () =>
      whileDown(async () => {
        await Promise.all([stripe.stop(), ...databases.map(({ drop }) => drop())]);
        rmSync(folder, { recursive: true });
      }),
  };
  await up();
  await site.service.publish(shop);
  await site.service.setStock('lamp', 100);
  return site;
}
