// Each inferred fault, beside the sound processes that look most like it.
import { describe, expect, test } from 'vitest';
import { verify } from '../../src/verify/index.js';
import { commandLine, project } from '../cli/harness.js';
import { found, PAY, sale } from './harness.js';

/** The process has no finding, and with each change it has those given. */
function changes(text, cases) {
  test('has no finding as it is', async () => expect(await found(text)).toEqual([]));
  test.each(cases)('%s', async (_, edits, findings) => {
    let changed = text;
    for (const [from, to] of Object.entries(edits)) {
      expect(changed).toContain(from);
      changed = changed.replace(from, () => to);
    }
    expect(await found(changed)).toEqual(findings);
  });
}

const data = (more) => `initialStateData: { currency: USD, ${more} }`;
const amount = (use, expression, more = '') => `{ use: ${use}, with: { amount: "\${ ${expression} }" }${more} }`;
const CHARGE = '{ use: chargeBuyer, onError: a }';
const FEE = amount('takeFee', 'percent(money.balance, 10)');
const BACK = '  - { name: back, actions: [refundBuyer], outcome: cancelled }';

const MARKET = sale(`
  - { name: a, on: [${PAY}] }
  - { name: b, on: [{ event: ship, by: [seller], goToState: c }, { event: cancel, by: [seller], goToState: back }, { event: stop, goToState: back }, { after: P7D, goToState: back }] }
  - { name: c, on: [{ event: receive, by: [buyer], goToState: sold }, { event: lost, goToState: back }, { after: P9D, goToState: sold }] }
  - { name: sold, actions: [${FEE}, payOutSeller] }
${BACK}`);

describe('a marketplace order', () => {
  const ASK = '{ event: ask, by: [seller], accepts: { price: { type: money, min: 1 } } }';
  const other = (event) => ({ 'name: a, on: [': `name: a, on: [{ event: ${event}, by: [buyer], goToState: b }, ` });
  changes(MARKET, [
    ['with no charge', { [CHARGE]: '' }, ['unpaid-sale in sold']],
    ['with no charge and no price, as a part is', { [CHARGE]: '', 'price: 1000, ': '' }, []],
    ['whose charge no path leads to', { 'initialState: a': 'initialState: b' }, ['unpaid-sale in b']],
    ['with a way past the charge', other('order'), ['unpaid-sale in sold']],
    ['that can be paid in cash', other('pay-cash'), []],
    ['that is free', { ...other('order'), 'price: 1000': 'price: 0' }, []],
    ['that goes on after a decline', { 'onError: a': 'onError: b' }, ['unpaid-sale in a', 'unpaid-sale in sold']],
    ['that charges twice', { [CHARGE]: `${CHARGE}, ${CHARGE}` }, ['wrong-amount in a']],
    ['that takes its fee and never pays out', { ', payOutSeller': '' }, ['unpaid-role in sold']],
    ['of a shop that keeps all of the money', { [`${FEE}, payOutSeller`]: '' }, []],
    [
      'of a shop that books its tax',
      { [`${FEE}, payOutSeller`]: '{ use: takeFee, with: { amount: 190, kind: vat } }' },
      [],
    ],
    ['whose payout no path leads to', { 'seller], goToState: c': 'seller], goToState: back' }, ['unpaid-role in b']],
    ['whose fee comes too late', { [`${FEE}, payOutSeller`]: `payOutSeller, ${FEE}` }, ['wrong-amount in sold']],
    ['whose fee is set to 0', { [FEE]: amount('takeFee', 'percent(data.price, 0)') }, []],
    ['that sweeps up what is left', { payOutSeller: `${amount('payOutSeller', '900')}, takeFee` }, []],
    ['that pays a silent seller', { 'P7D, goToState: back': 'P7D, goToState: sold' }, ['wrong-side in sold']],
    [
      'that pays a seller who cancels',
      { 'seller], goToState: back': 'seller], goToState: sold' },
      ['wrong-side in sold'],
    ],
    [
      'that refunds a buyer who has the goods',
      { 'buyer], goToState: sold': 'buyer], goToState: back' },
      ['wrong-side in back'],
    ],
    ['that refunds a silent buyer', { 'P9D, goToState: sold': 'P9D, goToState: back' }, ['wrong-side in back']],
    [
      'that refunds if no carrier reports it',
      {
        'P9D, goToState: sold': 'P9D, goToState: back',
        '{ event: lost, goToState: back }': '{ event: delivered, goToState: sold }',
      },
      [],
    ],
    [
      'of a shop that quotes the price',
      { [`${FEE}, payOutSeller`]: '', 'name: a, on: [': `name: a, on: [${ASK}, ` },
      [],
    ],
    [
      'whose seller haggles, and is never paid',
      {
        [`${FEE}, payOutSeller`]: '',
        'name: a, on: [': `name: z, on: [{ event: take, by: [seller], actions: [{ use: set, with: { price: "\${ data.bid }" } }], goToState: a }] }
  - { name: a, on: [${ASK}, { event: bid, by: [buyer], accepts: { bid: { type: money, min: 1 } }, goToState: z }, `,
      },
      ['unpaid-role in sold'],
    ],
    [
      'that a timer refunds after the payout',
      {
        'payOutSeller] }':
          'payOutSeller], on: [{ event: close, goToState: done }, { after: P30D, actions: [{ use: refundBuyer, with: { fundedBy: platform } }], goToState: done }] }',
      },
      ['wrong-side in sold'],
    ],
    ['whose return does nothing', { 'name: c, on: [': 'name: c, on: [{ event: return }, ' }, ['dead-route in c']],
    ['with one of its deadlines gone', { ', { after: P7D, goToState: back }': '' }, ['no-deadline in b']],
    [
      'that leaves every wait to the platform',
      { ', { after: P7D, goToState: back }': '', ', { after: P9D, goToState: sold }': '' },
      [],
    ],
    ['that the platform can complete', { '{ after: P9D,': '{ event: delivered,' }, []],
    [
      'that asks the platform to step in',
      {
        ', { after: P7D, goToState: back }': '',
        'name: b,': 'name: b, actions: [{ use: notify, with: { to: platform, topic: watch } }],',
      },
      [],
    ],
  ]);
});

