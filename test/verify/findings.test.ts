import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { simulate } from '../../src/simulator/simulation.js';
import { verify } from '../../src/verify/index.js';
import { found, machine, PAY, sale } from './harness.js';

const FOLDER = 'test/verify/processes';

const STATES = {
  'art-print': 'paid',
  'boat-day': 'requested',
  'coffee-beans': 'basket',
  'concert-tickets': 'refunded',
  'flower-delivery': 'arranging',
  'house-clean': 'paid',
};

test.each(readdirSync(FOLDER))('%s gets the answer that its first line gives', async (name) => {
  const text = readFileSync(`${FOLDER}/${name}`, 'utf8');
  const code = /^# Faulty, `(.+?)`/.exec(text)?.[1];
  expect(await found(text)).toEqual(code ? [`${code} in ${STATES[name.replace('.yaml', '')]}`] : []);
  expect((await verify(text)).explored).toMatchObject({ complete: true, unreached: [] });
});

test('a finding has a shortest story, the line to look at, and a run to replay', async () => {
  const text = readFileSync(`${FOLDER}/boat-day.yaml`, 'utf8');
  const verified = await verify(text);
  const [{ story, line, replay }] = verified.findings;
  expect(story).toEqual([
    'the deal starts → enquiry',
    'the buyer sends request → authorizePayment €180.00 → requested',
    'just under 10 days pass',
    'the seller sends accept → capturePayment fails → incident',
  ]);
  expect(text.split('\n')[line - 1]).toContain('capturePayment');
  const { steps, ...options } = replay;
  const deal = await simulate(text, options);
  for (const step of steps) await deal.take(step);
  expect(deal.view.incident).toMatchObject({ code: 'hold-expired' });
  expect(await verify(text)).toEqual(verified);
});

describe('money and stock', () => {
  test('a delivery that is refunded must be revoked', async () => {
    const text = sale(`
  - { name: a, on: [${PAY}] }
  - { name: b, actions: [deliverItemToBuyer], on: [{ event: refund, actions: [refundBuyer], goToState: off }] }`);
    expect(await found(text)).toEqual(['unpaid-delivery in off']);
    expect(await found(text.replace('[refundBuyer]', '[refundBuyer, revokeItem]'))).toEqual([]);
  });

  test('a completed end must deliver what was paid for', async () => {
    const text = sale(`
  - { name: a, on: [${PAY}] }
  - { name: b, on: [{ event: ship, actions: [deliverItemToBuyer], goToState: done }, { after: P9D, goToState: done }] }`);
    expect(await found(text)).toEqual(['money-left in done']);
  });

  test('unpaid stock needs a way back that no party must take', async () => {
    const text = sale(`
  - { name: a, on: [{ event: pick, by: [buyer], actions: [{ use: reserveStock, onError: a }], goToState: b }] }
  - name: b
    on:
      - { event: pay, by: [buyer], actions: [{ use: chargeBuyer, onError: b }], goToState: done }
      - { event: drop, by: [buyer], goToState: off }`);
    expect(await found(text)).toEqual(['stock-stuck in b']);
    expect(await found(text.replace('drop, by: [buyer]', 'drop'))).toEqual([]);
    expect(await found(text.replace(', onError: a', ''))).toContain('incident in a');
  });

  test.each([
    ['reminders alone', '{ every: P1D, actions: [{ use: notify, with: { to: seller, topic: ship } }] }', true],
    ['a timer that only enters the state again', '{ after: P1D, goToState: b }', true],
    ['a deadline behind hourly reminders', '{ every: PT1H }, { after: P90D, goToState: back }', false],
    [
      'the hundredth round',
      '{ after: P1D, if: visits.b >= 100, goToState: back }, { after: P1D, goToState: b }',
      false,
    ],
    ['a poll that reads the clock', `{ every: PT1H, if: "now > later(entered.b, 'P200D')", goToState: back }`, false],
  ])('%s: is the money stuck?', async (_, routes, stuck) => {
    const text = sale(`
  - { name: a, on: [${PAY}] }
  - { name: b, on: [{ event: ship, by: [seller], actions: [payOutSeller], goToState: done }, ${routes}] }
  - { name: back, actions: [refundBuyer], outcome: cancelled }`);
    expect(await found(text)).toEqual(stuck ? ['money-stuck in b'] : []);
  });
});

