// node bench/verify-witnesses.js FOLDER. Checks a set's labels without `verify`. It needs a build, and no server.
// Each mistake has a scenario of its name in PROCESS.witnesses.yaml, which ends by expecting the harm. So that scenario
// must pass with the mistake, and fail without it. `verify` never sees these scenarios.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runScenarioFile } from '../dist/simulator/scenario-file.js';
import { writtenMistakes } from './verify-written.js';

const [folder] = process.argv.slice(2);
const copy = mkdtempSync(join(tmpdir(), 'dealwright-witnesses-'));

async function witnessed({ process, harm }, source) {
  cpSync(folder, copy, { recursive: true });
  writeFileSync(join(copy, `${process}.yaml`), source);
  const { problems, scenarios } = await runScenarioFile(join(copy, `${process}.witnesses.yaml`));
  if (problems.length > 0) return { ok: false, message: problems[0].message };
  return scenarios.find(({ name }) => name === harm) ?? { ok: false, message: 'no scenario has its name' };
}

const mistakes = writtenMistakes(folder);
let faulty = 0;
for (const mistake of mistakes) {
  const made = await witnessed(mistake, mistake.source);
  const sound = await witnessed(mistake, readFileSync(join(folder, `${mistake.process}.yaml`), 'utf8'));
  if (made.ok && !sound.ok) continue;
  faulty += 1;
  console.log(`${mistake.name}: ${made.ok ? 'the witness passes without the mistake too' : made.message}`);
}
rmSync(copy, { recursive: true });
console.log(`${mistakes.length - faulty} of ${mistakes.length} mistakes have a witness`);
if (faulty > 0) process.exitCode = 1;