describe('a delivery', () => {
  changes(
    sale(`
  - { name: a, on: [${PAY}] }
  - { name: b, actions: [deliverItemToBuyer], on: [{ event: approve, by: [buyer], goToState: sold }, { after: P3D, goToState: sold }] }
  - { name: sold, actions: [payOutSeller] }`),
    [
      ['with a price and no money action', { [CHARGE]: '', payOutSeller: '' }, ['unpaid-sale in b']],
      ['that is paid for elsewhere', { [CHARGE]: '', payOutSeller: '', 'pay, by: [buyer]': 'paid' }, []],
      ['whose payout waits on the buyer', { ', { after: P3D, goToState: sold }': '' }, ['no-deadline in b']],
      [
        'that is refunded, with no price in the data',
        { 'price: 1000, ': '', [CHARGE]: amount('chargeBuyer', '700', ', onError: a'), payOutSeller: 'refundBuyer' },
        ['unpaid-sale in sold'],
      ],
      [
        'that one way to the payout skips',
        {
          'name: a, on: [': `name: z, on: [{ event: hand-in, by: [seller], goToState: sold }, { after: P1D, goToState: b }] }\n  - { name: a, on: [`,
          'a }], goToState: b': 'a }], goToState: z',
        },
        ['wrong-side in sold'],
      ],
      [
        'with a tip that may be declined',
        {
          'approve, by: [buyer],': `approve, by: [buyer], actions: [${amount('chargeBuyer', '200', ', onError: sold')}],`,
        },
        [],
      ],
    ],
  );
});