describe('what a party sends', () => {
  const order = (accepts, amount, after = 'goToState: done') =>
    sale(`
  - name: a
    on:
      - event: pay
        by: [buyer]
        accepts: ${accepts}
        actions: [{ use: chargeBuyer, with: { amount: "\${ ${amount} }" }, onError: a }]
        ${after}`);
  const upTo9 = (min) => `{ n: { type: integer, min: ${min}, max: 9 } }`;

  test.each([
    [upTo9(1), 'data.price * data.n', []],
    [upTo9(1), 'percent(data.price * data.n, 20)', []],
    [upTo9(0), 'data.price + data.n', []],
    [upTo9(0), 'data.price * data.n', ['party-sets-amount in a']],
    [upTo9(1), 'data.n', ['party-sets-amount in a']],
    ['{ price: { type: money, min: 1 } }', 'data.price', ['party-sets-amount in a']],
    ['{ member: boolean }', 'data.member ? 500 : data.price', ['party-sets-amount in a']],
    ['{ n: integer }', 'data.price * data.n', ['party-sets-amount in a', 'incident in a']],
  ])('accepting %s and charging %s', async (accepts, amount, findings) => {
    expect(await found(order(accepts, amount))).toEqual(findings);
  });

  test('an offer is fine once the other side has answered it, and not when silence accepts it', async () => {
    const text = sale(`
  - { name: a, on: [{ event: offer, by: [buyer], accepts: { price: { type: money, min: 1 } }, goToState: b }] }
  - { name: b, on: [{ event: agree, by: [seller], goToState: c }, { after: P1D, goToState: off }] }
  - { name: c, actions: [{ use: chargeBuyer, onError: off }], transition: { elseState: done } }`);
    expect(await found(text)).toEqual([]);
    expect(await found(text.replace('P1D, goToState: off', 'P1D, goToState: c'))).toEqual(['party-sets-amount in c']);
  });

  test('getting back what was paid is no choice, and naming a refund or a payout is', async () => {
    const then = (route) =>
      order(
        upTo9(1),
        'data.price * data.n',
        `goToState: b\n  - { name: b, on: [${route}, { after: P1D, goToState: c }] }\n  - { name: c, actions: [refundBuyer] }`,
      );
    const moving = (by, accepts, action, amount) =>
      then(
        `{ event: go, by: [${by}], accepts: ${accepts}, actions: [{ use: ${action}, with: { amount: "\${ ${amount} }" } }], goToState: c }`,
      );
    const some = '{ some: { type: money, max: 500 } }';
    expect(await found(moving('buyer', '{}', 'refundBuyer', 'data.price * data.n / 2'))).toEqual([]);
    expect(await found(moving('buyer', some, 'refundBuyer', 'data.some'))).toEqual(['party-sets-amount in b']);
    expect(await found(moving('seller', some, 'payOutSeller', 'data.some'))).toEqual(['party-sets-amount in b']);
    expect(await found(moving('platform', '{ some: integer }', 'refundBuyer', 'data.some'))).toEqual([]);
  });

  test('a bound is tried though only a later state compares what was worked out from it', async () => {
    const text = machine(`
  - { name: a, on: [{ event: go, by: [clerk], accepts: { n: integer }, actions: [{ use: set, with: { total: '\${ data.n * 7 }' } }], goToState: b }] }
  - name: b
    transition:
      cases: [{ if: data.total < 4900, goToState: done }, { if: data.total > 4900, goToState: done }]
      elseState: c
  - { name: c, on: [{ at: '\${ data.never }', goToState: off }] }`);
    expect((await verify(text)).findings).toMatchObject([{ state: 'c', replay: { steps: [{ data: { n: 700 } }] } }]);
  });
});

describe("the user's own code", () => {
  const text = machine(`
  - { name: a, on: [{ event: go, guard: mayGo, goToState: b }, { event: go, goToState: refused }] }
  - name: b
    actions: [book, { use: label, onError: failed }, { use: notify, with: { to: platform, topic: sent, data: '\${ data.parcel.code }' } }]
    transition: { cases: [{ if: data.score > 5, goToState: done }], elseState: off }
  - { name: refused }
  - { name: failed, outcome: failed }`);

  test('guards answer both ways, and actions fail and give what the process reads', async () => {
    expect(await verify(text)).toMatchObject({ ok: true, explored: { complete: true, unreached: [] } });
  });

  test('none of it runs, its undos count, and the scenario passes beside it', async () => {
    const never = () => expect.unreachable();
    const config = {
      actions: { book: { run: never, undo: 'unbook' }, unbook: never, label: never },
      guards: { mayGo: never },
    };
    const faulty = text.replace('outcome: failed', "actions: [{ use: set, with: { x: '${ 1 / (visits.b - 1) }' } }]");
    expect(await found(faulty, { config })).toEqual(['incident in failed']);
    expect((await verify(faulty, { config })).findings[0].scenario).toContain('ran: [ book, unbook ]');
  });

  test('a misspelt key is not taken for a result', async () => {
    expect(await found(text.replace('data.score', 'data.prcie'))).toEqual(['incident in b']);
  });
});

