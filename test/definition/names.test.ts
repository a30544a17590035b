// Roles, keys, payments and what a party may send: the checks that compare one part of a definition with another.
import { describe, expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read/index.js';
import { dealOf, found, messages } from './reading.js';

const routes = (on, rest?) =>
  dealOf([{ name: 'a', on: [...on, { after: 'P1D', goToState: 'b' }] }, { name: 'b' }], rest);
const doing = (actions, rest?) => dealOf([{ name: 'a', actions }], rest);
const suggestions = (input) => readDefinition(input).problems.map(({ code, suggestion }) => `${code} ${suggestion}`);

describe('without `roles` and `fields`', () => {
  test.each([
    [['sellers'], ['doubtful-value seller']],
    [['byuer'], ['doubtful-value buyer']],
    [['courier', 'courier', 'courrier'], ['doubtful-value courier']],
    [['teller', 'payer', 'approver1', 'approver1', 'approver2', 'host', 'hosts'], []],
  ])('the roles %j give %j', (roles, expected) => {
    expect(suggestions(routes(roles.map((role) => ({ event: 'go', by: [role] }))))).toEqual(expected);
  });

  test.each([
    ['data.tracknig', ['doubtful-value tracking']],
    ['data.lasterror', ['doubtful-value lastError']],
    ['data.offers + data.date + data.round2 + data.anything', []],
  ])('reading `%s` gives %j', (read, expected) => {
    const initialStateData = { tracking: '', offer: 1, rate: 1, round1: 1 };
    expect(suggestions(routes([{ event: 'go', if: `${read} == 1` }], { initialStateData }))).toEqual(expected);
  });

  test('a misspelt price is doubted', () => {
    expect(suggestions(doing([], { initialStateData: { Price: 100 } }))).toEqual(['doubtful-value price']);
  });
});

test.each([
  [{ use: 'payOutSeller' }],
  [{ use: 'set', with: { who: '${ deal.parties.seller }' } }],
  [{ use: 'set', with: { owed: '${ due.seller }' } }],
  [{ use: 'setLines', with: { lines: [{ id: 'mug', amount: 100 }] } }],
])('with `roles`, %j needs a seller', (action) => {
  expect(messages(doing([action], { roles: ['buyer', 'host'] }))).toEqual(['unknown role "seller": add it to `roles`']);
  expect(messages(doing([action], { roles: ['buyer', 'seller'] }))).toEqual([]);
});

describe('a payment', () => {
  const charge = (input, initialStateData?) => doing([{ use: 'chargeBuyer', with: input }], { initialStateData });

  test("below Stripe's least charge is a warning", () => {
    expect(messages(charge({}, { price: 49, currency: 'USD' }))).toEqual([
      '49 is $0.49, and Stripe charges no less than $0.50. Amounts are in minor units',
    ]);
    expect(found(charge({ amount: 29, currency: 'gbp' }))).toEqual(['doubtful-value states[0].actions[0].with.amount']);
    for (const price of [0, 50]) expect(found(charge({}, { price, currency: 'USD' }))).toEqual([]);
  });

  test("in one of Dex's files, which name no price, is a warning", () => {
    const dex = (rest?) => doing(['transferMoneyFromBuyerToSeller'], rest);
    expect(messages(dex())).toEqual([expect.stringContaining('stops at "there is no amount"')]);
    expect(messages(dex({ initialStateData: { price: '500', currency: 'USD' } }))).toEqual([]);
  });

  test('may leave its price to the start, unless `fields` rules that out', () => {
    expect(found(doing(['chargeBuyer']))).toEqual([]);
    expect(found(doing(['chargeBuyer'], { fields: { currency: 'string' } }))).toEqual([]);
    expect(found(doing(['chargeBuyer'], { fields: { cost: 'money' } }))).toEqual([
      'doubtful-value states[0].actions[0]',
    ]);
  });

  test('must have the name that a capture asks for', () => {
    const actions = [
      { use: 'authorizePayment', with: { as: 'deposit' } },
      { use: 'voidPayment', with: { payment: 'depoist' } },
    ];
    expect(suggestions(doing(actions))).toEqual(['invalid-value deposit']);
  });
});

test.each([
  ['refundBuyer', { fundedBy: 'vendor' }, 'invalid-value', 'fundedBy'],
  ['refundBuyer', { lines: ['mug'] }, 'invalid-value', 'lines'],
  ['setLines', {}, 'missing-field', 'lines'],
  ['reserveStock', { items: { mug: -1 } }, 'invalid-value', 'items'],
  ['reserveStock', { items: [{ quantity: 1 }] }, 'invalid-value', 'items'],
  ['reserveStock', { from: '2030-01-02T00:00Z', until: '2030-01-01T00:00Z' }, 'invalid-value', 'until'],
  ['setParty', { platform: 'me' }, 'invalid-identifier', 'platform'],
  ['setParty', { buyer: '' }, 'invalid-value', 'buyer'],
  ['startParts', { process: '${ data.kind }', each: '${ data.all }' }, 'invalid-value', 'process'],
])('%s with %j is refused', (use, input, code, key) => {
  expect(found(doing([{ use, with: input }]))).toEqual([`${code} states[0].actions[0].with.${key}`]);
});

describe('lines from what a party sends', () => {
  const setLines = (lines) => ({ use: 'setLines', with: { lines } });
  const basket = { type: 'list', of: { sku: 'string', quantity: 'integer' } };
  const sent = (accepts, actions, by = ['buyer']) => found(routes([{ event: 'go', by, accepts, actions }]));

  test.each([
    ['the list', { basket: 'json' }, [setLines('${ event.basket }')]],
    ['a typed list', { basket }, [setLines('${ data.basket }')]],
    ['one line', { tip: 'json' }, [setLines([{ id: 'mug', amount: 100 }, '${ event.tip }'])]],
    [
      'a filtered, joined list',
      { basket: 'json' },
      [setLines("${ [{'id': 'a', 'amount': 1}] + data.basket.filter(l, l.amount > 0) }")],
    ],
    [
      'a copy',
      { basket: 'json' },
      [{ use: 'set', with: { cart: { all: '${ event.basket }' } } }, setLines('${ data.cart.all }')],
    ],
    ['a side', { payer: 'string' }, [setLines([{ id: 'mug', amount: 100, from: '${ event.payer }' }])]],
  ])('may not be %s', (_, accepts, actions) => {
    expect(sent(accepts, actions)).toEqual([`invalid-value states[0].on[0].actions[${actions.length - 1}].with.lines`]);
    expect(sent(accepts, actions, ['platform'])).toEqual([]);
  });

  test.each([
    ['an amount', { tip: 'money' }, [setLines([{ id: 'tip', amount: '${ event.tip }' }])]],
    [
      'quantities',
      { basket },
      [setLines("${ event.basket.map(i, {'id': i.sku, 'amount': data.prices[i.sku], 'quantity': i.quantity}) }")],
    ],
    ["a choice among the platform's lines", { sku: 'string' }, [setLines(['${ data.catalog[event.sku] }'])]],
    ['one of a few sides', { to: ['cook', 'driver'] }, [setLines([{ id: 'tip', amount: 100, to: '${ event.to }' }])]],
  ])('may hold %s', (_, accepts, actions) => {
    expect(sent(accepts, actions)).toEqual([]);
  });
});

test.each([
  [{ promises: [{ name: 'x' }] }, 'missing-field promises[0].always'],
  [{ promises: [{ name: 'x', always: 'true', atEnd: 'true' }] }, 'invalid-value promises[0].atEnd'],
  [{ promises: [{ name: 'x', atEnd: 'money.balanse == 0' }] }, 'invalid-expression promises[0].atEnd'],
  [
    {
      promises: [
        { name: 'x', always: 'true' },
        { name: 'x', always: 'true' },
      ],
    },
    'invalid-value promises[1].name',
  ],
  [{ allow: [{ code: 'money-lost', because: 'so' }] }, 'invalid-value allow[0].code'],
  [{ allow: [{ code: 'money-left', state: 'z', because: 'so' }] }, 'unknown-state allow[0].state'],
  [{ allow: [{ code: 'money-left' }] }, 'missing-field allow[0].because'],
  [{ zone: '+01:00' }, 'invalid-value zone'],
  [{ on: [{ every: 'P1D', times: 2, goToState: 'a' }] }, 'missing-field on[0].since'],
  [{ on: [{ every: 'P1D', times: 0 }] }, 'invalid-value on[0].times'],
  [{ on: [{ every: 'P1D', times: 2, missed: 'once' }] }, 'invalid-value on[0].missed'],
  [{ on: [{ event: 'go', when: 'true' }] }, 'invalid-value on[0].when'],
  [{ on: [{ after: 'P1D', label: 'Later' }] }, 'invalid-value on[0].label'],
  [{ on: [{ at: 'tomorrow' }] }, 'invalid-value on[0].at'],
  [{ accepts: ['price'] }, 'invalid-value accepts'],
])('%j is refused', (rest, problem) => {
  expect(found(doing([], rest))).toEqual([problem]);
});

describe('lines that are written out', () => {
  const lines = (...list) => messages(doing([{ use: 'setLines', with: { lines: list } }]));
  const mug = { id: 'mug', amount: 1200 };
  const worked = { id: 'mug', amount: '${ data.price }', quantity: '${ data.quantity }' };
  const coupon = { id: 'coupon', amount: 1500, of: ['mug'], from: 'platform', to: 'buyer' };

  test.each([
    [[{ id: 'mug', amout: 1 }], 'the line "mug": it has no field "amout"'],
    [[{ id: 'mug', amount: 12.5 }], 'whole number of minor units'],
    [[mug, mug], 'another line with this ID'],
    [[mug, coupon], 'the buyer would pay less than 0'],
    [[worked, { id: 'cut', percent: '${ data.rate }', of: ['mugs'] }], 'names "mugs", which is no earlier line'],
    [[worked, { id: 'back', amount: 1, from: 'seller', to: 'buyer' }], 'must say in `of`'],
    [[{ id: 'mug' }, '${ data.more }'], 'its `amount` must be'],
  ])('%j are refused', (list, reason) => {
    expect(lines(...list)).toEqual([expect.stringContaining(reason)]);
  });

  test('are given the benefit of the doubt where a value is worked out', () => {
    expect(lines(worked, coupon)).toEqual([]);
    expect(lines({ ...mug, quantity: '${ data.quantity }' }, coupon)).toEqual([]);
    expect(lines('${ data.first }', coupon)).toEqual([]);
    expect(lines({ ...mug, id: '${ data.sku }' }, coupon)).toEqual([]);
  });
});

describe('parts', () => {
  const start = (...each) => ({ use: 'startParts', with: { process: 'parcel', each } });

  test.each([
    [[{ name: 'a', amout: 1 }], 'the entry "a": it has no field "amout"'],
    [[{ name: 'a' }, '${ data.more }', { name: 'a' }], 'another part with this name'],
    [[{ name: '${ data.name }', parties: { buyer: '${ data.who }' } }], "a part has its parent's buyer"],
    [[{ name: 'a', amount: -1 }], 'whole minor units'],
  ])('%j are refused', (each, reason) => {
    expect(messages(doing([start(...each)]))).toEqual([expect.stringContaining(reason)]);
  });

  test('may have values that are worked out', () => {
    const entry = { name: '${ data.name }', amount: '${ data.share }', parties: '${ data.parties }' };
    expect(messages(doing([start(entry, entry)]))).toEqual([]);
  });

  test('that are told or counted, but never started, are doubted', () => {
    const tell = { event: 'go', actions: [{ use: 'tellParts', with: { event: 'stop' } }] };
    expect(found(routes([tell, { when: 'parts.open == 0' }]))).toEqual([
      'doubtful-value states[0].on[0].actions[0].use',
      'doubtful-value states[0].on[1].when',
    ]);
  });
});

test('a fault in a line that is written out is shown at that line', () => {
  const lines = [
    { id: 'mug', amount: 100 },
    { id: 'cut', percent: 10, of: ['mugs'] },
  ];
  expect(found(doing([{ use: 'setLines', with: { lines } }]))).toEqual([
    'invalid-value states[0].actions[0].with.lines[1]',
  ]);
});
