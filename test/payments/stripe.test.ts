import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { bookSettlement } from '../../src/actions/settle.js';
import { openServices } from '../../src/payments/open.js';
import { gate } from '../support/calls.js';
import { freshDatabase } from '../support/database.js';
import { startStripeFake } from '../support/stripe-fake.js';
import { done, movesOf, NOTHING } from './moves.js';

let database, fake, account, services, moves;
beforeAll(async () => {
  [database, fake] = await Promise.all([freshDatabase(), startStripeFake()]);
  account = fake.account;
  services = openServices({ payments: { stripe: fake.settings } }, database.db);
});
afterAll(() => Promise.all([database.drop(), fake.stop()]));
beforeEach(() => {
  moves = movesOf(services);
  Object.assign(account, { available: 0, settlesIn: undefined });
});

const books = () => account.books(moves.deal.id);
const intent = () => account.intents(moves.deal.id).at(-1);
const outcome = async (report) => (await report).outcome;

describe('faults on the way', () => {
  test.each(
    ['lost', '500', '500-after', 401, 409, 429].flatMap((fault) => [
      [fault, /POST \/v1\/payment_intents$/],
      [fault, /confirm/],
    ]),
  )('%s at %s leaves a charge unknown, and the retry charges once', async (fault, where) => {
    fake.fail(where, fault);
    const charge = moves.charge(1000);
    expect(await outcome(charge.run())).toBe('unknown');
    await done(charge);
    expect(books()).toEqual({ ...NOTHING, captured: 1000 });
  });

  test('a cut connection, which the client retries by itself, charges once', async () => {
    fake.fail(/confirm/, 'reset');
    await done(moves.charge(1000));
    expect(books().captured).toBe(1000);
  });

  test.each(['lost', '500-after', 409, 429])(
    'after %s, no move is made twice once Stripe forgets the keys',
    async (fault) => {
      async function shaken(where, call) {
        fake.fail(where, fault);
        expect(await outcome(call.run())).toBe('unknown');
        fake.forgetKeys();
        return done(call);
      }
      const payment = await shaken(/confirm/, moves.authorize(1000));
      await shaken(/capture/, moves.capture(payment, 900));
      await shaken(/POST \/v1\/refunds/, moves.refund([payment, 100]));
      const payout = await shaken(/POST \/v1\/transfers/, moves.payout([[payment, 300]]));
      await shaken(/POST .*reversals/, moves.reverse([payout, 50]));
      expect(books()).toEqual({ authorized: 0, captured: 900, refunded: 100, paidOut: 250 });
    },
  );

  test('a refund is found again behind later pages of others', async () => {
    const payment = await done(moves.charge(1000));
    const first = await done(moves.refund([payment, 10]));
    for (let count = 0; count < 7; count++) await done(moves.refund([payment, 10]));
    fake.forgetKeys();
    await done(first);
    expect(books().refunded).toBe(80);
  });

  test("a refund's cached 500 stays unknown, and is never tried under another key", async () => {
    const refund = moves.refund([await done(moves.charge(1000)), 100]);
    fake.fail(/POST \/v1\/refunds/, '500');
    for (const ask of [refund.run, refund.run, refund.lookup]) expect(await outcome(ask())).toBe('unknown');
    expect(books().refunded).toBe(0);
    fake.forgetKeys();
    await done(refund);
    expect(books().refunded).toBe(100);
  });

  test('a lookup cancels a payment whose confirmation is still on its way', async () => {
    const slow = gate();
    fake.fail(/confirm/, { before: slow.wait });
    const charge = moves.charge(1000);
    const running = charge.run();
    await slow.reached;
    expect(await outcome(charge.lookup())).toBe('failed');
    slow.open();
    expect(await outcome(running)).toBe('failed');
    expect(books()).toEqual(NOTHING);
  });

  test('a lookup does not call a refund failed while it is on its way', async () => {
    const refund = moves.refund([await done(moves.charge(1000)), 100]);
    const slow = gate();
    fake.fail(/POST \/v1\/refunds/, { before: slow.wait });
    const running = refund.run();
    await slow.reached;
    expect(await outcome(refund.lookup())).toBe('unknown');
    slow.open();
    expect(await outcome(running)).toBe('succeeded');
  });

  test('a decline whose reply is lost is found as that decline', async () => {
    fake.fail(/confirm/, 'lost');
    const charge = moves.charge(1000, 'pm_card_chargeDeclined');
    await charge.run();
    expect(await charge.lookup()).toMatchObject({ outcome: 'failed', error: { code: 'generic_decline' } });
    expect(intent().status).toBe('canceled');
  });

  test('a wrong API key is not a decline, and is not repeated in the error', async () => {
    const stripe = { ...fake.settings, secretKey: 'sk_test_wrong' };
    const report = await movesOf(openServices({ payments: { stripe } }, database.db))
      .charge(1000)
      .run();
    expect(report).toMatchObject({ outcome: 'unknown', error: { message: expect.stringContaining('401') } });
    expect(report.error.message).not.toContain('sk_test');
  });
});