describe('parts and nested deals', () => {
  const parent = sale(`
  - { name: a, on: [${PAY}] }
  - name: b
    actions: [{ use: startParts, with: { process: parcel, each: [{ name: one, amount: 600 }, { name: two, amount: 400 }] } }]
    on: [{ when: parts.open == 0, goToState: done }]`);
  const parcel = sale(`
  - { name: a, on: [{ event: ship, by: [seller], actions: [payOutSeller], goToState: done }, { event: drop, by: [seller], goToState: off }] }`).replace(
    'processId: sale',
    'processId: parcel',
  );

  test("a part's faults are found through its parent", async () => {
    expect(await found(parent, { processes: [parcel] })).toEqual(['money-stuck in a', 'money-left in off']);
    const mended = parcel.replace('{ event: drop, by: [seller],', '{ after: P5D, actions: [refundBuyer],');
    expect(await verify(parent, { processes: [mended] })).toMatchObject({
      ok: true,
      explored: { complete: true, unreached: ['off'] },
    });
  });

  test('a process that is not there is left out, and is no finding', async () => {
    expect(await verify(parent)).toMatchObject({
      ok: true,
      explored: { complete: false, leftOut: [expect.stringContaining('"parcel"')] },
    });
  });

  test('money that waits on a nested deal is stuck if that waits on a party', async () => {
    const waiting = sale(`
  - { name: a, on: [${PAY}] }
  - { name: b, actions: [{ use: runProcess, with: { process: review } }, payOutSeller] }`);
    const review = machine('  - { name: a, on: [{ event: approve, by: [clerk], goToState: done }] }').replace(
      'sale',
      'review',
    );
    expect(await found(waiting, { processes: [review] })).toEqual(['money-stuck in b']);
    expect(await found(waiting, { processes: [review.replace('by: [clerk], ', '')] })).toEqual([]);
  });
});

describe('the search', () => {
  const renewing = (promise) =>
    sale(
      `
  - { name: a, actions: [{ use: chargeBuyer, onError: off }, deliverItemToBuyer], on: [{ after: P1M, goToState: a }] }`,
      `promises: [{ name: kept, always: "${promise}" }]`,
    );

  test('follows a loop five times, and as far as the process counts', async () => {
    expect(await found(renewing('money.captured <= 5000'))).toEqual(['promise in a']);
    expect(await found(renewing('visits.a < 24'))).toEqual(['promise in a']);
    expect((await verify(renewing('money.captured > 0'))).explored).toMatchObject({ complete: true, loops: 6 });
  });

  test('leaves out what `allow` lists, and nothing else', async () => {
    const text = readFileSync(`${FOLDER}/art-print.yaml`, 'utf8');
    const allowing = (state) =>
      verify(`${text}allow: [{ code: money-stuck, state: ${state}, because: Support calls }]`);
    expect(await allowing('paid')).toMatchObject({ ok: true, allowed: 1 });
    expect(await allowing('offered')).toMatchObject({ ok: false, allowed: 0 });
  });

  test("plays the starts of the user's scenarios, and takes from them what every start gives", async () => {
    const text = sale(
      `  - { name: a, actions: [{ use: chargeBuyer, with: { amount: '\${ data.total }' }, onError: off }] }`,
    );
    expect((await verify(text)).findings[0].message).toContain(`list it in the process's accepts`);
    const starting = (...totals) => ({
      scenarios: totals.map((total) => ({ name: 'a', start: { data: { total } }, steps: [] })),
    });
    expect(await found(text, starting(5))).toEqual([]);
    expect(await found(text, starting(5, -5))).toEqual(['incident in a']);
  });

  const endless = machine(
    `
  - name: a
    on:
${['x', 'y', 'z'].map((name) => `      - { event: ${name}, by: [clerk], accepts: { n: integer }, actions: [{ use: set, with: { ${name}: '\${ data.${name} * 3 + data.n }' } }] }`).join('\n')}
      - { when: data.x == 0.5 || data.y == 0.5 || data.z == 0.5, goToState: done }`,
    'initialStateData: { x: 0, y: 0, z: 0 }',
  );

  test('says what it left out when its time is up, and stops at the same place each time', async () => {
    const shares = [];
    const verified = await verify(endless, { seconds: 0.2, onProgress: ({ share }) => shares.push(share) });
    expect(verified.explored).toMatchObject({ complete: false, leftOut: [expect.stringContaining('the time was up')] });
    expect(shares.length).toBeGreaterThan(1);
    expect(await verify(endless, { seconds: 0.2 })).toEqual(verified);
  });

  test('can be called off', async () => {
    const stop = new AbortController();
    await expect(verify(endless, { signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow(/abort/);
  });
});

test("a buyer who can send a line's unit amount sets the price, whatever the field is called", async () => {
  const hire = (accepts) =>
    sale(
      `
  - name: a
    on:
      - event: book
        by: [buyer]
        accepts: ${accepts}
        actions:
          - { use: setLines, with: { lines: [{ id: day, amount: '\${ data.daily }', quantity: '\${ data.days }' }, { id: clean, amount: 795 }] } }
          - { use: chargeBuyer, onError: a }
        goToState: b
  - { name: b, actions: [payOutSeller] }`,
      `initialStateData: { daily: 4950, currency: USD }
fields: { currency: string, daily: money, days: { type: integer, min: 1, max: 4 } }`,
    );
  expect(await found(hire('[days, daily]'))).toEqual(['party-sets-amount in a']);
  expect(await found(hire('[days]'))).toEqual([]);
});
