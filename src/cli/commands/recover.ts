import { InvalidArgumentError, type Command } from 'commander';
import { loadConfig } from '../../config/load.js';
import { parseTime } from '../../core/index.js';
import { openBackend, type OpenBackend } from '../../runtime/backend.js';
import { bindingFault, bindingOf, rebind, type Binding } from '../../runtime/binding.js';
import { createLogger } from '../../runtime/logger.js';
import { requireSetUp } from '../../runtime/setup.js';
import { recover, type Difference, type Recovery } from '../../service/mending/recover.js';
import { workersOn } from '../../service/temporal.js';
import { configOption } from '../arguments.js';
import { harmless, print, style } from '../output.js';
import { count, table } from '../print/layout.js';

export const examples = ['recover --preview', 'recover --since 2030-01-31T09:00:00Z'];

interface Options {
  preview?: boolean;
  since?: number;
  config?: string;
}

interface Outcome extends Recovery {
  preview: boolean;
  /** The store that had been replaced by a new one. */
  replaced: 'database' | 'temporal' | null;
  /** No deal was compared, since that takes a worker. */
  needsWorker: boolean;
}

const FOUND: Record<Difference['kind'], [found: string, mend: string]> = {
  'record-behind': ['the record is behind', 'write it from Temporal'],
  'temporal-behind': ['Temporal is behind', 'take it up from the record'],
  'workflow-lost': ['Temporal lacks it', 'take it up from the record'],
  'ended-from-outside': ['it was terminated', 'end it as cancelled'],
};
const REPLACED: Partial<Record<Binding['state'], Outcome['replaced']>> = {
  'other-database': 'database',
  'other-namespace': 'temporal',
};

function moment(text: string): number {
  const time = parseTime(text);
  if (time === undefined) throw new InvalidArgumentError('It must be an ISO 8601 time, such as 2030-01-31T09:00:00Z.');
  return time;
}

async function run(backend: OpenBackend, { preview = false, since }: Options): Promise<Outcome> {
  await requireSetUp(backend);
  const binding: Binding = await bindingOf(backend);
  const replaced = REPLACED[binding.state] ?? null;
  if (binding.state === 'other-worker') throw new Error(bindingFault(backend, binding));
  if (!preview && binding.state !== 'bound') await rebind(backend, binding);
  // Workers refuse a store that was replaced until it is bound. A Temporal that is new has nothing to ask them.
  const hasWorkers = replaced === null && (await workersOn(backend)) > 0;
  if (!hasWorkers && replaced !== 'temporal')
    return { preview, replaced, needsWorker: true, compared: 0, differences: [], faults: [] };
  return { preview, replaced, needsWorker: false, ...(await recover(backend, { preview, since, waits: hasWorkers })) };
}

function advice({ preview, replaced, needsWorker, compared, differences, faults }: Outcome): string[] {
  const lines: string[] = [];
  if (replaced) {
    const store = replaced === 'database' ? 'This database' : 'This Temporal namespace';
    lines.push(`${store} ${preview ? 'would take' : 'has taken'} the place of the one that was lost.`);
  }
  if (needsWorker) {
    const first = preview && replaced ? 'Run this without --preview first. Then start' : 'Start';
    return [...lines, `Only a worker can read deals from Temporal. ${first} one, and run this again.`];
  }
  const mended = differences.filter(({ id }) => !faults.some((fault) => fault.id === id)).length;
  lines.push(
    `Compared ${count(compared, 'deal')}. ` +
      (differences.length === 0 ? 'None differs.' : preview ? `${mended} would be mended.` : `Mended ${mended}.`),
  );
  if (preview || differences.length === 0) return lines;
  if (replaced) lines.push('Now start the workers.');
  lines.push(
    'Any that must wait for you have an incident. To see if there are some: dealwright list --incident restored',
  );
  if (differences.some(({ kind }) => kind === 'record-behind'))
    lines.push('Do again what only the database knew: publishing, stock levels, keys, links, erasures.');
  return lines;
}

export function define(command: Command): void {
  command
    .option('--preview', 'only say what differs')
    .option('--since <time>', 'pass over the workflows that closed before the backup was made', moment)
    .addOption(configOption())
    .action(async (options: Options) => {
      const config = await loadConfig(options.config);
      const backend = await openBackend({ config, logger: createLogger({ level: 'error' }) });
      const outcome = await run(backend, options).finally(backend.close);
      if (outcome.needsWorker || outcome.faults.length > 0) process.exitCode = 1;
      print(outcome, ({ differences, faults }) => [
        differences.length > 0 &&
          table(
            ['deal', 'found', 'entries in the record', 'in Temporal', 'to do'],
            differences.map(({ id, kind, record, temporal }) => [
              id,
              FOUND[kind][0],
              String(record ?? 'none'),
              String(temporal ?? 'none'),
              FOUND[kind][1],
            ]),
            '',
          ),
        ...faults.map(({ id, message }) => `${style.red('✗')} ${harmless(id)}: ${harmless(message)}`),
        ...advice(outcome),
      ]);
    });
}
