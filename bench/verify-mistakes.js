// node bench/verify-mistakes.js [--all] [SET…]. The share of single mistakes that `verify` finds.
// A set is `examples`, or a folder in bench/verify. `--all` lists what is found too. It needs a build, and no server.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { isInferred } from '../dist/definition/finding-codes.js';
import { readDefinition } from '../dist/definition/read/index.js';
import { nestedProcesses } from '../dist/definition/snapshot.js';
import { readScenarios } from '../dist/simulator/scenario-file.js';
import { verify } from '../dist/verify/index.js';
import { mutantsOf } from './verify-mutations.js';
import { writtenMistakes } from './verify-written.js';

const read = (file) => readFileSync(file, 'utf8');
const checked = (source) => readDefinition(source, { anyName: true });

function definitionsIn(folder) {
  const names = readdirSync(folder).filter((name) => /^[^.]+\.yaml$/.test(name));
  return names.map((name) => {
    const { definition, problems } = checked(read(`${folder}/${name}`));
    assert(definition, `${name}: ${problems[0]?.message}`);
    return definition;
  });
}

/** The findings and doubts, with this definition in place of the one with its ID. A part is played under its parent. */
async function findingsOf(folder, all, changed) {
  const processes = all.map((one) => (one.processId === changed.processId ? changed : one));
  const main = processes.find((one) => nestedProcesses(one).includes(changed.processId)) ?? changed;
  const file = `${folder}/${main.processId}.test.yaml`;
  const scenarios = existsSync(file) ? readScenarios(read(file), { file }).suite?.scenarios : [];
  const nested = processes.filter(({ processId }) => nestedProcesses(main).includes(processId));
  const { findings, doubts } = await verify(main, { processes: nested, scenarios });
  return [...findings, ...doubts];
}

const mutations = (all) =>
  all.flatMap((one) =>
    mutantsOf(one).map(({ name, definition }) => ({ name: `${one.processId} ${name}`, source: definition })),
  );

/** A mutation that is not listed there counts as a mistake. */
const HARMLESS = new Set(read('bench/verify/harmless.txt').split('\n'));

const { values, positionals } = parseArgs({ options: { all: { type: 'boolean' } }, allowPositionals: true });
const SETS = [...readdirSync('bench/verify').filter((name) => !name.includes('.')), 'examples'];

for (const set of positionals.length > 0 ? positionals : SETS) {
  const folder = set === 'examples' ? set : `bench/verify/${set}`;
  const all = definitionsIn(folder);
  const changes = set === 'examples' ? mutations(all) : writtenMistakes(folder);
  const counts = {
    found: 0,
    'of those, only as a doubt': 0,
    missed: 0,
    'refused by check': 0,
    harmless: 0,
    'harmless, with a finding': 0,
    'false alarm': 0,
    'false doubt': 0,
  };
  const count = (result, name, [finding] = []) => {
    counts[result] += 1;
    if (result === 'found' && isInferred(finding.code)) counts['of those, only as a doubt'] += 1;
    if (values.all || !['found', 'harmless', 'refused by check'].includes(result))
      console.log(`${result}: ${name}${finding ? ` (${finding.code}: ${finding.message})` : ''}`);
  };
  // What a process is told without any mistake says nothing of one.
  const toldAnyway = new Set();
  for (const one of all) {
    const findings = await findingsOf(folder, all, one);
    for (const { code } of findings) toldAnyway.add(`${one.processId} ${code}`);
    if (findings.length > 0)
      count(isInferred(findings[0].code) ? 'false doubt' : 'false alarm', one.processId, findings);
  }
  for (const { name, source } of changes) {
    const { definition } = checked(source);
    if (!definition) count('refused by check', name);
    else {
      const told = await findingsOf(folder, all, definition);
      const findings = told.filter(({ code }) => !toldAnyway.has(`${definition.processId} ${code}`));
      const results = HARMLESS.has(name) ? ['harmless', 'harmless, with a finding'] : ['missed', 'found'];
      count(results[Math.min(1, findings.length)], name, findings);
    }
  }
  const mistakes = counts.found + counts.missed;
  const share = mistakes > 0 ? `, ${((100 * counts.found) / mistakes).toFixed(1)}% found` : '';
  console.log(`${set}: ${all.length} processes${share}`, counts);
}
