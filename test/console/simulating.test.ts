import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { runScenarioFile } from '../../src/simulator/scenario-file.js';
import {
  button,
  currentState,
  operate,
  PHONE,
  receipt,
  region,
  sendMessage,
  submitMessage,
  textOf,
  typeDefinition,
  useConsole,
} from './browser.js';
import { CART, SHIPMENT } from './cart.js';
import { lamp } from './lamp.js';

const label = { run: () => ({ data: { label: 'real' } }), undo: 'tearUp' };
const config = { actions: { printLabel: label, tearUp: () => {} } };
const site = useConsole({ config });

async function draft(text, state, settings) {
  const page = await site.open('/new-process', settings);
  await typeDefinition(page, text);
  await page.locator(`[data-state="${state}"]`).waitFor({ state: 'attached' });
  return page;
}

async function saved(page) {
  await button(page, 'Save').click();
  return site.download(button(page, 'Download'));
}

test('a draft is clicked through, and the run is saved as a scenario that passes', async () => {
  const page = await draft(lamp(), 'settled');
  await button(page, 'Simulate').click();
  await button(page, 'Start the simulation').click();
  await currentState(page, 'offered');

  await page.getByLabel('The next time, chargeBuyer').selectOption('fails');
  await submitMessage(page, 'buy buyer', { Address: '1 Main Street' });
  await textOf(receipt(page)).toContain('chargeBuyer failed');
  await button(page, 'Retry').click();
  await textOf(region(page, 'Preview')).toContain('$49.00 from the buyer');
  await button(page, 'Confirm').click();
  await currentState(page, 'paid');

  await sendMessage(page, 'ship seller', { 'Tracking code': 'RR1' });
  await currentState(page, 'shipped');
  await button(page, 'Step back').click();
  await currentState(page, 'paid');

  await button(page, 'Skip').click();
  await textOf(region(page, 'Timers')).toContain('in 13d');
  await button(page, 'To the next timer').click();
  await currentState(page, 'cancelled');
  await textOf(region(page, 'Ledger')).toMatch(/Refunded\s+-\$49\.00/);

  const file = await saved(page);
  expect(parse(readFileSync(file, 'utf8')).scenarios[0]).toMatchObject({
    script: { chargeBuyer: ['fail'] },
    steps: [{ send: 'buy' }, { do: 'retry' }, { wait: 'P1D' }, { wait: 'P13D' }, { expect: { status: 'cancelled' } }],
  });
  expect((await runScenarioFile(file)).scenarios).toMatchObject([{ ok: true }]);
  expect((await site.client.processes()).items).toEqual([]);
});

const STAY = `processId: stay
itemId: cabin
itemName: Cabin
initialState: open
initialStateData: { kit: towels }
accepts: { checkIn: time }
states:
  - name: open
    on:
      - event: book
        accepts: { room: string }
        actions:
          - { use: reserveStock, with: { resource: '\${ data.kit }' } }
          - { use: reserveStock, with: { resource: '\${ event.room }' } }
          - printLabel
        goToState: booked
  - name: booked
    on:
      - { after: -P1D, since: '\${ data.checkIn }', actions: [{ use: notify, with: { to: buyer, topic: soon } }] }
      - { event: leave, goToState: left }
  - name: left
`;

test('a run on a phone has its clock, its stock and its start, and is saved with the undo of a stub', async () => {
  const page = await draft(STAY, 'booked', { ...PHONE, timezoneId: 'UTC' });
  await textOf(page.locator('[data-state="booked"]')).toMatch(/1 day before check-in\s+notify buyer/);
  await button(page, 'Simulate').click();
  expect(await page.getByLabel('Stock').inputValue()).toBe('towels: 10');
  await page.getByLabel('The clock starts at').fill('2031-05-01T12:00');
  await page.getByLabel('Check in').fill('2031-05-04T12:00');
  await button(page, 'Start the simulation').click();
  await sendMessage(page, 'book platform', { Room: 'attic' });
  await textOf(region(page, 'Timers')).toMatch(/1 day before check-in\s+in 2d/);
  await page.getByLabel('Time to go to').fill('2031-05-03T13:00');
  await button(page, 'Go').click();
  await textOf(page.getByRole('list', { name: 'Timeline' })).toContain('notify');
  expect((await region(page, 'Data').boundingBox()).width).toBeGreaterThan(300);

  await operate(page, 'Roll back');
  await button(page, 'Confirm').click();
  await textOf(page.getByRole('list', { name: 'Timeline' })).toContain('tearUp');
  expect((await runScenarioFile(await saved(page), { config })).scenarios).toMatchObject([{ ok: true }]);

  await button(page, 'Start over').click();
  expect(await page.getByLabel('Check in').inputValue()).toBe('2031-05-04T12:00');
});

test('parts are played, each on its own diagram', async () => {
  await site.client.publish(SHIPMENT);
  const page = await draft(CART, 'shipping');
  await button(page, 'Simulate').click();
  await button(page, 'Start the simulation').click();
  await sendMessage(page, 'Place the order buyer');
  for (const part of ['sam', 'kim']) {
    await button(region(page, 'Parts'), part).click();
    await currentState(page, 'packing');
    await sendMessage(page, 'ship seller');
    await button(page, /^Back to the deal/).click();
  }
  await currentState(page, 'done');
  await textOf(region(page, 'Parts')).toContain('0 of 2 open');
});

test("the editor lists verify's findings, and replays one", async () => {
  const page = await draft(lamp(), 'settled');
  const finding = region(page, 'Findings').getByRole('listitem').filter({ hasText: 'money-stuck' });
  await button(finding, 'Replay').click();
  await currentState(page, 'shipped');
  await textOf(page.getByRole('list', { name: 'How it comes about' })).toMatch(/buy.*ship/s);
  await textOf(region(page, 'Ledger')).toMatch(/Balance\s+\$49\.00/);
  await button(page, 'Step back').click();
  await currentState(page, 'paid');
});

test('the editor tells a doubt from a finding', async () => {
  const text = `
processId: mugs
itemId: mug
itemName: Mug
initialState: offered
initialStateData: { price: 900, currency: USD }
states:
  - name: offered
    on:
      - event: buy
        by: [buyer]
        accepts: { quantity: integer }
        if: event.quantity > 0
        actions: [{ use: chargeBuyer, onError: offered }]
        goToState: sold
  - name: sold
`;
  const page = await draft(text, 'sold');
  await textOf(region(page, 'Findings')).toMatch(/No findings, 1 doubt.*wrong-amount.*quantity/s);
});
