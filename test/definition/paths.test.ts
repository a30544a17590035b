import { describe, expect, test } from 'vitest';
import { dealOf, found, machineOf, messages } from './reading.js';

const to = (name, next, rest = {}) => ({ name, transition: { elseState: next }, ...rest });
const codes = (input) => found(input, { anyName: true }).map((problem) => problem.split(' ')[0]);

describe('loops', () => {
  const loop = (rest) =>
    machineOf([
      { name: 'a', transition: { cases: [{ if: 'data.done', goToState: 'end' }], elseState: 'b' } },
      to('b', 'a', rest),
      { name: 'end' },
    ]);

  test('a cycle with no wait is shown', () => {
    expect(messages(loop({}))).toEqual([expect.stringContaining('a → b → a')]);
  });

  test.each([
    { maxVisits: 3 },
    { preCondition: { name: 'go' } },
    { transition: { waitFor: { name: 'go' }, elseState: 'a' } },
  ])('%j bounds it', (rest) => expect(codes(loop(rest))).toEqual([]));

  test('a failure that skips the wait is a cycle too', () => {
    const actions = [{ use: 'work', onError: 'a' }];
    expect(codes(loop({ transition: null, actions, on: [{ event: 'go', goToState: 'a' }] }))).toEqual(['busy-loop']);
    expect(codes(loop({ transition: null, on: [{ event: 'go', actions, goToState: 'a' }] }))).toEqual([]);
  });

  test('each knot is reported once, and a state between two is in neither', () => {
    const fork = (name, one, other) => ({
      name,
      transition: { cases: [{ if: 'data.x', goToState: one }], elseState: other },
    });
    const states = [
      fork('a', 'a', 'between'),
      to('between', 'c'),
      fork('c', 'd', 'end'),
      to('d', 'c'),
      { name: 'end' },
    ];
    expect(messages(machineOf(states))).toEqual([
      expect.stringContaining(': a → a.'),
      expect.stringContaining(': c → d → c.'),
    ]);
  });
});

describe('reach', () => {
  const on = [{ event: 'quit', goToState: 'gone' }];

  test("the process's routes lead out of every wait, and only out of waits", () => {
    expect(codes(machineOf([{ name: 'a', on: [{ event: 'ping' }] }, { name: 'gone' }], { on }))).toEqual([]);
    expect(codes(machineOf([{ name: 'a' }, { name: 'gone' }], { on }))).toEqual(['unreachable-state']);
  });

  test('a state with no way out comes with the shortest path to it', () => {
    const routes = ['b', 'trap', 'end'].map((name) => ({ event: name, goToState: name }));
    const states = [
      { name: 'a', on: routes },
      to('b', 'end'),
      { name: 'trap', on: [{ event: 'ping' }] },
      { name: 'end' },
    ];
    expect(messages(machineOf(states))).toEqual(['no path leads from "trap" to an end. It is reached by a → trap']);
  });
});

