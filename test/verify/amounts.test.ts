// Amounts that look like a party's choice or the platform's slip, and those that are.
import { expect, test } from 'vitest';
import { found, PAY, sale } from './harness.js';

const deposit = (accepts, total) =>
  sale(`
  - name: a
    on:
      - event: order
        by: [buyer]
        accepts: ${accepts}
        actions:
          - { use: set, with: { total: '\${ ${total} }' } }
          - { use: chargeBuyer, with: { amount: '\${ percent(data.total, 40) }' }, onError: a }
        goToState: b
  - name: b
    on:
      - after: P7D
        actions: [{ use: chargeBuyer, with: { amount: '\${ data.total - money.captured }' }, onError: kept }]
        goToState: done
  - { name: kept }`);

test("a deposit is the process's own part of the price, whatever extras the buyer picks", async () => {
  expect(await found(deposit('{ wrapped: boolean }', 'data.price + (data.wrapped ? 200 : 0)'))).toEqual([]);
  expect(await found(deposit('{ offer: { type: money, min: 1000, max: 5000 } }', 'data.offer'))).toEqual([]);
});

test('a deposit on a total that the buyer can lower is not', async () => {
  const lowered = deposit('{ offer: { type: money, min: 500, max: 5000 } }', 'data.offer');
  expect(await found(lowered)).toContain('party-sets-amount in a');
});

const returning = (before) =>
  sale(`
  - name: a
    actions: [{ use: setLines, with: { lines: [{ id: lamp, amount: 1000, quantity: 3 }] } }]
    on: [${PAY}]
  - name: b
    actions: [${before}]
    on:
      - event: give-back
        by: [buyer]
        accepts: { count: { type: integer, min: 1, max: 2 } }
        actions: [{ use: refundBuyer, with: { lines: { lamp: '\${ data.count }' } } }]
        goToState: done
      - { after: P1D, goToState: done }`);

test('a buyer may call lines off, but not refund itself for those that it has', async () => {
  expect(await found(returning(''))).toEqual([]);
  expect(await found(returning('deliverItemToBuyer'))).toEqual(['party-sets-amount in b']);
});

const goodwill = (before, funding = '') =>
  sale(`
  - { name: a, on: [${PAY}] }
  - name: b
    actions: [${before}]
    on:
      - event: goodwill
        accepts: { credit: money }
        actions: [{ use: refundBuyer, with: { amount: '\${ data.credit }'${funding} } }]
      - { after: P1D, actions: [payOutSeller], goToState: done }`);

test("the platform's refund is taken on trust, unless no amount could ever work", async () => {
  expect(await found(goodwill(''))).toEqual([]);
  expect(await found(goodwill('payOutSeller', ', fundedBy: platform'))).toEqual([]);
  expect(await found(goodwill('payOutSeller'))).toEqual(['incident in b']);
});

test('a text that must differ from the last one gets a second value', async () => {
  const auction = sale(
    `
  - name: a
    on:
      - event: bid
        accepts: { bidder: string }
        if: event.bidder != data.leader
        actions: [{ use: set, with: { leader: '\${ data.bidder }', bids: '\${ data.bids + 1 }' } }]
      - { after: P1D, goToState: done }`,
    `initialStateData: { leader: '', bids: 0 }\npromises: [{ name: two bids at most, always: data.bids < 3 }]`,
  );
  expect(await found(auction)).toEqual(['promise in a']);
});

test('goods do not count as gone out if the capture that comes with shipping fails', async () => {
  const shipping = sale(`
  - name: a
    on: [{ event: pay, by: [buyer], actions: [{ use: reserveStock, onError: a }, { use: authorizePayment, onError: a }], goToState: b }]
  - name: b
    on:
      - { event: ship, by: [seller], actions: [{ use: capturePayment, onError: off }], goToState: done }
      - { after: P3D, goToState: off }`);
  expect(await found(shipping)).toEqual([]);
});

const quoting = (accepts) =>
  sale(
    `
  - { name: a, on: [{ event: quote, by: [seller], accepts: [quote], goToState: b }] }
  - name: b
    on:
      - event: sign
        by: [buyer]
        accepts: ${accepts}
        actions: [{ use: chargeBuyer, with: { amount: '\${ data.quote }' }, onError: b }]
        goToState: done`,
    'initialStateData: { currency: USD }\nfields: { currency: string, quote: { type: money, min: 2000, max: 9000 } }',
  );

test("a buyer who can send the seller's field pays less than was quoted, though within its bounds", async () => {
  expect(await found(quoting('[]'))).toEqual([]);
  expect(await found(quoting("['quote?']"))).toEqual(['party-sets-amount in b']);
});

const inTwoParts = (rest) =>
  sale(
    `
  - { name: a, on: [{ event: quote, by: [seller], accepts: { price: { type: money, min: 5000, max: 9000 } }, goToState: b }] }
  - name: b
    on:
      - event: pay
        by: [buyer]
        actions:
          - { use: chargeBuyer, with: { amount: '\${ percent(data.price, 30) }' }, onError: off }
          - { use: chargeBuyer, with: { amount: '\${ ${rest} }' }, onError: off }
        goToState: done`,
    'promises: [{ name: no more than the price, always: money.captured <= data.price }]',
  );

test('an amount is tried whose parts all round up', async () => {
  expect(await found(inTwoParts('data.price - money.captured'))).toEqual([]);
  expect(await found(inTwoParts('percent(data.price, 70)'))).toEqual(['promise in done']);
});
