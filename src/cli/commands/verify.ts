import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Command } from 'commander';
import { isInferred } from '../../definition/finding-codes.js';
import { readDefinition } from '../../definition/read/index.js';
import { configOption, wholeNumber } from '../arguments.js';
import { definitionSources } from '../definitions.js';
import { harmless, print, style, tell, type Lines } from '../output.js';
import { count, indent } from '../print/layout.js';
import { problemLines } from '../print/problems.js';
import { findingLines, verifyFiles, type FileFinding, type VerifiedFile } from '../verifying.js';

export const examples = ['verify', 'verify processes/order.yaml --save --seconds 60'];

interface Options {
  save?: boolean;
  strict?: boolean;
  seconds?: number;
  config?: string;
}

/** One line on a terminal, written over again and again. */
function showProgress(text: string): void {
  // A terminal that does not know its width says 0.
  const width = process.stderr.columns || 80;
  if (process.stderr.isTTY) process.stderr.write(`\r\u001b[K${style.dim(harmless(text).slice(0, width - 1))}`);
}

/** Beside the definition that was played, under a name that the same finding gets again. */
async function save(played: string, { code, state, scenario }: FileFinding, taken: Set<string>): Promise<string> {
  const name = [basename(played).replace(/\.[^.]*$/, ''), code, state?.replace(/[^\w-]/g, '-') ?? 'start'].join('.');
  let file = join(dirname(played), `${name}.test.yaml`);
  for (let number = 2; taken.has(file); number += 1) file = join(dirname(played), `${name}.${number}.test.yaml`);
  taken.add(file);
  await writeFile(file, scenario);
  return file;
}

function summaryLines({ file, ok, findings, doubts, allowed, explored }: VerifiedFile): Lines {
  const { states, complete, leftOut, loops, unreached } = explored;
  const doubted = doubts.length > 0 ? `, ${count(doubts.length, 'doubt')}` : '';
  const found = `${ok ? 'no findings' : count(findings.length, 'finding')}${doubted}${allowed > 0 ? ` (${allowed} allowed)` : ''}`;
  const extent = complete
    ? `complete for the values tried${loops ? `, with each loop taken up to ${loops} times` : ''}`
    : 'not complete';
  return [
    `${ok ? style.green('✓') : style.red('✗')} ${file}: ${found}. ${style.dim(`${count(states, 'situation')}, ${extent}.`)}`,
    indent(leftOut.map((what) => style.yellow(`Left out: ${what}.`))),
    unreached.length > 0 && indent([style.yellow(`Never entered: ${unreached.join(', ')}.`)]),
  ];
}

async function run(paths: string[], options: Options): Promise<void> {
  const sources = await definitionSources(paths);
  const problems = sources
    .flatMap(({ file, text, problem }) =>
      problem ? [problem] : readDefinition(text, { file, anyName: true }).problems,
    )
    .filter(({ severity }) => severity === 'error');
  tell(problems, (all) => all.map((problem) => problemLines(problem)));

  const files: VerifiedFile[] = [];
  const findings: (FileFinding & { saved?: string })[] = [];
  const doubts: typeof findings = [];
  const savedFiles = new Set<string>();
  const onProgress = (file: string, { states, share }: { states: number; share: number }): void =>
    showProgress(`${file}: ${count(states, 'situation')}, ${Math.round(100 * share)}% of the time`);
  for await (const verified of verifyFiles(sources, { ...options, onProgress })) {
    showProgress('');
    for (const finding of [...verified.findings, ...verified.doubts]) {
      const saved = options.save ? await save(verified.file, finding, savedFiles) : undefined;
      (isInferred(finding.code) ? doubts : findings).push({ ...finding, saved });
      tell({ finding, saved }, (one) => [
        findingLines(one.finding),
        one.saved && style.dim(`  Saved as ${one.saved}`),
        '',
      ]);
    }
    tell(verified, summaryLines);
    files.push(verified);
  }

  const ok = findings.length + problems.length + (options.strict ? doubts.length : 0) === 0;
  if (!ok) process.exitCode = 1;
  const each = files.map(({ file, explored }) => ({ file, ...explored }));
  const explored = {
    states: each.reduce((sum, { states }) => sum + states, 0),
    complete: problems.length === 0 && each.every(({ complete }) => complete),
    leftOut: each.flatMap(({ leftOut }) => leftOut),
    unreached: each.flatMap(({ unreached }) => unreached),
  };
  print({ ok, findings, doubts, explored, files: each, problems }, () => [
    findings.length > 0 && !options.save && style.dim('--save writes each finding as a scenario.'),
    doubts.length > 0 && style.dim('A doubt is a real run that looks unmeant. If you mean it, list it under allow.'),
  ]);
}

export function define(command: Command): void {
  command
    .argument('[files...]', 'definitions, or folders of them (default: ./processes)')
    .option('--save', 'write each finding as a scenario file beside its definition')
    .option('--strict', 'exit with 1 for a doubt too')
    .option(
      '--seconds <n>',
      'about how long to search each process (default: 4, and up to 40 for a large one)',
      wholeNumber(1),
    )
    .addOption(configOption())
    .action(run);
}