describe('a payment in two parts', () => {
  const REST = amount('chargeBuyer', 'data.price - money.captured', ', onError: c');
  changes(
    sale(`
  - { name: a, on: [{ event: book, by: [buyer], actions: [${amount('chargeBuyer', 'percent(data.price, 30)', ', onError: a')}], goToState: b }] }
  - { name: b, on: [{ event: built, by: [seller], goToState: c }, { event: cancel, by: [buyer], goToState: sold }, { after: P9D, goToState: back }] }
  - { name: c, on: [{ event: pay-rest, by: [buyer], actions: [${REST}], goToState: sold }, { after: P5D, goToState: forfeited }] }
  - { name: sold, actions: [payOutSeller] }
  - { name: forfeited, actions: [payOutSeller] }
${BACK}`),
    [
      ['whose rest a timer skips', { 'goToState: forfeited': 'goToState: sold' }, ['unpaid-sale in sold']],
      ['whose rest is never charged', { [REST]: '' }, ['unpaid-sale in c']],
      ['whose rest is the whole price', { 'data.price - money.captured': 'data.price' }, ['wrong-amount in c']],
      [
        'whose first is a fee on top',
        { 'data.price - money.captured': 'data.price', '30) }"': '30) }", as: booking-fee' },
        [],
      ],
    ],
  );
});

describe('a subscription', () => {
  changes(
    sale(`
  - { name: a, actions: [{ use: chargeBuyer, onError: late }], transition: { elseState: b } }
  - { name: b, actions: [deliverItemToBuyer], on: [{ event: leave, by: [buyer], goToState: left }, { after: P1M, goToState: a }] }
  - { name: late, on: [{ event: new-card, by: [buyer], goToState: a }, { after: P7D, goToState: lapsed }] }
  - { name: left, actions: [revokeItem] }
  - { name: lapsed, actions: [revokeItem], outcome: failed }`),
    [
      ['whose new card is never charged', { 'buyer], goToState: a': 'buyer], goToState: b' }, ['unpaid-sale in b']],
      ['that a leaver keeps', { 'left, actions: [revokeItem]': 'left' }, ['unpaid-access in left']],
      ['that lapses and is kept', { 'lapsed, actions: [revokeItem]': 'lapsed' }, ['unpaid-access in lapsed']],
      [
        'to issues that the buyer keeps',
        { 'left, actions: [revokeItem]': 'left', 'lapsed, actions: [revokeItem]': 'lapsed' },
        [],
      ],
      [
        'that lapses after its first month, and is kept',
        { 'P1M, goToState: a': 'P1M, goToState: off' },
        ['unpaid-access in off'],
      ],
      ['that can be overdue for ever', { ', { after: P7D, goToState: lapsed }': '' }, ['unpaid-access in late']],
      ['that refunds every month', { 'left, actions: [': 'left, actions: [refundBuyer, ' }, ['wrong-amount in left']],
      [
        'that refunds the last month',
        { 'left, actions: [': `left, actions: [${amount('refundBuyer', 'data.price')}, ` },
        [],
      ],
      [
        'with a cheaper first month',
        {
          '{ use: chargeBuyer, onError: late }': amount(
            'chargeBuyer',
            'visits.a == 1 ? 500 : data.price',
            ', onError: late',
          ),
        },
        [],
      ],
      [
        'that can neither renew nor end',
        { '{ event: leave, by: [buyer], goToState: left }, { after: P1M, goToState: a }': '{ event: ping }' },
        ['no-deadline in b'],
      ],
    ],
  );
});

