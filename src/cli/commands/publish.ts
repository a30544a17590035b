import type { Command } from 'commander';
import { wholeNumber } from '../arguments.js';
import { definitionSources } from '../definitions.js';
import { UsageError } from '../faults.js';
import { print, style } from '../output.js';
import { draftsOf, outcomeLines, publishDraft, type Outcome } from '../publishing.js';
import { connect } from '../server.js';
import { findingLines, foundIn } from '../verifying.js';

export const examples = ['publish processes/*.yaml'];

export function define(command: Command): void {
  command
    .argument('[files...]', 'definitions, or folders of them (default: ./processes)')
    .option('--if-version <n>', 'only if this is still the latest version (0: only if it is new)', wholeNumber(0))
    .option('--strict', 'publish nothing if verify has a finding')
    .action(async (paths: string[], { ifVersion, strict }: { ifVersion?: number; strict?: boolean }) => {
      const drafts = draftsOf(await definitionSources(paths));
      if (ifVersion !== undefined && drafts.length > 1) throw new UsageError('--if-version goes with one file.');
      const client = connect();
      const faulty = drafts.filter(({ errors }) => errors.length > 0);
      const items: Outcome[] = [];
      const { findings, doubts } = await foundIn(faulty.length > 0 ? [] : drafts);
      const stopped = strict === true && findings.length > 0;
      const toPublish = stopped ? [] : faulty.length > 0 ? faulty : drafts;
      for (const draft of toPublish) items.push(await publishDraft(client, draft, ifVersion));
      const ok = !stopped && items.every(({ version }) => version !== undefined);
      if (!ok) process.exitCode = 1;
      print({ ok, items, problems: items.flatMap(({ problems }) => problems), findings, doubts }, (result) => [
        [...result.findings, ...result.doubts].map(findingLines),
        stopped && `${style.red('Nothing was published.')} Mend each finding, or list it under allow.`,
        result.items.map(outcomeLines),
        faulty.length > 0 && drafts.length > faulty.length && 'The other files were not published either.',
      ]);
    });
}