describe('money', () => {
  const list = (actions, ...rest) => dealOf([{ name: 'a', actions }, ...rest]);
  const waiting = (actions, on, ...rest) => dealOf([{ name: 'a', actions, on }, ...rest, { name: 'end' }]);
  const end = (route) => ({ ...route, goToState: 'end' });
  const failed = { name: 'failed', outcome: 'failed' };
  const hold = (as) => ({ use: 'authorizePayment', with: { as } });
  const capture = (payment) => ({ use: 'capturePayment', with: { payment } });

  test.each([
    ['a refund before the payment', list(['refundBuyer', 'chargeBuyer']), ['refund-before-payment']],
    ['a payout before the payment', list(['payOutSeller', 'chargeBuyer', 'takeFee']), ['refund-before-payment']],
    ['a refund and a payout in a process that takes no payment', list(['refundBuyer', 'payOutSeller']), []],
    [
      'two named holds that are both captured',
      list([hold('rent'), hold('deposit'), capture('rent'), capture('deposit')]),
      [],
    ],
    [
      'a named hold that is captured twice',
      list([hold('rent'), capture('rent'), capture('rent')]),
      ['refund-before-payment'],
    ],
    ['a capture with no name of a hold with one', list([hold('rent'), 'capturePayment']), ['refund-before-payment']],
    [
      'a deposit that stays open after the rent is captured',
      waiting([hold('rent'), hold('deposit'), capture('rent')], [end({ event: 'go' })]),
      ['unbounded-hold'],
    ],
    ['a hold that only a `when` leaves', waiting(['authorizePayment'], [end({ when: 'data.ok' })]), ['unbounded-hold']],
    [
      'the same, allowed in that state',
      {
        ...waiting(['authorizePayment'], [end({ event: 'go' })]),
        allow: [{ code: 'money-stuck', state: 'a', because: 'so' }],
      },
      [],
    ],
    [
      'the same, allowed in another state',
      {
        ...waiting(['authorizePayment'], [end({ event: 'go' })]),
        allow: [{ code: 'money-stuck', state: 'end', because: 'so' }],
      },
      ['unbounded-hold'],
    ],
    [
      'a payment that goes to parts, and a wait for them',
      waiting(
        ['chargeBuyer', { use: 'startParts', with: { process: 'parcel', each: '${ data.parcels }' } }],
        [{ when: 'parts.open == 0', goToState: 'failed' }, end({ event: 'go' })],
        failed,
      ),
      [],
    ],
    ['a capture after a void', list(['authorizePayment', 'voidPayment', 'capturePayment']), ['refund-before-payment']],
    ['a delivery that is paid for afterwards', list(['deliverItemToBuyer', 'chargeBuyer']), []],
    ['a delivery in a process that is free', list(['deliverItemToBuyer']), []],
    [
      'a delivery on a hold that is never captured',
      list(['authorizePayment', 'deliverItemToBuyer']),
      ['delivery-before-payment'],
    ],
    ['a payment in a process that delivers nothing', list(['chargeBuyer']), []],
    [
      'a sample before the payment that is never answered',
      list(['deliverItemSampleToBuyer', 'chargeBuyer']),
      ['paid-not-delivered'],
    ],
    [
      'a failure that undoes the payment',
      list(['chargeBuyer', { use: 'deliverItemToBuyer', onError: 'failed' }], failed),
      [],
    ],
    [
      'a failure that cannot undo the payment',
      list(
        ['chargeBuyer', { use: 'print', irreversible: true }, { use: 'deliverItemToBuyer', onError: 'failed' }],
        failed,
      ),
      ['paid-not-delivered'],
    ],
    [
      'a failure in a later list than the payment',
      dealOf([{ name: 'a', preActions: ['chargeBuyer'], actions: [{ use: 'work', onError: 'failed' }] }, failed]),
      ['paid-not-delivered'],
    ],
    [
      'a refund after a payment that was undone',
      list(['chargeBuyer', { use: 'work', onError: 'back' }], { name: 'back', actions: ['refundBuyer'] }),
      ['refund-before-payment'],
    ],
    [
      'a refund behind a test of the balance',
      waiting(
        [],
        [
          { event: 'pay', actions: ['chargeBuyer'] },
          end({ event: 'back', if: 'money.balance > 0', actions: ['refundBuyer'] }),
        ],
      ),
      [],
    ],
    [
      'a capture behind a test of the hold, after a charge',
      waiting(
        ['chargeBuyer'],
        [
          { event: 'hold', actions: ['authorizePayment'] },
          end({ event: 'take', if: 'money.authorized > 0', actions: ['capturePayment'] }),
          end({ after: 'P6D' }),
        ],
      ),
      [],
    ],
    ['a hold with a timer that leaves', waiting(['authorizePayment'], [end({ after: 'P6D' })]), []],
    [
      'a hold with only a reminder',
      waiting(['authorizePayment'], [{ after: 'P1D' }, end({ event: 'go' })]),
      ['unbounded-hold'],
    ],
    [
      'a hold taken by a route that stays',
      waiting([], [{ event: 'hold', actions: ['authorizePayment'] }, end({ event: 'go' })]),
      ['unbounded-hold'],
    ],
    [
      'a hold at a precondition',
      dealOf([to('a', 'b', { actions: ['authorizePayment'] }), { name: 'b', preCondition: { name: 'go' } }]),
      ['unbounded-hold'],
    ],
    [
      "a hold under the process's timer",
      { ...waiting(['authorizePayment'], [end({ event: 'go' })]), on: [end({ after: 'P6D' })] },
      [],
    ],
    [
      "a payment by the process's route that stays",
      {
        ...waiting([], [{ event: 'go', goToState: 'failed' }, end({ event: 'stop' })], failed),
        on: [{ event: 'tip', actions: ['chargeBuyer'] }],
      },
      ['paid-not-delivered'],
    ],
  ])('%s', (_name, input, expected) => {
    expect(codes(input)).toEqual(expected);
  });

  test('the path is a shortest one that shows the fault, not the shortest to the state', () => {
    const on = [
      { event: 'pay', actions: ['chargeBuyer'], goToState: 'back' },
      { event: 'long', goToState: 'far' },
      { event: 'short', goToState: 'near' },
    ];
    const states = [
      { name: 'a', on },
      to('far', 'near'),
      to('near', 'back'),
      { name: 'back', actions: ['refundBuyer'] },
    ];
    expect(messages(dealOf(states))).toEqual([
      'refundBuyer can run with nothing paid or authorized before it: a → (short) → near → back',
    ]);
  });
});