describe('an order from stock', () => {
  const RESERVE = '{ use: reserveStock, with: { quantity: "${ data.jars }" }, onError: a }';
  changes(
    sale(
      `
  - { name: a, on: [{ event: order, by: [buyer], accepts: { jars: { type: integer, min: 1, max: 3 } }, actions: [${RESERVE}], goToState: b }] }
  - name: b
    on:
      - { event: pay, by: [buyer], actions: [${amount('chargeBuyer', 'data.price * data.jars + data.postage', ', onError: b')}], goToState: c }
      - { after: PT1H, goToState: off }
      - { after: PT2H, goToState: off }
  - { name: c, on: [{ event: ship, actions: [commitStock], goToState: done }, { after: P7D, goToState: back }] }
${BACK}`,
      data('price: 1000, postage: 400, grams: 250'),
    ),
    [
      ['that charges for one', { ' * data.jars': '' }, ['wrong-amount in b']],
      ['that reserves one', { [RESERVE]: '{ use: reserveStock, onError: a }' }, ['wrong-stock in a']],
      [
        'that reserves one for several nights',
        { [RESERVE]: '{ use: reserveStock, onError: a }', 'jars:': 'nights:', 'data.jars': 'data.nights' },
        [],
      ],
      ['that never charges its postage', { ' + data.postage': '' }, ['wrong-amount in done']],
      ['that only shows its postage', { ' + data.postage': '', 'states:': 'show: { buyer: [postage] }\nstates:' }, []],
      [
        'that completes unpaid',
        { 'PT1H, goToState: off }': 'PT1H, goToState: done }\n      - { event: drop, goToState: off }' },
        ['wrong-stock in done'],
      ],
      ['that completes refunded', { '[refundBuyer], outcome: cancelled': '[refundBuyer]' }, ['wrong-stock in back']],
      [
        'that sells again what has left',
        { 'actions: [commitStock], goToState: done': 'actions: [takeFee], goToState: off' },
        ['wrong-stock in off'],
      ],
      [
        'that is a hire, and is never released',
        { 'ship, actions: [commitStock]': 'returned' },
        ['wrong-stock in done'],
      ],
      ['that is a hire', { 'ship, actions: [commitStock]': 'returned, actions: [releaseStock]' }, []],
      [
        'that is revoked and stays reserved',
        { '[commitStock]': '[deliverItemToBuyer, revokeItem]', '[refundBuyer]': '[refundBuyer, releaseStock]' },
        ['wrong-stock in done'],
      ],
      [
        'whose if reads a count that nothing has set',
        { 'order, by: [buyer],': 'order, by: [buyer], if: data.jars < 3,' },
        ['dead-route in a'],
      ],
    ],
  );
});

describe('a hire with a deposit and a claim', () => {
  const GIVE_BACK = '{ use: refundBuyer, with: { payment: deposit } }';
  const UPHOLD = '{ use: refundBuyer, with: { payment: deposit, amount: "${ 500 - data.cost }" } }';
  changes(
    sale(
      `
  - { name: a, on: [{ event: hire, by: [buyer], actions: [${CHARGE}, { use: chargeBuyer, with: { as: deposit, amount: 500 }, onError: a }], goToState: b }] }
  - name: b
    on:
      - { event: whole, by: [seller], actions: [${GIVE_BACK}], goToState: sold }
      - { event: claim, by: [seller], accepts: { cost: money }, if: event.cost <= money.balance - 1000, goToState: c }
      - { after: P9D, actions: [${GIVE_BACK}], goToState: sold }
  - { name: c, on: [{ event: uphold, actions: [${UPHOLD}], goToState: sold }, { event: dismiss, actions: [${GIVE_BACK}], goToState: sold }] }
  - { name: sold, actions: [{ use: payOutSeller, with: { to: courier, amount: 100 } }, payOutSeller] }`,
      'roles: [buyer, seller, courier]',
    ),
    [
      ['whose timer keeps the deposit', { [`P9D, actions: [${GIVE_BACK}]`]: 'P9D' }, ['wrong-side in sold']],
      ['whose cost moves nothing', { [UPHOLD]: '' }, ['wrong-amount in b']],
      [
        'whose ruling decides nothing',
        {
          [UPHOLD]: '',
          [`dismiss, actions: [${GIVE_BACK}]`]: 'dismiss',
          ' accepts: { cost: money }, if: event.cost <= money.balance - 1000,': '',
        },
        ['dead-route in c'],
      ],
      ["that pays the courier's share to the seller", { 'to: courier, ': '' }, ['unpaid-role in sold']],
    ],
  );
});