describe('payments that take time', () => {
  test.each([
    ['pm_card_authenticationRequired', true, 'succeeded', 1000],
    ['pm_card_authenticationRequired', false, 'failed', 0],
    ['pm_usBankAccount_processing', true, 'succeeded', 1000],
    ['pm_usBankAccount_processing', false, 'failed', 0],
  ])('%s is polled to its end (%s)', async (method, succeeds, end, captured) => {
    const charge = moves.charge(1000, method);
    expect(await charge.run()).toMatchObject({ outcome: 'pending', poll: true });
    if (intent().status === 'requires_confirmation') account.confirmAsBuyer(intent().id);
    account.finishPayment(intent().id, succeeds);
    expect(await outcome(charge.lookup())).toBe(end);
    expect(intent().status).toBe(succeeds ? 'succeeded' : 'canceled');
    expect(books().captured).toBe(captured);
  });

  test('an abort that the buyer beats by a moment reports the payment', async () => {
    const charge = moves.charge(1000, 'pm_card_authenticationRequired');
    await charge.run();
    fake.fail(/cancel/, { before: () => account.finishPayment(intent().id) });
    expect(await outcome(charge.abort())).toBe('succeeded');
  });

  test('with no payment method the buyer pays by client secret, and may try a second card', async () => {
    const charge = moves.charge(1000, {});
    expect((await charge.run()).data).toEqual({ clientSecret: intent().client_secret });
    const pay = (payment_method) =>
      account.confirm(intent().id, { payment_method, return_url: 'https://shop.example' });
    expect(() => pay('pm_card_chargeDeclined')).toThrow('declined');
    expect(await outcome(charge.lookup())).toBe('pending');
    pay('pm_card_visa');
    expect(await outcome(charge.lookup())).toBe('succeeded');
  });

  test('a renewal that the bank wants the buyer to confirm is pending', async () => {
    const renewal = moves.charge(1000, { with: { paymentMethod: 'pm_card_authenticationRequired', offSession: true } });
    expect(await renewal.run()).toMatchObject({ outcome: 'pending', data: { clientSecret: expect.any(String) } });
    expect(fake.requests.findLast(({ path }) => path.endsWith('confirm')).params).toMatchObject({
      off_session: 'true',
    });
  });

  test('a pending payment cannot be settled as paid', async () => {
    const charge = moves.charge(1000, 'pm_card_authenticationRequired');
    await charge.run();
    const settlement = { ...charge, outcome: 'succeeded' };
    expect(await bookSettlement(services, settlement)).toBe('it is still pending at Stripe');
    expect(intent().status).toBe('requires_action');
  });

  test('a hold that has expired cannot be captured, and counts as voided', async () => {
    const hold = await done(moves.authorize(1000));
    account.cancel(intent().id);
    expect(await moves.capture(hold, 1000).run()).toMatchObject({ outcome: 'failed', error: { code: 'hold-expired' } });
    await done(moves.void(hold));
  });

  test('a refund over two payments waits for its slow first part, and then carries on', async () => {
    const quick = await done(moves.charge(1000));
    const refund = moves.refund([await done(moves.charge(500, 'pm_card_pendingRefund')), 500], [quick, 200]);
    expect(await refund.run()).toMatchObject({ outcome: 'pending', poll: true });
    expect(await outcome(refund.abort())).toBe('pending');
    account.finishRefund(account.all('refund').at(-1).id);
    expect(await outcome(refund.lookup())).toBe('succeeded');
    expect(books().refunded).toBe(700);
  });

  test('a refund whose second part fails says how much was moved', async () => {
    const disputed = await done(moves.charge(1000));
    account.dispute(intent().id, 1000);
    const refund = moves.refund([await done(moves.charge(500)), 500], [disputed, 200]);
    for (const ask of [refund.run, refund.lookup]) {
      expect(await ask()).toMatchObject({ outcome: 'failed', moved: 500, error: { code: 'charge_disputed' } });
    }
  });
});

