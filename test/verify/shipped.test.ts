// Examples and the manual's processes are copied, so none may have a finding.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandLine, project } from '../cli/harness.js';

const summaryOf = ({ file, message, story }) => [`${file}: ${message}`, ...story];

async function verified(folder, path) {
  const { stdout } = await commandLine(folder).run(['verify', path, '--json']);
  const { findings, doubts, problems, explored } = JSON.parse(stdout);
  expect([...problems, ...[...findings, ...doubts].map(summaryOf)]).toEqual([]);
  return explored;
}

test('the examples have no finding, and every state of them is reached', { timeout: 180_000 }, async () => {
  expect(await verified('.', 'examples')).toMatchObject({ complete: true, unreached: [] });
});

test('sound processes that look like mistakes have no finding', { timeout: 180_000 }, async () => {
  expect(await verified('.', 'bench/verify/sound')).toMatchObject({ complete: true, unreached: [] });
});

const pages = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];
const processesOn = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/^```yaml\n(.*?)^```/gms)]
    .map(([, text]) => text)
    .filter((text) => /^processId:/m.test(text));

test.each(pages.filter((page) => processesOn(page).length > 0))('the processes in %s have no finding', async (page) => {
  const files = Object.fromEntries(processesOn(page).map((text, index) => [`${index + 1}.yaml`, text]));
  expect((await verified(project(files), '.')).states).toBeGreaterThan(0);
});
