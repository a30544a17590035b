// Processes whose values and times multiply, so that no search of them is complete.
import { expect, test } from 'vitest';
import { verify } from '../../src/verify/index.js';
import { writtenMistakes } from '../../bench/verify-written.js';
import { found, machine } from './harness.js';

const mistake = (set, harm) => writtenMistakes(`bench/verify/${set}`).find(({ name }) => name.includes(harm)).source;

test.each([
  ['sixth', 'goodwill may be twice what was paid', 'incident'],
  ['sixth', 'each turned-down suggestion gives the instructor three more days', 'hold-expires'],
  ['sixth', 'a single pupil who cancels five days before', 'promise'],
  ['eighth', 'transfers are never counted', 'hold-expires'],
  ['seventh', 'a fourth surcharge passes the limit on visits', 'incident'],
])('in the %s set, "%s" is found', async (set, harm, code) => {
  expect(await found(mistake(set, harm), { seconds: 2 })).toContainEqual(expect.stringContaining(`${code} in `));
});

test('the last of many states is reached, and the story has no step that does not matter', async () => {
  const stages = Array.from(
    { length: 8 },
    (_, n) => `
  - name: ${n === 0 ? 'a' : `s${n}`}
    on:
      - { event: add, by: [clerk], accepts: { n: integer }, actions: [{ use: set, with: { x: '\${ data.x * 3 + data.n }' } }] }
      - { event: next, by: [clerk], goToState: s${n + 1} }
      - { when: data.x == 0.5, goToState: done }`,
  );
  const last = `
  - { name: s8, actions: [{ use: set, with: { x: '\${ data.x / 0 }' } }], transition: { elseState: done } }`;
  const { findings, explored } = await verify(machine(stages.join('') + last, 'initialStateData: { x: 0 }'), {
    seconds: 1,
  });
  expect(explored.complete).toBe(false);
  expect(findings).toMatchObject([
    { code: 'incident', state: 's8', replay: { steps: Array(8).fill({ send: 'next' }) } },
  ]);
});