describe('payouts', () => {
  test('draw on the charges, and on the balance only for what those cannot fund', async () => {
    const payment = await done(moves.charge(1000));
    await done(moves.reverse([await done(moves.payout([[payment, 800]])), 800]));
    await done(moves.payout([[payment, 900]]));
    const transfers = account.all('transfer', { transfer_group: moves.deal.id });
    const { latest_charge: charge } = intent();
    expect(transfers.map(({ amount, source_transaction }) => [amount, source_transaction])).toEqual([
      [800, charge],
      [200, charge],
      [700, undefined],
    ]);
  });

  test('need an account', async () => {
    const report = await moves.payout([[await done(moves.charge(1000)), 900]], {}).run();
    expect(report).toMatchObject({
      outcome: 'failed',
      error: { message: expect.stringContaining('"sam" has no Stripe account') },
    });
  });

  test('go to the account of the first attempt, though the look-up has changed its answer', async () => {
    let current = 'acct_first';
    moves = movesOf(services, { lookUpParty: () => ({ account: current }) });
    const payout = moves.payout([[await done(moves.charge(1000)), 900]], {});
    fake.fail(/POST \/v1\/transfers/, 429);
    await payout.run();
    current = 'acct_second';
    await done(payout);
    expect(account.all('transfer', { transfer_group: moves.deal.id })).toMatchObject([{ destination: 'acct_first' }]);
  });
});

describe('whose money', () => {
  beforeAll(() => ['ada', 'eve'].forEach((name) => account.addCustomer(`cus_${name}`, `pm_${name}`)));
  const config = { lookUpParty: ({ id }) => ({ customer: `cus_${id}` }) };
  const said = (from, data) => ({ data, message: { name: 'checkout', from, data } });

  test("comes from `with`, else the data, else the look-up, with the customer's default card", async () => {
    moves = movesOf(services, config);
    await done(moves.charge(100, {}));
    await done(moves.charge(100, { data: { customer: 'cus_eve' } }));
    await done(moves.charge(100, { data: { customer: 'cus_eve' }, with: { customer: 'cus_ada' } }));
    await done(moves.charge(100, said('platform', { customer: 'cus_eve' })));
    await done(moves.charge(100, said('buyer', { customer: 'cus_ada' })));
    const methods = account.intents(moves.deal.id).map(({ payment_method }) => payment_method);
    expect(methods).toEqual(['pm_ada', 'pm_eve', 'pm_ada', 'pm_eve', 'pm_ada']);
  });

  test.each([[config], [{}]])("a buyer cannot name someone else's customer or saved card", async (given) => {
    moves = movesOf(services, given);
    const byCustomer = await moves.charge(100, said('buyer', { customer: 'cus_eve' })).run();
    expect(byCustomer).toMatchObject({ outcome: 'failed', error: { code: 'not-their-account' } });
    expect(await outcome(moves.charge(100, said('buyer', { paymentMethod: 'pm_eve' })).run())).toBe('failed');
    expect(books()).toEqual(NOTHING);
  });

  test("a buyer cannot name the seller's account, and the seller can", async () => {
    const parts = [[await done(moves.charge(100)), 100]];
    expect(await outcome(moves.payout(parts, said('buyer', { account: 'acct_ada' })).run())).toBe('failed');
    await done(moves.payout(parts, said('seller', { account: 'acct_sam' })));
  });

  test("the data's account is the seller's, or the only payee's", async () => {
    moves = movesOf(services, { lookUpParty: ({ id }) => ({ account: `acct_${id}` }) });
    const { key } = await done(moves.charge(300));
    const payOut = (role, parties) => {
      const parts = [{ of: key, amount: 100 }];
      const money = { kind: 'payout', amount: 100, currency: 'USD', role, partyId: parties[role], parts };
      const deal = { ...moves.deal, parties: { buyer: 'ada', ...parties } };
      return done(moves.payout([], { money, deal, data: { account: 'acct_given' } }));
    };
    await payOut('seller', { seller: 'sam', courier: 'cal' });
    await payOut('courier', { seller: 'sam', courier: 'cal' });
    await payOut('host', { host: 'hal' });
    const transfers = account.all('transfer', { transfer_group: moves.deal.id });
    expect(transfers.map(({ destination }) => destination)).toEqual(['acct_given', 'acct_cal', 'acct_given']);
  });
});