describe('a hire by time, with a deposit that is held', () => {
  const RESERVE =
    '{ use: reserveStock, with: { from: "${ later(data.back, \'-P1D\') }", until: "${ data.back }" }, onError: a }';
  const HOLD = '{ use: authorizePayment, with: { as: deposit, amount: 5000 }, onError: b }';
  changes(
    sale(`
  - { name: a, on: [{ event: hire, by: [buyer], accepts: { back: time }, if: event.back > now, actions: [${RESERVE}, ${CHARGE}], goToState: b }] }
  - { name: b, on: [{ event: hand-over, by: [seller], actions: [${HOLD}], goToState: c }, { after: P2D, goToState: back }] }
  - { name: c, on: [{ event: returned, by: [seller], goToState: sold }, { event: broke-down, goToState: back }, { after: P5D, goToState: sold }] }
  - { name: sold, actions: [payOutSeller] }
${BACK}`),
    [
      ['that can lie in the past', { ' if: event.back > now,': '' }, ['wrong-stock in a']],
      [
        'that is paid out with no hand-over',
        { 'P2D, goToState: back': 'P2D, goToState: sold' },
        ['wrong-side in sold'],
      ],
      [
        'whose return refunds the rent',
        { 'seller], goToState: sold': 'seller], goToState: back' },
        ['wrong-side in back'],
      ],
      ['whose timer refunds the rent', { 'P5D, goToState: sold': 'P5D, goToState: back' }, ['wrong-side in back']],
      ['that the seller may call off', { 'event: broke-down,': 'event: cancel, by: [seller],' }, []],
    ],
  );
});

describe('an order with lines', () => {
  const CUT = '{ id: cut, percent: 10, of: [mug], from: seller, to: platform }';
  changes(
    sale(`
  - { name: a, actions: [{ use: setLines, with: { lines: [{ id: mug, amount: 900 }, ${CUT}] } }], on: [${PAY}] }
  - { name: b, actions: [payOutSeller] }`),
    [
      ['that takes a commission and never pays out', { payOutSeller: '' }, ['unpaid-role in b']],
      ['of a shop that keeps all of the money', { payOutSeller: '', [`, ${CUT}`]: '' }, []],
      [
        "that gives the courier's line to the seller",
        { [CUT]: '{ id: ride, amount: 300, to: courier }', payOutSeller: amount('payOutSeller', 'money.balance') },
        ['unpaid-role in b'],
      ],
    ],
  );
});

describe('a doubt', () => {
  const faulty = MARKET.replace(', { after: P7D, goToState: back }', '');
  const allowing = (code) => verify(`${faulty}\nallow: [{ code: ${code}, because: Support watches }]`);

  test('is shown, and fails only `verify --strict`', async () => {
    const cli = commandLine(project({ 'processes/sale.yaml': faulty }));
    expect(await cli.json('verify')).toMatchObject({ ok: true, findings: [], doubts: [{ state: 'b' }] });
    const { status, stdout } = await cli.run('verify --strict');
    expect(status).toBe(1);
    expect(stdout).toMatch(/: doubt: .*no findings, 1 doubt/s);
  });

  test('has a story and a line', async () => {
    const [{ story, line }] = (await verify(faulty)).doubts;
    expect(story).toEqual(['the deal starts → a', 'the buyer sends pay → chargeBuyer $10.00 → b']);
    expect(faulty.split('\n')[line - 1]).toContain('name: b');
  });

  test('is silenced by its own code, or by the one that it widens', async () => {
    expect(await allowing('no-deadline')).toMatchObject({ doubts: [], allowed: 1 });
    expect(await allowing('money-stuck')).toMatchObject({ doubts: [] });
    expect(await allowing('wrong-side')).toMatchObject({ doubts: [{ code: 'no-deadline' }] });
  });

  test('waits until the findings are mended', async () => {
    expect(await found(faulty.replace(', onError: a', ''))).toEqual(['incident in a']);
  });

  test('that something never happens needs a complete search', async () => {
    const text = MARKET.replace(`${FEE}, payOutSeller`, `payOutSeller, ${FEE}`).replace(
      'name: a, on: [',
      'name: a, on: [{ event: ask, actions: [{ use: runProcess, with: { process: absent } }] }, ',
    );
    expect(await verify(text)).toMatchObject({ ok: true, doubts: [], explored: { complete: false } });
  });
});
