import { expect } from 'vitest';
import { memoryHost } from '../../src/simulator/memory.js';
import { runScenario } from '../../src/simulator/runner.js';
import { readScenarios } from '../../src/simulator/scenario-file.js';
import { verify } from '../../src/verify/index.js';

/** Each finding or doubt as "code in state", once its scenario has passed. */
export async function found(source, options = {}) {
  const verified = await verify(source, options);
  const findings = [...verified.findings, ...verified.doubts];
  for (const { scenario } of findings) {
    const { suite, problems } = readScenarios(scenario, { file: 'found.test.yaml', config: options.config });
    expect(problems).toEqual([]);
    expect(await runScenario(suite, suite.scenarios[0], memoryHost)).toMatchObject({ ok: true });
  }
  return findings.map(({ code, state }) => `${code} in ${state}`);
}

/** A sale of a lamp for $10.00, whose first state is `a`. */
export const sale = (states, more = '') => `
processId: sale
itemId: lamp
itemName: Lamp
initialState: a
${more.includes('initialStateData') ? '' : 'initialStateData: { price: 1000, currency: USD }'}
${more}
states:
${states}
  - { name: done }
  - { name: off, outcome: cancelled }`;
export const machine = (states, more = '') =>
  sale(states, more).replace('itemId: lamp\nitemName: Lamp', 'kind: machine');
export const PAY = '{ event: pay, by: [buyer], actions: [{ use: chargeBuyer, onError: a }], goToState: b }';