describe('currencies', () => {
  test('a hold that was captured in the dashboard is named with its amount as people read it', async () => {
    const hold = await done(moves.authorize(700));
    account.capture(account.intents(moves.deal.id)[0].id);
    const { error } = await moves.void(hold).run();
    expect(error).toMatchObject({ code: 'captured-outside', message: expect.stringContaining('$7.00') });
  });

  test.each([
    ['JPY', 1500, 1500],
    ['KWD', 1250, 1250],
    ['ISK', 500, 50_000],
    ['MGA', 50_000, 500],
  ])('%s %d is sent as %d', async (currency, amount, sent) => {
    moves = movesOf(services, {}, currency);
    await done(moves.refund([await done(moves.charge(amount)), amount]));
    expect(books()).toMatchObject({ captured: sent, refunded: sent });
  });

  test.each([
    ['MGA', 'whole MGA'],
    ['UGX', '100 times'],
  ])('an amount in %s that Stripe could misread is refused', async (currency, cause) => {
    const report = await movesOf(services, {}, currency).charge(150).run();
    expect(report).toMatchObject({ outcome: 'failed', error: { message: expect.stringContaining(cause) } });
  });
});

describe('after a restored backup has lost the rows, and Stripe has forgotten the keys', () => {
  async function forget(...calls) {
    await database.db.query('delete from stripe_moves where key = any($1)', [calls.map(({ key }) => key)]);
    fake.forgetKeys();
  }

  test.each(['run', 'lookup', 'abort'])('a further %s finds each move, and makes none again', async (again) => {
    async function twice(call) {
      await forget(await done(call));
      expect(await outcome(call[again]())).toBe('succeeded');
      return call;
    }
    await twice(moves.charge(50, 'pm_card_visa', { save: true }));
    const payment = await twice(moves.authorize(1000));
    await twice(moves.capture(payment, 900));
    await twice(moves.refund([payment, 100]));
    const payout = await twice(moves.payout([[payment, 300]]));
    await twice(moves.reverse([payout, 50]));
    await twice(moves.reverse([payout, 250]));
    expect(books()).toEqual({ authorized: 0, captured: 950, refunded: 100, paidOut: 0 });
  });

  test('a move that was made cannot be settled as failed', async () => {
    const payment = await done(moves.charge(1000));
    const refund = await done(moves.refund([payment, 100]));
    await forget(payment, refund);
    for (const call of [refund, payment])
      expect(await bookSettlement(services, { ...call, outcome: 'failed' })).toMatch(/Stripe has moved this money/);
  });

  test('a move that was never sent is still looked up as failed', async () => {
    const payment = await done(moves.charge(1000));
    await forget(payment);
    for (const call of [moves.refund([payment, 100]), moves.payout([[payment, 100]]), moves.charge(70)])
      expect(await call.lookup()).toMatchObject({ outcome: 'failed', error: { code: 'not-sent' } });
  });

  test("a part draws on its parent's payment", async () => {
    const payment = await done(moves.charge(1000));
    const part = movesOf(services);
    await forget(payment);
    await done(part.payout([[payment, 300]]));
    await forget(payment);
    await done(part.refund([payment, 200]));
    expect(books()).toEqual({ ...NOTHING, captured: 1000, refunded: 200, paidOut: 300 });
  });
});
